import pytest
from term_cases import CASES

from flockline.common.errors import InputError
from flockline.common.terms import Term


@pytest.mark.parametrize(
    ("written", "text", "kind"),
    [
        ("Barrett", "Barrett", "word"),
        (' "amy  coney" ', "amy coney", "phrase"),
        ("＃投票", "#投票", "hashtag"),
        ("$BRK.B", "$BRK.B", "cashtag"),
        ("$600", "$600", "word"),
        ("@ann", "@ann", "handle"),
        ("U.S.", "U.S.", "word"),
        ("https://www.example.org/news", "https://www.example.org/news", "domain"),
    ],
)
def test_a_term_is_known_by_its_form(written, text, kind):
    assert Term.parse(written) == Term(text, kind)


@pytest.mark.parametrize("written", ["", "  ", "#", "a" * 281, "bad\udcff", "a\x00b"])
def test_what_is_no_term_is_refused(written):
    with pytest.raises(InputError, match="term"):
        Term.parse(written)


@pytest.mark.parametrize(("term", "found", "missed"), CASES)
def test_whole_words_match_in_any_case(term, found, missed):
    assert [text for text in found + missed if Term.parse(term).matches(text)] == found


def test_a_domain_is_found_behind_a_shortened_link():
    term = Term.parse("example.org")
    assert term.matches("https://t.co/1", ["https://WWW.Example.org:8080/a"])
    assert not term.matches("https://t.co/1", ["https://other.net/?from=example.org"])

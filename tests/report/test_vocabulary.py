import stat

import pandas as pd
import pytest

from flockline.common.errors import InputError
from flockline.report.privacy.pseudonyms import (
    find_public_figures,
    pseudonym,
    read_public_figures,
    workspace_key,
)
from flockline.report.privacy.vocabulary import Vocabulary

ENDINGS = ("today", "again", "tonight", "indeed", "perhaps")


def said_by_five(*phrases):
    return [(f"u{at}", f"so {phrase} {ending}") for phrase in phrases for at, ending in enumerate(ENDINGS)]


def allowed(posts, terms, accounts=(), public=()):
    authors, texts = zip(*posts, strict=True)
    return Vocabulary(authors, texts, [[]] * len(texts), accounts, public).terms(terms)


def test_a_term_needs_five_authors_and_five_texts():
    one_author = [("u0", f"zeppelin {ending}") for ending in ENDINGS]
    pasted = [(f"u{at}", f"@friend{at} walrus now") for at in range(9)]
    posts = [*said_by_five("Sea Wall", "#Flood"), *said_by_five("ferry")[:4], *one_author, *pasted]
    terms = ["sea wall", "wall sea", "wall", "#flood", "ferry", "zeppelin", "walrus", "unseen", ""]
    assert allowed(posts, terms) == {"sea wall", "wall", "#flood"}


def test_a_phrase_that_is_somebodys_whole_tweet_goes():
    posts = [*said_by_five("open locks early", "mend nets first"), ("u9", "@ann Open locks early!")]
    assert allowed(posts, ["open locks early", "mend nets first"]) == {"mend nets first"}


def test_no_term_holds_a_handle_a_name_or_a_rare_surname():
    names = [
        "tidewatch",
        "Tide Watch",
        "#TeamTidewatch",
        "#ilovetidewatch",
        "Jose Nunez",
        "Nunez",
        "田中太郎",
    ]
    terms = [*names, "harbour", "Okafor"]
    accounts = [
        ["tidewatch"],
        ["jn_1", "José Núñez"],
        ["hm", "Harbour Master"],
        ["t", "田中太郎"],
        ["OkaforFan"],
    ]
    assert allowed(said_by_five(*terms), terms, accounts) == {"harbour"}
    assert allowed(said_by_five(*terms), terms, accounts, ["Adaeze Okafor"]) == {"harbour", "Okafor"}


def test_a_domain_needs_five_authors_and_no_name():
    common = ["https://www.gazette.example/a", "https://tidewatch.example/", "https://nunez.house.example/"]
    urls = [[*common, "https://mine.example/"] if at < 4 else common for at in range(5)] * 2
    vocabulary = Vocabulary(list("abcde") * 2, [""] * 10, urls, [["tidewatch"], ["RepNunez"]])
    domains = ["gazette.example", "tidewatch.example", "nunez.house.example", "mine.example"]
    assert vocabulary.domains(domains) == {"gazette.example"}


def test_the_key_is_private_and_lasts(tmp_path):
    key = workspace_key(tmp_path / "one")
    [file] = (tmp_path / "one").iterdir()
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert pseudonym(key, "12") == pseudonym(workspace_key(tmp_path / "one"), "12") != pseudonym(key, "13")
    assert pseudonym(key, "12") != pseudonym(workspace_key(tmp_path / "two"), "12")
    file.write_bytes(b"")
    with pytest.raises(InputError, match="damaged"):
        workspace_key(tmp_path / "one")


def test_public_figures_as_people_list_them(tmp_path):
    path = tmp_path / "named.csv"
    path.write_bytes('\ufeff@Ann,Senator\r\n\r\n# press\r\n"bob"\r\n 4 # by id\r\nshared\r\nnobody'.encode())
    users = pd.DataFrame({"id": list("12345"), "handle": ["ann", "Bob", "shared", "dee", "Shared"]})
    assert find_public_figures(users, read_public_figures(path)) == ({"1", "2", "4"}, ["shared", "nobody"])
    path.write_text("ann", encoding="utf-16")
    with pytest.raises(InputError, match="UTF-8"):
        read_public_figures(path)

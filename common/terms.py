"""A word, phrase, handle, hashtag, cashtag or domain to look for in posts.

A query takes `term=term.parameters` and tests a `Tweet` with this one condition:

    WHERE (toLower(tweet.text) CONTAINS $term.needle AND tweet.text =~ $term.in_text)
       OR ($term.in_url IS NOT NULL AND any(url IN tweet.urls WHERE url =~ $term.in_url))
       OR ($term.concept IS NOT NULL AND EXISTS { (tweet)-[:ABOUT]->(:Concept {id: $term.concept}) })

`trace/matching_ids` is that query, for whoever needs only the ids. The patterns are Java's.
"""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal, Self

from .errors import InputError
from .links import domain_of

LONGEST_TERM = 280

_DOMAIN = re.compile(r"(?:https?://)?(?:[^\W_][\w-]*\.)+[^\W\d_]{2,}(?::\d+)?(?P<path>[/?#]\S*)?", re.I)
_TAG = re.compile(r"#[^\s#]+|\$[A-Za-z]{1,6}(?:[._][A-Za-z]{1,2})?")
_BETWEEN_WORDS = re.compile(r"\s+|(?<=\w)[-\u2010\u2011](?=\w)")
_QUOTES = {'"': '"', "“": "”"}
_APOSTROPHES = "'’‘ʼ"

# These scripts put no space between words, or (Hangul) none before a word's particles.
_UNSPACED = "".join(
    rf"\p{{Is{script}}}"
    for script in ("Han", "Hiragana", "Katakana", "Hangul", "Thai", "Lao", "Khmer", "Myanmar")
)
_LETTER = rf"[\p{{L}}\p{{M}}\p{{N}}&&[^{_UNSPACED}\x{{30fc}}\x{{fe0f}}\x{{20e3}}\x{{2bc}}]]"
_NAME = r"[\p{L}\p{M}\p{N}_]"
_WORD_EDGE = f"(?:(?<!{_LETTER})|(?!{_LETTER}))"
# Where a new word starts inside #ConfirmBarrett, #SCOTUSHearing or #Barrett2020.
_TAG_SEAM = (
    r"(?:(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L}))"
    rf"(?<=[#＃]{_NAME}{{1,140}})"
)
_EDGE = f"(?:{_WORD_EDGE}|{_TAG_SEAM})"
_GAP = rf"(?:[\s\p{{Z}}_\p{{Pd}}]++[#＃]?|{_TAG_SEAM})"
_OUTSIDE_LINK = r"(?<!://\S{0,500})"
_OUTSIDE_HANDLE = r"(?<!@[A-Za-z0-9_]{1,50})"


@dataclass(frozen=True)
class Term:
    """`text` is the term as the user wrote it, tidied."""

    text: str
    kind: Literal["word", "phrase", "handle", "hashtag", "cashtag", "domain"]

    @classmethod
    def parse(cls, text: str) -> Self:
        text = " ".join(unicodedata.normalize("NFC", text).replace("＃", "#").split())
        if len(text) > 2 and _QUOTES.get(text[0]) == text[-1]:
            text = text[1:-1].strip()
        if not text.strip("#@$"):
            raise InputError(
                "The term is empty. Give a word, phrase or domain, or a hashtag in quotes: '#vote'."
            )
        if len(text) > LONGEST_TERM or any(unicodedata.category(c) in ("Cs", "Cc") for c in text):
            raise InputError(f"The term must be plain text of at most {LONGEST_TERM} characters.")
        if _TAG.fullmatch(text):
            return cls(text, "hashtag" if text[0] == "#" else "cashtag")
        if _DOMAIN.fullmatch(text):
            return cls(text, "domain")
        if " " in text:
            return cls(text, "phrase")
        return cls(text, "handle" if text[0] == "@" else "word")

    @property
    def parameters(self) -> dict[str, str | None]:
        """The value of a query's `$term`. A test that does not apply is null."""
        tests: dict[str, str | None] = dict.fromkeys(("needle", "in_text", "in_url", "concept"))
        if self.kind in ("hashtag", "cashtag"):
            # Letter by letter, as the loader lowers a concept's id.
            return tests | {"concept": "".join(letter.lower()[0] for letter in self.text)}
        if self.kind == "domain":
            return tests | _address_tests(self.text)
        words = _BETWEEN_WORDS.split(self.text)
        found = f"(?={_literal(words[0])}){_EDGE}{_GAP.join(map(_literal, words))}{_EDGE}"
        outside = _OUTSIDE_LINK if "@" in words[-1] else _OUTSIDE_HANDLE + _OUTSIDE_LINK
        whole_handle = "(?![A-Za-z0-9_])" if words[-1][0] == "@" else ""
        return tests | {"needle": _needle(words), "in_text": f"(?s).*?{found}{whole_handle}{outside}.*"}


def _address_tests(address: str) -> dict[str, str | None]:
    """A domain covers its subdomains, and a path whatever lies below it."""
    parts = _DOMAIN.fullmatch(address)
    host, path = domain_of(address), ((parts and parts["path"]) or "").rstrip("/")
    end = r"(?![\p{L}\p{N}_-])" if path else r"(?![\p{L}\p{N}_@-]|\.[\p{L}\p{N}])"
    site = rf"(?:[\p{{L}}\p{{N}}_-]++\.)*?{_literal(host + path)}{end}"
    return {
        "needle": _needle([host]),
        # Written out in the text, but neither in another site's link nor in an e-mail address.
        "in_text": rf"(?s).*?(?<![\p{{L}}\p{{N}}_@.-])(?={site})(?:(?<=://)|{_OUTSIDE_LINK}).*",
        "in_url": rf"(?s)(?:[A-Za-z]+://)?{site}.*",
    }


def _literal(text: str) -> str:
    """A pattern for exactly this text, in any case, with any apostrophe, and accents composed or not."""
    forms = dict.fromkeys(unicodedata.normalize(form, text) for form in ("NFC", "NFD"))
    return f"(?iu:{'|'.join(''.join(map(_character, form)) for form in forms)})"


def _character(character: str) -> str:
    return f"[{_APOSTROPHES}]" if character in _APOSTROPHES else rf"\x{{{ord(character):x}}}"


def _needle(words: list[str]) -> str:
    """A run of letters that every match has in lower case, to spare most posts the pattern."""
    # Turkish I and Greek sigma have two lower cases, and an accent has two encodings.
    steady = "".join(
        " " if letter in f"iıİσςΣ{_APOSTROPHES}" or unicodedata.normalize("NFD", letter) != letter else letter
        for letter in " ".join(words).lower()
    )
    return max(steady.replace("\u0307", " ").split(), key=len, default="")

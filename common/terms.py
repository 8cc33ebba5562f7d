"""A word, phrase, handle, hashtag, cashtag or domain to look for in posts.

Neo4j compiles a pattern anew for every row, so it only narrows the posts down and `Term.matches` decides.
`analysis.core.search.matching_ids(graph, term)` does both.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Literal, Self

from .errors import InputError
from .links import domain_of
from .patterns import LINK

LONGEST_TERM = 280

_DOMAIN = re.compile(r"(?:https?://)?(?:[^\W_][\w-]*\.)+[^\W\d_]{2,}(?::\d+)?(?P<path>[/?#]\S*)?", re.I)
_TAG = re.compile(r"#[^\s#]+|\$[A-Za-z]{1,6}(?:[._][A-Za-z]{1,2})?")
_BETWEEN_WORDS = re.compile(r"\s+|(?<=\w)[-\u2010\u2011](?=\w)")
_QUOTES = {'"': '"', "“": "”"}
_APOSTROPHES = "'’‘"
_HANDLE = re.compile(r"@[A-Za-z0-9_]+(?:[@.][A-Za-z0-9_-]+(?:\.[A-Za-z0-9_-]+)+)?")
_HASHTAG = re.compile(r"[#＃]\w+")
# Thai to Tibetan, Myanmar, Khmer, kana, Han and Hangul: no space ends a word, or comes before its particles.
_UNSPACED = (
    "\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
)
# Marks where a new word starts inside #ConfirmBarrett, #SCOTUSHearing or #Barrett2020.
_SEAM = "\x00"
_GAP = rf"(?:[\s_\u2010-\u2015-]+[#＃]?|{_SEAM})"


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
            raise InputError("The term is empty. Give a word, phrase or domain, or a '#hashtag' in quotes.")
        if len(text) > LONGEST_TERM or any(unicodedata.category(c) in ("Cs", "Cc") for c in text):
            raise InputError(f"The term must be plain text of at most {LONGEST_TERM} characters.")
        if _TAG.fullmatch(text):
            return cls(text, "hashtag" if text[0] == "#" else "cashtag")
        if " " in text:
            return cls(text, "phrase")
        if _DOMAIN.fullmatch(text):
            return cls(text, "domain")
        return cls(text, "handle" if text[0] == "@" else "word")

    @property
    def concept(self) -> str | None:
        """The id of a hashtag's or cashtag's `Concept`. Its posts are those that the loader tied to it."""
        if self.kind not in ("hashtag", "cashtag"):
            return None
        # Letter by letter, as the loader lowers an id.
        return "".join(letter.lower()[0] for letter in self.text)

    @property
    def needle(self) -> str:
        """What every match contains, once in lower case and without the dot that İ leaves behind."""
        words = [domain_of(self.text)] if self.kind == "domain" else _BETWEEN_WORDS.split(self.text)
        letters = _fold(" ".join(words))
        steady = "".join(
            " " if _varies(letter) or unicodedata.combining(following) else letter
            for letter, following in zip(letters, letters[1:] + " ", strict=True)
        )
        return max(steady.split(), key=len, default="")

    @property
    def proofs(self) -> list[str]:
        """What only a match contains, once in lower case and with a space at each end."""
        text = self.text.lower()
        return [f" {text} ", f" #{text} "] if self.kind == "word" else [f" {text} "]

    def matches(self, text: str, urls: Iterable[str] = ()) -> bool:
        """Whether a post uses the term: in any case, as whole words, and not inside a link or a handle."""
        if self.kind == "domain":
            links = [*urls, *LINK.findall(text)]
            if any(self._pattern.match(_fold(link).split("://", 1)[-1]) for link in links):
                return True
        if "://" in text:
            text = LINK.sub("/", text)
        if "@" in text and "@" not in self.text:
            text = _HANDLE.sub("@", text)
        if self.kind in ("word", "phrase") and ("#" in text or "＃" in text):
            text = _HASHTAG.sub(_mark_seams, text)
        return self._pattern.search(_fold(text)) is not None

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        if self.kind == "domain":
            return _address_pattern(self.text)
        text, letter = _fold(self.text), _letter()
        words = _BETWEEN_WORDS.split(text)
        first, *rest = (list(map(_character, word)) for word in words)
        if text[0] == "@" or re.match(letter, text[0]):
            # After the first letter, not before it, so that the search can skip to that letter.
            first[0] += f"(?<!{letter}.)"
        found = _GAP.join(f"{_SEAM}?".join(word) for word in (first, *rest))
        if words[-1][0] in "@#$":
            return re.compile(rf"{found}(?![a-z0-9_])(?!{letter})")
        return re.compile(f"{found}(?!{letter})" if re.match(letter, text[-1]) else found)


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", text).lower().replace("\u0307", "").replace("ς", "σ")


def _varies(letter: str) -> bool:
    """Whether texts spell the letter in several ways: an accent, for one, may be a character of its own."""
    return letter in f"σ{_APOSTROPHES}" or any(
        map(unicodedata.combining, unicodedata.normalize("NFD", letter))
    )


@cache
def _letter() -> str:
    """A character that continues a word. `\\w` lacks the vowel signs of Hindi or Tamil."""
    marks = "".join(c for c in map(chr, range(0x300, 0xE00)) if unicodedata.category(c) in ("Mn", "Mc"))
    return rf"(?:[^\W_{_UNSPACED}]|[{marks}])"


def _character(character: str) -> str:
    return f"[{_APOSTROPHES}]" if character in _APOSTROPHES else re.escape(character)


def _mark_seams(hashtag: re.Match[str]) -> str:
    return _with_seams(hashtag[0])


@lru_cache(maxsize=65_536)
def _with_seams(tag: str) -> str:
    marked = tag[:2]
    for before, letter, after in zip(tag[1:], tag[2:], tag[3:] + " ", strict=False):
        capital = letter.isupper() and (before.islower() or (before.isupper() and after.islower()))
        marked += _SEAM + letter if capital or before.isdigit() != letter.isdigit() else letter
    return marked


def _address_pattern(address: str) -> re.Pattern[str]:
    """A domain covers its subdomains, and a path whatever lies below it."""
    parts = _DOMAIN.fullmatch(address)
    path = ((parts and parts["path"]) or "").rstrip("/")
    host = re.escape(_fold(domain_of(address)))
    end = rf"(?::\d+)?{re.escape(_fold(path))}(?![\w-])" if path else r"(?![\w@-]|\.\w)"
    return re.compile(rf"(?<![\w@.-])(?:[\w-]++\.)*?{host}{end}")

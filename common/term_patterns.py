"""A term as Java patterns, for `trace/matching_ids`."""

import re
import unicodedata

from .links import domain_of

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


def query_parameters(text: str, kind: str) -> dict[str, str | None]:
    tests: dict[str, str | None] = dict.fromkeys(("needle", "in_text", "in_url", "concept"))
    if kind in ("hashtag", "cashtag"):
        # Letter by letter, as the loader lowers a concept's id.
        return tests | {"concept": "".join(letter.lower()[0] for letter in text)}
    if kind == "domain":
        return tests | _address_tests(text)
    words = re.split(r"\s+|(?<=\w)[-\u2010\u2011](?=\w)", text)
    found = f"(?={_literal(words[0])}){_EDGE}{_GAP.join(map(_literal, words))}{_EDGE}"
    outside = _OUTSIDE_LINK if "@" in words[-1] else _OUTSIDE_HANDLE + _OUTSIDE_LINK
    whole_handle = "(?![A-Za-z0-9_])" if words[-1][0] == "@" else ""
    return tests | {"needle": _needle(words), "in_text": f"(?s).*?{found}{whole_handle}{outside}.*"}


def _address_tests(address: str) -> dict[str, str | None]:
    """A domain covers its subdomains, and a path whatever lies below it."""
    host, path = domain_of(address), re.sub(r"^(?:https?://)?[^/?#]*", "", address).rstrip("/")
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

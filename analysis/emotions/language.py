"""A tweet's language: the export's word for it, else CLD2's."""

import re

import pycld2

from ..text.words import own_text
from .tokens import EMOJI, EMOTICONS, NOT_PROSE

ENGLISH = "en"
# What platforms write when they could not tell, or found only media, tags or emoji.
UNDETERMINED = frozenset({"", "und", "un", "qam", "qct", "qht", "qme", "qst", "zxx", "art", "mis", "mul"})
# On a few words of English, CLD2 may guess Scots or Klingon. Only these guesses stand when English also fits.
COMMON = frozenset({"es", "pt", "fr", "de", "it", "nl", "tr", "id", "ms", "tl", "pl", "sv", "ca", "vi", "fi"})
_NOT_WORDS = re.compile(rf"{NOT_PROSE.pattern}|#\w+")
TOO_FEW_CHARACTERS = 3
ENOUGH_CHARACTERS = 160
NO_GUESS = ("un", "xx-Qaai")
_LATIN = re.compile("[A-Za-z]")
_LETTER = re.compile(r"[^\W\d_]")
# CLD2 refuses control characters, and takes emoji for a script.
_REFUSED = re.compile("[\x00-\x1f\x7f-\x9f\u2190-\u2bff\ufdd0-\ufe0f\ufff0-\U0010ffff]")
_SYMBOL = re.compile(rf"[{EMOJI}]|#[A-Za-z]|" + "|".join(map(re.escape, EMOTICONS)))


def language_of(text: str, given: str = "") -> str:
    """A code such as `en`, or '' when there is nothing to read. Emoji alone count as English."""
    code = given.strip().lower().replace("_", "-").partition("-")[0]
    if code not in UNDETERMINED:
        return ENGLISH if code in ("eng", "english") else code
    prose = _NOT_WORDS.sub(" ", own_text(text))
    if not _LETTER.search(prose):
        return ENGLISH if _SYMBOL.search(NOT_PROSE.sub(" ", own_text(text))) else ""
    if prose.isascii() and len(prose.strip(" .!?")) <= TOO_FEW_CHARACTERS:
        return ENGLISH
    guess = _identify(prose)
    if guess != ENGLISH and guess not in COMMON:
        guess = _identify(prose, hintLanguage=ENGLISH)
    return ENGLISH if guess in NO_GUESS and _LATIN.search(prose) else guess.partition("-")[0]


def _identify(words: str, **hints: str) -> str:
    detect = pycld2.detect  # pyright: ignore[reportAttributeAccessIssue]
    words = _REFUSED.sub(" ", words.lstrip()[:ENOUGH_CHARACTERS])
    return detect(words, isPlainText=True, bestEffort=True, **hints)[2][0][1]

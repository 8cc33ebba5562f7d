"""Which words carry no subject, by language."""

import tomllib
from functools import cache
from pathlib import Path

import stopwordsiso

from .language_codes import language_code
from .words import fold

LANGUAGES = tuple(sorted(stopwordsiso.langs(), key=lambda code: (code != "en", code)))

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
BLAND = frozenset(_LISTS["bland"].split())
BROAD = frozenset(_LISTS["broad"].split())


def language_index(code: str) -> int:
    """The place in LANGUAGES of a code such as `pt-BR`, or -1 when it has no stop words."""
    language = language_code(code)
    return LANGUAGES.index(language) if language in LANGUAGES else -1


@cache
def stop_languages() -> dict[str, int]:
    """Each folded stop word, with bit i set when it is one in LANGUAGES[i]."""
    bits: dict[str, int] = {}
    for index, language in enumerate(LANGUAGES):
        words = _LISTS["stop"].split() if language == "en" else stopwordsiso.stopwords(language)
        for word in map(fold, words):
            bits[word] = bits.get(word, 0) | 1 << index
    for word in _LISTS["keep"].split():
        bits.pop(word, None)
    return bits

"""A short caption from ranked phrases."""

import re
from collections.abc import Iterable
from functools import lru_cache

from .words import UNSPACED, fold

SEPARATOR = ", "
MAX_PHRASES = 3
MAX_LENGTH = 48
LOOK_AHEAD = 4
NO_TEXT = "(no words)"

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]|[0-9])")
_ENDING = re.compile(r"(?<=...)(?:ies|ing|ers?|e[sd]|ns?|[sey])$")


def build_caption(phrases: Iterable[str]) -> str:
    """Join the first few phrases that share no word. `phrases` is any list of terms, best first."""
    ranked = [(phrase, stems(phrase)) for phrase in phrases]
    chosen: list[str] = []
    said: set[str] = set()
    for place, (phrase, words) in enumerate(ranked):
        if words & said:
            continue
        # "Barrett" gives way to "Amy Coney Barrett", if that is not far behind.
        if phrase[0].isupper():
            for name, more in ranked[place + 1 : place + 1 + LOOK_AHEAD]:
                if words < more and name[0].isupper() and name.split()[-1][0].isupper() and not more & said:
                    phrase, words = name, more
        if len(SEPARATOR.join([*chosen, phrase])) <= MAX_LENGTH:
            chosen.append(phrase)
            said |= words
            if len(chosen) == MAX_PHRASES:
                break
    return SEPARATOR.join(chosen) or NO_TEXT


@lru_cache(maxsize=1 << 16)
def stems(phrase: str) -> frozenset[str]:
    """Rough stems, enough to see that "#VoteEarly" repeats "voting"."""
    if UNSPACED.search(phrase):
        return frozenset(phrase[at : at + 2] for at in range(max(1, len(phrase) - 1)))
    if phrase.startswith(("#", "$")):
        phrase = _CAMEL_CASE.sub(" ", phrase[1:])
    return frozenset(_ENDING.sub("", word) for word in re.split("[ _-]", fold(phrase)))

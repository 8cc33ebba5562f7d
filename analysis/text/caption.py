"""A short caption from ranked phrases."""

import re
from collections.abc import Iterable
from functools import lru_cache

from .words import UNSPACED, fold

SEPARATOR = ", "
MAX_PHRASES = 3
MAX_LENGTH = 48
LOOK_AHEAD = 4
VARIANT_SHARE = 0.5
NO_TEXT = "(no words)"

_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]|[0-9])")
_WORD_GAP = re.compile("[ _-]")
_ENDING = re.compile(r"(?<=...)(?:ies|ing|ers?|e[sd]|ns?|[sey])$")


def build_caption(phrases: Iterable[str]) -> str:
    """Join the first few phrases that share no word. `phrases` is any list of terms, best first."""
    ranked = [(phrase, stems(phrase)) for phrase in phrases]
    # A group's second hashtag mostly repeats its first, so it waits for the words.
    spare_tags = [entry for entry in ranked if entry[0].startswith("#")][1:]
    ranked.sort(key=spare_tags.__contains__)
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


def pool_variants(phrases: list[str], scores: list[float]) -> list[str]:
    """Rank phrases again, each helped by its shorter forms: a name is not cut the same way every day."""
    words = [stems(phrase) for phrase in phrases]
    pooled = [
        own + VARIANT_SHARE * sum(score for part, score in zip(words, scores, strict=True) if part < whole)
        for whole, own in zip(words, scores, strict=True)
    ]
    return [phrases[at] for at in sorted(range(len(phrases)), key=lambda at: -pooled[at])]


@lru_cache(maxsize=1 << 16)
def stems(phrase: str) -> frozenset[str]:
    """Rough stems, enough to see that "#VoteEarly" repeats "voting", and "ACA" "Affordable Care Act"."""
    if UNSPACED.search(phrase):
        return frozenset(phrase[at : at + 2] for at in range(max(1, len(phrase) - 1)))
    if phrase.startswith(("#", "$")):
        phrase = _CAMEL_CASE.sub(" ", phrase[1:])
    words = _WORD_GAP.split(phrase)
    if len(initials := "".join(word[0] for word in words if word[:1].isupper())) > 2:
        words.append(initials)
    return frozenset(_ENDING.sub("", fold(word)) for word in words)

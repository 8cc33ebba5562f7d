"""Spots names without a model: runs of capitalised words that the collection itself treats as names.

1. Each use of a word in mid-sentence votes on whether it takes a capital. Texts in title case do not vote.
2. A run of capitalised words is a name when one of its words usually takes a capital.
3. A name so learned is also found in lower case, and in texts in title case.

Names are not linked: "Barrett" and "Judge Barrett" are two names, and two people can share one.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ..text.arrays import Flags, Ints, commonest, encode, ranges
from ..text.stopwords import BLAND
from ..text.tokens import Tokens
from ..text.words import BREAK, fold
from .phrases import PhraseBook, Spans

NAME_RATIO = 0.4
LOWER_CASE_RATIO = 0.5
TITLE_CASE_SHARE = 0.75
TITLE_CASE_WORDS = 5
LONGEST_NAME = 5
PRIOR = (0.0, 0.5)


@dataclass(frozen=True)
class Page:
    """What is kept of a batch's tokens until the whole collection has voted."""

    spelling: NDArray[np.int32]
    is_word: Flags
    in_title_case: Flags
    starts: Ints


@dataclass(frozen=True)
class Sightings:
    """A page's names: the spans of its tokens, the distinct text that each is in, and which name it is."""

    spans: Spans
    text: Ints
    name: Ints


class NameSpotter:
    """`read` every batch, then `spot`."""

    def __init__(self) -> None:
        self._spellings: defaultdict[str, int] = defaultdict(count().__next__)
        self._spellings[BREAK]
        self._pages: list[Page] = []

    def read(self, tokens: Tokens) -> None:
        numbers = np.fromiter(map(self._spellings.__getitem__, tokens.spellings), np.int32)
        texts = Spans(tokens.starts, tokens.lengths)
        has_case = np.array([word[:1].isupper() or word[:1].islower() for word in tokens.spellings])
        words, capitals = (
            texts.count(has_case[tokens.spelling]),
            texts.count(tokens.is_capital[tokens.spelling]),
        )
        title_case = (words >= TITLE_CASE_WORDS) & (capitals >= TITLE_CASE_SHARE * words)
        self._pages.append(
            Page(
                numbers[tokens.spelling], tokens.is_word, np.repeat(title_case, tokens.lengths), tokens.starts
            )
        )

    def spot(self) -> tuple[list[str], Iterator[Sightings]]:
        """The names as they are most often written, and their sightings in each batch that was read."""
        spellings = list(self._spellings)
        usage = Usage(spellings, self._pages)
        runs = [usage.capitalised_runs(page) for page in self._pages]
        written, names = _learn(usage, self._pages, runs)
        keys = usage.key_of[written]
        book = PhraseBook(keys, names)
        always_capital = names.count(usage.ratio[keys] >= LOWER_CASE_RATIO) > 0
        any_case = always_capital

        def sightings(page: Page, own: Spans) -> Sightings:
            key = usage.key_of[page.spelling]
            named = book.number(own.hashes(key))
            key[ranges(own.starts, own.lengths)] = 0
            others, other_names = book.find(key)
            others, other_names = others[any_case[other_names]], other_names[any_case[other_names]]
            spans = Spans(np.r_[own.starts, others.starts], np.r_[own.lengths, others.lengths])
            text = np.searchsorted(page.starts, spans.starts, side="right") - 1
            return Sightings(spans, text, np.r_[named, other_names])

        words = [spellings[at] for at in written.tolist()]
        bounds = zip(names.starts.tolist(), (names.starts + names.lengths).tolist(), strict=True)
        return [" ".join(words[start:end]) for start, end in bounds], map(sightings, self._pages, runs)


class Usage:
    """How the collection writes each word."""

    def __init__(self, spellings: list[str], pages: list[Page]) -> None:
        keys, self.key_of = encode(map(fold, spellings))
        self.is_capital = np.array([word[:1].isupper() for word in spellings])
        self.is_bland = np.fromiter(map(BLAND.__contains__, keys), np.bool_)
        votes = np.zeros(len(spellings))
        for page in pages:
            voting = (np.roll(page.spelling, 1) > 0) & ~page.in_title_case
            votes += np.bincount(page.spelling[voting], minlength=len(votes))
        capitals, uses = np.bincount(self.key_of, votes * self.is_capital), np.bincount(self.key_of, votes)
        self.ratio = (capitals + PRIOR[0]) / (uses + PRIOR[1])

    def capitalised_runs(self, page: Page) -> Spans:
        key = self.key_of[page.spelling]
        namelike = ((self.ratio >= NAME_RATIO) & ~self.is_bland)[key]
        # Where any word would have a capital, only the collection's usage can tell.
        forced = (np.roll(page.spelling, 1) == 0) | page.in_title_case
        runs = Spans.runs(self.is_capital[page.spelling] & page.is_word & (namelike | ~forced))
        return runs[(runs.count(namelike) > 0) & (runs.lengths <= LONGEST_NAME)]


def _learn(usage: Usage, pages: list[Page], runs: list[Spans]) -> tuple[Ints, Spans]:
    """The distinct names in their commonest spelling: the spellings end to end, and each name's span."""
    written = np.concatenate(
        [page.spelling[ranges(own.starts, own.lengths)] for page, own in zip(pages, runs, strict=True)]
    ).astype(np.int64)
    lengths = np.concatenate([own.lengths for own in runs])
    uses = Spans(np.cumsum(lengths) - lengths, lengths)
    names, name = np.unique(uses.hashes(usage.key_of[written]), return_inverse=True)
    _, first_use, form = np.unique(uses.hashes(written), return_index=True, return_inverse=True)
    usual = uses[commonest(name, first_use[form], len(names))[0]]
    return written[ranges(usual.starts, usual.lengths)], Spans(
        np.cumsum(usual.lengths) - usual.lengths, usual.lengths
    )

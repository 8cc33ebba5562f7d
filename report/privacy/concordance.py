"""Where each word stands in the posts' texts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ...analysis.core.arrays import Ints, places, ranges
from ...analysis.core.results import batches_by_weight
from ...analysis.text.tokens import split_texts
from .names import parts

# Below this share of words with a capital, the texts were put into lower case before they were loaded.
CAPITAL_SHARE = 0.005
BATCH_PLACES = 200_000

Numbers = NDArray[np.signedinteger]


class Occurrences(NamedTuple):
    """Where some terms stand, which all have the same number of `words`."""

    terms: list[str]
    words: int
    term: Ints
    start: Ints


class Concordance:
    """Texts with the same words count as one. A place is that of a token, in all the texts end to end."""

    def __init__(self, texts: Sequence[str] | pa.Array) -> None:
        split = split_texts(texts)
        self.keys, self._is_tag = split.keys, split.is_tag
        self.text_of = split.text_of
        """Per post."""
        self.copies = np.bincount(self.text_of, minlength=len(split.lengths))
        """Per text: its posts. A text that is a copy of another has none."""
        self.key = split.key
        """Per place, as are `text` and `is_capital`."""
        self.text = np.repeat(np.arange(len(self.copies), dtype=np.int32), split.lengths)
        self.is_capital = split.is_capital[split.spelling]
        is_word = np.repeat(self.copies > 0, split.lengths) & (self.key > 0)
        self.words_in = np.add.reduceat(is_word, split.starts, dtype=np.int32)
        """Per text."""
        words = np.flatnonzero(is_word)
        self.has_capitals = np.count_nonzero(self.is_capital & is_word) >= CAPITAL_SHARE * len(words)
        self._places = Lists(self.key[words], words, len(self.keys), distinct=False)

    def find(self, terms: Sequence[str]) -> Iterator[Occurrences]:
        """Some terms at a time. One with a break inside, or with a word that no post has, is left out."""
        own = split_texts(terms)
        key = places(pd.Series(own.keys), pd.Series(self.keys))[own.key]
        starts, lengths = own.starts[own.text_of], own.lengths[own.text_of] - 1
        for words in np.unique(lengths[lengths > 0]).tolist():
            asked = np.flatnonzero(lengths == words)
            phrases = key[starts[asked, None] + np.arange(words)]
            known = np.flatnonzero((phrases > 0).all(axis=1))
            rarest = self._places.sizes[phrases[known]].min(axis=1)
            for batch in batches_by_weight(known.tolist(), rarest.tolist(), BATCH_PLACES):
                wanted = [terms[int(at)] for at in asked[batch]]
                yield Occurrences(wanted, words, *self._starts(phrases[batch]))

    def _starts(self, phrases: Ints) -> tuple[Ints, Ints]:
        """For each use of a row of keys: the row, and where it starts."""
        rarest = self._places.sizes[phrases].argmin(axis=1)
        anchors = phrases[np.arange(len(phrases)), rarest]
        row = np.repeat(np.arange(len(phrases)), self._places.sizes[anchors])
        start = self._places.of(anchors) - rarest[row]
        for offset, keys in enumerate(phrases.T if phrases.shape[1] > 1 else ()):
            fits = self.key.take(start + offset, mode="clip") == keys[row]
            row, start = row[fits], start[fits]
        return row, start

    def places_of(self, word: str) -> Ints:
        """Of a word as `parts` spells it."""
        return self._places.of(np.array(self._keys_of.get(word, []), np.int64))

    @cached_property
    def _keys_of(self) -> dict[str, list[int]]:
        keys = defaultdict(list)
        for key in np.flatnonzero(~self._is_tag).tolist():
            word = self.keys[key]
            keys[word if word.isascii() else "".join(parts(word))].append(key)
        return keys


class Lists:
    """An ascending list of numbers for each of the owners 0 to `count` - 1."""

    def __init__(self, owner: Numbers, value: Numbers, count: int, distinct: bool = True) -> None:
        pairs = owner.astype(np.int64, copy=False) << 32
        pairs |= value
        pairs.sort()
        pairs = without_repeats(pairs) if distinct else pairs
        self._bounds = np.searchsorted(pairs, np.arange(count + 1) << 32)
        self.values = np.bitwise_and(pairs, 0xFFFFFFFF, out=pairs)
        self.sizes = np.diff(self._bounds)

    @cached_property
    def owners(self) -> Ints:
        """Whose each of the `values` is."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def __getitem__(self, owner: int) -> Ints:
        return self.values[self._bounds[owner] : self._bounds[owner + 1]]

    def of(self, owners: Numbers) -> Ints:
        """The lists of several owners, end to end."""
        return self.values[ranges(self._bounds[owners], self.sizes[owners])]


def without_repeats(ascending: Ints) -> Ints:
    """After a sort, this is several times as fast as np.unique."""
    is_first = np.ones(len(ascending), bool)
    is_first[1:] = ascending[1:] != ascending[:-1]
    return ascending[is_first]

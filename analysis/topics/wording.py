"""Tells apart two events that share an hour, by the words around their concepts.

Timing alone joins them. A link between two concepts is cut when posts seldom carry both, and the posts
of each are far more like one another than like those of the other. Without such evidence it stays.
"""

import numpy as np
from scipy import sparse

from ..text.arrays import Flags, Floats, Ints, best, ranges
from .corpus import Corpus
from .signals import Signals, count_pairs, interval_of
from .similarity import unit_rows

POSTS_PER_CONCEPT = 50
TOGETHER_SHARE = 0.1
LIKENESS = 0.4
# How much similarity, summed over pairs of posts, must be missing before chance is ruled out.
EVIDENCE = 2
PAIRS_AT_ONCE = 20_000


def worded_apart(corpus: Corpus, signals: Signals, boundaries: Ints, left: Ints, right: Ints) -> Flags:
    """For each pair of rows of `signals`, whether the two concepts' posts are about different things."""
    row, post = _busiest_posts(corpus, signals, boundaries)
    posts, column = np.unique(post, return_inverse=True)
    sample = count_pairs(row, column, (len(signals.concepts), len(posts)))
    words = _unit_vectors(corpus, posts)
    summed, sizes = sample @ words, sample @ np.sign(np.diff(words.indptr))
    within = (summed.power(2).sum(axis=1) - sizes) / np.maximum(1, sizes * (sizes - 1))
    alike = np.sqrt(np.maximum(0, within[left] * within[right]))
    pairs = sizes[left] * sizes[right]
    missing = LIKENESS * alike * pairs - _dots(summed, left, summed, right)

    carried = count_pairs(corpus.concept, corpus.post, (len(corpus.concepts), len(corpus.at)))
    carried = carried[signals.concepts][:, posts]
    share = sparse.csr_array(sparse.diags_array(1 / np.maximum(1, sample.sum(axis=1))) @ sample)
    together = np.maximum(_dots(share, left, carried, right), _dots(share, right, carried, left))
    return (together < TOGETHER_SHARE) & (missing > 0) & (missing + (1 - LIKENESS) * alike * pairs > EVIDENCE)


def _busiest_posts(corpus: Corpus, signals: Signals, boundaries: Ints) -> tuple[Ints, Ints]:
    """For each concept, posts by different voices from the intervals where its signal is highest."""
    starts, ends = (
        np.searchsorted(corpus.concept, signals.concepts, side=side) for side in ("left", "right")
    )
    row, post = np.repeat(np.arange(len(starts)), ends - starts), corpus.post[ranges(starts, ends - starts)]
    ranked = best(row, signals.values[row, interval_of(boundaries, corpus.at[post])], len(row))
    row, post = row[ranked], post[ranked]
    first = np.sort(np.unique(row << 32 | corpus.voice[post] + 1, return_index=True)[1])
    chosen = first[best(row[first], np.zeros(len(first)), POSTS_PER_CONCEPT)]
    return row[chosen], post[chosen]


def _unit_vectors(corpus: Corpus, posts: Ints) -> sparse.csr_array:
    """The posts' words, each weighted by its inverse document frequency."""
    spread = np.bincount(corpus.words.indices, minlength=corpus.words.shape[1])
    vectors = sparse.csr_array(corpus.words[posts], dtype=np.float64)
    vectors.data = np.log((1 + len(corpus.at)) / spread[vectors.indices])
    return unit_rows(vectors)


def _dots(one: sparse.csr_array, rows: Ints, other: sparse.csr_array, other_rows: Ints) -> Floats:
    pieces = [slice(first, first + PAIRS_AT_ONCE) for first in range(0, len(rows), PAIRS_AT_ONCE)]
    return np.concatenate([one[rows[at]].multiply(other[other_rows[at]]).sum(axis=1) for at in pieces])

"""Grouped counting on integer arrays."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count, pairwise
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

if TYPE_CHECKING:
    import pandas as pd

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Strings = np.ndarray[Any, np.dtypes.StringDType]
"""Half the memory of a list."""
T = TypeVar("T", bound=Hashable)

# Splitting takes three times the memory of the texts, so it is done for this many at a time.
SPLIT_TEXTS = 50_000


def encode(values: Iterable[T]) -> tuple[list[T], Ints]:
    """The distinct values in order of appearance, and each value's place among them."""
    places: defaultdict[T, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(places.__getitem__, values), np.int64)
    return list(places), codes


def encode_sorted(values: Iterable[str]) -> tuple[list[str], Ints]:
    """As `encode`, in sorted order, so that the codes do not depend on the input's order."""
    encoded = as_strings(values).dictionary_encode()
    order = pc.call_function("array_sort_indices", [encoded.dictionary])
    places = np.empty(len(order), np.int64)
    places[order.to_numpy()] = np.arange(len(order))
    return encoded.dictionary.take(order).to_pylist(), places[encoded.indices.to_numpy()]


def places(ids: "pd.Series", known: "pd.Series") -> Ints:
    """Each id's first place in `known`, or -1. For a million ids, `isin` and `get_indexer` take seconds."""
    wanted, values = (pa.array(column.astype(str), pa.large_string()) for column in (ids, known))
    found = pc.call_function("index_in", [wanted], pc.SetLookupOptions(values))
    return np.asarray(found.fill_null(-1), np.int64)


def as_strings(texts: Iterable[str] | pa.Array) -> pa.Array:
    return texts if isinstance(texts, pa.Array) else pa.array(list(texts), pa.large_string())


def split_at_spaces(texts: Iterable[str] | pa.Array) -> tuple[list[str], Ints, Ints]:
    """The distinct space-free chunks, and for each chunk in turn its place among them and its text.

    The end of a line gives the chunk ".".
    """
    strings, parts, counts = as_strings(texts), [], []
    ends_as_dots = pc.ReplaceSubstringOptions("\n", " . ")
    for first in range(0, len(strings) or 1, SPLIT_TEXTS):
        lines = pc.call_function("replace_substring", [strings.slice(first, SPLIT_TEXTS)], ends_as_dots)
        split = pc.call_function("utf8_split_whitespace", [lines])
        parts.append(split.flatten().dictionary_encode())
        counts.append(np.diff(split.offsets))
    chunks = pa.chunked_array(parts).combine_chunks()
    text = np.repeat(np.arange(len(strings)), np.concatenate(counts))
    return chunks.dictionary.to_pylist(), chunks.indices.to_numpy(), text


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Every start, start + 1, ... for its length, end to end."""
    return np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())


def distinct(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values (0 or more) in sorted order, and each value's place among them.

    As `np.unique(values, return_inverse=True)`, which needs an argsort and takes three times as long.
    """
    bits = len(values).bit_length()
    if int(values.max(initial=0)).bit_length() + bits > 63:
        return np.unique(values, return_inverse=True)
    packed = np.sort(values.astype(np.int64, copy=False) << bits | np.arange(len(values)))
    ordered = packed >> bits
    is_first = np.diff(ordered, prepend=-1) > 0
    places = np.empty(len(values), np.int64)
    places[packed & (1 << bits) - 1] = np.cumsum(is_first) - 1
    return ordered[is_first], places


def distinct_pairs(left: Ints, right: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct (left, right) pairs in sorted order, and each pair's place among them."""
    width = int(right.max(initial=0)) + 1
    keys, places = distinct(left.astype(np.int64, copy=False) * width + right)
    return *np.divmod(keys, width), places


def tally(left: Ints, right: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct (left, right) pairs in sorted order, and how often each occurs."""
    pairs, counts = np.unique(left << 32 | right, return_counts=True)
    return pairs >> 32, pairs & 0xFFFFFFFF, counts


def best(group: Ints, score: NDArray[Any], limit: int) -> Ints:
    """The rows of each group's highest scores (0 or more), by group and best first. Earlier rows win ties."""
    # Floats that are not negative sort as their bits do, so one integer key orders by both.
    bits = score.astype(np.float32).view(np.int32)
    order = np.argsort((group << 32) - bits, kind="stable")
    sizes = np.bincount(group)
    return order[ranges(np.cumsum(sizes) - sizes, np.minimum(sizes, limit))]


def commonest(group: Ints, value: Ints, groups: int) -> tuple[Ints, Ints]:
    """Each group's most frequent value (the lowest of a tie) and its count; 0 and 0 for an empty group."""
    group, value, counts = tally(group, value)
    rows = best(group, counts, 1)
    result = np.zeros((2, groups), np.int64)
    result[:, group[rows]] = value[rows], counts[rows]
    return result[0], result[1]


def by_group(group: Ints, values: list[T], groups: int) -> list[list[T]]:
    """Values that are sorted by group, as one list per group."""
    bounds = np.searchsorted(group, np.arange(groups + 1)).tolist()
    return [values[start:end] for start, end in pairwise(bounds)]

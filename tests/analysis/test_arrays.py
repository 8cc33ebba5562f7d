import numpy as np
import pytest

from flockline.analysis.core import arrays
from flockline.analysis.core.arrays import distinct


@pytest.mark.parametrize("size", [0, 1, 1000])
@pytest.mark.parametrize("limit", [1, 50, 2**53, 2**62])
def test_distinct_equals_numpys_unique(size, limit):
    values = np.random.default_rng(size).integers(limit, size=size)
    for ours, theirs in zip(distinct(values), np.unique(values, return_inverse=True), strict=True):
        assert ours.tolist() == theirs.tolist()


def test_chunks_keep_one_number_from_batch_to_batch(monkeypatch):
    monkeypatch.setattr(arrays, "SPLIT_TEXTS", 2)
    chunks, chunk, text = arrays.split_at_spaces(["a b", "b\nc", "c a d"])
    assert chunks == ["a", "b", ".", "c", "d"]
    assert (chunk.tolist(), text.tolist()) == ([0, 1, 1, 2, 3, 3, 0, 4], [0, 0, 1, 1, 1, 2, 2, 2])

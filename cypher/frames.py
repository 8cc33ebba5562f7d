"""The driver's results as pandas frames of ordinary Python values."""

from collections.abc import Iterator, Sequence
from typing import Any

import neo4j
import pandas as pd
from neo4j import graph, time

_SCALARS = frozenset({str, int, float, bool, type(None)})


def to_frame(result: neo4j.EagerResult) -> pd.DataFrame:
    return frame_of(result.keys, result.records)


def frame_of(keys: Sequence[str], rows: Sequence[Sequence[Any]]) -> pd.DataFrame:
    columns = zip(*rows, strict=True) if rows else [[]] * len(keys)
    return pd.DataFrame({key: _column(native(values)) for key, values in zip(keys, columns, strict=True)})


def _column(values: list[Any]) -> pd.Series:
    # Left to pandas, a null would turn a column of integers into floats, and round the large ones.
    integers_with_nulls = set(map(type, values)) == {int, type(None)}
    return pd.Series(values, dtype="Int64" if integers_with_nulls else None)


def entities_in(value: Any) -> Iterator[graph.Node | graph.Relationship]:
    """Every node and relationship in a result's records, however deep in paths, lists and maps."""
    if isinstance(value, graph.Node | graph.Relationship):
        yield value
    elif isinstance(value, graph.Path):
        yield from (*value.nodes, *value.relationships)
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from entities_in(item)


def native(value: Any) -> Any:
    """A node or relationship becomes its properties, and a path the list of its nodes'."""
    if type(value) in _SCALARS:
        return value
    if isinstance(value, list | tuple):
        return list(value) if _SCALARS.issuperset(map(type, value)) else list(map(native, value))
    if isinstance(value, time.DateTime | time.Date):
        return value.to_native()
    if isinstance(value, time.Time | time.Duration):
        return value.iso_format()
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, dict | graph.Entity):
        return {key: native(item) for key, item in value.items()}
    if isinstance(value, graph.Path):
        return native(value.nodes)
    return value

"""A pandas frame, saved as a file that the readers take. No value changes its type on the way."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from ..formats.cells import as_cell
from ..text import whole_characters
from .inputs import Input
from .tables import as_json

_BATCH_ROWS = 20_000


def save_frame(frame: pd.DataFrame, file: Path) -> Input:
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    names = [".".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns]
    objects = (column for _, column in frame.items() if column.dtype.kind == "O" and column.dtype != "str")
    if any(isinstance(value, dict) for column in objects for value in column):
        with file.open("w", encoding="ascii") as lines:
            for row in (row for columns in _batches(frame) for row in zip(*columns, strict=True)):
                lines.write(json.dumps(as_json(dict(zip(names, row, strict=True)))) + "\n")
    else:
        schema = pa.schema([(name, pa.large_string()) for name in names])
        with pq.ParquetWriter(file, schema, compression="none") as writer:
            for columns in _batches(frame):
                writer.write_table(pa.Table.from_arrays(list(map(_texts, columns)), schema=schema))
    return Input(file, shown_as="DataFrame")


def _batches(frame: pd.DataFrame) -> Iterator[list[list[Any]]]:
    """Column by column: taking rows would make floats of the ids beside a float."""
    for start in range(0, len(frame), _BATCH_ROWS):
        yield [
            list(map(_plain, _values(column)))
            for _, column in frame.iloc[start : start + _BATCH_ROWS].items()
        ]


def _values(column: pd.Series) -> list[Any]:
    return column.astype(object).where(column.notna(), None).tolist()


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple | set) else value


def _texts(values: list[Any]) -> pa.Array:
    cells = list(map(as_cell, values))
    try:
        return pa.array(cells, pa.large_string())
    except UnicodeEncodeError:
        return pa.array(map(whole_characters, cells), pa.large_string())

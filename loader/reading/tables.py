"""The rows of any file that holds tables: delimited text, a workbook, or Parquet."""

import warnings
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from ..formats.base import Record
from ..formats.cells import as_cell
from ..limits import TITLE_LINES
from ..posts import Rejected
from .delimited import SEPARATORS, IsHeader, Row, as_text, delimited_rows, filled
from .framing import Framing
from .inputs import DAMAGE, DAMAGED

_BATCH_ROWS = 2048
_PARQUET_DAMAGE = (pa.ArrowException, ValueError, OverflowError, *DAMAGE)


def tables_in(
    stream: IO[bytes], framing: Framing, is_header: IsHeader, separators: str = SEPARATORS
) -> Iterator[tuple[str, Iterator[Row]]]:
    """Each table's sheet, if it is in a workbook, and its rows from the header on."""
    if framing.kind == "xlsx":
        yield from _sheets(stream, is_header)
    elif framing.kind == "Parquet":
        yield "", _parquet_rows(open_parquet(stream))
    else:
        yield "", delimited_rows(as_text(stream, framing.encoding), is_header, separators)


def _sheets(stream: IO[bytes], is_header: IsHeader) -> Iterator[tuple[str, Iterator[Row]]]:
    import openpyxl

    try:
        # It warns of the styles and extensions that it leaves unread.
        with warnings.catch_warnings(action="ignore"):
            workbook = openpyxl.load_workbook(stream, read_only=True, data_only=True)
    except Exception:  # Whatever its zip and XML parsers raise.
        raise ValueError("it is not an .xlsx workbook, or is damaged. Unzip it, or save it as CSV") from None
    for sheet in workbook.worksheets:
        rows = _sheet_rows(sheet)
        top = list(islice(rows, TITLE_LINES + 1))
        if top:
            header = next((row for row in top if is_header(row[1])), None) or max(
                top, key=lambda row: filled(row[1])
            )
            yield sheet.title, _padded(chain(top[top.index(header) :], rows), len(header[1]))


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    # Some writers state a wrong size, which would cut the sheet short.
    sheet.reset_dimensions()
    number = 0
    try:
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            cells = [unescape(as_cell(value)) for value in values]
            if filled(cells):
                yield number, cells, None
    except Exception:
        yield number + 1, [], DAMAGED


def _padded(rows: Iterator[Row], width: int) -> Iterator[Row]:
    """A sheet stores no empty cells, and nothing shifts a cell out of its column."""
    for number, cells, problem in rows:
        yield number, (cells + [""] * width)[:width], problem


def open_parquet(stream: IO[bytes]) -> pq.ParquetFile:
    try:
        return pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
    except _PARQUET_DAMAGE:
        raise ValueError("it is a Parquet file that is cut off or damaged. Get a new copy") from None


def is_nested(file: pq.ParquetFile) -> bool:
    return any(pa.types.is_struct(column.type) for column in file.schema_arrow)


def _parquet_rows(file: pq.ParquetFile) -> Iterator[Row]:
    number = 0
    yield number, file.schema_arrow.names, None
    try:
        for batch in file.iter_batches(_BATCH_ROWS):
            for cells in zip(*(map(as_cell, column.to_pylist()) for column in batch.columns), strict=True):
                number += 1
                if any(cells):
                    yield number, list(cells), None
    except _PARQUET_DAMAGE:
        yield number + 1, [], DAMAGED


def parquet_records(file: pq.ParquetFile) -> Iterator[tuple[int, Record | Rejected, Any]]:
    """Nested rows, as the JSON records that they were made from."""
    number = 0
    try:
        for batch in file.iter_batches(_BATCH_ROWS):
            for record in map(as_json, batch.to_pylist()):
                number += 1
                yield number, record, record
    except _PARQUET_DAMAGE:
        yield number + 1, Rejected(DAMAGED), ""


def as_json(value: Any) -> Any:
    """Without the nulls that stand for keys which only other rows have."""
    if isinstance(value, dict):
        fields = {str(key): as_json(item) for key, item in value.items()}
        for key, item in fields.items():
            # pandas makes numbers of ids, and passes those that were text through a float.
            if isinstance(item, int | float) and (key == "id" or key.endswith(("_id", "id_str"))):
                doubtful = isinstance(item, float) or (key.endswith("_str") and key[:-4] in fields)
                fields[key] = None if doubtful else str(item)
        return {key: item for key, item in fields.items() if item is not None}
    if isinstance(value, list | tuple):
        return list(map(as_json, value))
    if isinstance(value, float):
        return None if value != value else int(value) if value.is_integer() and value < 2**53 else value
    return value if value is None or isinstance(value, int) else as_cell(value)

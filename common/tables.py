"""Results as JSON, and as CSV that is safe to open in a spreadsheet."""

import csv
import io
import json
import math
import re
from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Any, TextIO

import msgspec
import numpy as np
import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
# An escape sequence in a user's text would act on a terminal, and NUL cuts a cell short in many programs.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def plain(value: Any) -> Any:
    """A frame, or anything found in one, as the types that JSON has. Times are ISO 8601."""
    if type(value) in (str, int):
        return value
    if isinstance(value, pd.DataFrame):
        return plain(value.to_dict("records"))
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [plain(item) for item in value]
    if isinstance(value, np.generic):
        value = value.item()
    if value is pd.NaT or value is pd.NA or (isinstance(value, float) and not math.isfinite(value)):
        return None
    if isinstance(value, datetime) and value.tzinfo:
        return value.astimezone(UTC).isoformat().replace("+00:00", "Z")
    if isinstance(value, date):
        return value.isoformat()
    return value


def compact_json(value: Any) -> bytes:
    """For large documents: only what JSON has no type for goes through `plain`."""
    return msgspec.json.encode(value, enc_hook=plain)


def write_json(value: Any, file: TextIO) -> None:
    file.write(_json(plain(value), indent=2) + "\n")


def write_csv(frame: pd.DataFrame, file: TextIO) -> None:
    writer = csv.writer(file)
    writer.writerow(map(_cell, frame.columns))
    writer.writerows(zip(*(_cells(column) for _, column in frame.items()), strict=True))


def csv_heading(name: str) -> str:
    """A column's name as `write_csv` writes it."""
    write_csv(pd.DataFrame(columns=[name]), text := io.StringIO())
    return text.getvalue().removesuffix("\r\n")


def _cells(column: pd.Series) -> Iterable[Any]:
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biu":
        return column
    if isinstance(column.dtype, pd.StringDtype):
        # Ids and labels repeat, and each is looked at once.
        places, texts = column.factorize(use_na_sentinel=False)
        return np.array([_cell(text) for text in texts.tolist()], object)[places]
    return map(_cell, column)


def _json(value: Any, indent: int | None = None) -> str:
    """`json` escapes only the control characters below the space."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _cell(value: Any) -> Any:
    value = plain(value)
    if isinstance(value, list | dict):
        return _json(value)
    if not isinstance(value, str):
        return value
    text = _CONTROLS.sub("\ufffd", value)
    # The apostrophe keeps a spreadsheet from running a user's text as a formula.
    return f"'{text}" if _looks_like_formula(text) else text


def unguarded(cell: str) -> str:
    """A cell of a table that `write_csv` may have written, without the apostrophe that it added."""
    return cell[1:] if cell.startswith("'") and _looks_like_formula(cell[1:]) else cell


def _looks_like_formula(text: str) -> bool:
    return text.lstrip(" ").startswith(FORMULA_STARTS)

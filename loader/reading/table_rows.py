"""The rows of a CSV or TSV file."""

import csv
import io
from collections.abc import Iterator
from itertools import chain
from typing import IO

from ..formats.base import ReadOptions
from ..formats.table import Table
from ..posts import Rejected
from .json_records import LONGEST_RECORD, Read

_SEPARATORS = ",\t;|"


def read_table(stream: IO[bytes], options: ReadOptions) -> Iterator[Read]:
    """Raises ValueError for a header that cannot be used."""
    csv.field_size_limit(LONGEST_RECORD)
    lines = io.TextIOWrapper(stream, encoding="utf-8-sig", newline="")
    number, first = next(((n, line) for n, line in enumerate(lines, 1) if line.strip()), (0, ""))
    if not first:
        return
    separator = max(_SEPARATORS, key=first.count)
    # The lines of the current row, as they are in the file.
    taken: list[str] = []

    def remembered() -> Iterator[str]:
        for line in chain([first], lines):
            taken.append(line)
            yield line

    # Strict, or one unclosed quote would swallow the rows after it in silence.
    rows = csv.reader(remembered(), delimiter=separator, strict=True)
    header = next(rows)
    table = Table(header, options)
    name = f"CSV {table.name}"
    while True:
        number += len(taken)
        taken.clear()
        try:
            row = next(rows, None)
            if row is None:
                return
            if not any(map(str.strip, row)):
                continue
            if len(row) < len(header) or any(row[len(header) :]):
                raise ValueError(f"the row has {len(row)} cells, and the header {len(header)}")
            outcome = table.post(row)
        except UnicodeDecodeError:
            raise
        except csv.Error:
            outcome = Rejected(f"a misplaced or unclosed quote, in a row of {len(taken)} line(s)")
        except ValueError as error:
            outcome = Rejected(str(error))
        yield number, name, [outcome], "".join(taken)

"""The rows of a CSV or TSV file, from its header on."""

import codecs
import csv
import io
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import IO

from ..limits import LONGEST_RECORD, TITLE_LINES, TOO_LONG

SEPARATORS = ",\t;|"
# The line, the cells, and why the row is broken, if it is. A broken row's only cell is its text.
Row = tuple[int, Sequence[str], str | None]
IsHeader = Callable[[Sequence[str]], bool]

# Half a surrogate pair, which the batch writer replaces and counts.
codecs.register_error("flockline", lambda error: ("\udc80", error.end))  # pyright: ignore[reportAttributeAccessIssue]


def as_text(stream: IO[bytes], encoding: str) -> io.TextIOWrapper:
    return io.TextIOWrapper(stream, encoding=encoding, errors="flockline", newline="")


def delimited_rows(text: IO[str], is_header: IsHeader, separators: str = SEPARATORS) -> Iterator[Row]:
    """The header is the first row that `is_header` takes, under any separator, or else the widest."""
    csv.field_size_limit(LONGEST_RECORD)
    lines = iter(partial(text.readline, LONGEST_RECORD), "")
    top: list[str] = []
    candidates: list[tuple[int, int, str]] = []
    for number, line in enumerate(lines):
        top.append(line := line.removeprefix("\ufeff"))
        if not line.strip():
            continue
        splits = {separator: _cells(line, separator) for separator in separators}
        fitting = [separator for separator, cells in splits.items() if is_header(cells)]
        separator = max(fitting or separators, key=lambda s: (s != " " or not fitting, _width(splits[s])))
        candidates.append((-_width(splits[separator]), number, separator))
        if fitting:
            candidates = candidates[-1:]
        if fitting or len(candidates) > TITLE_LINES or len(line) > 1 << 20:
            break
    if candidates:
        _, start, separator = min(candidates)
        yield from _rows(chain(islice(top, start, None), lines), start + 1, separator)


def _width(cells: Sequence[str]) -> int:
    return sum(map(bool, cells))


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[: 1 << 20]], delimiter=separator, skipinitialspace=True), [])


def _rows(lines: Iterator[str], number: int, separator: str) -> Iterator[Row]:
    # The lines of the current row, and those that a broken row took and gave back.
    taken: list[str] = []
    returned: deque[str] = deque()

    def remembered() -> Iterator[str]:
        while line := returned.popleft() if returned else next(lines, ""):
            if len(line) == LONGEST_RECORD:
                raise ValueError(f"line {number + len(taken)} is {TOO_LONG}")
            taken.append(line)
            yield line

    width = 0
    while True:
        try:
            # Strict, or one unclosed quote would swallow the rows after it in silence.
            for cells in csv.reader(remembered(), delimiter=separator, strict=True):
                if any(map(str.strip, cells)):
                    width = width or len(cells)
                    yield number, cells, None
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # Writers that never quote leave a text's own quotes as they are.
            cells = taken[0].rstrip("\r\n").split(separator)
            if separator == "\t" and len(cells) == width:
                yield number, cells, None
            else:
                yield number, taken[:1], "a misplaced or unclosed quote"
            returned.extendleft(reversed(taken[1:]))
            number += 1
            taken.clear()

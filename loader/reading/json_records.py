"""JSON records, each given to the format that recognises it."""

from collections.abc import Iterable, Iterator, Set
from functools import partial
from itertools import islice
from typing import IO, Any

import msgspec

from ..formats import format_of
from ..formats.base import Context, JsonFormat, Record, shaped
from ..formats.json_rows import JsonRows
from ..limits import LONGEST_RECORD, past_limit
from ..posts import NOTICE, Foreign, NotPosts, Outcome, Rejected
from .inputs import BUFFER_BYTES, DAMAGE, DAMAGED
from .json_values import BETWEEN_RECORDS, PARSER, not_json
from .wrappers import wrapped_items

# The line, the format's name, what the record gave, and the record itself.
Read = tuple[int, str, Iterable[Outcome], Any]
# The records by whose values the keys of an unknown format are judged.
_SAMPLE = 300
_OBJECT = msgspec.json.Decoder(dict)


class _Formats:
    """Finds each record's format. `latest` is the last one with a typed shape."""

    def __init__(self, context: Context, container: str) -> None:
        self._context = context
        self._rows = JsonRows(context, container)
        self._named = [name.split(".")[0] for name in context.options.columns.values() if name]
        self.latest: JsonFormat | None = None
        self._latest_keys: Set[str] = frozenset()

    def read(self, line: int, record: Any, shown: Any, wrapped: bool = False) -> Iterator[Read]:
        try:
            if isinstance(record, Rejected):
                yield line, "", [record], shown
            elif not isinstance(record, dict):
                raise NotPosts("the record is not a JSON object")
            elif self._named and all(name in record for name in self._named):
                yield line, *self._read_row(record), shown
            elif format := self._format_of(record):
                if format.shape is not dict:
                    keys, record = record.keys(), shaped(record, format.shape)
                    self.latest, self._latest_keys = format, keys
                yield line, format.name, format.read(record, self._context), shown
            elif not wrapped and (items := wrapped_items(record)) is not None:
                if not items:
                    yield line, "", [NOTICE], shown
                for item in items:
                    yield from self.read(line, item, item, wrapped=True)
            else:
                yield line, *self._read_row(record), shown
        except RecursionError as error:
            yield line, "", [not_json(error)], shown
        except (msgspec.MsgspecError, ValueError) as error:
            yield line, "", [(Foreign if isinstance(error, NotPosts) else Rejected)(str(error))], shown

    def _format_of(self, record: Record) -> JsonFormat | None:
        """Asking every format would take a third of the reading, and most records are like the last."""
        if self.latest and record.keys() == self._latest_keys and self.latest.recognises(record):
            return self.latest
        return format_of(record)

    def _read_row(self, record: Record) -> tuple[str, Iterable[Outcome]]:
        return self._rows.read(record, self._first_records())

    def _first_records(self) -> Iterator[Record]:
        records = (item for record in self._context.from_top() for item in wrapped_items(record) or [record])
        yield from (record for record in islice(records, _SAMPLE) if isinstance(record, dict))


def read_values(
    values: Iterable[tuple[int, Any, Any]], context: Context, container: str = "JSON"
) -> Iterator[Read]:
    """`values` are each record's line, its value, and what the rejects file shows of it."""
    formats = _Formats(context, container)
    for line, value, shown in values:
        yield from formats.read(line, value, shown)


def read_json_lines(stream: IO[Any], context: Context) -> Iterator[Read]:
    """`stream` is UTF-8 bytes, or text. The last item gives the number of lines."""
    formats = _Formats(context, "JSON")
    format = decode = None
    number = 0
    try:
        for number, line in enumerate(iter(partial(stream.readline, LONGEST_RECORD), stream.read(0)), 1):
            if len(line) > BUFFER_BYTES and (problem := past_limit(line)):
                yield number, "", [Rejected(f"the line is {problem}")], line
                while line and line[-1:] not in (b"\n", "\n"):
                    line = stream.readline(BUFFER_BYTES)
                continue
            if format and decode:
                try:
                    outcomes = format.read(decode(line), context)
                except (msgspec.MsgspecError, ValueError, RecursionError):
                    pass  # Another format, or a broken record: the slower way finds out which.
                else:
                    yield number, format.name, outcomes, line
                    continue
            for value in values_on(line):
                yield from formats.read(number, value, line)
            if formats.latest and formats.latest is not format:
                format = formats.latest
                decode = msgspec.json.Decoder(format.shape).decode
    except DAMAGE:
        yield number + 1, "", [Rejected(DAMAGED)], ""
    yield number, "", (), ""


def values_on(line: bytes | str) -> Iterator[Any]:
    """Files that were joined may leave two records on a line."""
    try:
        whole = _OBJECT.decode(line)
    except (msgspec.MsgspecError, ValueError, RecursionError):
        pass  # Python's parser is slower, but takes more, and says what is broken.
    else:
        yield whole
        return
    try:
        text, end = line.decode() if isinstance(line, bytes) else line, 0
        while (gap := BETWEEN_RECORDS.match(text, end)) and gap.end() < len(text):
            value, end = PARSER.raw_decode(text, gap.end())
            yield value
            if not isinstance(value, dict):
                return
    except (ValueError, RecursionError) as error:
        yield not_json(error)

"""JSON records, one a line or in any other arrangement, each given to the format that recognises it."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from io import BufferedIOBase
from typing import IO, Any, cast

import msgspec

from ..formats import JSON_FORMATS
from ..formats.base import JsonFormat, ReadOptions
from ..formats.table import Table, flatten
from ..posts import Outcome, Rejected
from .files import BUFFER_BYTES, BYTE_ORDER_MARK, DAMAGE

LONGEST_RECORD = 64 << 20
_BETWEEN_RECORDS = re.compile(r"[\s,\[\]]*")
# Tabs and line breaks that a careless writer left inside a string are taken as they are.
_PARSER = json.JSONDecoder(strict=False)

# The line, the format's name, what the record gave, and the record itself.
Read = tuple[int, str, Iterable[Outcome], str | bytes]


class _Formats:
    """Finds each record's format. `latest` is the last one with a typed shape."""

    def __init__(self, options: ReadOptions) -> None:
        self._options = options
        self._tables: dict[tuple[str, ...], Table] = {}
        self.latest: JsonFormat | None = None

    def read(self, record: Any) -> tuple[str, Iterable[Outcome]]:
        try:
            if not isinstance(record, dict):
                raise ValueError("the record is not a JSON object")
            named = self._options.columns.values()
            if named and all(name.split(".")[0] in record for name in named if name) and any(named):
                return self._read_row(record)
            for format in JSON_FORMATS:
                if format.recognises(record):
                    if format.shape is not dict:
                        record = msgspec.convert(record, format.shape, strict=False)
                        self.latest = format
                    return format.name, format.read(record, self._options)
            return self._read_row(record)
        except (msgspec.ValidationError, ValueError, RecursionError) as error:
            return "", [Rejected(str(error))]

    def _read_row(self, record: dict[str, Any]) -> tuple[str, Iterable[Outcome]]:
        row = flatten(record)
        header = tuple(row)
        if header not in self._tables:
            if len(self._tables) > 1000:
                self._tables.clear()
            self._tables[header] = Table(header, self._options)
        table = self._tables[header]
        return f"JSON {table.name}", [table.post(list(row.values()))]


def read_json_lines(stream: IO[bytes], options: ReadOptions) -> Iterator[Read]:
    formats = _Formats(options)
    format = decode = None
    number = 0
    for number, line in enumerate(stream, 1):
        if format and decode:
            try:
                outcomes = format.read(decode(line), options)
            except (msgspec.MsgspecError, ValueError, RecursionError):
                pass  # Another format, or a broken record: the slower way finds out which.
            else:
                yield number, format.name, outcomes, line
                continue
        if line.isspace():
            continue
        try:
            record = _PARSER.decode(line.removeprefix(BYTE_ORDER_MARK).decode())
        except (ValueError, RecursionError) as error:
            yield number, "", [_not_json(error)], line
            continue
        yield number, *formats.read(record), line
        if formats.latest and formats.latest is not format:
            format = formats.latest
            decode = msgspec.json.Decoder(format.shape).decode
    yield number, "", (), b""


def read_json(stream: IO[bytes], options: ReadOptions) -> Iterator[Read]:
    """An array, or objects one after another, in bounded memory."""
    formats = _Formats(options)
    window = _Window(stream)
    opening = None
    while window.skip(_BETWEEN_RECORDS):
        text, start = window.text, window.position
        try:
            record, end = _PARSER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            if len(text) - start < LONGEST_RECORD and window.extend():
                continue
            # Go on at the next record that opens as the first did: the same indent, and the same key.
            following = re.compile(opening or _opening(text, start)).search(text, start + 1)
            end = following.start() if following else len(text)
            yield window.line, "", [_not_json(error)], text[start:end]
        else:
            opening = opening or _opening(text, start)
            yield window.line, *formats.read(record), text[start:end]
        window.move_to(end)
    if window.damage:
        raise window.damage


def _opening(text: str, start: int) -> str:
    key = text[start : start + 200].partition(":")[0]
    return r"(?:(?<=[,\n])|(?<=, )|(?<=  )|(?<=\t))" + re.escape(key)


def _not_json(error: Exception) -> Rejected:
    if isinstance(error, UnicodeDecodeError):
        return Rejected("the line is not UTF-8")
    cause = (
        error.msg.removesuffix(" at").removesuffix(" starting")
        if isinstance(error, json.JSONDecodeError)
        else "nested too deeply"
    )
    return Rejected(f"broken JSON ({cause})")


class _Window:
    """The part of a text that has been read and not yet parsed."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = cast(BufferedIOBase, stream)
        self._decode = codecs.getincrementaldecoder("utf-8-sig")().decode
        self.text, self.position, self.line = "", 0, 1
        self.damage: Exception | None = None

    def extend(self) -> bool:
        """Read on, at least doubling what is held. False at the end."""
        kept, more = self.text[self.position :], bytearray()
        try:
            while (
                not self.damage
                and len(more) < max(BUFFER_BYTES, len(kept))
                and (chunk := self._stream.read1(BUFFER_BYTES))
            ):
                more += chunk
        except DAMAGE as error:
            self.damage = error
        if more:
            self.text, self.position = kept + self._decode(more), 0
        return bool(more)

    def move_to(self, position: int) -> None:
        self.line += self.text.count("\n", self.position, position)
        self.position = position

    def skip(self, pattern: re.Pattern[str]) -> bool:
        """Move past `pattern`. False when nothing follows it."""
        while True:
            if match := pattern.match(self.text, self.position):
                self.move_to(match.end())
            if self.position < len(self.text):
                return True
            if not self.extend():
                return False

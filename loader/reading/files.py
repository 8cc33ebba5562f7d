"""Finds the input files, and cuts them into parts that workers can read apart."""

import gzip
import hashlib
import io
import os
import zlib
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal, cast

from ...common.errors import InputError
from ...server.folder import is_workspace_folder

# Fixed, so that a file's hash does not depend on the number of workers.
PART_BYTES = 64 << 20
BUFFER_BYTES = 1 << 20
BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_GZIP = b"\x1f\x8b"
# What a cut-off or corrupt gzip file raises.
DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile)
_NOT_DATA = frozenset(
    {".md", ".html", ".pdf", ".docx", ".log", ".py", ".r", ".ipynb", ".sh", ".ini", ".yaml", ".yml", ".toml"}
    | {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".mp4"}
)
_NOT_DATA_NAMES = frozenset({"readme", "license", "licence", "thumbs"})

Framing = Literal["json lines", "json", "table"]


@dataclass(frozen=True)
class Part:
    """A byte range of a file. Only plain JSON lines have more than one, each of whole lines."""

    path: Path
    framing: Framing
    compressed: bool
    start: int
    end: int


def find_files(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The files to read, each once and in a fixed order, and those in folders that are plainly not data."""
    found, passed_over = set(), set()
    for path in paths:
        if path.is_dir():
            for file in _walk(path.resolve()):
                other = file.suffix.lower() in _NOT_DATA or file.stem.lower() in _NOT_DATA_NAMES
                (passed_over if other else found).add(file)
        elif path.is_file():
            found.add(path.resolve())
        elif path.exists():
            raise InputError(f"{path} is a pipe or a device. Save the posts to a file, and load that.")
        else:
            raise InputError(f"There is no file or folder {path}. Check the path.")
    if not found:
        raise InputError(f"There are no files to load in {', '.join(map(str, paths))}. Check the path.")
    return sorted(found), sorted(passed_over - found)


def _walk(top: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    for name, folders, files in os.walk(top, onerror=refuse):
        folder = Path(name)
        if is_workspace_folder(folder):
            folders.clear()
            continue
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        yield from (folder / name for name in files if name[0] != "." and (folder / name).is_file())


def parts_of(path: Path) -> list[Part]:
    size = path.stat().st_size
    with path.open("rb") as file:
        compressed = file.read(2) == _GZIP
        file.seek(0)
        framing = _framing(_first_lines(cast(IO[bytes], gzip.open(file)) if compressed else file))  # noqa: SIM115
        cuts = [0]
        while framing == "json lines" and not compressed and cuts[-1] + PART_BYTES < size:
            file.seek(cuts[-1] + PART_BYTES)
            file.readline()
            cuts.append(file.tell())
    return [Part(path, framing, compressed, a, b) for a, b in zip(cuts, [*cuts[1:], size], strict=True)]


def _first_lines(file: IO[bytes]) -> list[bytes]:
    lines: list[bytes] = []
    try:
        while len(lines) < 3 and (line := file.readline(BUFFER_BYTES)):
            if line := line.removeprefix(BYTE_ORDER_MARK).rstrip():
                lines.append(line)
    except DAMAGE:
        pass  # Reading reports it, with the line.
    return lines


def _framing(lines: list[bytes]) -> Framing:
    first = lines[0].lstrip()[:1] if lines else b""
    if first != b"[" and any(line.startswith(b'{"') and line.endswith(b"}") for line in lines):
        return "json lines"
    return "json" if first in (b"[", b"{") else "table"


class _HashedRange(io.RawIOBase):
    """A part's bytes, hashed as they pass, so that they are read once."""

    def __init__(self, file: io.FileIO, part: Part, digest: "hashlib._Hash") -> None:
        file.seek(part.start)
        self._file, self._left, self._digest = file, part.end - part.start, digest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # pyright: ignore[reportIncompatibleMethodOverride]
        count = self._file.readinto(buffer[: self._left]) or 0
        self._digest.update(buffer[:count])
        self._left -= count
        return count


@contextmanager
def open_part(part: Part, digest: "hashlib._Hash") -> Generator[IO[bytes]]:
    """The part's content, decompressed. All its bytes go into `digest`, read or not."""
    with io.FileIO(part.path) as file:
        raw = _HashedRange(file, part, digest)
        stream = io.BufferedReader(raw, BUFFER_BYTES)
        yield cast(IO[bytes], gzip.open(stream)) if part.compressed else stream  # noqa: SIM115
        while raw.readinto(memoryview(bytearray(BUFFER_BYTES))):
            pass

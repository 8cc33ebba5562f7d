"""Reads files into batches, in worker processes where there is enough to share."""

import csv
import gc
import hashlib
import json
from collections.abc import Generator, Sequence
from concurrent.futures import as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ...common.errors import InputError
from ...common.progress import Progress
from ...common.workers import worker_pool
from ..batches import BatchWriter, Source
from ..formats.base import ReadOptions
from ..posts import Post, Rejected
from .files import DAMAGE, Part, open_part, parts_of
from .json_records import read_json, read_json_lines
from .table_rows import read_table

REJECTS = "rejects.jsonl"
# Below this much content, starting processes costs more than they save.
POOL_BYTES = 40 << 20
_USUAL_COMPRESSION = 5
_READERS = {"json lines": read_json_lines, "json": read_json, "table": read_table}


@dataclass
class _PartRead:
    source: Source
    lines: int
    rejects: Path


def read_files(
    files: Sequence[Path], options: ReadOptions, folder: Path, workers: int, progress: Progress
) -> list[Source]:
    """Write the files' batches into `folder`, and their rejected records into its `REJECTS`."""
    parts = [(number, part) for number, path in enumerate(files) for part in parts_of(path)]
    sizes = [(part.end - part.start) * (_USUAL_COMPRESSION if part.compressed else 1) for _, part in parts]
    workers = min(workers, len(parts)) if sum(sizes) > POOL_BYTES else 1
    with worker_pool(workers) as pool, progress.step("Reading", sum(sizes)) as advance:
        futures = {
            pool.submit(_read_part, number, part, options, folder): size
            for (number, part), size in zip(parts, sizes, strict=True)
        }
        for future in as_completed(futures):
            future.result()
            advance(futures[future])
    by_file: list[list[_PartRead]] = [[] for _ in files]
    for read in (future.result() for future in futures):
        by_file[read.source.number].append(read)
    return [_join(reads, folder / REJECTS) for reads in by_file]


@contextmanager
def _rare_collections() -> Generator[None]:
    """A batch is many small objects without cycles. Searching them for some took a third of the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _read_part(number: int, part: Part, options: ReadOptions, folder: Path) -> _PartRead:
    source, name = Source(number, part.path, options=str(options)), f"{number}-{part.start}"
    batches, digest, line = BatchWriter(folder, name, source), hashlib.sha256(), 0
    rejects = folder / f"rejects-{name}"
    with _rare_collections(), rejects.open("w", encoding="utf-8") as file, open_part(part, digest) as stream:

        def reject(line: int, reason: str, record: str | bytes) -> None:
            source.rejected += 1
            text = record.decode(errors="backslashreplace") if isinstance(record, bytes) else record
            file.write(json.dumps({"line": line, "reason": reason, "record": text.rstrip()}) + "\n")

        try:
            for line, format, outcomes, record in _READERS[part.framing](stream, options):
                for outcome in outcomes:
                    if isinstance(outcome, Post):
                        try:
                            batches.add(outcome)
                            source.formats[format] += 1
                        except ValueError as error:
                            reject(line, str(error), record)
                    elif isinstance(outcome, Rejected):
                        reject(line, outcome.reason, record)
                    else:
                        source.skipped[outcome.what] += 1
        except DAMAGE:
            reject(line + 1, "the gzip file is cut off or damaged from here on", "")
        except UnicodeDecodeError:
            raise InputError(
                f"{part.path} is not UTF-8 text. Save it as JSON or as 'CSV UTF-8', or leave it out."
            ) from None
        except (ValueError, csv.Error) as error:
            raise InputError(f"{part.path}: {error}.") from None
    batches.flush()
    source.hash = digest.hexdigest()
    return _PartRead(source, line, rejects)


def _join(reads: list[_PartRead], rejects: Path) -> Source:
    """One file's parts as one source, with lines counted from the top of the file."""
    source, lines_before = reads[0].source, 0
    for read in reads:
        if read.source.rejected:
            with read.rejects.open(encoding="utf-8") as own, rejects.open("a", encoding="utf-8") as every:
                for reject in map(json.loads, own):
                    reject["line"] += lines_before
                    source.first_reject = source.first_reject or f"line {reject['line']}: {reject['reason']}"
                    every.write(json.dumps({"file": str(source.path)} | reject) + "\n")
        lines_before += read.lines
    if len(reads) > 1:
        source.hash = hashlib.sha256("".join(read.source.hash for read in reads).encode()).hexdigest()
    for part in (read.source for read in reads[1:]):
        source.posts += part.posts
        source.rejected += part.rejected
        source.repaired += part.repaired
        source.skipped += part.skipped
        source.formats += part.formats
        source.offsets += part.offsets
    return source

"""The file of records that could not be loaded: a JSON line each, with file, line, reason and record."""

import hashlib
import json
from pathlib import Path
from typing import Any, TextIO

REJECTS = "rejects.jsonl"
# The file and the line lead to the rest.
_SHOWN_CHARACTERS = 100_000


def write_reject(rejects: TextIO, file: Path, line: int, reason: str, record: Any) -> None:
    """`record` is its text, or a row's cells."""
    if isinstance(record, bytes):
        record = record[:_SHOWN_CHARACTERS].decode(errors="backslashreplace")
    elif not isinstance(record, str):
        record = json.dumps(record, ensure_ascii=False)
    reject = {
        "file": str(file),
        "line": line,
        "reason": reason,
        "record": record[:_SHOWN_CHARACTERS].rstrip(),
    }
    rejects.write(json.dumps(reject) + "\n")


def keep_rejects(rejects: Path, folder: Path) -> Path | None:
    """Named by content, so that no load overwrites another's and the same load adds no file."""
    if not rejects.exists() or not rejects.stat().st_size:
        return None
    with rejects.open("rb") as file:
        name = hashlib.file_digest(file, "sha256").hexdigest()[:8]
    folder.mkdir(exist_ok=True)
    return rejects.replace(folder / f"rejects-{name}.jsonl")

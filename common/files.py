"""Files that are written whole or not at all."""

import os
import shutil
import time
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

DRAFTS = ".flockline-draft-"
# Drafts this old were left by a process that was killed.
ABANDONED_SECONDS = 24 * 3600


@contextmanager
def whole_file(path: Path) -> Generator[Path]:
    """Yields a draft's path, and moves the draft to `path` if nothing goes wrong."""
    with whole_files(path.parent) as drafts:
        yield drafts / path.name


@contextmanager
def whole_files(folder: Path) -> Generator[Path]:
    """Yields a folder for drafts, and moves them all into `folder` if nothing goes wrong."""
    folder.mkdir(parents=True, exist_ok=True)
    for left in folder.glob(f"{DRAFTS}*"):
        with suppress(OSError):
            if time.time() > left.stat().st_mtime + ABANDONED_SECONDS:
                shutil.rmtree(left)
    with TemporaryDirectory(prefix=DRAFTS, dir=folder) as drafts:
        yield Path(drafts)
        for draft in sorted(Path(drafts).iterdir()):
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(folder / draft.name)

"""Files that are written whole or not at all."""

import os
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def whole_file(path: Path) -> Generator[Path]:
    """Yields a draft's path, and moves the draft to `path` if nothing goes wrong."""
    with whole_files(path.parent) as drafts:
        yield drafts / path.name


@contextmanager
def whole_files(folder: Path) -> Generator[Path]:
    """Yields a folder for drafts, and moves them all into `folder` if nothing goes wrong."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".flockline-", dir=folder) as drafts:
        yield Path(drafts)
        for draft in sorted(Path(drafts).iterdir()):
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(folder / draft.name)

"""Output that is written whole or not at all."""

from collections.abc import Collection, Generator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..common.errors import InputError


def check_file(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give -o a file name.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not an ordinary file. Give -o a file name.")


def check_folder(path: Path, names: Collection[str]) -> None:
    """Only an earlier export may be replaced: a `users.csv` among other files may be the user's own."""
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file, and this export is a folder of tables. Give -o a new name.")
    held = {entry.name for entry in path.glob("[!.]*")}
    if held and held != set(names):
        raise InputError(f"{path} holds other files than an earlier export's. Give -o a new or empty folder.")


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
            draft.replace(folder / draft.name)

"""Which paths an output may replace."""

from collections.abc import Collection
from pathlib import Path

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

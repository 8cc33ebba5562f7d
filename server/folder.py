"""The workspace folder: flockline's alone, private to its owner, and kept out of git."""

from pathlib import Path

from ..common.errors import InputError

MARKER = ".flockline-workspace"
# What a file manager or a file system leaves in a folder that its owner thinks is empty.
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}


def is_workspace_folder(path: Path) -> bool:
    return (path / MARKER).is_file()


def make_workspace_folder(path: Path) -> None:
    """Make a workspace of a new or empty folder. One that holds other files is left untouched."""
    if path.exists() and not path.is_dir():
        raise InputError(f"{path} is a file, and a workspace is a folder. Name another --workspace.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.mkdir(mode=0o700, exist_ok=True)
    # Listed before the marker is looked for, since another process may be making this workspace too.
    occupied = any(entry.name not in LITTER for entry in path.iterdir())
    if occupied and not is_workspace_folder(path):
        raise InputError(
            f"{path} holds other files, and a workspace needs a folder of its own. "
            f"Name a new one, such as --workspace {path / 'flockline-data'}"
        )
    path.chmod(0o700)
    (path / MARKER).touch()
    ignore = path / ".gitignore"
    if not ignore.exists():
        ignore.write_text("*\n", encoding="utf-8")

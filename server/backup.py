"""A collection in one file: a zip of Neo4j's own dump, and of a manifest that says what it holds."""

import json
import shutil
import zipfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ..common.errors import InputError
from ..common.files import whole_file
from .local import LocalServer
from .settings import DATABASE

MANIFEST = "flockline.json"
DUMP = f"{DATABASE}.dump"
# What `zipfile` raises for a file that is no zip, lacks a member, or has a damaged header.
_DAMAGE = (zipfile.BadZipFile, KeyError, ValueError, EOFError, NotImplementedError, RuntimeError)


def write_backup(server: LocalServer, file: Path, manifest: Mapping[str, Any]) -> None:
    """Stops the server. `file` gets its name only when it is whole."""
    with whole_file(file) as draft, server.scratch() as scratch:
        draft.touch(mode=0o600)
        with server.stopped():
            server.admin("Neo4j's dump failed", ["dump", DATABASE, f"--to-path={scratch.name}"])
        with zipfile.ZipFile(draft, "w") as archive:
            archive.writestr(MANIFEST, json.dumps(manifest, indent=2))
            archive.write(scratch / DUMP, DUMP)


def read_manifest(file: Path) -> dict[str, Any]:
    try:
        with zipfile.ZipFile(file) as archive:
            manifest = json.loads(archive.read(MANIFEST))
    except _DAMAGE as error:
        raise _unusable(file) from error
    if not isinstance(manifest, dict) or not isinstance(manifest.get("schema"), int):
        raise _unusable(file)
    return manifest


def restore_backup(server: LocalServer, file: Path, verify: Callable[[Path], None]) -> None:
    """Unpack into a trial workspace, whose store replaces the server's once `verify` has passed it."""
    with server.scratch() as scratch:
        try:
            with zipfile.ZipFile(file) as archive, (scratch / DUMP).open("wb") as dump:
                # Reading to the end checks the CRC.
                shutil.copyfileobj(archive.open(DUMP), dump)
        except _DAMAGE as error:
            raise _unusable(file) from error
        trial = LocalServer(scratch / "trial", server.progress)
        try:
            with trial.stopped():
                trial.admin("Neo4j could not read the backup", ["load", DATABASE, "--from-path=../.."])
            (scratch / DUMP).unlink()
            verify(trial.folder)
        finally:
            trial.stop()
        trial.forget_login()
        with server.stopped():
            server.replace_store(trial.data)


def _unusable(file: Path) -> InputError:
    return InputError(
        f"{file} is damaged, or is not a flockline backup, so nothing was changed. "
        "Name a file that `flockline db backup` wrote."
    )

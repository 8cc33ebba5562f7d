"""What every part of the Workspace stands on: its store and its write lock."""

import errno
import os
from collections.abc import Generator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Self, TypeVar, cast
from zoneinfo import ZoneInfo

import pandas as pd
from filelock import FileLock, Timeout

from ..common.errors import InputError, NotFoundError, ServerError
from ..common.progress import SILENT, Progress
from ..cypher import Graph, Row, Store
from ..server.address import address_from_environment
from ..server.folder import DISK_FULL, make_workspace_folder

DEFAULT_FOLDER = "flockline-data"
DEFAULT_NAME = "default"
ANALYZE_COMMANDS = {"lineage": "analyze", "topics": "analyze topics", "emotions": "analyze emotions"}

T = TypeVar("T")


class WorkspaceBase:
    def __init__(self, path: str | os.PathLike[str] | None = None, *, progress: Progress = SILENT) -> None:
        """Open the collection in `path`. Nothing is created or started until it is needed.

        Without a path: FLOCKLINE_WORKSPACE, else the server in NEO4J_URI, else ./flockline-data.
        """
        named = path or os.environ.get("FLOCKLINE_WORKSPACE")
        outside = None if named else address_from_environment()
        self.path = Path(named or DEFAULT_FOLDER).expanduser().resolve()
        self.progress = progress
        self.store = Store(self.path, outside, progress)
        self._lock = FileLock(self.path / "write.lock")
        # Only the demo's workspace has this folder.
        self._demo_files = self.path / "demo"
        self._noted: set[str] = set()
        if outside:
            progress.note(f"Using the Neo4j server at {outside.uri}, from NEO4J_URI.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Drop the connection. The local server keeps running, for the next command."""
        self.store.close()

    @property
    def _graph(self) -> Graph:
        """The graph of a collection that exists: a mistyped folder must not grow a server."""
        if self.store.local and not self.store.local.has_store:
            raise NotFoundError(
                f"There is no collection in {self.path}. Run `flockline load PATH`, or name a --workspace."
            )
        if not self.store.connected and (unfinished := self.store.state()["unfinished"]):
            self._note_once(
                f"The load of {unfinished[0]} has not finished, so posts may be missing. "
                "If it is not running now, run that `flockline load` again."
            )
        return self.store.graph

    @contextmanager
    def _writing(self) -> Generator[None]:
        """One writer at a time, in this folder and on this server."""
        try:
            with self._folder_lock(), self.store.sole_writer():
                yield
        except BaseException as error:
            # A notebook then connects anew, which revives the server and finds an unfinished load.
            self.close()
            if isinstance(error, ServerError) and self.store.local:
                self.store.local.end_if_halted()
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise ServerError(DISK_FULL) from error
            raise

    @contextmanager
    def _folder_lock(self) -> Generator[None]:
        """The operating system frees the lock of a process that dies."""
        make_workspace_folder(self.path)
        try:
            self._lock.acquire(timeout=0)
        except Timeout:
            self.progress.note("Another flockline is writing to this workspace. Waiting for it to finish.")
            self._lock.acquire()
        try:
            yield
        finally:
            self._lock.release()

    def _analyses(self, kind: str) -> dict[str, Row]:
        analyses = [row["analysis"] for row in self._graph.read("store/analyses")]
        return {analysis["name"]: analysis for analysis in analyses if analysis["kind"] == kind}

    def _analysis(self, kind: str, name: str) -> Row:
        """The stored parameters of an analysis that must exist."""
        analyses = self._analyses(kind)
        command = f"flockline {ANALYZE_COMMANDS[kind]}"
        if not analyses:
            raise NotFoundError(f"There is no {kind} analysis yet. Run `{command}`.")
        if name not in analyses:
            raise NotFoundError(f"No {kind} analysis is named '{name}'. Use --name {' or '.join(analyses)}.")
        if analyses[name]["revision"] < self.store.state()["revision"]:
            self._note_once(
                f"The {kind} analysis '{name}' is older than the data. "
                f"To update it, run `{command}` again with the options that made it."
            )
        return analyses[name]

    def _user_id(self, user: str) -> str:
        """The id of the user given as @handle, or by id. With the @, a handle goes before an id."""
        bare = user.removeprefix("@")
        matches = self._graph.read("collection/find_user", ids=[user, bare], handle=bare.lower())
        preferred = [match for match in matches if match["by_id"] == (user == bare)]
        ids = [match["id"] for match in preferred or matches]
        if not ids:
            raise NotFoundError(
                f"Nothing in the collection is called '{user}'. Give a printed id, or a @handle."
            )
        if len(ids) > 1:
            raise InputError(f"Several accounts have been called @{bare}. Give one's id: {', '.join(ids)}.")
        return ids[0]

    def _note_once(self, message: str) -> None:
        if message not in self._noted:
            self._noted.add(message)
            self.progress.note(message)


def in_zone(value: T, analysis: Row) -> T:
    """A time, or the times in a frame or container, on the clock that an analysis cut its slots by."""
    zone = ZoneInfo(analysis.get("timezone", "UTC"))
    if isinstance(value, datetime):
        return value.astimezone(zone)
    if isinstance(value, dict):
        return cast(T, {key: in_zone(item, analysis) for key, item in value.items()})
    if isinstance(value, pd.DataFrame):
        for column in value.select_dtypes("datetimetz"):
            value[column] = value[column].dt.tz_convert(zone)
    return value

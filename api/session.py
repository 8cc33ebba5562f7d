"""What every function of the API stands on: the store, the write lock and the stored analyses."""

import errno
import os
from collections.abc import Callable, Generator, Mapping
from contextlib import contextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import Literal, TypeVar, cast, overload
from zoneinfo import ZoneInfo

import pandas as pd
from filelock import FileLock, Timeout

from ..analysis.core.attributes import filter_words
from ..analysis.core.stored import EmotionsAnalysis, LineageAnalysis, StoredAnalysis, TopicsAnalysis
from ..analysis.emotions.summary import EARLIER_SCORER, is_earlier
from ..common.errors import InputError, NotFoundError, ServerError
from ..common.progress import Progress
from ..cypher import Graph, Row, Store
from ..cypher.frames import native
from ..server.address import address_from_environment
from ..server.folder import DISK_FULL, WRITE_LOCK, make_workspace_folder

DEFAULT_FOLDER = "flockline-data"
DEFAULT_NAME = "default"
ANALYZE_COMMANDS = {"lineage": "analyze", "topics": "analyze topics", "emotions": "analyze emotions"}

PathName = str | os.PathLike[str]
T = TypeVar("T")


class Session:
    """An open collection."""

    def __init__(self, path: PathName | None, progress: Progress) -> None:
        named = path or os.environ.get("FLOCKLINE_WORKSPACE")
        outside = None if named else address_from_environment()
        self.path = Path(named or DEFAULT_FOLDER).expanduser().resolve()
        self.is_default = not (named or outside)
        self.progress = progress
        self.store = Store(self.path, outside, progress)
        # Only the demo's workspace has this folder.
        self.demo_files = self.path / "demo"
        self._lock = FileLock(self.path / WRITE_LOCK)
        if outside:
            progress.note(f"Using the Neo4j server at {outside.uri}, from NEO4J_URI.")

    @property
    def graph(self) -> Graph:
        """The graph of a collection that exists: a mistyped folder must not grow a server."""
        if self.store.local and not self.store.local.has_store:
            raise NotFoundError(
                f"There is no collection in {self.path}. Run `flockline load PATH`, or name a `Workspace()`."
            )
        if not self.store.connected and (unfinished := self.store.state()["unfinished"]):
            command, name = unfinished[0]
            self.progress.note(
                f"The {command} of {name} has not finished, so the posts may be wrong. "
                f"If it is not running now, run that `flockline {command}` again."
            )
        return self.store.graph

    @contextmanager
    def writing(self) -> Generator[None]:
        """One writer at a time, in this folder and on this server."""
        try:
            with self._folder_lock(), self.store.sole_writer():
                yield
        except BaseException as error:
            # A notebook then connects anew, which revives the server and finds an unfinished load.
            self.store.close()
            if isinstance(error, ServerError) and self.store.local:
                self.store.local.end_if_halted()
            if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise ServerError(DISK_FULL) from error
            raise

    @contextmanager
    def analysing(self) -> Generator[Graph]:
        """The graph, locked for writing. Refuses a collection that is empty or half loaded."""
        # A folder that no load has ever locked is left untouched: it may be mistyped.
        with self.writing() if (self.path / WRITE_LOCK).exists() or not self.store.local else nullcontext():
            state = {} if self.store.is_empty() else self.store.state()
            if state.get("unfinished"):
                command, name = state["unfinished"][0]
                raise InputError(
                    f"The {command} of {name} did not finish, so the posts may be wrong. "
                    f"Run that `flockline {command}` again first."
                )
            # Somebody else's database is refused as that, whatever it holds.
            if state:
                self.store.claim()
            if not state.get("posts"):
                raise NotFoundError(
                    f"There are no posts in {self.path}. Run `flockline load PATH`, or name a `Workspace()`."
                )
            yield self.store.graph

    def consistently(self, read: Callable[[], T]) -> T:
        """Run several queries on one state of the collection, without a lock: if it changed, read again."""
        while True:
            before = self.graph.read("store/stamp")
            try:
                result = read()
            except Exception:
                if self.graph.read("store/stamp") == before:
                    raise
            else:
                if self.graph.read("store/stamp") == before:
                    return result
            self.progress.note("The collection changed while it was being read. Reading it again.")

    @overload
    def analyses(self, kind: Literal["lineage"]) -> dict[str, LineageAnalysis]: ...
    @overload
    def analyses(self, kind: str) -> Mapping[str, StoredAnalysis]: ...
    def analyses(self, kind: str) -> Mapping[str, StoredAnalysis]:
        analyses = [native(row["analysis"]) for row in self.graph.read("store/analyses")]
        return {analysis["name"]: analysis for analysis in analyses if analysis["kind"] == kind}

    @overload
    def analysis(self, kind: Literal["lineage"], name: str) -> LineageAnalysis: ...
    @overload
    def analysis(self, kind: Literal["topics"], name: str) -> TopicsAnalysis: ...
    @overload
    def analysis(self, kind: Literal["emotions"], name: str) -> EmotionsAnalysis: ...
    @overload
    def analysis(self, kind: str, name: str) -> StoredAnalysis: ...
    def analysis(self, kind: str, name: str) -> StoredAnalysis:
        """The stored parameters of an analysis that must exist."""
        analyses = self.analyses(kind)
        command = f"flockline {ANALYZE_COMMANDS[kind]}"
        if not analyses:
            raise NotFoundError(f"There is no {kind} analysis yet. Run `{command}`.")
        if name not in analyses:
            raise NotFoundError(f"No {kind} analysis is named '{name}'. Use `name=` {' or '.join(analyses)}.")
        if self.is_outdated(analyses[name]):
            self.progress.note(
                f"The {kind} analysis '{name}' is older than the data. "
                f"To update it, run `{command}` again with the options that made it."
            )
        if kind == "emotions" and is_earlier(analyses[name]):
            self.progress.note(EARLIER_SCORER)
        if where := analyses[name].get("where"):
            self.progress.note(f"The {kind} analysis '{name}' is of the posts with {filter_words(where)}.")
        return analyses[name]

    @overload
    def companion(self, kind: Literal["topics"], name: str) -> TopicsAnalysis | None: ...
    @overload
    def companion(self, kind: str, name: str) -> StoredAnalysis | None: ...
    def companion(self, kind: str, name: str) -> StoredAnalysis | None:
        """The topics or emotions to read beside the lineage analysis `name`.

        Its namesake comes first, then the emotions that scored the posts last, then the default.
        """
        analyses = self.analyses(kind)
        latest = [row["name"] for row in self.graph.read("emotions/latest")] if kind == "emotions" else []
        found = next((known for known in (name, *latest, DEFAULT_NAME, *analyses) if known in analyses), None)
        return None if found is None else self.analysis(kind, found)

    def is_outdated(self, analysis: StoredAnalysis | Row) -> bool:
        return analysis["revision"] < self.store.state()["revision"]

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


def in_zone(value: T, analysis: StoredAnalysis) -> T:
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

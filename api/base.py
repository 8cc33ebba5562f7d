"""What every part of the Workspace stands on: its store and its write lock."""

import os
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from ..common.errors import NotFoundError
from ..common.progress import SILENT, Progress
from ..cypher import Graph, Row, Store
from ..server.address import address_from_environment
from ..server.folder import make_workspace_folder

DEFAULT_FOLDER = "flockline-data"
DEFAULT_NAME = "default"
ANALYZE_COMMANDS = {"lineage": "analyze", "topics": "analyze topics", "emotions": "analyze emotions"}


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
        return self.store.graph

    @contextmanager
    def _writing(self) -> Generator[None]:
        """One writer at a time. The operating system frees the lock of a process that dies."""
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

    def _analysis(self, kind: str, name: str) -> Row:
        """The stored parameters of an analysis that must exist."""
        analyses = [row["analysis"] for row in self._graph.read("store/analyses")]
        of_kind = {analysis["name"]: analysis for analysis in analyses if analysis["kind"] == kind}
        if name in of_kind:
            return of_kind[name]
        if of_kind:
            raise NotFoundError(f"No {kind} analysis is named '{name}'. Use --name {' or '.join(of_kind)}.")
        raise NotFoundError(f"There is no {kind} analysis yet. Run `flockline {ANALYZE_COMMANDS[kind]}`.")

"""Loading posts into the collection."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..common.errors import InputError
from ..loader.summary import LoadSummary
from .base import WorkspaceBase

PathName = str | os.PathLike[str]


class Loading(WorkspaceBase):
    def load(
        self,
        *paths: PathName | Iterable[PathName],
        columns: Mapping[str, str] | None = None,
        timezone: str | None = None,
        follows: PathName | None = None,
        users: PathName | None = None,
        workers: int | None = None,
    ) -> LoadSummary:
        """Add the posts in files and folders. Loading them again changes nothing.

        `columns` names a table's columns by field, as in `{"text": "body"}`. `timezone` is the zone of
        times that name none (default UTC).
        """
        from ..common.workers import worker_count
        from ..loader.load import load_files, read_options
        from ..loader.reading.files import find_files

        groups = ([path] if isinstance(path, str | os.PathLike) else path for path in paths)
        named = [Path(path).expanduser() for group in groups for path in group]
        if not (named or follows or users):
            raise InputError("There is nothing to load. Name at least one file or folder.")
        if self._demo_files.exists() and any(path.resolve().parent != self._demo_files for path in named):
            raise InputError("This workspace holds the demo. Name another --workspace for your own posts.")
        options, workers = read_options(columns, timezone), worker_count(workers)
        files, passed_over = find_files(named) if named else ([], [])
        if passed_over:
            more = f" and {len(passed_over) - 1:,} more" if len(passed_over) > 1 else ""
            self.progress.note(f"Not data, so left out: {passed_over[0].name}{more}.")
        with self._writing():
            return load_files(
                self.store,
                files,
                Path(follows) if follows else None,
                Path(users) if users else None,
                options,
                workers,
                self.progress,
            )

"""Finding the communities of a collection, and their lineage."""

from collections.abc import Generator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from ..common.errors import InputError, NotFoundError
from ..cypher import Graph
from .base import DEFAULT_NAME, WorkspaceBase

if TYPE_CHECKING:
    from ..analysis.lineage.job import Summary


class Analyzing(WorkspaceBase):
    def analyze(
        self,
        slot: str = "auto",
        name: str = DEFAULT_NAME,
        *,
        preset: str = "default",
        detector: str | None = None,
        timezone: str | None = None,
        kinds: str | Sequence[str] | None = None,
        since: str | date | None = None,
        until: str | date | None = None,
        look_back: int | None = None,
        threshold: float | None = None,
        min_authors: int | None = None,
        seed: int | None = None,
        workers: int | None = None,
        fresh: bool = False,
    ) -> "Summary":
        """Find each slot's communities, link and rank them, and store the result as `name`.

        The options are those of `flockline analyze`. None takes the preset's value. The result replaces
        its namesake, whose slot width and zone it keeps unless they are given or `fresh` is set.
        """
        from ..analysis.lineage.job import analyze_lineage
        from ..analysis.lineage.method import method_of
        from ..analysis.lineage.plan import Selection
        from ..analysis.results import check_name

        check_name(name)
        selection = Selection.parse(slot, timezone, kinds, since, until)
        method = method_of(
            preset,
            detector=detector,
            look_back=look_back,
            threshold=threshold,
            min_authors=min_authors,
            seed=seed,
        )
        with self._analysing() as graph:
            stored = None if fresh else self._analyses("lineage").get(name)
            return analyze_lineage(
                graph, name, selection, method, workers=workers, stored=stored, progress=self.progress
            )

    @contextmanager
    def _analysing(self) -> Generator[Graph]:
        """The graph, locked for writing. Refuses a collection that is empty or half loaded."""
        # A folder that no load has ever locked is left untouched: it may be mistyped.
        with (
            self._writing() if Path(self._lock.lock_file).exists() or not self.store.local else nullcontext()
        ):
            if self.store.is_empty():
                raise NotFoundError(
                    f"There are no posts in {self.path}. Run `flockline load PATH`, or name a --workspace."
                )
            self.store.claim()
            if unfinished := self.store.state()["unfinished"]:
                raise InputError(
                    f"The load of {unfinished[0]} did not finish, so posts may be missing. "
                    "Run that `flockline load` again first."
                )
            yield self.store.graph

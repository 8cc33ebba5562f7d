"""Finding the communities of a collection, and their lineage."""

import re
from collections.abc import Generator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from datetime import date
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from ..common.errors import InputError, NotFoundError
from ..cypher import Graph, Row
from .base import DEFAULT_NAME, WorkspaceBase

if TYPE_CHECKING:
    from ..analysis.lineage.job import Summary


class Analyzing(WorkspaceBase):
    def analyze(
        self,
        slot: str = "auto",
        name: str | None = None,
        *,
        preset: str = "default",
        detector: str | None = None,
        memory: float | None = None,
        timezone: str | None = None,
        kinds: str | Sequence[str] | None = None,
        match: str | None = None,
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
        Without a name it is 'default' or, with `match`, named after that text.
        """
        from ..analysis.lineage.job import analyze_lineage
        from ..analysis.lineage.method import method_of
        from ..analysis.lineage.plan import Selection
        from ..analysis.results import check_name

        if name is not None:
            check_name(name)
        selection = Selection.parse(slot, timezone, kinds, since, until, match)
        method = method_of(
            preset,
            detector=detector,
            memory=memory,
            look_back=look_back,
            threshold=threshold,
            min_authors=min_authors,
            seed=seed,
        )
        with self._analysing() as graph:
            analyses = self._analyses("lineage")
            name = name or (_name_after(selection.term.text, analyses) if selection.term else DEFAULT_NAME)
            stored = None if fresh else analyses.get(name)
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


def _name_after(match: str, analyses: Mapping[str, Row]) -> str:
    """A name that needs no quotes in a shell, and belongs to no analysis of other posts."""
    stem = re.sub(r"[\x00-,/:-@\[-^`{-\x7f]+", "-", match.lower())
    stem = "".join(filter(str.isprintable, stem)).strip("-.") or "match"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(
        name
        for name in names
        if name != DEFAULT_NAME
        and (name not in analyses or analyses[name].get("match", "").lower() == match.lower())
    )

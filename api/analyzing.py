"""Finding the communities of a collection, and their lineage."""

import re
from collections.abc import Generator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from datetime import date
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from ..common.errors import InputError, NotFoundError
from ..cypher import Graph, Row
from ..cypher.frames import native
from .base import ANALYZE_COMMANDS, DEFAULT_NAME, WorkspaceBase

if TYPE_CHECKING:
    from ..analysis.lineage.job import Summary

NOT_PARAMETERS = {"kind", "name", "revision", "version"}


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
        confidence: int | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
        fresh: bool = False,
    ) -> "Summary":
        """Find each slot's communities, link and rank them, and store the result as `name`.

        The options are those of `flockline analyze`. None takes the preset's value. The result replaces
        its namesake, whose slot width and zone it keeps unless they are given or `fresh` is set.
        Without a name it is 'default' or, with `match`, named after that text.
        """
        from ..analysis.lineage.cache import Cache
        from ..analysis.lineage.job import analyze_lineage
        from ..analysis.lineage.method import method_of
        from ..analysis.lineage.plan import Selection
        from ..analysis.lineage.pool import Workers
        from ..analysis.results import check_name

        if name is not None:
            check_name(name)
        if confidence is not None and confidence < 1:
            raise InputError(f"--confidence takes a number of re-runs, such as 20, not {confidence}.")
        pool = Workers(workers, scheduler)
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
            summary = analyze_lineage(
                graph,
                name,
                selection,
                method,
                runs=confidence,
                workers=pool,
                stored=stored,
                cache=Cache(self.path, name),
                progress=self.progress,
            )
            labels = graph.read("labels/list", analysis=name)
        if gone := [f"'{label['text']}'" for label in labels if label["status"] == "gone"]:
            self.progress.note(
                f"No group here is close enough to these labels, which are kept: {', '.join(gone)}."
            )
        return summary

    def analyses(self) -> pd.DataFrame:
        """Every stored analysis: its kind, name and parameters, and whether it is older than the posts."""
        stored = [native(row["analysis"]) for row in self._graph.read("store/analyses")]
        revision = self.store.state()["revision"]
        rows = [
            (
                analysis["kind"],
                analysis["name"],
                analysis["revision"] < revision,
                {key: analysis[key] for key in sorted(analysis.keys() - NOT_PARAMETERS)},
            )
            for analysis in stored
        ]
        return pd.DataFrame(rows, columns=["kind", "name", "outdated", "parameters"])

    def delete_analysis(self, name: str, kind: str = "lineage") -> None:
        """Delete one analysis and all its results. Posts, labels and other analyses stay."""
        from ..analysis.lineage.cache import Cache
        from ..analysis.results import delete_result

        if kind not in ANALYZE_COMMANDS:
            raise InputError(f"--kind must be one of {', '.join(ANALYZE_COMMANDS)}, not '{kind}'.")
        graph = self._graph
        with self._writing():
            kinds = [other for other in ANALYZE_COMMANDS if name in self._analyses(other)]
            if kind not in kinds:
                step = f"Add --kind {' or '.join(kinds)}." if kinds else "`flockline analyses` lists them."
                raise NotFoundError(f"No {kind} analysis is named '{name}'. {step}")
            self.store.claim()
            delete_result(graph, kind, name, self.progress)
            if kind == "lineage":
                Cache(self.path, name).delete()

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

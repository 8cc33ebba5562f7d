"""Judging a lineage analysis."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..analysis.lineage.container import Container
from .base import DEFAULT_NAME, in_zone
from .queries import Queries

PAPER_DETECTORS = ("infomap", "louvain", "newman")


class Evaluating(Queries):
    def evaluate(
        self,
        name: str = DEFAULT_NAME,
        *,
        detectors: Sequence[str] | None = None,
        categories: str | os.PathLike[str] | None = None,
        workers: int | None = None,
    ) -> Container:
        """The paper's comparisons of detectors and rankings, and how many links chance would give.

        `categories` is a `domain,category` CSV. Nothing is stored.
        """
        from ..analysis.lineage.categories import read_categories
        from ..analysis.lineage.evaluation import compare_methods, compare_rankings
        from ..common.workers import worker_count

        analysis = self._analysis("lineage", name)
        by_domain = None if categories is None else read_categories(Path(categories))
        stats = self.stats().to_dict("records")[0]
        evaluation = {
            **{key: stats[key] for key in ("tweets", "tweets_with_mentions", "users", "mentions")},
            "slots": analysis["slots"],
            **compare_methods(
                self._graph, analysis, detectors or PAPER_DETECTORS, worker_count(workers), self.progress
            ),
            **compare_rankings(self._graph, name, by_domain),
        }
        return in_zone(evaluation, analysis)

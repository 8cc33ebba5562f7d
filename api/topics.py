"""Topics, and latent communities: users who take up the same topics at the same times."""

import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from ..analysis.lineage.container import Container
from ..analysis.topics import containers
from ..common.zones import zone_named
from .analyzing import Analyzing
from .base import DEFAULT_NAME, in_zone
from .containers import Containers

if TYPE_CHECKING:
    from ..analysis.topics.job import Summary


class Topics(Analyzing, Containers):
    def analyze_topics(
        self,
        name: str = DEFAULT_NAME,
        *,
        interval: str = "auto",
        user_interval: str = "auto",
        timezone: str = "UTC",
        since: str | date | None = None,
        until: str | date | None = None,
        concepts: str | Sequence[str] | None = None,
        dictionary: str | os.PathLike[str] | None = None,
        spotlight: str | None = None,
        tagme: str | None = None,
        language: str = "en",
        confidence: float | None = None,
        count: str = "voices",
        min_support: int = 5,
        stop_threshold: float = 0.9,
        noise: str = "burst",
        topic_threshold: float = 0.7,
        timing_only: bool = False,
        user_threshold: float = 0.6,
        seed: int = 1,
        all_names: bool = False,
    ) -> "Summary":
        """Find topics and latent communities, and store them as `name` in place of its namesake.

        The options are those of `flockline analyze topics`. Only `spotlight` and `tagme` send text anywhere.
        """
        from ..analysis.results import check_name
        from ..analysis.topics.job import analyze_topics
        from ..analysis.topics.method import Method
        from ..analysis.topics.sources import Sources, parse_kinds

        check_name(name)
        zone = zone_named(timezone)
        method = Method(
            interval=interval,
            user_interval=user_interval,
            count=count,
            min_support=min_support,
            stop_threshold=stop_threshold,
            noise=noise,
            topic_threshold=topic_threshold,
            timing_only=timing_only,
            user_threshold=user_threshold,
            seed=seed,
        )
        path = None if dictionary is None else str(Path(dictionary).expanduser().resolve())
        sources = Sources(parse_kinds(concepts), path, spotlight, tagme, language, confidence)
        with self._analysing() as graph:
            return analyze_topics(
                graph,
                name,
                method,
                sources,
                zone=zone,
                since=since,
                until=until,
                all_names=all_names,
                folder=self.path,
                progress=self.progress,
            )

    def topics(self, top: int | None = 20, name: str = DEFAULT_NAME) -> pd.DataFrame:
        """Topics with their concepts, peak and a sample tweet; the one with most voices first."""
        analysis = self._analysis("topics", name)
        return in_zone(containers.list_topics(self._graph, name, top), analysis)

    def latent_communities(self, top: int | None = 20, name: str = DEFAULT_NAME) -> pd.DataFrame:
        """Latent communities, the largest first."""
        analysis = self._analysis("topics", name)
        return in_zone(containers.list_communities(self._graph, name, top), analysis)

    def evaluate_topics(self, name: str = DEFAULT_NAME) -> dict[str, pd.DataFrame]:
        """The frames `methods`, `agreement`, `topic_sweep` and `community_sweep`. Needs scikit-learn."""
        analysis = self._analysis("topics", name)
        from ..analysis.topics.evaluation_job import evaluate_topics

        return evaluate_topics(self._graph, analysis, self.path, self.progress)

    def show(
        self, id: str, name: str = DEFAULT_NAME, *, attribute: str | None = None, edges: bool = True
    ) -> Container:
        """Also the container of a topic (t4) or a latent community (l4)."""
        if not containers.is_topics_id(id):
            return super().show(id, name, attribute=attribute, edges=edges)
        analysis = self._analysis("topics", name)
        build = containers.topic_container if id.startswith("t") else containers.community_container
        container = build(self._graph, name, id)
        if attribute is not None:
            container |= containers.composition(self._graph, name, id, attribute)
        return in_zone(container, analysis)

    def _user_container(self, user: str, name: str, attribute: str | None) -> Container:
        container = super()._user_container(user, name, attribute)
        if name in self._analyses("topics"):
            analysis = self._analysis("topics", name)
            sections = containers.user_sections(self._graph, analysis, user)
            container |= in_zone(sections, analysis)
        return container

"""`show`: everything about one community or user."""

from ..analysis.lineage.container import TOP, Container, build_container
from ..cypher.frames import native
from .base import DEFAULT_NAME, in_zone
from .lineages import Lineages, is_lineage_id


class Containers(Lineages):
    def show(self, id: str, name: str = DEFAULT_NAME) -> Container:
        """The container of a community, a dynamic community or a @user: single values, then frames."""
        if is_lineage_id(id):
            return self._community_container(id, name)
        return self._user_container(self._user_id(id), name)

    def _community_container(self, id: str, name: str) -> Container:
        analysis = self._analysis("lineage", name)
        found = self._find(id, name)
        node = {**found["properties"], "dynamic": found["dynamic"]}
        container = build_container(self._graph, node, found["communities"])
        return {key: in_zone(value, analysis) for key, value in container.items()}

    def _user_container(self, user: str, name: str) -> Container:
        container = native(self._graph.read("collection/user", user=user)[0])
        container["ties"] = self._graph.frame("collection/user_ties", user=user, top=TOP)
        container["latest_tweets"] = self._graph.frame("collection/user_tweets", user=user, top=TOP)
        if name in self._analyses("lineage"):
            container["communities"] = self.lineage(user, name)
        return container

"""The users that a write-back refers to."""

from collections.abc import Iterable

from ....cypher import Graph, Row
from ...core.search import in_parts

LOOKED_UP_USERS = 25_000
# Passing over so many users in the index costs the server less than looking one up.
PASSED_USERS = 10


class Users:
    """Each user is looked up once, however many communities they are in."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._nodes: dict[str, int] = {}
        self._handles: dict[str, str] = {}

    def look_up(self, ids: Iterable[str]) -> None:
        """For `nodes`."""
        unknown = sorted(set(ids).difference(self._nodes))
        is_many = len(unknown) > LOOKED_UP_USERS and PASSED_USERS * len(unknown) > self._count()
        in_parts(self._pass_over if is_many else self._read, unknown, LOOKED_UP_USERS)

    def look_up_names(self, communities: Iterable[Row]) -> None:
        """For `who`, given the same properties."""
        named = {id for own in communities for id in (*own["leader_ids"], own["audience_id"]) if id}
        in_parts(self._read, sorted(named.difference(self._handles)), LOOKED_UP_USERS)

    def nodes(self, ids: Iterable[str]) -> list[int]:
        """The node ids of users who have been looked up."""
        return list(map(self._nodes.__getitem__, ids))

    def who(self, properties: Row) -> Row:
        """The `leaders` and `audience` of a community or group, by the handles that they have now."""
        hub = properties["audience_id"]
        return {
            "leaders": list(map(self._name, properties["leader_ids"])),
            "audience": hub and self._name(hub),
        }

    def _name(self, id: str) -> str:
        return f"@{self._handles[id]}" if self._handles[id] else id

    def _count(self) -> int:
        return self._graph.read("store/stamp")[0]["users"]

    def _pass_over(self, ids: list[str]) -> None:
        [found] = self._graph.read("lineage/users_between", first=ids[0], last=ids[-1])
        nodes = dict(zip(found["ids"], found["nodes"], strict=True))
        self._nodes.update({id: nodes[id] for id in ids})

    def _read(self, ids: list[str]) -> None:
        [found] = self._graph.read("lineage/user_nodes", ids=ids)
        self._handles.update(zip(ids, found["handles"], strict=True))
        self._nodes.update(zip(ids, found["nodes"], strict=True))

"""The ids that commands print and accept, and what they name."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from ..common.errors import InputError, NotFoundError
from ..cypher import Graph, Row
from ..cypher.frames import native
from .session import Session


class Kind(Enum):
    """A kind of id, and its pattern."""

    COMMUNITY = r"c\d+\.\d+"
    GROUP = r"d\d+\.\d+"
    EVENT = r"(birth|merge|split|return|death)-c\d+\.\d+"
    CAMP = r"k\d+"
    TOPIC = r"t\d+"
    LATENT_COMMUNITY = r"l\d+"
    EMOTIONAL_COMMUNITY = r"e\d+"
    POST_OR_USER = r"(?s).*"


# What each is called, and the command that lists such ids.
OTHER_KINDS = {
    Kind.CAMP: ("a camp", "camps"),
    Kind.EVENT: ("an event", "events"),
    Kind.TOPIC: ("a topic", "topics"),
    Kind.LATENT_COMMUNITY: ("a latent community", "topics --communities"),
    Kind.EMOTIONAL_COMMUNITY: ("an emotional community", "emotions"),
}


class Found(NamedTuple):
    """A community or a group of a lineage analysis."""

    properties: Row
    group: str | None
    """The group that it is, or is part of."""
    chain: list[str]
    """That group's communities in slot order. A community in no group stands alone in it."""
    communities: list[str]
    """Those that the id itself covers."""
    camp: str | None
    """That of its group."""


def kind_of(id: str) -> Kind:
    return next(kind for kind in Kind if re.fullmatch(kind.value, id))


def find(graph: Graph, id: str, name: str) -> Found:
    rows = graph.read("views/find", analysis=name, id=id)
    if not rows:
        _refuse_other_kind(id)
        raise NotFoundError(
            f"The analysis '{name}' has no community '{id}'. "
            "`flockline rank` and `flockline events` list ids, such as d0.3 and c12.3."
        )
    node = native(rows[0])
    covered = node["chain"] if kind_of(id) is Kind.GROUP else [id]
    return Found(node["properties"], node["dynamic"], node["chain"], covered, node["camp"])


def community_of_event(graph: Graph, id: str, name: str) -> str:
    """The community that an event happened to. Any other id stays as it is."""
    if kind_of(id) is not Kind.EVENT:
        return id
    if rows := graph.read("views/event_community", analysis=name, id=id):
        return rows[0]["id"]
    raise NotFoundError(f"The analysis '{name}' has no event '{id}'. `flockline events` lists ids.")


def named_id(graph: Graph, text: str, name: str) -> str:
    """The id that a label is on, or of the community that an event happened to. Otherwise `text` itself."""
    if kind_of(text) is not Kind.POST_OR_USER:
        return community_of_event(graph, text, name)
    return next((row["id"] for row in graph.read("labels/named", analysis=name, text=text)), text)


def first_version(graph: Graph, id: str) -> str:
    """The id that an edited tweet goes by, given that of a later version. Any other id stays as it is."""
    if not id.isdecimal() or graph.read("trace/post", id=id):
        return id
    from ..loader.writing.inventory import first_versions

    return first_versions(graph).get(id, id)


def user_id(graph: Graph, user: str) -> str:
    """The id of the user given as @handle, or by id. With the @, a handle goes before an id."""
    bare = user.removeprefix("@")
    matches = graph.read("collection/find_user", ids=[user, bare], handle=bare.lower())
    preferred = [match for match in matches if match["by_id"] == (user == bare)]
    ids = [match["id"] for match in preferred or matches]
    if not ids:
        _refuse_other_kind(user)
        if graph.read("emotions/tweet", id=first_version(graph, user)):
            raise InputError(
                f"{user} is a post, which this command does not take. Use `flockline show {user}`."
            )
        if kind_of(user) in (Kind.COMMUNITY, Kind.GROUP):
            raise InputError(f"{user} is no user's id. Use `flockline show {user}` to see its members.")
        raise NotFoundError(f"Nothing in the collection is called '{user}'. Give a printed id, or a @handle.")
    if len(ids) > 1:
        raise InputError(f"Several accounts have been called @{bare}. Give one's id: {', '.join(ids)}.")
    return ids[0]


def user_ids(session: Session, users: str | Sequence[str] | None) -> tuple[str, ...]:
    """The sorted ids of the users named in a list or between commas."""
    listed = [users] if isinstance(users, str) else users or ()
    named = [user.strip() for entry in listed for user in entry.split(",") if user.strip()]
    return tuple(sorted({user_id(session.graph, user) for user in named}))


def _refuse_other_kind(id: str) -> None:
    if kind_of(id) in OTHER_KINDS:
        called, listing = OTHER_KINDS[kind_of(id)]
        raise InputError(
            f"{id} is the id of {called}, which this command does not take. "
            f"Use `flockline show {id}`, or `flockline {listing}` to list them."
        )

"""The ids under which the graph may keep a post that somebody names by a link, or by its platform's own id.

Links to tweets and to Bluesky posts give their ids outright, in text.py. A table that is not recognised as a
platform's keeps its ids as they are written, so the comment `reddit:t1_abc` may also be stored as `abc`.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..cypher import Graph
from .writing.stored import LOOKUPS

_LINK = re.compile(r"(?!mastodon:http|at://did:)(?:.*://|(?:[\w-]+\.)+[a-z]+/|/r/)")
_REDDIT = re.compile(
    r"(?:(?:https?://)?(?:www\.)?redd\.it|(?:(?:https?://)?(?:\w+\.)?reddit\.com)?(?:/(?:r|u|user)/[^/]+)?"
    r"/(?:comments|gallery))/(\w+)(?:/[^/?#]*/(\w+))?"
)
_REDDIT_COMMENT = re.compile(r"(?:[?&]comment(?:_?id)?=(?:t1_)?|#(?:thing_)?t1_)([a-z0-9]+)(?=[&#]|$)", re.I)
# What may lead from a post's page to one of the comments under it.
_TO_COMMENT = re.compile(r"[?&]comment(?:_?id)?=|#(?!lightbox$).", re.I)
_YOUTUBE = re.compile(r"(?:youtube\.com|youtu\.be)/.*[?&]lc=([\w.-]+)(?=[&#]|$)")
_TELEGRAM = re.compile(r"\bt\.me/c/(\d+)/(?:\d+/)?(\d+)/?(?=[?#]|$)")
_MASTODON = re.compile(
    r"(?:https?://)?([^/]+)/(?:@|(?:ap/)?users/)([\w.-]+)/(?:statuses/)?(\d+)(?=[/?#]|$)", re.I
)
_PLATFORMS = {"t1_": "reddit:", "t3_": "reddit:", "Ug": "youtube:"}
# A shorter number may be any other post's id too.
_UNIQUE_DIGITS = 17


class PostName(NamedTuple):
    """An id or a link, as a list has it, and the `permalink` that a table has beside it."""

    text: str
    permalink: str = ""


class Meaning(NamedTuple):
    """Both are empty where flockline cannot tell which post is meant."""

    known: list[str]
    """The ids that the post has."""
    expected: list[str]
    """Those that a later load would give it."""


class _Clues(NamedTuple):
    certain: list[str]
    """The ids that hold even if the post is not loaded."""
    possible: list[str]
    """Those that only a stored post can confirm."""
    short: str = ""
    """The platform's own id. Stored posts that end in it may be the one meant, or any other."""
    toot: tuple[str, str] | None = None
    """The server and the author in a link to Mastodon."""


def is_link(name: str) -> bool:
    return _LINK.match(name) is not None


def stored_authors(graph: Graph, ids: Iterable[str]) -> dict[str, str]:
    """The stored posts among `ids`, each with its author's handle in lower case."""
    ids, handles = sorted(ids), {}
    for start in range(0, len(ids), LOOKUPS):
        handles.update(graph.read("load/authors", ids=ids[start : start + LOOKUPS])[0]["posts"])
    return handles


def meanings(
    graph: Graph, names: Iterable[PostName], is_known: Callable[[str], bool]
) -> dict[PostName, Meaning]:
    """`is_known` takes an id that no stored post has, such as a forgotten one, and says whether it counts."""
    clues = {name: _clues_in_row(name) for name in names}
    ids = {id for own in clues.values() for id in (*own.certain, *own.possible, own.short)}
    handles = stored_authors(graph, ids)
    known = {
        name: [id for id in (*own.certain, *own.possible) if id in handles or is_known(id)]
        for name, own in clues.items()
    }
    ending_in = defaultdict[str, list[str]](list)
    if shorts := {own.short: True for name, own in clues.items() if own.short and not known[name]}:
        for short, id in graph.read("load/ids_ending_in", endings=shorts)[0]["posts"]:
            ending_in[short].append(id)

    def meaning(name: PostName, own: _Clues) -> Meaning:
        if found := known[name] or _toots(own, ending_in[own.short], handles):
            return Meaning(found, own.certain)
        if name.text == own.short and name.text not in own.certain:
            # The row has the id and the link, so the post is meant under either.
            is_stored = own.short in handles or is_known(own.short)
            return Meaning([own.short] if is_stored else [], [*own.certain, own.short])
        is_doubtful = own.short in handles if is_link(name.text) else ending_in[own.short]
        return Meaning([], [] if is_doubtful else own.certain)

    return {name: meaning(name, own) for name, own in clues.items()}


def _toots(clues: _Clues, ids: list[str], handles: dict[str, str]) -> list[str]:
    """Among the `ids` that end in a link's number. That number is unique on its own server only."""
    if not clues.toot:
        return []
    server, author = clues.toot
    found = [id for id in ids if id.startswith(f"mastodon:https://{server}/")]
    if len(clues.short) >= _UNIQUE_DIGITS and handles.get(clues.short) in (author, f"{author}@{server}"):
        found.append(clues.short)
    return found


def _clues_in_row(name: PostName) -> _Clues:
    """A permalink that has the row's id tells its platform. Any other may lead to another post."""
    linked = _clues_in_link(name.permalink) if name.permalink else None
    if linked and linked.short == name.text:
        return linked
    if is_link(name.text):
        return _clues_in_link(name.text)
    id = name.text
    prefixed = [prefix + id for opening, prefix in _PLATFORMS.items() if id.startswith(opening)]
    return _Clues([*prefixed, id], [], "" if prefixed else id)


def _clues_in_link(link: str) -> _Clues:
    if reddit := _REDDIT.match(link):
        comments = {id.lower() for id in (reddit[2], *_REDDIT_COMMENT.findall(link)) if id}
        if len(comments) == 1 or not (comments or _TO_COMMENT.search(link)):
            kind, id = ("t1", min(comments)) if comments else ("t3", reddit[1].lower())
            return _Clues(
                [f"reddit:{kind}_{id}"], [link, f"{kind}_{id}", *([] if id.isdecimal() else [id])], id
            )
    elif youtube := _YOUTUBE.search(link):
        return _Clues([f"youtube:{youtube[1]}"], [link, youtube[1]])
    # A comment on a channel's post is a message of another chat, whose number the link lacks.
    elif (telegram := _TELEGRAM.search(link)) and not _TO_COMMENT.search(link):
        return _Clues([f"telegram:{telegram[1]}/{telegram[2]}"], [link], telegram[2])
    uris = [prefix + uri for prefix in ("", "mastodon:") for uri in (link, f"{link}/activity")]
    if toot := _MASTODON.match(link):
        server, author, number = toot[1].lower(), toot[2], toot[3]
        uris.append(f"https://{server}/users/{author}/statuses/{number}")
        return _Clues([], [*uris, f"mastodon:{uris[-1]}"], number, (server, author.lower()))
    return _Clues([], uris)

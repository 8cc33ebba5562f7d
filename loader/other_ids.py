"""The ids under which the graph may keep a post that somebody names by a link, or by its platform's own id.

Links to tweets and to Bluesky posts give their ids outright, in text.py.
"""

import re
from collections.abc import Callable, Set

from ..common.errors import InputError

_LINK = re.compile(r"https?://|(?:[\w-]+\.)+[a-z]+/|/r/")
_REDDIT = re.compile(r"(?:^|reddit\.com)(?:/(?:r|u|user)/[^/]+)?/comments/(\w+)(?:/[^/?#]*/(\w+))?")
_YOUTUBE = re.compile(r"(?:youtube\.com|youtu\.be)/.*[?&]lc=([\w.-]+)")
_TELEGRAM = re.compile(r"\bt\.me/c/(\d+)/(?:\d+/)?(\d+)")
_MASTODON = re.compile(r"(?:https?://)?([^/]+)/(?:@|users/)([\w.-]+)/(?:statuses/)?(\d+)")
_PLATFORMS = {"t1_": "reddit:", "t3_": "reddit:", "Ug": "youtube:"}
# A shorter number may be any other post's id too.
_UNIQUE_DIGITS = 17


def ids_meant(names: Set[str], known_among: Callable[[set[str]], Set[str]]) -> dict[str, list[str]]:
    """By name. Refuses a link to no known post, unless it tells the id that a later load would give."""
    possible = {name: _possible_ids(name) for name in sorted(names)}
    known = known_among({id for _, others in possible.values() for id in others})
    ids = {
        name: [*certain, *(id for id in others if id in known)]
        for name, (certain, others) in possible.items()
    }
    if unmatched := [name for name in ids if not ids[name]]:
        raise InputError(
            f"Links that lead to no post in the collection: {len(unmatched):,}, "
            f"such as {unmatched[0][:200]}. Nothing was forgotten.\n"
            "List each such post by its id in flockline, or leave it out."
        )
    return ids


def _possible_ids(name: str) -> tuple[list[str], list[str]]:
    """Those that hold even if the post is not loaded, and those that only a stored post can confirm.

    A table that is not recognised as a platform's keeps its ids as they are written.
    """
    if not _LINK.match(name):
        return [
            name,
            *(prefix + name for opening, prefix in _PLATFORMS.items() if name.startswith(opening)),
        ], []
    if reddit := _REDDIT.search(name):
        id = f"t1_{reddit[2]}" if reddit[2] else f"t3_{reddit[1]}"
        return [f"reddit:{id}"], [name, id, *([] if id[3:].isdecimal() else [id[3:]])]
    if youtube := _YOUTUBE.search(name):
        return [f"youtube:{youtube[1]}"], [name, youtube[1]]
    if telegram := _TELEGRAM.search(name):
        return [f"telegram:{telegram[1]}/{telegram[2]}"], [name]
    uris = [name, f"{name}/activity"]
    if toot := _MASTODON.match(name):
        uris.append(f"https://{toot[1]}/users/{toot[2]}/statuses/{toot[3]}")
    number = [toot[3]] if toot and len(toot[3]) >= _UNIQUE_DIGITS else []
    return [], [*uris, *(f"mastodon:{uri}" for uri in uris), *number]

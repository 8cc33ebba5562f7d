"""What was loaded, and taking it out again."""

import os
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from ..common.errors import InputError, NotFoundError
from ..cypher.frames import native
from ..loader.summary import Removal
from .ids import first_version
from .session import PathName, Session

SOURCE_COLUMNS = ["id", "name", "kind", "format", "records", "posts", "status", "options", "loaded", "paths"]


def sources(session: Session, post: str | None = None) -> pd.DataFrame:
    """Every file or frame that was loaded, or only those that gave the `post` with this id.

    The `status` of one that an earlier version loaded is `unrecorded`, until it is loaded again.

    >>> names = workspace.sources()["name"]
    """
    from ..loader.sources import source_id, sources_of_post
    from ..loader.writing.earlier import EARLIER_POSTS

    state = native(session.graph.read("load/state")[0])
    stored = state["sources"]
    if post is not None:
        post = first_version(session.graph, post)
        if not session.graph.read("load/parents", ids=[post])[0]["parents"]:
            raise NotFoundError(f"The collection has no post with the id '{post}'.")
        holders = sources_of_post(session.graph, post) if state["inventoried"] else {EARLIER_POSTS}
        stored = [
            row for row in stored if row["hash"] in holders or (row["waits"] and EARLIER_POSTS in holders)
        ]
    for row in stored:
        row["id"] = source_id(row["hash"])
        if row["waits"] and row["status"] == "complete":
            row["status"] = "unrecorded"
    return pd.DataFrame(stored, columns=SOURCE_COLUMNS).astype({"records": "Int64", "posts": "Int64"})


def unload(session: Session, *names: PathName | Iterable[PathName], dry_run: bool = False) -> Removal:
    """Take sources out, and leave the graph that the others would give. It does not ask first.

    Each is named by its path, folder, file name, or id in `sources`. No file needs to exist any more.
    `dry_run` only says what would go.

    >>> plan = workspace.unload(workspace.sources()["id"][0], dry_run=True)
    """
    from ..common.workers import worker_count
    from ..loader.sources import unload as unload_sources

    if not (given := _flattened(names)):
        raise InputError("Name at least one file to unload. `flockline sources` lists them.")
    session.graph  # noqa: B018 (refuses a folder with no collection, before a lock is made in it)
    with session.writing():
        return unload_sources(session.store, given, dry_run, worker_count(None), session.progress)


def forget(
    session: Session,
    *users: str | Iterable[str],
    posts: PathName | Iterable[str | int] | None = None,
    dry_run: bool = False,
) -> Removal:
    """Remove accounts and posts for good: no later load brings them back. It does not ask first.

    `users` are @handles or ids. `posts` is a file of post ids, or the ids themselves. Retweets of what goes
    go too. `dry_run` only says what would go.

    >>> plan = workspace.forget(posts=["1311629000000000001"], dry_run=True)
    """
    from ..common.workers import worker_count
    from ..loader.forget import forget as forget_them
    from ..loader.id_lists import accounts_named, posts_named

    accounts = accounts_named(_flattened(users))
    if isinstance(posts, str | os.PathLike):
        listed = Path(posts).expanduser()
    else:
        listed = posts_named([str(post)] for post in (() if posts is None else posts))
    if not (accounts or listed):
        raise InputError("Name at least one @user to forget, or a file of `posts=`.")
    session.graph  # noqa: B018 (refuses a folder with no collection, before a lock is made in it)
    with session.writing():
        return forget_them(session.store, accounts, listed, dry_run, worker_count(None), session.progress)


def _flattened(names: Iterable[PathName | Iterable[PathName]]) -> list[str]:
    groups = ([name] if isinstance(name, str | int | os.PathLike) else name for name in names)
    return [str(name) for group in groups for name in group]

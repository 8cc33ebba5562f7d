"""Edited posts. Every version is a copy of one post, and the latest is believed."""

from collections.abc import Sequence
from typing import Any

from ..posts import Post


def mark_edited(post: Post) -> None:
    """Let this copy outrank those that are not edited."""
    post.detail += 1


def note_versions(post: Post, id: str | None, history: Sequence[str] | None) -> None:
    """X gives each version of a tweet an id of its own, and `history` lists them, oldest first.

    `id` is the post's own, or that of a tweet which it refers to. The load makes the versions one post.
    """
    if history and len(history) > 1 and id in history:
        post.histories = [*post.histories, history]


def history_in(control: Any) -> list[str]:
    """The ids of a tweet's versions, which the API, the site and the archive each nest in their own way."""
    if not isinstance(control, dict):
        return []
    ids = control.get("edit_tweet_ids") or control.get("editTweetIds")
    if isinstance(ids, list):
        return list(map(str, ids))
    return next(filter(None, map(history_in, control.values())), [])

"""Twitter API v1.1: streams, timelines, look-ups and search responses."""

import re
from typing import Any

from msgspec import Struct

from ..posts import PLAIN, QUOTE, REPLY, RETWEET, Account, Detail, Post, Target, Unchecked
from ..text import linked_author, links_in, mentions_in, post_from_text, retweet_text, split_retweet, unescape
from ..times import api_time
from .base import Context, JsonFormat, Record
from .cells import as_cell, count_in
from .edits import history_in, note_versions


class User(Struct, gc=False):
    id_str: str | None = None
    id: int | str | float | None = None
    screen_name: str | None = None
    name: str | None = None
    followers_count: int | None = None
    friends_count: int | None = None


class Link(Struct, gc=False):
    url: str | None = None
    expanded_url: str | None = None
    expanded: str | None = None


class Tag(Struct, gc=False):
    text: str


class Entities(Struct, gc=False):
    user_mentions: list[User] | None = None
    urls: list[Link] | None = None
    hashtags: list[Tag] | None = None


class Extended(Struct, gc=False):
    full_text: str | None = None
    entities: Entities | None = None


class Status(Struct, gc=False):
    """A tweet inside another, which may lack any field."""

    user: User | None = None
    created_at: str | None = None
    id_str: str | None = None
    id: int | str | float | None = None
    text: str | None = None
    full_text: str | None = None
    extended_tweet: Extended | None = None
    entities: Entities | None = None
    edit_history: Any = None


class Tweet(Status, kw_only=True, gc=False):
    user: User  # pyright: ignore[reportIncompatibleVariableOverride, reportGeneralTypeIssues]
    created_at: str  # pyright: ignore[reportIncompatibleVariableOverride, reportGeneralTypeIssues]
    lang: str | None = None
    retweeted_status: Status | None = None
    quoted_status: Status | None = None
    quoted_status_id_str: str | None = None
    quoted_status_permalink: Link | None = None
    in_reply_to_status_id_str: str | None = None
    in_reply_to_status_id: int | str | float | None = None
    in_reply_to_user_id_str: str | None = None
    in_reply_to_user_id: int | str | float | None = None
    in_reply_to_screen_name: str | None = None
    # Old records say "100+".
    retweet_count: int | str | None = None
    reply_count: int | None = None
    favorite_count: int | None = None


def _id(number: int | str | float | None) -> str | None:
    """An id that passed through a float has lost digits. -1 stands for an account that is gone."""
    return None if not number or number == -1 or isinstance(number, float) else str(number)


def _account(user: User) -> Account:
    id = user.id_str or _id(user.id)
    return Account(
        None if id == "-1" else id, user.screen_name, user.name, user.followers_count, user.friends_count
    )


def _content(status: Status) -> tuple[str, Entities | None]:
    extended = status.extended_tweet
    if extended and extended.full_text:
        return extended.full_text, extended.entities
    text = status.full_text or status.text
    if text is None:
        raise ValueError("the tweet has no text")
    return text, status.entities


def read_tweet(tweet: Tweet, context: Context) -> tuple[Post]:
    id = tweet.id_str or (as_cell(tweet.id) if isinstance(tweet.id, float) else _id(tweet.id)) or ""
    author, at = _account(tweet.user), api_time(tweet.created_at)
    original = tweet.retweeted_status
    text, entities = _content(original or tweet)
    if entities is None and original is None:
        post = post_from_text(id, author, at, text)
    else:
        text = unescape(text)
        post = Post(id, author, at, text, detail=Detail.ENTITIES)
        if entities is None:
            post.urls = links_in(text)
        else:
            if entities.urls:
                post.urls = [url for link in entities.urls if (url := link.expanded_url or link.url)]
            if entities.hashtags:
                post.tags = [f"#{tag.text}" for tag in entities.hashtags]
            if original is None:
                users = entities.user_mentions
                post.targets = mentions_in(text) if users is None else [(PLAIN, _account(u)) for u in users]
    post.lang = tweet.lang
    # The API gives each id as a number and as text, and only the text is safe from rounding.
    if not (tweet.id_str and tweet.user.id_str) or (
        tweet.in_reply_to_user_id and not tweet.in_reply_to_user_id_str
    ):
        post.unchecked = Unchecked()
    if original:
        _make_retweet(post, original)
    elif post.kind != RETWEET:
        _add_references(post, tweet)
    if tweet.edit_history:
        note_versions(post, id, history_in(tweet.edit_history))
    return (post,)


def _embedded_id(post: Post, status: Status) -> str | None:
    id = status.id_str or _id(status.id)
    if status.edit_history:
        note_versions(post, id, history_in(status.edit_history))
    return id


def _make_retweet(post: Post, original: Status) -> None:
    post.kind = RETWEET
    post.retweet_of = _embedded_id(post, original)
    post.original_at = api_time(original.created_at) if original.created_at else None
    if original.user:
        post.targets = [(RETWEET, _account(original.user))]
        post.text = retweet_text(original.user.screen_name, post.text)


def make_bare_retweet(post: Post) -> None:
    """For records that hold no original, where only its opening shows that a tweet is a retweet."""
    handle, text = split_retweet(post.text)
    if handle:
        named = (user for _, user in post.targets if (user.handle or "").lower() == handle.lower())
        post.kind, post.targets = RETWEET, [(RETWEET, next(named, Account(None, handle)))]
        post.text = retweet_text(handle, text)


def add_unlisted_mentions(post: Post) -> None:
    """Scrapers give a long tweet's whole text, but list only the mentions of its start."""
    if post.kind != RETWEET:
        listed = {user.bare for _, user in post.targets}
        post.targets = [
            *post.targets,
            *(named for named in mentions_in(post.text) if named[1].bare not in listed),
        ]


def keep_reply_opening(tweet: Tweet) -> None:
    """X's whole text of a long reply lacks the handles that open the short one."""
    whole, opening = tweet.extended_tweet, re.match(r"(?:@\w+ )+", tweet.full_text or "")
    if (
        whole
        and whole.full_text
        and whole.entities
        and opening
        and not whole.full_text.startswith(opening[0])
    ):
        whole.full_text = opening[0] + whole.full_text.removeprefix(_shared(opening[0], whole.full_text))
        listed = tweet.entities.user_mentions if tweet.entities else None
        whole.entities.user_mentions = [*(listed or ()), *(whole.entities.user_mentions or ())]


def _shared(opening: str, text: str) -> str:
    """The last handles of `opening`, where the author also began `text` with them."""
    ends = (opening[at.start() :] for at in re.finditer("@", opening))
    return next((end for end in ends if text.startswith(end)), "")


def _add_references(post: Post, tweet: Tweet) -> None:
    post.retweets = (
        count_in(tweet.retweet_count) if isinstance(tweet.retweet_count, str) else tweet.retweet_count
    )
    post.replies, post.likes = tweet.reply_count, tweet.favorite_count
    targets: list[Target] = []
    quoted = tweet.quoted_status
    if quote_of := (quoted and _embedded_id(post, quoted)) or tweet.quoted_status_id_str:
        post.kind, post.quote_of = min(post.kind, QUOTE), quote_of
        permalink = tweet.quoted_status_permalink
        links = [*post.urls, permalink.expanded or "" if permalink else ""]
        if user := _account(quoted.user) if quoted and quoted.user else linked_author(links, quote_of):
            targets.append((QUOTE, user))
    post.reply_to = tweet.in_reply_to_status_id_str or _id(tweet.in_reply_to_status_id)
    replied = tweet.in_reply_to_user_id_str or _id(tweet.in_reply_to_user_id)
    if replied not in (None, "", "-1") or tweet.in_reply_to_screen_name:
        post.kind, replied = REPLY, None if replied == "-1" else replied
        targets.append((REPLY, Account(replied, tweet.in_reply_to_screen_name)))
    elif post.reply_to:
        post.kind = REPLY
    if targets:
        post.targets = [*post.targets, *targets]


def _recognises(record: Record) -> bool:
    user = record.get("user")
    return (
        isinstance(user, dict)
        and "created_at" in record
        and ("id_str" in record or "id" in record)
        and ("screen_name" in user or "id_str" in user or user.keys() == {"id"})
    )


TWEETS = JsonFormat("Twitter API v1.1", _recognises, Tweet, read_tweet)

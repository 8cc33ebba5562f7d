"""Bluesky: the post views that its API returns, bare or in a feed, and Jetstream's events."""

import re
from contextlib import suppress
from typing import Any

from msgspec import Struct, ValidationError, convert, field

from ..posts import NOTICE, PLAIN, QUOTE, REPLY, RETWEET, Account, Detail, Outcome, Post
from ..times import parse_time
from .base import Context, JsonFormat, Record

_POST, _REPOST = "app.bsky.feed.post", "app.bsky.feed.repost"
_URI = re.compile(r"at://(did:[^/]+)/.+")
_HANDLE = re.compile(rb"@([A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+)")
_DAY = 86_400


class Profile(Struct, rename="camel"):
    did: str
    handle: str | None = None
    display_name: str | None = None
    followers_count: int | None = None
    follows_count: int | None = None


class Embed(Struct):
    """A link card, a quoted record, or one of those beside pictures. In a view, a record has its author."""

    uri: str | None = None
    author: Profile | None = None
    external: "Embed | None" = None
    media: "Embed | None" = None
    record: "Embed | None" = None

    def quoted(self) -> "Embed":
        return self.record.quoted() if self.record and not self.uri else self


class Feature(Struct):
    did: str | None = None
    uri: str | None = None
    tag: str | None = None


class Span(Struct, rename="camel"):
    byte_start: int = 0
    byte_end: int = 0


class Facet(Struct):
    features: list[Feature] = []
    index: Span = field(default_factory=Span)


class Thread(Struct):
    parent: Embed | None = None


class Content(Struct, rename="camel"):
    text: str = ""
    created_at: str = ""
    langs: list[str] | None = None
    tags: list[str] | None = None
    facets: list[Facet] | None = None
    embed: Any = None
    reply: Thread | None = None
    subject: Embed | None = None


class View(Struct, rename="camel"):
    uri: str
    author: Profile
    record: Content
    embed: Any = None
    indexed_at: str = ""
    repost_count: int | None = None
    reply_count: int | None = None
    like_count: int | None = None


def _account(profile: Profile) -> Account:
    handle = None if profile.handle == "handle.invalid" else profile.handle
    return Account(
        f"bluesky:{profile.did}", handle, profile.display_name, profile.followers_count, profile.follows_count
    )


def _author_of(reference: Embed | None) -> Account | None:
    uri = _URI.fullmatch(reference.uri or "") if reference else None
    return _account(Profile(uri[1])) if uri else None


def _embed(value: Any) -> Embed | None:
    """Any app may define embeds of its own."""
    with suppress(ValidationError):
        return convert(value, Embed | None)
    return None


def _time(text: str) -> int | None:
    with suppress(ValueError):
        return parse_time(text)[0]
    return None


def _post(uri: str, author: Account, content: Content, seen: int | None) -> Post:
    # The time is the client's claim. Imports put it in the past, but nothing is written after it was seen.
    at = _time(content.created_at)
    at = seen if at and seen and at > seen + _DAY else at
    post = Post(uri, author, at, content.text, detail=Detail.ENTITIES)
    post.lang = content.langs[0].partition("-")[0] if content.langs else None
    if retweeted := _author_of(content.subject):
        post.kind, post.targets = RETWEET, [(RETWEET, retweeted)]
        post.retweet_of = content.subject and content.subject.uri
        return post
    targets, urls, tags = [], [], list(content.tags or ())
    for facet in content.facets or ():
        for feature in facet.features:
            if feature.did:
                written = content.text.encode(errors="replace")[facet.index.byte_start : facet.index.byte_end]
                handle = _HANDLE.fullmatch(written)
                targets.append(
                    (PLAIN, _account(Profile(feature.did, handle[1].decode() if handle else None)))
                )
            urls += [feature.uri] if feature.uri else []
            tags += [feature.tag] if feature.tag else []
    if embed := _embed(content.embed):
        card = (embed.media or embed).external
        urls += [card.uri] if card and card.uri else []
        if f"/{_POST}/" in (embed.quoted().uri or "") and (quoted := _author_of(embed.quoted())):
            post.kind, post.quote_of = QUOTE, embed.quoted().uri
            targets.append((QUOTE, quoted))
    if (parent := content.reply and content.reply.parent) and (replied := _author_of(parent)):
        post.kind, post.reply_to = REPLY, parent.uri
        targets.append((REPLY, replied))
    post.targets, post.urls = targets, urls
    post.tags = [tag if tag[:1] in "#$" else f"#{tag}" for tag in tags]
    return post


def _read_view(record: Record, context: Context) -> list[Outcome]:
    view = convert(record.get("post", record), View, strict=False)
    post = _post(view.uri, _account(view.author), view.record, _time(view.indexed_at))
    post.retweets, post.replies, post.likes = view.repost_count, view.reply_count, view.like_count
    if post.quote_of and (embed := _embed(view.embed)) and (quoted := embed.quoted().author):
        post.targets = [*post.targets, (QUOTE, _account(quoted))]
    return [post]


class Commit(Struct):
    operation: str
    collection: str
    rkey: str
    record: Record | None = None


class Event(Struct):
    did: str
    time_us: int
    commit: Commit | None = None


def _read_event(event: Event, context: Context) -> list[Outcome]:
    commit = event.commit
    if not commit or commit.collection not in (_POST, _REPOST) or commit.operation == "delete":
        return [NOTICE]
    uri = f"at://{event.did}/{commit.collection}/{commit.rkey}"
    content = convert(commit.record, Content, strict=False)
    return [_post(uri, _account(Profile(event.did)), content, max(event.time_us // 1_000_000, 0))]


def _is_view(record: Record) -> bool:
    view = record.get("post", record)
    return (
        isinstance(view, dict)
        and str(view.get("uri")).startswith("at://")
        and "record" in view
        and "author" in view
    )


VIEWS = JsonFormat("Bluesky", _is_view, dict, _read_view)
EVENTS = JsonFormat(
    "Bluesky Jetstream", lambda record: "did" in record and "time_us" in record, Event, _read_event
)

"""Mastodon statuses, from its API or its stream.

Each server numbers posts and accounts in its own way, so a post is known by its URI and an account by its
name and home server. Collections from several servers then merge.
"""

from html.parser import HTMLParser

from msgspec import Struct, json

from ...common.links import domain_of
from ..posts import NOTICE, PLAIN, QUOTE, REPLY, RETWEET, Account, Detail, Outcome, Post, Target
from ..text import retweet_text
from ..times import parse_time
from .base import Context, JsonFormat, Record


class User(Struct):
    acct: str
    url: str | None = None
    id: str | int | None = None
    display_name: str | None = None
    followers_count: int | None = None
    following_count: int | None = None


class Tag(Struct):
    name: str


class Quote(Struct):
    quoted_status: "Status | None" = None


class Status(Struct):
    uri: str
    created_at: str
    account: User
    content: str
    spoiler_text: str | None = None
    language: str | None = None
    mentions: list[User] | None = None
    tags: list[Tag] | None = None
    reblog: "Status | None" = None
    quote: Quote | None = None
    in_reply_to_id: str | int | None = None
    in_reply_to_account_id: str | int | None = None
    reblogs_count: int | None = None
    replies_count: int | None = None
    favourites_count: int | None = None


class _Text(HTMLParser):
    """The words of a status, and its links to anything but accounts and tags."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.links: list[str] = []
        # The parser fails an assertion on a marked section that it does not know.
        self.feed(html.replace("<![", "&lt;!["))
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        named = dict(attrs)
        if tag in ("br", "p", "li"):
            self.pieces.append("\n\n" if tag == "p" else "\n")
        elif tag == "a" and (link := named.get("href")):
            marks = f"{named.get('class')} {named.get('rel')}".split()
            if {"mention", "hashtag", "tag"}.isdisjoint(marks):
                self.links.append(link)

    def handle_data(self, data: str) -> None:
        self.pieces.append(data)


def _account(user: User) -> Account:
    name, _, server = user.acct.partition("@")
    home = domain_of(user.url or "") or server
    id = f"mastodon:{name}@{home}".lower()
    return Account(
        id, f"{name}@{server or home}", user.display_name, user.followers_count, user.following_count
    )


def _read(status: Status, context: Context) -> list[Outcome]:
    shown = status.reblog or status
    html = _Text(shown.content)
    text = "\n\n".join(filter(None, (shown.spoiler_text, "".join(html.pieces).strip())))
    post = Post(f"mastodon:{status.uri}", _account(status.account), parse_time(status.created_at)[0], text)
    post.urls, post.tags = html.links, [f"#{tag.name}" for tag in shown.tags or ()]
    post.lang, post.detail = shown.language, Detail.ENTITIES
    if status.reblog:
        author = _account(shown.account)
        post.kind, post.targets, post.text = RETWEET, [(RETWEET, author)], retweet_text(author.handle, text)
        post.retweet_of, post.original_at = f"mastodon:{shown.uri}", parse_time(shown.created_at)[0]
        return [post]
    post.retweets, post.replies, post.likes = (
        status.reblogs_count,
        status.replies_count,
        status.favourites_count,
    )
    targets: list[Target] = [(PLAIN, _account(user)) for user in status.mentions or ()]
    if quoted := status.quote and status.quote.quoted_status:
        post.kind, post.quote_of = QUOTE, f"mastodon:{quoted.uri}"
        targets.append((QUOTE, _account(quoted.account)))
    if status.in_reply_to_id:
        post.kind = REPLY
        for user in (status.account, *(status.mentions or ())):
            if user.id == status.in_reply_to_account_id:
                targets.append((REPLY, _account(user)))
                # Only for an account of the server that was asked does the number give the URI.
                if "@" not in user.acct:
                    home = domain_of(user.url or "")
                    post.reply_to = (
                        f"mastodon:https://{home}/users/{user.acct}/statuses/{status.in_reply_to_id}"
                    )
    post.targets = targets
    return [post]


def _read_event(event: Record, context: Context) -> list[Outcome]:
    if event["event"] not in ("update", "status.update"):
        return [NOTICE]
    return _read(json.decode(event["payload"], type=Status), context)


def _is_status(record: Record) -> bool:
    return isinstance(record.get("account"), dict) and "acct" in record["account"] and "content" in record


STATUSES = JsonFormat("Mastodon", _is_status, Status, _read)
EVENTS = JsonFormat(
    "Mastodon", lambda record: "event" in record and isinstance(record.get("payload"), str), dict, _read_event
)

"""What a format makes of a record: a post, or the reason why there is none."""

from collections.abc import Sequence
from enum import IntEnum

from msgspec import Struct

# How a post addresses a user, in order of precedence. A post's own kind is the first that applies.
RETWEET, REPLY, QUOTE, PLAIN = range(4)
POST_KINDS = ("retweet", "reply", "quote", "tweet")
MENTION_KINDS = ("retweet", "reply", "quote", "mention")


class Detail(IntEnum):
    """How much a record says about whom it addresses. Among copies of a post, the highest is believed."""

    TEXT = 0
    COLUMNS = 1
    ENTITIES = 2


class Account(Struct, gc=False):
    """A user as one record shows them. It needs an id or a handle (without the @)."""

    id: str | None = None
    handle: str | None = None
    name: str | None = None
    followers: int | None = None
    following: int | None = None

    @property
    def bare(self) -> str:
        """How the staged tables refer to a user without an id."""
        return f"@{(self.handle or '').lower()}"


Target = tuple[int, Account]


class Unchecked(Struct, gc=False):
    """Marks a post whose ids may have been rounded, with the link and text from which to get another id."""

    link: str | None = None
    text: str | None = None


class Post(Struct, gc=False):
    """One copy of a post. Times are epoch seconds, and `offset` is the record's own, in minutes."""

    id: str
    author: Account
    at: int | None
    text: str
    kind: int = PLAIN
    targets: Sequence[Target] = ()
    urls: Sequence[str] = ()
    # Hashtags and cashtags that the record lists, with their sign, and `entity:` before each Wikipedia
    # title. Tags in the text are found anyway.
    tags: Sequence[str] = ()
    detail: int = Detail.TEXT
    lang: str | None = None
    retweets: int | None = None
    replies: int | None = None
    likes: int | None = None
    retweet_of: str | None = None
    original_at: int | None = None
    reply_to: str | None = None
    quote_of: str | None = None
    offset: int | None = None
    unchecked: Unchecked | None = None
    # The name and value of each column that `keep=` asked for.
    kept: Sequence[tuple[str, str]] = ()
    # For each edited tweet that the record shows, the ids of its versions, oldest first.
    histories: Sequence[Sequence[str]] = ()


class Skipped(Struct):
    """A sound record that is no post. `what` is a plural for the summary, such as `notices`."""

    what: str


class Sighting(Skipped):
    """A record that is no post, but tells which handle an account had at a time."""

    account: Account
    at: int | None


class Rejected(Struct):
    """A record that cannot be loaded. The reader adds the file and the line."""

    reason: str


class Foreign(Rejected):
    """A record that is not even meant to be a post. A folder's file that has only these is left out."""


class NotPosts(ValueError):
    """A file or record is plainly something else, such as a table of users."""


class Refused(Exception):
    """A file cannot be read rightly until the user says more. The reader adds its name."""


Outcome = Post | Skipped | Rejected
NOTICE = Skipped("notices")
ADVERT = Skipped("adverts")
PRIVATE = Skipped("private messages")

"""The daily files of the congresstweets project: text only, with a quoted tweet appended after `QT @user`."""

from msgspec import Struct

from ..posts import Account, Post
from ..text import post_from_text
from ..times import parse_time
from .base import Context, JsonFormat


class Tweet(Struct):
    id: str | int
    screen_name: str
    user_id: str | int
    time: str
    text: str
    link: str | None


def _read(tweet: Tweet, context: Context) -> list[Post]:
    at, offset = parse_time(tweet.time, context.options.zone)
    author = Account(str(tweet.user_id), tweet.screen_name)
    post = post_from_text(str(tweet.id), author, at, tweet.text, appends_quotes=True)
    post.offset = offset
    return [post]


_FIELDS = frozenset(Tweet.__struct_fields__)
TWEETS = JsonFormat("congresstweets", lambda record: record.keys() >= _FIELDS, Tweet, _read)

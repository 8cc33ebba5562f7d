"""Twitter API v2: pages and stream messages with their `includes`, and tweets flattened by twarc.

X has renamed `tweet` to `post` and `retweet` to `repost` in the fields' names. Both spellings are read.
"""

from collections.abc import Iterator

from msgspec import Struct, ValidationError, field

from ..posts import (
    NOTICE,
    PLAIN,
    QUOTE,
    REPLY,
    RETWEET,
    Account,
    Detail,
    Outcome,
    Post,
    Refused,
    Rejected,
    Target,
)
from ..text import (
    is_attachment,
    linked_author,
    links_in,
    mentions_in,
    post_from_text,
    retweet_text,
    split_retweet,
    unescape,
)
from ..times import parse_time, time_in_id
from .base import Context, JsonFormat, Record, shaped
from .cells import count_in
from .edits import note_versions


class Metrics(Struct, gc=False):
    retweet_count: int | None = None
    repost_count: int | None = None
    reply_count: int | None = None
    like_count: int | None = None
    # 4CAT hashes all that belongs to an author, the counts too.
    followers_count: int | str | None = None
    following_count: int | str | None = None


class User(Struct, gc=False):
    id: str | None = None
    username: str | None = None
    name: str | None = None
    public_metrics: Metrics | None = None


class Link(Struct, gc=False):
    url: str | None = None
    expanded_url: str | None = None
    display_url: str = ""


class Tag(Struct, gc=False):
    tag: str


class Entities(Struct, gc=False):
    mentions: list[User] = []
    urls: list[Link] = []
    hashtags: list[Tag] = []


class Note(Struct, gc=False):
    text: str
    entities: Entities | None = None


class Tweet(Struct, gc=False):
    """Also a reference to a tweet, which has a `type`, and once flattened the tweet's own fields."""

    id: str = ""
    type: str | None = None
    text: str | None = None
    created_at: str | None = None
    author_id: str | None = None
    author: User | None = None
    # 4CAT's name for it.
    author_user: User | None = None
    lang: str | None = None
    note_tweet: Note | None = None
    note_post: Note | None = None
    entities: Entities | None = None
    public_metrics: Metrics | None = None
    referenced_tweets: "list[Tweet] | None" = None
    referenced_posts: "list[Tweet] | None" = None
    edit_history_tweet_ids: list[str] | None = None
    edit_history_post_ids: list[str] | None = None
    in_reply_to_user_id: str | None = None
    in_reply_to_user: User | None = None

    @property
    def history(self) -> list[str] | None:
        return self.edit_history_tweet_ids or self.edit_history_post_ids


class Includes(Struct):
    users: list[User] = []
    tweets: list[Tweet] = []
    posts: list[Tweet] = []


class StreamedTweet(Tweet, kw_only=True, gc=False):
    text: str  # pyright: ignore[reportIncompatibleVariableOverride, reportGeneralTypeIssues]


class Page(Struct):
    data: list[Tweet] | StreamedTweet
    includes: Includes = field(default_factory=Includes)


class Expansions:
    """The users and tweets that a page includes."""

    def __init__(self, includes: Includes) -> None:
        self.tweets = {tweet.id: tweet for tweet in includes.tweets or includes.posts}
        self._by_id = {user.id: user for user in includes.users if user.id}
        self._by_handle = {user.username.lower(): user for user in includes.users if user.username}

    def account(self, id: str | None, given: User | None = None) -> Account | None:
        user = given or User()
        id = id or user.id
        user = self._by_id.get(id, user) if id else self._by_handle.get((user.username or "").lower(), user)
        if not (id or user.id or user.username):
            return None
        counts = user.public_metrics or Metrics()
        return Account(
            id or user.id,
            user.username,
            user.name,
            _count(counts.followers_count),
            _count(counts.following_count),
        )


def _count(value: int | str | None) -> int | None:
    return count_in(value) if isinstance(value, str) else value


def _time(tweet: Tweet) -> int | None:
    return parse_time(tweet.created_at)[0] if tweet.created_at else time_in_id(tweet.id)


def _content(tweet: Tweet, known: Expansions) -> tuple[str, list[Target], list[str], list[str]]:
    """The text, with its mentions, links and hashtags."""
    whole = tweet.note_tweet or tweet.note_post or tweet
    text, entities = unescape(whole.text or ""), whole.entities
    if entities is None:
        return text, mentions_in(text), links_in(text), []
    mentions = [(PLAIN, account) for user in entities.mentions if (account := known.account(None, user))]
    # v1.1 keeps attached pictures apart from links.
    links = [link.expanded_url or link.url for link in entities.urls if not is_attachment(link.display_url)]
    return text, mentions, [link for link in links if link], [f"#{tag.tag}" for tag in entities.hashtags]


def _post(tweet: Tweet, known: Expansions) -> Post:
    author = known.account(tweet.author_id, tweet.author or tweet.author_user)
    if author is None or tweet.text is None:
        raise ValueError("the tweet has no author_id" if author is None else "the tweet has no text")
    listed = tweet.referenced_tweets or tweet.referenced_posts or ()
    references = {ref.type: known.tweets.get(ref.id, ref) for ref in listed}
    if original := references.get("retweeted") or references.get("reposted"):
        post = _retweet(tweet, author, original, known)
    elif not references and tweet.entities is None and not (tweet.note_tweet or tweet.note_post):
        post = post_from_text(tweet.id, author, _time(tweet), tweet.text)
    else:
        text, targets, links, tags = _content(tweet, known)
        post = Post(tweet.id, author, _time(tweet), text, PLAIN, targets, links, tags, Detail.ENTITIES)
        if quoted := references.get("quoted"):
            post.kind, post.quote_of = QUOTE, quoted.id
            if user := known.account(quoted.author_id, quoted.author or quoted.author_user) or linked_author(
                links, quoted.id
            ):
                targets.append((QUOTE, user))
        parent = references.get("replied_to")
        if parent:
            post.kind, post.reply_to = REPLY, parent.id
        replied = tweet.in_reply_to_user_id or (parent.author_id if parent else None)
        if user := known.account(replied, tweet.in_reply_to_user):
            post.kind = REPLY
            if user.id != author.id:
                user.handle = user.handle or _opening_handle(tweet, user, targets)
            targets.append((REPLY, user))
    post.lang = tweet.lang
    if counts := tweet.public_metrics:
        post.retweets = counts.repost_count if counts.retweet_count is None else counts.retweet_count
        post.replies, post.likes = counts.reply_count, counts.like_count
    for shown in (tweet, *references.values()):
        note_versions(post, shown.id, shown.history)
    return post


def _opening_handle(reply: Tweet, replied: Account, targets: list[Target]) -> str | None:
    """A reply opens with the handle of the user whom it answers, and old pages give a mention no id."""
    if any(user.id == replied.id for _, user in targets):
        return None
    opening = (reply.text or "").partition(" ")[0].lower()
    return next((user.handle for _, user in targets if not user.id and user.bare == opening), None)


def _retweet(tweet: Tweet, author: Account, original: Tweet, known: Expansions) -> Post:
    text, mentions, links, tags = _content(tweet, known)
    handle, text = split_retweet(text)
    if original.text is not None:
        text, _, links, tags = _content(original, known)
    named = next(
        (user for _, user in mentions if (user.handle or "").lower() == (handle or "").lower()), None
    )
    user = known.account(original.author_id, original.author or original.author_user) or named or Account()
    user.handle = user.handle or handle
    targets = [(RETWEET, user)] if user.id or user.handle else []
    text = retweet_text(user.handle, text)
    post = Post(tweet.id, author, _time(tweet), text, RETWEET, targets, links, tags, Detail.ENTITIES)
    post.retweet_of, post.original_at = original.id, _time(original)
    return post


def _read_page(page: Page, context: Context) -> Iterator[Outcome]:
    known = Expansions(page.includes)
    if page.data == []:
        yield NOTICE
    for tweet in page.data if isinstance(page.data, list) else [page.data]:
        try:
            yield _post(tweet, known)
        except ValueError as error:
            yield Rejected(f"tweet {tweet.id}: {error}")


class FlatTweet(Tweet, kw_only=True, gc=False):
    author_id: str  # pyright: ignore[reportIncompatibleVariableOverride, reportGeneralTypeIssues]


def _is_flat_tweet(record: Record) -> bool:
    """A flat record with these names and nothing nested is a table's row."""
    nested = ("author", "author_user", "entities", "public_metrics", "referenced_tweets", "referenced_posts")
    nested += ("edit_history_tweet_ids", "edit_history_post_ids", "note_tweet", "note_post")
    return (
        "author_id" in record
        and "text" in record
        and any(isinstance(record.get(key), dict | list) for key in nested)
    )


def _is_page(record: Record) -> bool:
    data = record.get("data")
    first = data[0] if isinstance(data, list) and data else data
    if not isinstance(first, dict):
        return data == []
    return "text" in first and ("author_id" in first or not {"meta", "includes"}.isdisjoint(record))


def _paired_includes(context: Context) -> Expansions:
    """academictwitteR saves a page's tweets as `data_N.json`, and its `includes` as `users_N.json`."""
    if context.name.startswith("data_"):
        for record in context.beside(context.name.replace("data_", "users_", 1)):
            try:
                return Expansions(shaped(record, Includes))
            except ValidationError as error:
                raise Refused(f"its users_ file cannot be read ({error}). Mend or remove that file") from None
    return Expansions(Includes())


_NAME = "Twitter API v2"
PAGES = JsonFormat(_NAME, _is_page, Page, _read_page)
TWEETS = JsonFormat(
    _NAME, _is_flat_tweet, FlatTweet, lambda tweet, context: [_post(tweet, context.once(_paired_includes))]
)

"""Whom and what a table's row refers to. Its columns overrule what its text suggests."""

import re
from collections.abc import Mapping

from ..posts import PLAIN, QUOTE, REPLY, RETWEET, Account, Detail, Post
from ..text import is_attachment, linked_author, post_in, retweet_text, split_retweet, unescape
from .cells import (
    YES,
    accounts_in,
    accounts_of,
    handle_in,
    id_in,
    items_in,
    literal_in,
    plain_name,
    titles_in,
    urls_in,
    urls_of,
)

Cells = Mapping[str, str]

_KIND_WORDS = {
    RETWEET: "r rt retweet retweets retweeted repost reposted reblog boost share shared mentionsinretweet",
    REPLY: "re reply replies repliedto repliesto replyto replied",
    QUOTE: "q qt quote quotes quoted quotetweet quotedtweet quoteretweet quotepost retweetwithcomment",
    PLAIN: "t mt o tweet tweets post status original originaltweet originalpost organic regular normal "
    "standard own none mention mentions mentioned mentionsinreplyto mentionsinquote mentionsinquotereply "
    "comment thread submission text link photo image video gif album carousel reel poll",
}
KINDS = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}
ROLES = {RETWEET: "retweet", REPLY: "reply", QUOTE: "quote"}
# The field of the id of the post that each role refers to.
PARENTS = {"retweet": "retweet_of", "reply": "reply_to", "quote": "quote_of"}
# A row that has none of these is read from its text alone.
LINK_FIELDS = frozenset(
    {"mentions", "mention_ids", "urls", "hashtags", "entities", "kind", "quote_link", *PARENTS.values()}
    | {f"{role}_{part}" for role in PARENTS for part in ("handle", "user_id")}
    | {f"is_{role}" for role in PARENTS}
    | {"parent_of", "parent_handle", "parent_user_id", "references", "target", "target_id"}
)


def kind_in(cell: str | None) -> int | None:
    """Raises ValueError for a word that is no kind of post."""
    if not cell:
        return None
    if (kind := KINDS.get(plain_name(cell[:50]))) is None:
        raise ValueError(f"'{cell[:40]}' is not a kind of post, such as retweet, reply or quote")
    return kind


def unpack_references(cells: dict[str, str]) -> None:
    """The API's `referenced_tweets`, printed as JSON, as Python's dicts or as tweepy's objects."""
    for reference in re.split("[}>)]", cells.pop("references")):
        word, id = re.search("retweeted|quoted|replied_to", reference), re.search(r"\bid\W+(\d+)", reference)
        if word and id:
            cells.setdefault(PARENTS[ROLES[KINDS[plain_name(word[0])]]], id[1])


def assign_parent(cells: dict[str, str], kind: int | None) -> None:
    """Where one set of columns serves retweets, replies and quotes, the row's kind says which it is."""
    if kind is None or kind == PLAIN:
        flagged = (kind for kind in (QUOTE, RETWEET) if _says(cells, kind))
        kind = next(flagged, RETWEET if cells["text"].startswith("RT @") else REPLY)
    role = ROLES[kind]
    for part in ("of", "handle", "user_id", "text"):
        if cell := cells.pop(f"parent_{part}", None):
            cells.setdefault(PARENTS[role] if part == "of" else f"{role}_{part}", cell)


def add_target(post: Post, cells: Cells, kind: int | None) -> None:
    """The tie in a row of an edge list. The rows of one post merge as its copies, so all have one detail."""
    user = Account(id_in(cells.get("target_id")), handle_in(cells.get("target")))
    # NodeXL's `MentionsInRetweet` says what the post is, but not that the target wrote it.
    how = PLAIN if kind is None or cells["kind"].lower().startswith("mention") else kind
    if (user.id or user.handle) and all(known != RETWEET for known, _ in post.targets):
        post.targets = [(how, user)] if how == RETWEET else [*post.targets, (how, user)]
    post.detail = Detail.COLUMNS


def add_links(post: Post, cells: Cells, believed: frozenset[str]) -> None:
    """`believed` are the fields whose empty cells mean that there is nothing."""
    listed = _add_lists(post, cells, believed)
    if post.kind == RETWEET or _says(cells, RETWEET) or _has(cells, "retweet"):
        _make_retweet(post, cells, listed or [])
        return
    leading = post.targets[0][1] if post.targets and post.targets[0][0] == REPLY else None
    _set_mentions(post, listed)
    is_reply = _add_reply(post, cells, believed, listed, leading)
    is_quote = _add_quote(post, cells, listed)
    stated = REPLY if is_reply else QUOTE if is_quote else PLAIN
    post.kind = min([stated, *(kind for kind, _ in post.targets)])
    if is_reply or is_quote or listed is not None:
        post.detail = Detail.COLUMNS


def _set_mentions(post: Post, listed: list[Account] | None) -> None:
    """The listed users, spelled as in the text, or else the text's own. Nobody is replied to yet."""
    if listed is None:
        post.targets = [(PLAIN if kind == REPLY else kind, user) for kind, user in post.targets]
        return
    spelling = {user.handle.lower(): user.handle for _, user in post.targets if user.handle}
    for user in listed:
        user.handle = user.handle and spelling.get(user.handle, user.handle)
    quoted = [target for target in post.targets if target[0] == QUOTE]
    post.targets = [(PLAIN, user) for user in listed] + quoted


def _add_reply(
    post: Post, cells: Cells, believed: frozenset[str], listed: list[Account] | None, leading: Account | None
) -> bool:
    """Whether the columns call the post a reply. `leading` is the user whose handle opens its text."""
    post.reply_to, replied = _parent(cells, "reply", listed)
    is_reply = bool(replied or "reply_to" in cells or _says(cells, REPLY))
    # A reply opens with the handle of whom it answers, unless that is its own author.
    if replied and not replied.handle and leading and post.author.id not in (None, replied.id):
        replied.handle = None if "." in cells.get("handle", "") else leading.handle
    is_told = "reply_to" in believed or "is_reply" in cells or kind_in(cells.get("kind")) == QUOTE
    if not replied and (is_reply or not is_told):
        replied = leading and _among(listed, leading)
    if replied:
        post.targets = [*post.targets, (REPLY, replied)]
    return is_reply


def _add_quote(post: Post, cells: Cells, listed: list[Account] | None) -> bool:
    """Whether the post is known to be a quote."""
    id, quoted = _parent(cells, "quote", listed)
    link = cells.get("quote_link", "")
    post.quote_of = id or (linked[0] if link and (linked := post_in(link)) else post.quote_of)
    if quoted := quoted or (post.quote_of and linked_author([link, *post.urls], post.quote_of)):
        post.targets = [*post.targets, (QUOTE, quoted)]
    return bool(quoted or post.quote_of or "quote_of" in cells or _says(cells, QUOTE))


def _add_lists(post: Post, cells: Cells, believed: frozenset[str]) -> list[Account] | None:
    """Sets the links and tags. Returns the mentioned users, or None if the row does not list them."""
    listed, urls, tags = None, None, []
    if "mentions" in cells or "mention_ids" in cells:
        listed = accounts_in(cells.get("mentions", ""), cells.get("mention_ids", "")) or None
    elif "mentions" in believed or "mention_ids" in believed:
        listed = []
    if "thread_users" in cells and listed is not None:
        listed += accounts_in(cells["thread_users"])
    if "urls" in cells or "urls" in believed:
        urls = urls_in(cells.get("urls", "")) or ([] if "urls" in believed else None)
    if (cell := cells.get("hashtags")) and "{" not in cell:
        tags = [f"#{tag}" for item in items_in(cell) if not (tag := item.lstrip("#＃")).isdecimal()]
    if (cell := cells.get("entities")) and cell[0] != "{":
        tags += [f"entity:{title}" for title in titles_in(cell)]
    elif cell and isinstance(entities := literal_in(cell), dict):
        if isinstance(users := entities.get("user_mentions", entities.get("mentions")), list):
            listed = accounts_of(users)
        if isinstance(links := entities.get("urls"), list):
            urls = urls_of(links)
    if urls is not None:
        post.urls = [url for url in urls if not is_attachment(url)]
    post.tags = tags
    return listed


def _make_retweet(post: Post, cells: Cells, listed: list[Account]) -> None:
    handle, text = split_retweet(post.text)
    if original := cells.get("long_retweet_text") or cells.get("retweet_text"):
        text = unescape(original)
    post.retweet_of, user = _parent(cells, "retweet", listed)
    user = user or Account()
    user.handle = user.handle or handle
    if not user.id:
        # Where mentions are bare ids, that of `RT @user` comes first.
        first = listed[0] if listed and not listed[0].handle and post.text.startswith("RT @") else None
        user.id = (first or _among(listed, user)).id
    if post.retweet_of or user.id or post.kind != RETWEET or "retweet_handle" in cells:
        post.detail = Detail.COLUMNS
    post.kind, post.text = RETWEET, retweet_text(user.handle, text)
    # With its original's author unknown, the users in its text are all that it shows.
    post.targets = (
        [(RETWEET, user)] if user.id or user.handle else [(PLAIN, user) for _, user in post.targets]
    )


def _says(cells: Cells, kind: int) -> bool:
    flag, word = cells.get(f"is_{ROLES[kind]}"), cells.get("kind")
    stated = kind_in(word) if word else None
    # Some tools flag a quote as a retweet too.
    return stated == kind or bool(flag and flag.lower() in YES and (kind, stated) != (RETWEET, QUOTE))


def _has(cells: Cells, role: str) -> bool:
    return PARENTS[role] in cells or f"{role}_handle" in cells or f"{role}_user_id" in cells


def _parent(cells: Cells, role: str, listed: list[Account] | None) -> tuple[str | None, Account | None]:
    """The id of the post that the row refers to in this role, and its author."""
    if not _has(cells, role):
        return None, None
    cell, handle = cells.get(PARENTS[role], ""), cells.get(f"{role}_handle")
    id, linked = ("://" in cell and post_in(cell)) or (id_in(cell), None)
    if handle and handle[-1] in "})":
        return id, next(iter(accounts_in(handle)), None)
    user = Account(id_in(cells.get(f"{role}_user_id")), handle_in(handle))
    if linked:
        user = Account(user.id or linked.id, user.handle or linked.handle)
    return id, _among(listed, user) if user.id or user.handle else None


def _among(listed: list[Account] | None, user: Account) -> Account:
    """The user, with what the list of mentions adds."""
    for other in listed or ():
        if (
            other.id == user.id
            if user.id
            else user.handle and (other.handle or "").lower() == user.handle.lower()
        ):
            return Account(user.id or other.id, user.handle or other.handle)
    return user

"""Rows with named columns, from a table or from JSON that no other format recognises."""

import hashlib
import re
import unicodedata
from collections.abc import Mapping, Sequence

from ..posts import RETWEET, Account, Post, Unchecked
from ..text import DOTTED_MENTION, REDDIT_MENTION, TWITTER_MENTION, post_from_text, post_in, status_in
from ..times import time_in_id
from .base import Context
from .cells import (
    NULLS,
    YES,
    accounts_in,
    count_in,
    handle_in,
    id_in,
    is_rounded,
    items_in,
    plain_name,
    rough_id,
)
from .columns import Columns
from .edits import note_versions
from .layouts import EDGE_LIST, GENERAL, REDDIT, YOUTUBE, is_named
from .mastodon import account_at
from .quirks import QUIRKS
from .row_links import (
    KINDS,
    LINK_FIELDS,
    PARENTS,
    add_links,
    add_target,
    assign_parent,
    kind_in,
    unpack_references,
)
from .row_texts import decoder_of, has_servers, with_server
from .sample import Row, Sample
from .youtube import ESTIMATED_TIMES

_YEAR = 365 * 86_400
_CLOCK = re.compile(r"\d\d?:\d\d")
_REFERENCE_IDS = (*PARENTS.values(), "parent_of", *(f"{role}_user_id" for role in (*PARENTS, "parent")))
# Fields of ids, with the field of the handle that goes with each.
_IDS = {
    field: field.replace("user_id", "handle")
    for field in ("id", "user_id", "thread", "mention_ids", *_REFERENCE_IDS)
} | {"target_id": "target"}
_OF_DOTTED_PLATFORMS = r"caption|short_code|video_id|\w*channel_id|uri|acct"
_DOTTED_SITE = re.compile(r"https?://(?:www\.)?(?:instagram|tiktok|youtube|threads|facebook|bsky)\.")


class Table:
    """Reads the rows under one header. Raises ValueError or Refused if its first `rows` allow no reading."""

    def __init__(self, header: Sequence[str], rows: Sequence[Row], context: Context) -> None:
        self.header, self._context = header, context
        self._columns = columns = Columns(header, Sample(rows), context.options.columns, context.name)
        self.name, self.positions, self.columns = columns.format, columns.at, columns.shown()
        self.id_columns = {
            self.positions[field]: self.positions.get(handle) if handle != field else None
            for field, handle in _IDS.items()
            if field in self.positions
        }
        self._text, self._handle = self.positions.get("text"), self.positions.get("handle")
        self._others = [item for item in self.positions.items() if item[0] not in ("text", "handle")]
        self._mend = QUIRKS.get(self.name)
        self._has_servers = has_servers(columns.sample, self._text, self._handle, self.positions.get("link"))
        self._decode = decoder_of(columns.sample, self._text, self._has_servers)
        self._mention = _mention_pattern(columns)
        self._is_edge_list, self._flags_retweets = columns.is_edge_list, _flags_retweets(columns)
        self._has_links = not LINK_FIELDS.isdisjoint(self.positions)
        self._has_parent = any(field.startswith("parent_") for field in self.positions)
        self._references = [field for field in _REFERENCE_IDS if field in self.positions]
        self._believed = _believed_fields(columns)
        self._are_tweets = columns.are_tweets()
        self._makes_ids = context.options.columns.get("id") == ""
        context.notes.update(columns.notes())
        if self.columns.get("time") == "time_parsed":
            context.notes.add(ESTIMATED_TIMES)
        # The samples of a folder's many tables would fill the memory.
        columns.sample = Sample([])

    def post(self, row: Row, checked: bool = True) -> Post:
        """`checked` says that the row's rounded ids have been marked."""
        cells = self._cells(row)
        kind = kind_in(cells["kind"]) if "kind" in cells else None
        if "references" in cells:
            unpack_references(cells)
        if self._has_parent:
            assign_parent(cells, kind)
        id, author = self._identify(cells)
        is_tweet = self._are_tweets or status_in(cells.get("link") or cells.get("id", "")) is not None
        at, offset = self._time(cells, id, is_tweet)
        text = cells["text"]
        if self._is_edge_list and (not id or len(id) < 15):
            # A small number tells a post from others in its own file only.
            id = made_up_id(
                author, at, id or text or f"{cells.get('target')} {cells.get('target_id')} {kind}"
            )
        # Where the table marks its retweets, any other `RT @user` was typed by hand.
        may_be_retweet = not self._flags_retweets or kind == RETWEET or _is_flagged(cells)
        post = post_from_text(
            id or made_up_id(author, at, text), author, at, text, False, self._mention, may_be_retweet
        )
        post.offset, post.lang = offset, cells.get("lang")
        post.retweets, post.replies = count_in(cells.get("retweets")), count_in(cells.get("replies"))
        post.likes = count_in(cells.get("likes"))
        if not checked:
            post.unchecked = Unchecked(cells.get("link"), text)
        if self._has_links:
            add_links(post, cells, self._believed)
        # Another platform's id, read as a tweet's, gives a time that is years off.
        if (original_at := time_in_id(post.retweet_of)) and (
            is_tweet or (at and 0 <= at - original_at < _YEAR)
        ):
            post.original_at = original_at
        if self._is_edge_list:
            self._columns.check_weight(cells.get("weight", ""))
            add_target(post, cells, kind)
        if "," in cells.get("versions", ""):
            note_versions(post, post.id, items_in(cells["versions"]))
        return post

    def _cells(self, row: Row) -> dict[str, str]:
        """The row's values by field, without the empty ones."""
        cells = {field: cell for field, at in self._others if (cell := row[at].strip()) not in NULLS}
        # NA is a null as a count, but a fine text or handle.
        text = "" if self._text is None else row[self._text]
        if "long_text" in cells and len(cells["long_text"]) > len(text):
            text = cells["long_text"]
        cells["text"] = self._decode(text) if self._decode else text
        cells["handle"] = (self._columns.author or "") if self._handle is None else row[self._handle].strip()
        if self._has_servers:
            cells["handle"] = with_server(cells["handle"], cells.get("link", ""))
        for field in self._references:
            if cells.get(field) in ("0", "0.0", "-1", "x", "xNA"):
                del cells[field]
        if self._mend:
            self._mend(cells)
        return cells

    def _identify(self, cells: Mapping[str, str]) -> tuple[str | None, Account]:
        """The post's id, if it has a usable one, and its author."""
        id_cell, user_cell, handle = cells.get("id", ""), cells.get("user_id", ""), cells["handle"]
        id, author = id_in(id_cell), Account(id_in(user_cell), handle_in(handle))
        if handle[-1:] in ("}", ")") and (users := accounts_in(handle)):
            author = Account(author.id or users[0].id, users[0].handle)
        if author.id and author.id.startswith("@"):
            author = Account(None, handle_in(author.id))
        if handle in NULLS and (author.id or handle in ("-", "N/A", "n/a", "#N/A", "<NA>", "\\N")):
            author.handle = None
        if "://" in id_cell and (linked := post_in(id_cell)):
            id = self._take_from_link(linked, None, author) or id
        elif "link" in cells and (linked := post_in(cells["link"])):
            if not id and rough_id(id_cell, digits=1) and not self._makes_ids:
                id = linked_id(id_cell, cells["link"])
                if id:
                    self._take_from_link(linked, id, author)
            else:
                id = self._take_from_link(linked, id, author)
        if (id_cell and not id and is_rounded(id_cell)) or (
            user_cell and not author.id and is_rounded(user_cell)
        ):
            self._context.rounded += 1
        if not (author.id or author.handle):
            rounded = is_rounded(user_cell)
            raise ValueError("a spreadsheet rounded the author's id" if rounded else "the row has no author")
        if not author.id and " " in (author.handle or ""):
            self._columns.check_name(handle)
        author.name = cells.get("name")
        author.followers, author.following = (
            count_in(cells.get("followers")),
            count_in(cells.get("following")),
        )
        return id, author

    def _take_from_link(
        self, linked: tuple[str | None, Account | None], id: str | None, author: Account
    ) -> str | None:
        """Returns the post's id, and completes its author, if the link is its own and not its original's."""
        linked_post, owner = linked[0], linked[1] or Account()
        is_authors = (owner.handle or "?").lower() == (author.handle or "").lower()
        is_own = is_authors or self._columns.author_in_link or (linked_post or "").startswith("at://")
        if id == linked_post if id else is_own:
            author.id = author.id or owner.id
            if is_authors or self._columns.author_in_link:
                author.handle = owner.handle or author.handle
            return None if self._makes_ids else linked_post
        if self._columns.author_in_link and not (
            linked_post and linked_post.isdecimal() and len(id or "") > 15
        ):
            author.id, author.handle = author.id or owner.id, owner.handle
        return id

    def _time(
        self, cells: Mapping[str, str], id: str | None, is_tweet: bool
    ) -> tuple[int | None, int | None]:
        if "undated" in cells:
            return None, None
        if self._columns.time_in_id:
            if not (at := time_in_id(id or rough_id(cells.get("id", ""), digits=12))):
                raise ValueError("there is no time, and the id carries none")
            return at, None
        written = cells.get("time", "")
        if ":" in (clock := cells.get("clock", "")):
            # A workbook keeps a date as its midnight.
            day = written.removesuffix("T00:00:00").removesuffix(" 00:00:00")
            if ":" not in day and not (day.isdecimal() and len(day) > 8):
                written = f"{day} {clock}" if _CLOCK.match(clock) else clock
        return self._context.clock.read(written, id, "" if id else cells.get("id", ""), is_tweet=is_tweet)


def _mention_pattern(columns: Columns) -> re.Pattern[str]:
    """How the table's platform writes a mention, as far as its authors and columns show the platform."""
    if columns.format == REDDIT:
        return REDDIT_MENTION
    sample, at = columns.sample, columns.at
    is_dotted = (
        columns.format in (YOUTUBE, "twitwi Bluesky")
        or any(is_named(name, _OF_DOTTED_PLATFORMS) for name in columns.header)
        or sample.mostly(at.get("link"), lambda link: _DOTTED_SITE.match(link) or account_at(link))
        or sample.share(at.get("handle"), lambda cell: re.fullmatch(r"@?\w+([.@-]\w+)+", cell)) > 0.05
        or sample.mostly(at.get("user_id"), lambda cell: cell.startswith("did:"))
    )
    return DOTTED_MENTION if is_dotted and not sample.mostly(at.get("link"), status_in) else TWITTER_MENTION


def _believed_fields(columns: Columns) -> frozenset[str]:
    """Those whose empty cells mean that there is nothing: a known tool's, and the API's own `in_reply_to`."""
    if columns.format not in (GENERAL, EDGE_LIST, "NodeXL"):
        return LINK_FIELDS.intersection(columns.at)
    is_stated = is_named(columns.shown().get("reply_to", ""), r"(in)?_reply_to\w*")
    return frozenset({"reply_to"} if is_stated else ())


def _flags_retweets(columns: Columns) -> bool:
    """Whether a column is seen to mark retweets. Some tools leave theirs false throughout."""
    sample, at = columns.sample, columns.at
    return not columns.is_edge_list and bool(
        sample.share(at.get("kind"), lambda cell: KINDS.get(plain_name(cell)) == RETWEET)
        and not any(field.startswith("retweet_") for field in at)
    )


def _is_flagged(cells: Mapping[str, str]) -> bool:
    return "kind" not in cells and cells.get("is_retweet", "").lower() in YES


def linked_id(rounded: str, link: str | None) -> str | None:
    """The id in a link to a post, if it agrees with a rounded id in the digits that can be relied on."""
    rough, status = rough_id(rounded, digits=1), status_in(link or "")
    if not (rough and status):
        return None
    linked, digits = status[1], min(len(rough.rstrip("0")), 15)
    return linked if abs(int(rough) - int(linked)) < 10 ** (len(linked) - digits + 1) else None


def made_up_id(author: Account, at: int | None, text: str) -> str:
    """The same however a program that saved the file wrote its accents and line ends."""
    words = " ".join(unicodedata.normalize("NFC", text).split())
    content = f"{(author.handle or author.id or '').lower()}\n{at}\n{words}"
    return "post-" + hashlib.sha256(content.encode(errors="replace")).hexdigest()[:20]

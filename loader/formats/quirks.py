"""What some tools' tables need beyond column names. Each function mends a row's cells, by field."""

import re
from collections.abc import Callable

from .cells import accounts_in, id_in, may_be_rounded

Cells = dict[str, str]
_R_ESCAPE = re.compile(r"<U\+((?:000[0-9A-F]|0010)?[0-9A-F]{4})>")
_REFERENCE = ("of", "handle", "user_id")


def _twarc(cells: Cells) -> None:
    cells["text"] = cells["text"].replace("\\n", "\n")


def _json2csv(cells: Cells) -> None:
    """One set of columns serves retweets and quotes."""
    if cells.get("kind") != "retweet":
        for part in _REFERENCE:
            if cell := cells.pop(f"retweet_{part}", None):
                cells[f"quote_{part}"] = cell


def _twint(cells: Cells) -> None:
    # Before late 2020 such a row was the original tweet, and these columns named whoever retweeted it.
    if not cells["text"].startswith("RT @"):
        for part in (*_REFERENCE, "text"):
            cells.pop(f"retweet_{part}", None)
    # Everybody in the thread, with the author first in old files. `mentions` leaves them out.
    listed = cells.pop("reply_handle", "")
    others = [
        user for user in accounts_in(listed) if (user.handle or "").lower() != cells.get("handle", "").lower()
    ]
    if others:
        cells["thread_users"] = listed
    thread, id = id_in(cells.get("thread")), id_in(cells.get("id"))
    if thread != id if thread and id else others and cells["text"].startswith("@"):
        cells["is_reply"] = "yes"
        if others:
            cells["reply_handle"], cells["reply_user_id"] = others[0].handle or "", others[0].id or ""
    elif thread:
        cells["is_reply"] = "no"


def _rtweet(cells: Cells) -> None:
    """R on Windows writes <U+0001F600> for what its code page lacks."""
    for field in ("text", "retweet_text", "name"):
        if "<U+" in cells.get(field, ""):
            cells[field] = _R_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), cells[field])


def _hydrator(cells: Cells) -> None:
    """It takes these two ids from the API's numbers, which JavaScript rounds."""
    if may_be_rounded(cells.get("reply_to", "")):
        cells["reply_to"] += ".0"
    if may_be_rounded(cells.get("reply_user_id", "")):
        del cells["reply_user_id"]


def _fivethirtyeight(cells: Cells) -> None:
    """`retweet` is 1 for quotes too, and the first link is the quoted tweet only in a quote."""
    if cells.get("kind") == "QUOTE_TWEET":
        cells.pop("is_retweet", None)
    else:
        cells.pop("quote_link", None)


def _bluesky(cells: Cells) -> None:
    """A client may claim any time, even the year 0."""
    if cells.get("time", "").startswith("-"):
        cells["undated"] = "yes"
    if "lang" in cells:
        cells["lang"] = re.split(r"[|-]", cells["lang"])[0]
    # They are cut out of the text, where a mention may be any words.
    if not all("." in handle and " " not in handle for handle in cells.get("mentions", "").split("|")):
        cells.pop("mentions", None)
    if cells.get("handle") == "handle.invalid":
        del cells["handle"]
    if "/app.bsky.feed.post/" not in cells.get("quote_of", ""):
        for part in _REFERENCE:
            cells.pop(f"quote_{part}", None)


QUIRKS: dict[str, Callable[[Cells], None]] = {
    "twarc": _twarc,
    "twarc json2csv": _json2csv,
    "twint": _twint,
    "rtweet": _rtweet,
    "Hydrator": _hydrator,
    "FiveThirtyEight": _fivethirtyeight,
    "twitwi Bluesky": _bluesky,
}

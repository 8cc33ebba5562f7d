"""Times as exports write them, to epoch seconds."""

import re
from datetime import UTC, datetime, tzinfo
from email.utils import parsedate_to_datetime
from functools import lru_cache

_TWITTER_EPOCH_MS = 1288834974657
_EPOCH_NUMBER = re.compile(r"(\d{9,10})(?:\d{3}|\.\d+)?")
_NAMES_UTC = ("Z", " UTC", " GMT")


def parse_time(text: str, zone: tzinfo = UTC) -> tuple[int, int | None]:
    """Epoch seconds, and the offset in minutes if the text has one. `zone` is for a text without."""
    text = text.strip()
    if number := _EPOCH_NUMBER.fullmatch(text):
        return int(number[1]), None
    if text.endswith(_NAMES_UTC):
        text, zone = text.removesuffix("Z").removesuffix(" UTC").removesuffix(" GMT"), UTC
    try:
        if text[:4].isdigit():
            moment = datetime.fromisoformat(text.replace("/", "-"))
        elif text[19:26] == " +0000 ":
            return api_time(text), None
        else:
            moment = _spelled_out(text)
    except ValueError:
        raise ValueError(f"the time '{text[:40]}' is not like 2020-10-31 18:05:00") from None
    offset = moment.utcoffset()
    if offset is None:
        return int(moment.replace(tzinfo=zone).timestamp()), None
    return int(moment.timestamp()), int(offset.total_seconds() // 60)


def _spelled_out(text: str) -> datetime:
    # The parser for mail headers would drop a PM in silence.
    if text.upper().endswith(("AM", "PM")):
        raise ValueError(text)
    return parsedate_to_datetime(text) if "," in text else datetime.strptime(text, "%a %b %d %H:%M:%S %z %Y")


def api_time(text: str) -> int:
    """`Wed Oct 10 20:19:24 +0000 2018`, quickly. Any other form goes to `parse_time`."""
    if text[19:26] != " +0000 ":
        return parse_time(text)[0]
    return (
        _midnight(text[4:10], text[26:]) + int(text[11:13]) * 3600 + int(text[14:16]) * 60 + int(text[17:19])
    )


@lru_cache(maxsize=8192)
def _midnight(day: str, year: str) -> int:
    return int(parsedate_to_datetime(f"{day} {year} 00:00:00 +0000").timestamp())


def time_in_id(post_id: str | None) -> int | None:
    """The time that a Twitter id has carried since November 2010."""
    if post_id and 17 <= len(post_id) <= 19 and post_id.isdecimal():
        return ((int(post_id) >> 22) + _TWITTER_EPOCH_MS) // 1000
    return None

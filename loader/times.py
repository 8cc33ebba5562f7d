"""Times as exports write them, to epoch seconds."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from email.utils import parsedate_to_datetime
from functools import lru_cache

from dateutil import parser

DAY_FIRST, MONTH_FIRST = "dmy", "mdy"
_TWITTER_EPOCH_MS = 1288834974657
_LAST_SECOND = int(datetime(2200, 1, 1, tzinfo=UTC).timestamp())
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)

# Seconds, or thousandths, millionths or billionths of one.
_EPOCH_NUMBER = re.compile(r"(\d{10}|\d{9}(?!\d))(?:\d{3}){0,3}(?:[.,]\d+)?")
_SPREADSHEET_DAYS = re.compile(r"[3-5]\d{4}(?:[.,]\d+)?")
_SHORT_DATE = re.compile(r"(?:[^\W\d]{2,9},? )?(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_YEAR_FIRST = re.compile(r"(\d{4})[./-](\d\d?)[./-](\d\d?)")
_CLOCK = re.compile(
    r"T?(?<![\d.])(?P<hour>\d\d?)(?::|(?<= \d\d)\.)(?P<minute>\d\d)(?:[:.](?P<second>\d\d)(?:[.,]\d+)?)?"
    r"(?:\s*(?P<half>[ap])\.?m\b\.?)?"
    r"(?:\s*(?:UTC|GMT)?(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?(?: [A-Z]{3,4}\b| \(.*\))?"
    r"|\s*(?-i:(?P<zone>Z|[A-Z]{1,4}T|UTC|MSK)\b))?",
    re.IGNORECASE,
)
# Names that mean one zone only, in hours east. CST is read as mail headers define it.
_ZONES = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "BST": 1}
_ZONES |= {"WET": 0, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3, "JST": 9, "KST": 9}
_NAMES_UTC = ("Z", "UTC", "GMT")


def parse_time(text: str, zone: tzinfo = UTC, order: str | None = None) -> tuple[int, int | None]:
    """Epoch seconds, and the offset in minutes if the text has one.

    `zone` is for a text without one, and `order` for a date like 01/02/2020.
    """
    text = text.strip()
    try:
        if number := _EPOCH_NUMBER.fullmatch(text):
            at, offset = int(number[1]), None
        elif text[19:26] == " +0000 ":
            at, offset = api_time(text), None
        else:
            moment = _moment(text, order)
            shift = moment.utcoffset()
            at = int((moment.replace(tzinfo=zone) if shift is None else moment).timestamp())
            offset = None if shift is None or text.endswith(_NAMES_UTC) else int(shift.total_seconds() // 60)
        if 0 <= at < _LAST_SECOND:
            return at, offset
    except (ValueError, OverflowError):
        pass
    raise ValueError(
        f"the time '{text[:40]}' is not like 2020-10-31 18:05:00" if text else "there is no time"
    )


def _moment(text: str, order: str | None) -> datetime:
    if text[4:5] == "-" or (len(text) in (8, 15, 16) and text[:8].isdecimal()):
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            pass
    if _SPREADSHEET_DAYS.fullmatch(text):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    clock = _CLOCK.search(text) if len(text) < 100 else None
    if not clock:
        return datetime.combine(_day(text[:100], order), time())
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] in "pP" else 0)
    day = _day(f"{text[: clock.start()]} {text[clock.end() :]}", order)
    return datetime.combine(day, time(hour, int(clock["minute"]), int(clock["second"] or 0)), _zone(clock))


def _zone(clock: re.Match[str]) -> tzinfo | None:
    if clock["sign"]:
        shift = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return timezone(-shift if clock["sign"] == "-" else shift)
    name = clock["zone"]
    if name in _ZONES:
        return timezone(timedelta(hours=_ZONES[name]))
    if name and name not in _NAMES_UTC:
        raise ValueError(name)
    return UTC if name else None


@lru_cache(maxsize=8192)
def _day(text: str, order: str | None) -> date:
    text = text.replace("·", " ").replace(" at ", " ").strip(" ,-")
    if numbers := _YEAR_FIRST.fullmatch(text):
        return date(*map(int, numbers.groups()))
    if numbers := _SHORT_DATE.fullmatch(text):
        first, second, year = int(numbers[1]), int(numbers[3]), int(numbers[4])
        orders = date_orders(text)
        if not order and len(orders) > 1:
            raise ValueError(text)
        day, month = (first, second) if (order or (*orders, DAY_FIRST)[0]) == DAY_FIRST else (second, first)
        # 20-10-31 has its year first, and is no day in 2031.
        if year < 100 and (year := year + 2000) > date.today().year:
            raise ValueError(text)
        return date(year, month, day)
    # The parser fills in what is missing, and guesses at the order of bare numbers.
    if not re.fullmatch(r"\D*\d{1,4}\D+\d{1,4}\D*", text) or re.search(r"[A-Z]{2}T\b(?<!OCT|SAT)|\+", text):
        raise ValueError(text)
    days = {parser.parse(text, default=datetime(n, n, n), ignoretz=True) for n in (1, 3)}
    if len(days) > 1 or min(days).time() != time():
        raise ValueError(text)
    return days.pop().date()


def date_orders(text: str) -> tuple[str, ...]:
    """The orders in which a date like 01/02/2020 can be read. Empty where the order does not matter."""
    numbers = _SHORT_DATE.match(text)
    if not numbers or (first := int(numbers[1])) == (second := int(numbers[3])):
        return ()
    return (DAY_FIRST,) * (second <= 12) + (MONTH_FIRST,) * (first <= 12)


def api_time(text: str) -> int:
    """`Wed Oct 10 20:19:24 +0000 2018`, quickly. Any other form goes to `parse_time`."""
    if text[19:26] != " +0000 ":
        return parse_time(text)[0]
    return _minute(text[4:16], text[26:]) + int(text[17:19])


@lru_cache(maxsize=8192)
def _minute(text: str, year: str) -> int:
    return _midnight(text[:6], year) + int(text[7:9]) * 3600 + int(text[10:12]) * 60


@lru_cache(maxsize=8192)
def _midnight(day: str, year: str) -> int:
    if not "1970" <= year < "2200" or len(year) != 4:
        raise ValueError(f"the year '{year[:10]}' is impossible")
    return int(parsedate_to_datetime(f"{day} {year} 00:00:00 +0000").timestamp())


def time_in_id(post_id: str | None) -> int | None:
    """The time that a Twitter id has carried since November 2010."""
    if post_id and 17 <= len(post_id) <= 19 and post_id.isdecimal():
        return ((int(post_id) >> 22) + _TWITTER_EPOCH_MS) // 1000
    return None

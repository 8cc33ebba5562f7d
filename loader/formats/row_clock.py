"""The time of a table's row: as written, with its zone and its order of day and month checked by the id."""

import re
from collections.abc import Callable
from datetime import tzinfo

from ..posts import Refused
from ..times import DAY_FIRST, YEAR_FIRST, date_orders, parse_time, time_in_id
from .cells import id_in, rough_id

_DAY = 86_400
# Every zone is a whole number of these from UTC.
_QUARTER_HOUR = 900
# Twitter stamps a tweet a moment after it makes the id.
_SLACK = 3
_FIRST_PARTS = {"d": "day", "m": "month", "y": "year"}
# Epoch time, or a spreadsheet's days with a fraction. Other digits are a date without a time.
_TIME_AS_NUMBER = re.compile(r"\d{9,}(?:\.\d+)?|\d+\.0*[1-9]\d*")


def fits_id(written: str, id_cell: str) -> bool | None:
    """Whether a time is near the one in a tweet's id. None where either cannot be read."""
    if not (in_id := time_in_id(id_in(id_cell) or rough_id(id_cell))):
        return None
    try:
        times = [parse_time(written, order=order)[0] for order in date_orders(written) or [None]]
    except ValueError:
        return None
    return any(abs(at - in_id) < 2 * _DAY for at in times)


class RowClock:
    """Reads the times of one file. `look_ahead` gives the orders that its first telling date shows."""

    def __init__(self, zone: tzinfo, order: str | None, look_ahead: Callable[[], set[str]] | None) -> None:
        self._zone, self._given, self._look_ahead = zone, order, look_ahead
        self._relied_on: str | None = None
        self._looked = False
        self.orders: set[str] = set()

    def read(
        self, written: str, id: str | None, id_cell: str = "", *, is_tweet: bool = False
    ) -> tuple[int, int | None]:
        """Epoch seconds and the row's own offset. `id_cell` may be rounded, and still tell the month.

        Other platforms' ids are as long, so the id stands in for an unreadable time only if it `is_tweet`.
        """
        exact = time_in_id(id)
        try:
            orders = date_orders(written) if written[4:5] != "-" else ()
            order = self._order(written, orders, exact or time_in_id(rough_id(id_cell))) if orders else None
            at, offset = parse_time(written, self._zone, order)
        except ValueError:
            if is_tweet and (exact := exact or time_in_id(rough_id(id_cell, digits=12))):
                return exact, None
            raise
        exact = exact or (time_in_id(rough_id(id_cell, digits=12)) if id_cell else None)
        if not exact or abs(exact - at) <= _SLACK or abs(exact - at) > 2 * _DAY:
            return at, offset
        if ":" not in written and not _TIME_AS_NUMBER.fullmatch(written):
            return exact, None
        # The id's seconds are left out where the row has none, as in the rows that have no id.
        shift, rest = divmod(exact - at + _SLACK, _QUARTER_HOUR)
        if shift and abs(exact - at) <= _DAY and rest <= 2 * _SLACK + (60 if at % 60 == 0 else 0):
            return at + shift * _QUARTER_HOUR, None
        return at, offset

    def _order(self, written: str, orders: tuple[str, ...], near: int | None) -> str:
        if near:
            times = {order: parse_time(written, order=order)[0] for order in orders}
            fits = [order for order in orders if abs(times[order] - near) < 2 * _DAY]
            if len(fits) == 1:
                return self._shown(fits[0])
            if len({times[order] for order in fits}) == 1:
                return fits[0]
        if self._given:
            if self._given not in orders:
                raise ValueError(f"the time '{written[:40]}' does not fit `date_order='{self._given}'`")
            return self._given
        if len(orders) == 1:
            # Parsed first, since a date that does not exist shows nothing.
            parse_time(written)
            return self._shown(orders[0])
        if self._look_ahead is None:
            return orders[0]
        if not self.orders and not self._looked:
            self.orders, self._looked = self._look_ahead(), True
        # No country writes the month first with dots.
        if not self.orders and "." in written[:3] and YEAR_FIRST not in orders:
            return DAY_FIRST
        self._relied_on = written
        if len(self.orders) != 1 or self.orders.isdisjoint(orders):
            raise self._doubt()
        return next(iter(self.orders))

    def _shown(self, order: str) -> str:
        self.orders.add(order)
        if self._relied_on and len(self.orders) > 1:
            raise self._doubt()
        return order

    def _doubt(self) -> Refused:
        others = "other rows disagree" if self.orders else "no other row tells"
        orders = date_orders(self._relied_on or "")
        parts = " or the ".join(_FIRST_PARTS[order[0]] for order in orders)
        options = " or ".join(f"`date_order='{order}'`" for order in orders)
        return Refused(f"'{self._relied_on}' may have the {parts} first, and {others}.\nAdd {options}")

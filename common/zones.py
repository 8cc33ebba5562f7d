"""Time zones, as users name them."""

from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from .errors import InputError


def zone_named(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InputError(
            f"There is no time zone '{name}'. Use a name such as UTC or Europe/Athens."
        ) from None

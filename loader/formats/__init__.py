"""One small module per export format. Tables that differ only in column names are in `tables.toml`."""

from . import congress, notices, twitter_v1, twitter_v2
from .base import JsonFormat

# The first that recognises a record reads it. A record that none recognises is read as a table's row.
JSON_FORMATS: tuple[JsonFormat, ...] = (
    twitter_v1.TWEETS,
    twitter_v1.SEARCHES,
    twitter_v2.PAGES,
    twitter_v2.TWEETS,
    congress.TWEETS,
    notices.NOTICES,
)

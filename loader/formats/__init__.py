"""One small module per export format. Tables that differ only in column names are in `tables.toml`."""

from . import bluesky, congress, mastodon, notices, snscrape, twitter_v1, twitter_v2, x_archive, x_graphql
from .base import JsonFormat

# The first that recognises a record reads it. A record that none recognises is read as a table's row.
JSON_FORMATS: tuple[JsonFormat, ...] = (
    twitter_v1.TWEETS,
    twitter_v1.SEARCHES,
    x_graphql.ZEESCHUIMER,
    x_graphql.RESPONSES,
    twitter_v2.PAGES,
    twitter_v2.TWEETS,
    x_archive.TWEETS,
    snscrape.TWEETS,
    bluesky.VIEWS,
    bluesky.EVENTS,
    mastodon.STATUSES,
    mastodon.EVENTS,
    congress.TWEETS,
    notices.NOTICES,
)

"""Web addresses."""

import re
from urllib.parse import urlsplit

_TWITTER_ID = re.compile(r"[0-9]{1,19}")
_TWITTER_HANDLE = re.compile(r"[A-Za-z0-9_]{1,20}")
_BLUESKY_ID = re.compile(r"at://([A-Za-z0-9._:%-]+)/app\.bsky\.feed\.post/([A-Za-z0-9._:~-]+)")

# A status's URI leads a browser to its page. A boost's does so without its last part.
_MASTODON_ID = re.compile(r"mastodon:(https?://[\w.:-]+/[\w@./~%:=-]+?)(?:/activity)?")


def domain_of(url: str) -> str:
    """The host, in lower case and without `www.`; empty when there is none."""
    try:
        host = urlsplit(url if "//" in url else f"//{url}").hostname
    except ValueError:
        return ""
    return (host or "").removeprefix("www.")


def permalink(tweet_id: str, handle: str | None) -> str | None:
    """Where a post can be read. None for an id that the loader made up, and for a Bluesky repost."""
    if _TWITTER_ID.fullmatch(tweet_id):
        # The id alone finds a tweet, so the link outlives a change of handle.
        author = handle if handle and _TWITTER_HANDLE.fullmatch(handle) else "i"
        return f"https://x.com/{author}/status/{tweet_id}"
    if post := _BLUESKY_ID.fullmatch(tweet_id):
        return f"https://bsky.app/profile/{post[1]}/post/{post[2]}"
    status = _MASTODON_ID.fullmatch(tweet_id)
    return status[1] if status else None

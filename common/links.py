"""Web addresses."""

from urllib.parse import urlsplit


def domain_of(url: str) -> str:
    """The host, in lower case and without `www.`; empty when there is none."""
    try:
        host = urlsplit(url if "//" in url else f"//{url}").hostname
    except ValueError:
        return ""
    return (host or "").removeprefix("www.")

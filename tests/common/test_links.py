import pytest

from flockline.common.links import permalink


@pytest.mark.parametrize(
    ("id", "handle", "link"),
    [
        ("1315735329190621190", "ann_b", "https://x.com/ann_b/status/1315735329190621190"),
        ("20", None, "https://x.com/i/status/20"),
        ("20", "Ann / B", "https://x.com/i/status/20"),
        (
            "at://did:plc:ab1/app.bsky.feed.post/3k2",
            "a.example",
            "https://bsky.app/profile/did:plc:ab1/post/3k2",
        ),
        ("at://did:plc:ab1/app.bsky.feed.repost/3k2", "a.example", None),
        ("mastodon:https://m.example/users/a/statuses/1", "a", "https://m.example/users/a/statuses/1"),
        (
            "mastodon:https://m.example/users/a/statuses/1/activity",
            "a",
            "https://m.example/users/a/statuses/1",
        ),
        ("mastodon:tag:m.example,2017-04-05:objectId=1", "a", None),
        ("mastodon:javascript:alert(1)", "a", None),
        ("post-0123456789abcdef0123", "ann", None),
    ],
)
def test_a_permalink_fits_the_platform(id, handle, link):
    assert permalink(id, handle) == link

"""Every format, on synthetic records."""

import json
import zipfile

import pytest
from loader_conversation import (
    AT,
    EDGES,
    FIRST,
    IDS,
    INCLUDES,
    JSON,
    KINDS,
    NAMES,
    NOON,
    POSTS,
    TABLES,
    TEXTS,
    USERS,
    WHOLE,
    bluesky,
    graphql,
    status,
    table_rows,
    timeline,
    toot,
    twint,
    v2,
    when,
    write_table,
)
from loader_reading_tools import read
from loader_samples import write_lines

from flockline.api import Workspace
from flockline.common.errors import InputError
from flockline.loader.accounts import read_follows
from flockline.loader.plan import plan_load, read_options


def assert_conversation(found, format):
    assert (found.rejects, list(found.source.formats)) == ([], [format])
    assert (found.column("id"), found.column("at"), found.column("text")) == (IDS, AT, TEXTS)
    assert [kind for kind, _ in found.links] == KINDS
    name = dict(zip(USERS, NAMES, strict=True)) | {f"@{name.lower()}": name for name in NAMES}
    edges = [
        (name[author], name[user], ["retweet", "reply", "quote", "mention"].index(how))
        for author, (_, users) in zip(found.column("author"), found.links, strict=True)
        for user, how in users.items()
    ]
    strongest = {(a, b): how for a, b, how in sorted(edges, reverse=True)}
    assert sorted((*pair, how) for pair, how in strongest.items()) == EDGES


@pytest.mark.parametrize("format", JSON)
def test_json(tmp_path, format):
    assert_conversation(read(write_lines(tmp_path / "t", *JSON[format])), format.partition(",")[0])


@pytest.mark.parametrize("format", TABLES)
def test_tables(tmp_path, format):
    path = write_table(tmp_path / "t", *table_rows(format))
    assert_conversation(read(path), f"CSV {format}")


def test_twint_csv(tmp_path):
    path = write_table(tmp_path / "t", twint(0), *(twint(n).values() for n in POSTS))
    assert_conversation(read(path), "CSV twint")


def test_academictwitter_takes_users_from_the_paired_file(tmp_path):
    tweets = [{key: value or {} for key, value in v2(n).items()} | {"geo": {}} for n in POSTS]
    (tmp_path / "data_1.json").write_text(json.dumps(tweets))
    (tmp_path / "users_1.json").write_text(json.dumps(INCLUDES))
    assert_conversation(read(*tmp_path.iterdir()), "Twitter API v2")


def test_two_formats_give_one_graph(tmp_path):
    rich, poor = (
        write_lines(tmp_path / "a", *JSON["X GraphQL"]),
        write_lines(tmp_path / "b", *JSON["JSON twint"]),
    )
    graph = read(rich, resolve=True).graph
    assert read(poor, rich, resolve=True).graph == graph
    assert read(poor, resolve=True).graph["mentions"] == graph["mentions"]


def test_adverts_are_counted_and_left_out(tmp_path):
    advert = {"promotedMetadata": {}, "tweet_results": {"result": graphql(1)}}
    gone = {"tweet_results": {"result": {"__typename": "TweetTombstone"}}}
    scraped = {"source_platform": "twitter.com", "data": graphql(3) | {"promoted": True}}
    path = write_lines(tmp_path / "t", timeline(advert, gone, {"result": graphql(0)}), scraped)
    assert (read(path).source.skipped, read(path).column("id")) == ({"adverts": 2, "notices": 1}, IDS[:1])
    assert read(path, keep_adverts=True).source.posts == 3


def test_an_x_archive_with_every_part(tmp_path):
    note = {"text": WHOLE, "mentions": [{"screenName": "Dee", "userId": "14"}]}
    parts = {
        "account.js": ("account", [{"account": {"accountId": "99", "username": "Me"}}]),
        "tweets.js": (
            "tweets",
            [{"tweet": status(0) | {"full_text": "Hello… https://t.co/a", "entities": {}}}],
        ),
        "tweets-part1.js": ("tweets", [{"tweet": status(n)} for n in (1, 2)]),
        "tweet.js": ("tweet", [status(3) | {"retweet_count": "4"}]),
        "note-tweet.js": ("note_tweet", [{"noteTweet": {"createdAt": when(0) + "Z", "core": note}}]),
        "follower.js": ("follower", [{"follower": {"accountId": "12"}}]),
        "following.js": ("following", [{"following": {"accountId": "13"}}]),
        "deleted-tweets.js": ("deleted_tweets", [{"tweet": status(1) | {"id_str": "5"}}]),
        "direct-messages.js": ("direct_messages", [{"text": "private", "user": "a", "date": when(0)}]),
    }
    with zipfile.ZipFile(archive := tmp_path / "archive.zip", "w") as file:
        file.writestr("assets/js/main.js", "(function(a,text,b){})()")
        for name, (part, records) in parts.items():
            file.writestr(f"data/{name}", f"window.YTD.{part}.part0 = {json.dumps(records, indent=2)}")
        file.extractall(tmp_path / "folder")
    for path in (archive, tmp_path / "folder"):
        found = read(path)
        assert dict(zip(found.column("id"), found.links, strict=True)) == {
            IDS[0]: ("tweet", {"14": "mention"}),
            IDS[1]: ("reply", {"11": "reply"}),
            IDS[2]: ("retweet", {"11": "retweet"}),
            IDS[3]: ("quote", {"@ann": "quote"}),
        }
        assert (set(found.column("author")), found.column("retweets")[0]) == ({"99"}, 4)
        assert WHOLE in found.column("text")
        lists = plan_load([path]).follows
        pairs = [(a.id, b.id) for file in lists for a, b in read_follows(file, read_options())]
        assert pairs == [("12", "99"), ("99", "13")]
    (tmp_path / "folder/data/account.js").unlink()
    with pytest.raises(InputError, match=r"account\.js"):
        Workspace(tmp_path).load(tmp_path / "folder", dry_run=True)


def test_fivethirtyeight_takes_exact_ids_from_the_link(tmp_path):
    header = (
        "external_author_id author content publish_date post_type retweet tweet_id article_url tco1_step1"
    )
    rows = [
        ["9.06E+17", "ME", "hi", f"10/1/20 12:0{n}", kind, int(bool(kind)), "1.31164E+18", link, FIRST]
        for n, kind in ((1, ""), (2, "RETWEET"), (3, "QUOTE_TWEET"))
        for link in [f"http://twitter.com/905874659358453761/statuses/{IDS[n]}"]
    ]
    found = read(write_table(tmp_path / "t", header.split(), *rows))
    assert (found.column("id"), found.column("at")) == (IDS[1:], AT[1:])
    assert set(found.column("author")) == {"905874659358453761"}
    assert found.links == [("tweet", {}), ("retweet", {}), ("quote", {"@ann": "quote"})]


def test_sentiment140_has_no_header(tmp_path):
    found = read(
        write_table(tmp_path / "t", [0, 14678, "Mon Apr 06 22:19:45 PDT 2009", "NO_QUERY", "a", "@b hi"])
    )
    assert (found.column("id"), found.times) == (["14678"], ["2009-04-07 05:19:45"])
    assert (found.links, list(found.source.formats)) == ([("reply", {"@b": "reply"})], ["CSV Sentiment140"])


def test_congresstweets(tmp_path):
    record = {
        "id": "1",
        "screen_name": "Ann",
        "user_id": "11",
        "time": "2020-10-01T08:00:00-04:00",
        "link": "",
    }
    found = read(write_lines(tmp_path / "t", record | {"text": "So QT @Bob hi @Cy"}))
    assert (found.column("at"), found.links) == ([NOON], [("quote", {"@bob": "quote"})])


def test_bluesky_as_views_events_and_a_table(tmp_path):
    view, event = bluesky()
    record, commit = view["record"], event["commit"]
    uri, parent, quoted = (f"at://did:plc:{name}/app.bsky.feed.post/1" for name in "abc")
    row = {"uri": uri, "did": "1", "timestamp_utc": NOON, "user_did": "did:plc:a", "user_handle": "a.social"}
    row |= {
        "text": "more",
        "original_text": record["text"],
        "to_post_uri": parent,
        "to_user_did": "did:plc:b",
    }
    row |= {"quoted_uri": quoted, "quoted_user_did": "did:plc:c", "mentioned_user_dids": "did:plc:d"}
    found = read(
        write_lines(tmp_path / "a", view, {"feed": [{"post": view}]}, event),
        write_table(tmp_path / "b", row, row.values()),
    )
    users = {"bluesky:did:plc:b": "reply", "bluesky:did:plc:c": "quote", "bluesky:did:plc:d": "mention"}
    assert found.links == [("reply", users)] * 4
    posts = {(copy["id"], copy["author"], copy["at"], copy["text"]) for copy in found.copies}
    assert posts == {(uri, "bluesky:did:plc:a", NOON, "é @d.social")}

    repost = commit | {"collection": "app.bsky.feed.repost", "record": {"subject": {"uri": parent}}}
    ancient = view | {"record": {"text": "", "createdAt": "0000-10-14T15:06:10Z", "embed": {"media": []}}}
    others = (event | {"commit": commit} for commit in (repost, commit | {"operation": "delete"}, None))
    found = read(write_lines(tmp_path / "c", ancient, *others))
    assert (found.source.undated, found.source.skipped) == (2, {"notices": 2})
    assert found.links[1] == ("retweet", {"bluesky:did:plc:b": "retweet"})


def test_mastodon_is_the_same_from_any_server(tmp_path):
    event = {"event": "update", "payload": json.dumps(toot("b.example"))}
    boost = toot("a.example") | {"uri": "https://a.example/2", "content": "", "reblog": toot("a.example")}
    found = read(write_lines(tmp_path / "t", toot("a.example"), event, boost))
    assert found.column("text")[:2] == ["@bob 1 < 2\n\nsee\nc"] * 2
    assert found.column("id")[:2] == ["mastodon:https://a.example/1"] * 2
    assert found.column("urls") == [["https://c.example/"]] * 3
    reply = ("reply", {"mastodon:bob@b.example": "reply"})
    assert found.links == [reply, reply, ("retweet", {"mastodon:ann@a.example": "retweet"})]

import csv
import json
from collections import Counter
from datetime import UTC, datetime
from urllib.parse import urlsplit

import networkx as nx
import pytest

from flockline.api.demo.collection import write_demo_collection
from flockline.api.demo.town import read_town

TOWN = read_town()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    write_demo_collection(folder)
    return folder


@pytest.fixture(scope="module")
def tweets(folder):
    return [json.loads(line) for line in (folder / "tweets.jsonl").read_bytes().splitlines()]


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def time_of(tweet):
    return datetime.strptime(tweet["created_at"], "%a %b %d %H:%M:%S %z %Y")


def day_of(tweet):
    return (time_of(tweet) - TOWN.start).days


def author(tweet):
    return tweet["user"]["screen_name"]


def targets(tweet):
    if original := tweet.get("retweeted_status") or tweet.get("quoted_status"):
        return [author(original)]
    return [user["screen_name"] for user in tweet["entities"]["user_mentions"]]


@pytest.fixture(scope="module")
def daily_groups(tweets):
    graphs = [nx.MultiGraph() for _ in range(14)]
    for tweet in tweets:
        graphs[day_of(tweet)].add_edges_from((author(tweet), target) for target in targets(tweet))
    return [nx.community.louvain_communities(graph, seed=1) for graph in graphs]


def test_the_seed_decides_the_files(folder, tmp_path):
    write_demo_collection(tmp_path / "same")
    write_demo_collection(tmp_path / "other", seed=99)
    for name in ("tweets.jsonl", "follows.csv", "users.csv"):
        assert (tmp_path / "same" / name).read_bytes() == (folder / name).read_bytes()
        assert (tmp_path / "other" / name).read_bytes() != (folder / name).read_bytes()


def test_records_agree_with_themselves(tweets):
    by_id = {tweet["id"]: tweet for tweet in tweets}
    assert 9_000 < len(by_id) == len(tweets) < 12_000
    retweets = Counter(tweet["retweeted_status"]["id"] for tweet in tweets if "retweeted_status" in tweet)
    for tweet in tweets:
        assert datetime.fromtimestamp(((tweet["id"] >> 22) + 1288834974657) // 1000, UTC) == time_of(tweet)
        assert tweet["retweet_count"] == retweets[tweet["id"]]
        assert len(tweet["full_text"]) <= 280
        assert author(tweet).startswith("demo_") and len(author(tweet)) <= 15
        if parent := tweet.get("in_reply_to_status_id") or tweet.get("quoted_status_id"):
            assert by_id[parent]["id"] < tweet["id"]
        for url in tweet["entities"]["urls"]:
            assert urlsplit(url["expanded_url"]).hostname.split(".")[-2] == "example"


@pytest.mark.parametrize("event", TOWN.events, ids=lambda event: event.kind)
def test_planted_events_show_in_the_mentions(event, daily_groups):
    def found(day):
        """Each of the day's groups, as the event's cohorts that it holds most of."""
        cohorts = {key: set(TOWN.handles([key])) for group in event.before + event.after for key in group}
        held = (
            sorted(key for key, members in cohorts.items() if len(members & group) > len(members) / 2)
            for group in daily_groups[day]
        )
        return sorted(filter(None, held))

    if event.kind == "return":
        assert found(event.day - 1) == []
        assert found(0) == event.before
    else:
        assert found(event.day - 1) == event.before
    assert found(event.day) == event.after


def test_the_accounts_that_post_in_step_have_no_ties(folder, tweets):
    (burst,) = (burst for burst in TOWN.bursts if burst.kind == "in_step")
    accounts = set(TOWN.handles(burst.cohorts))
    assert {author(tweet) for tweet in tweets if burst.tags[0] in tweet["full_text"]} == accounts
    ties = [(author(tweet), target) for tweet in tweets for target in targets(tweet)]
    ties += [(row["follower"], row["followed"]) for row in rows(folder / "follows.csv")]
    assert not accounts & {handle for tie in ties for handle in tie}


@pytest.mark.parametrize(("kind", "tied"), [("standing", True), ("crowd", False)])
def test_who_starts_a_hashtag(tweets, kind, tied):
    (burst,) = (burst for burst in TOWN.bursts if burst.kind == kind)
    uses = [tweet for tweet in tweets if burst.tags[0] in tweet["full_text"]]
    early = {author(tweet) for tweet in uses[: burst.posts]}
    assert early == set(TOWN.handles(burst.cohorts)) < set(map(author, uses))
    earlier = [tweet for tweet in tweets if tweet["id"] < uses[0]["id"] and author(tweet) in early]
    assert any(early.intersection(targets(tweet)) for tweet in earlier) == tied


def test_one_group_of_both_sides_argues_by_reply(folder, tweets):
    (chapter,) = (chapter for chapter in TOWN.chapters if chapter.argues)
    members = set(TOWN.handles(chapter.cohorts))
    sides = {row["handle"]: row["side"] for row in rows(folder / "users.csv")}
    assert {sides.get(handle) for handle in members} >= {"renew", "preserve"}
    assert set(map(author, tweets)) > set(sides)
    addressed = [tweet for tweet in tweets if author(tweet) in members and targets(tweet)]
    assert sum("in_reply_to_status_id" in tweet for tweet in addressed) > 0.6 * len(addressed)

"""Any version's id means an edited tweet: in references, and to every command that takes a post's id."""

import random

import pandas as pd
import pytest
from loader_samples import empty, rows, snapshot, traces, user, v1, write_csv, write_lines, write_posts

from flockline.common.errors import InputError
from flockline.loader.posts import QUOTE, REPLY, RETWEET, Account, Post

ZED, BOB = user(9001, "zed"), user(2, "bob")
POSTS = "MATCH (t:Tweet) RETURN t.id, coalesce(t.retweet_of, t.reply_to, t.quote_of, t.text) ORDER BY t.id"
TIES = "MATCH ()-[m:MENTIONS]->(b) RETURN m.tweet, b.id, m.kind ORDER BY m.tweet"
FIRST = v1(7010, ZED, 1, "xyzzy at first")
EDITED = v1(7020, ZED, 2, "plugh", edit_history={"edit_tweet_ids": ["7010", "7020", "7030"]})
# None of these says that 7020 is a version, nor who wrote it.
ANSWERS = [
    v1(8001, BOB, 3, "plugh", retweeted_status={"id_str": "7020", "text": "plugh"}),
    v1(8002, BOB, 3, "no", in_reply_to_status_id_str="7020"),
    v1(8003, BOB, 3, "look", quoted_status_id_str="7030"),
]
ANY_VERSION = r"xyzzy|plugh|\b70[123]0\b"


def test_references_columns_and_commands_find_a_tweet_by_a_later_id(workspace, tmp_path):
    workspace.load(write_lines(tmp_path / "answers", *ANSWERS))
    workspace.load(write_lines(tmp_path / "edited", EDITED))
    assert rows(workspace, POSTS) == [("7010", "plugh"), ("8001", "7010"), ("8002", "7010"), ("8003", "7010")]
    assert rows(workspace, TIES) == [
        ("8001", "9001", "retweet"),
        ("8002", "9001", "reply"),
        ("8003", "9001", "quote"),
    ]
    summary = workspace.load(posts=pd.DataFrame({"id": ["7030", "7040"], "stance": ["for", "against"]}))
    assert [id for _, id in summary.unmatched_posts] == ["7040"]
    assert rows(workspace, "MATCH (t:Tweet {stance: 'for'}) RETURN t.id") == [("7010",)]
    for name in ("7020", "https://x.com/zed/status/7030"):
        assert sorted(workspace.trace(name, evidence=True)["evidence"]["id"]) == [
            "7010",
            "8001",
            "8002",
            "8003",
        ]
    assert workspace.show("7030")["text"] == "plugh"
    assert workspace.sources(post="7030")["name"].tolist() == ["edited"]


@pytest.mark.parametrize("listed", ["7010", "7030"])
def test_any_id_forgets_every_version_for_good(workspace, tmp_path, listed):
    workspace.load(write_lines(tmp_path / "a", FIRST, EDITED, *ANSWERS))
    removal = workspace.forget(posts=[listed])
    assert (removal.posts, removal.notes, traces(workspace, ANY_VERSION)) == (2, [], [])
    again = write_csv(
        tmp_path / "again.csv",
        "7030,zed,2020-10-03 12:00,plugh once more",
        ",zed,2020-10-01 12:00,xyzzy at first",
        ",zed,2020-10-02 12:00,plugh",
        "8004,bob,2020-10-04 12:00,RT @zed: xyzzy at first",
    )
    assert workspace.load(again).skipped == {"forgotten posts": 4}
    assert (rows(workspace, POSTS), traces(workspace, ANY_VERSION)) == (
        [("8002", "no"), ("8003", "look")],
        [],
    )


def test_a_stored_version_goes_once_a_file_shows_it_to_be_a_forgotten_tweet(workspace, tmp_path):
    workspace.load(write_lines(tmp_path / "a", FIRST, *ANSWERS))
    workspace.forget(posts=["7030"])
    retweet = v1(8004, BOB, 4, "plugh", retweeted_status=EDITED)
    assert workspace.load(write_lines(tmp_path / "b", EDITED, retweet)).skipped == {"forgotten posts": 2}
    assert (rows(workspace, POSTS), traces(workspace, ANY_VERSION)) == (
        [("8002", "no"), ("8003", "look")],
        [],
    )
    assert rows(workspace, "MATCH (note:Forgetting) RETURN note") == []


ADDRESS = v1(6010, ZED, 1, "xyzzy is my address", edit_history={"edit_tweet_ids": ["6010"]})
WITHDRAWN = v1(6020, ZED, 2, "plugh", edit_history={"edit_tweet_ids": ["6010", "6020"]})
BY_TEXT = ("8004,bob,2020-10-04 12:00,RT @zed: xyzzy is my address", "8005,bob,2020-10-04 12:00,hello @zed")


@pytest.mark.parametrize("together", [True, False])
def test_loading_the_files_of_schema_1_again_forgets_every_wording(workspace, tmp_path, together):
    files = write_lines(tmp_path / "a", ADDRESS, WITHDRAWN), write_csv(tmp_path / "b.csv", *BY_TEXT)
    with pytest.MonkeyPatch.context() as as_released:
        as_released.setattr("flockline.loader.formats.twitter_v1.note_versions", lambda *_: None)
        workspace.load(files)
    workspace.query("MATCH (m:Flockline), (part:Inventory) REMOVE m.inventoried DELETE part", write=True)
    workspace.query("MATCH (source:Source) REMOVE source.size", write=True)
    with pytest.raises(InputError, match="First load it again"):
        workspace.forget(posts=files[1])
    removal = workspace.forget(posts=["6020"])
    assert removal.posts == 1 and "once you load the files again" in removal.notes[0]
    for some in [files] if together else files:
        workspace.load(some)
        assert (rows(workspace, POSTS), traces(workspace, "xyzzy|plugh")) == ([("8005", "hello @zed")], [])
    assert workspace.forget(posts=["6020"], dry_run=True).notes[1:] == []


@pytest.mark.parametrize("listed", ["6010", "6020"])
@pytest.mark.parametrize("together", [True, False])
def test_retweets_go_once_a_file_has_the_wording_of_a_forgotten_tweet(workspace, tmp_path, listed, together):
    retweets = write_csv(tmp_path / "b.csv", *BY_TEXT)
    workspace.load(write_csv(tmp_path / "c.csv", BY_TEXT[1]) if together else retweets)
    workspace.forget(posts=[listed])
    workspace.load(write_lines(tmp_path / "a", ADDRESS, WITHDRAWN), retweets)
    assert (rows(workspace, POSTS), traces(workspace, "xyzzy|plugh")) == ([("8005", "hello @zed")], [])


def test_a_load_that_fails_leaves_no_unfinished_forget(workspace, tmp_path, monkeypatch):
    workspace.load(write_lines(tmp_path / "a", ADDRESS), write_csv(tmp_path / "b.csv", *BY_TEXT))
    workspace.forget(posts=["6020"])
    edit = write_lines(tmp_path / "edit", WITHDRAWN)
    for step, unfinished in (
        ("forget.write_changes", [["load", "some files"]]),
        ("writing.write.Change", []),
    ):
        with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
            patch.setattr(f"flockline.loader.{step}", lambda *_: 1 / 0)
            workspace.load(edit)
        assert workspace.session.store.state()["unfinished"] == unfinished
    assert (rows(workspace, POSTS), traces(workspace, "xyzzy")) == ([("8005", "hello @zed")], [])


def test_a_value_stays_with_its_listed_id_when_the_history_is_unloaded(workspace, tmp_path):
    stances = "MATCH (t:Tweet) WHERE t.stance IS NOT NULL RETURN t.id, t.stance"
    history = write_lines(tmp_path / "history", v1(8001, BOB, 3, "plugh", retweeted_status=EDITED))
    workspace.load(write_lines(tmp_path / "alone", v1(7020, ZED, 2, "plugh")))
    workspace.load(history)
    workspace.load(posts=pd.DataFrame({"id": ["7020"], "stance": ["for"]}))
    assert rows(workspace, stances) == [("7010", "for")]
    workspace.unload(history)
    assert rows(workspace, stances) == [("7020", "for")]
    workspace.load(history)
    assert rows(workspace, stances) == [("7010", "for")]
    workspace.unload("DataFrame")
    assert rows(workspace, stances) == []


def random_sources(seed):
    """Versions with and without their history, and posts that refer to any of them."""
    draw, sources = random.Random(seed), [[], [], []]
    for number in range(20):
        history = [str(10**17 + 100 * edits + number) for edits in range(3)]
        author = Account(str(number), f"user{number}")
        for edits, id in enumerate(history):
            kind, text = draw.choice([RETWEET, REPLY, QUOTE]), f"#v{edits} " * (3 - edits)
            reference = {("retweet_of", "reply_to", "quote_of")[kind]: id}
            for post in (
                Post(id, author, 1000 + edits, text, detail=2, kept=[("seen", f"{edits}")]),
                Post(f"2{id}", Account("99", "fan"), 2000, "so", kind, detail=2, **reference),
            ):
                post.histories = [history] if draw.random() < 0.25 else []
                for source in draw.sample(sources, draw.choice([0, 1, 1, 2])):
                    source.append(post)
    return sources


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_versions_give_one_graph_in_any_order_and_unload_exactly(workspace, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(workspace.session.store, "is_empty", lambda: False)
    sources, expected = random_sources(seed), []
    for count in (1, 2, 3):
        empty(workspace)
        write_posts(workspace, tmp_path, *sources[:count])
        expected.append(snapshot(workspace))
    empty(workspace)
    ids = {number: write_posts(workspace, tmp_path, sources[number])[0] for number in (1, 2, 0)}
    for number in (2, 1, 0):
        assert snapshot(workspace) == expected[number]
        workspace.unload(ids[number])
    assert rows(workspace, "MATCH (node) RETURN labels(node)") == [(["Flockline"],)]


@pytest.mark.slow
def test_a_first_load_records_versions_too(fresh_workspace, tmp_path):
    fresh_workspace.load(write_lines(tmp_path / "a", FIRST, EDITED, *ANSWERS))
    assert [parent for _, parent in rows(fresh_workspace, POSTS)] == ["plugh", "7010", "7010", "7010"]
    assert fresh_workspace.forget(posts=["7030"]).posts == 2
    assert traces(fresh_workspace, ANY_VERSION) == []

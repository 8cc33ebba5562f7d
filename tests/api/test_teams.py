"""`analyze coordination`, and the commands that read its result."""

import csv
import json

import networkx as nx
import pytest
from analysed import result, rows
from planted_teams import DAY, Town, named

from flockline.analysis.lineage.ties.coordination import pull
from flockline.analysis.lineage.ties.coordination.source import Coordination
from flockline.api import FlocklineError
from flockline.report.exports import WRITERS

NAME = "coordination"
STEADY, LATE, PAUSING, PARTING = (
    named(*team) for team in (("steady", 4), ("late", 5), ("pause", 6), ("part", 10))
)
TIES = """
MATCH (a)-[tie:ACTS_WITH]->(b)
RETURN a.handle AS a, b.handle AS b, properties(tie) AS tie ORDER BY a, b, tie.analysis
"""


@pytest.fixture
def town(workspace):
    town = Town(days=20).team(STEADY, range(20)).team(LATE, range(8, 20), "link")
    town.team(PAUSING, [*range(6), *range(13, 20)], "retweet").team(PARTING, range(10), "reply")
    town.team(PARTING[:5], range(10, 20), "reply").team(PARTING[5:], range(10, 20), "reply", hours=(11, 19))
    workspace.load(town.frame())
    return workspace


@pytest.fixture
def small(workspace):
    workspace.load(Town(days=6, daily=60).team(STEADY, range(6)).frame())
    return workspace


def team_of(workspace, handle):
    return workspace.lineage(f"@{handle}", NAME)["dynamic"].iloc[-1]


def test_teams_their_events_and_their_evidence(town, run_cli, tmp_path):
    printed = run_cli(town, "analyze", "coordination")

    assert "within 10 minutes: retweet, reply, text, link, hashtag." in printed.stderr
    assert "76 pairs among 25 accounts act together" in printed.stdout
    events = town.events(name=NAME).drop_duplicates("id")
    assert sorted(zip(events["kind"], events["slot"], strict=True)) == [
        ("birth", 8),
        ("return", 13),
        ("split", 10),
    ]
    assert "acted together again on 2024-03-17" in events["sentence"].iloc[-1]
    assert events["sentence"].iloc[-1].count("of all posts") == 1
    for event in events.itertuples():
        assert len(town.explain(event.id, name=NAME)["tweets"]) > 0
    split = events[events["kind"] == "split"].iloc[0]
    step = town.explain(split["source"], split["target"], NAME)
    assert (step["stayed"], step["left"]) == (5, 5)
    assert set(step["tweets"]["between"]) == {"stayed and left", "stayed"}

    steady = team_of(town, "steady0")
    shown = town.show(steady, NAME)
    assert sorted(shown["members"]["handle"]) == STEADY
    assert shown["actions"].to_numpy().tolist() == [["text", 6 * 40, 1]]
    assert shown["usual_delay_seconds"] == 15
    assert shown["first_to_post"].iloc[0].tolist() == ["@steady0", 120, 0, 1]
    assert shown["hours"].query("posts > 0").to_numpy().tolist() == [[9, 80], [15, 80]]
    assert shown["usual_hours"] == "100% of the posts from 09:00 to 16:00 UTC"
    assert shown["edges"]["weight"].tolist() == [40] * 6
    assert town.show("@steady0")["acts_with"]["handle"].tolist() == STEADY[1:]

    pair = town.explain("@steady2", "@steady0")
    assert (pair["tied"], pair["matches"], pair["occasions"]) == (True, 40, 40)
    assert pair["expected"] == pytest.approx(40 / 72, rel=0.3)
    assert "on 40 occasions, by near-identical text. Chance would give 0." in pair["finding"]
    posts = pair["matching_posts"]
    assert posts[["handle", "other_handle", "seconds"]].drop_duplicates().to_numpy().tolist() == [
        ["steady0", "steady2", 20]
    ]
    assert posts["text"].tolist() == posts["other_text"].tolist()
    assert "are not tied" in run_cli(town, "explain", "@steady0", "@late0").stdout
    assert "gives all 40 matches" in run_cli(town, "explain", "@steady0", "@steady1").stderr
    for ids, count in (([steady, "--name", NAME], 240), (["@steady0", "@steady1"], 40)):
        assert run_cli(town, "evidence", *ids, "-o", tmp_path / "posts.csv").returncode == 0
        with (tmp_path / "posts.csv").open(encoding="utf-8-sig", newline="") as file:
            assert [row["text"] == row["other_text"] for row in csv.DictReader(file)] == [True] * count

    assert run_cli(town, "camps", "--camps", "2", "--name", NAME).returncode == 0
    town.label(steady, "The steady four", name=NAME)
    assert "The steady four" in town.rank(name=NAME)["name"].tolist()
    assert town.evaluate(NAME)["events_shuffled_dates"] == 0


def test_the_report_and_exports_know_the_actions_and_keep_pseudonyms(small, tmp_path, chromium_page):
    small.analyze_coordination()

    for _ in range(2):
        graph = nx.read_graphml(small.export("graphml", tmp_path / "teams.graphml", name=NAME))
        tables = small.export("csv", tmp_path / "tables", name=NAME, pseudonymize=True)
    page = small.report(tmp_path / "teams.html", name=NAME, pseudonymize=True)
    exported = small.export("json", tmp_path / "teams.json", name=NAME, pseudonymize=True)

    assert sum(edge["text"] for *_, edge in graph.edges(data=True)) == 48
    heading = (tables / "communities.csv").read_text(encoding="utf-8")
    assert "text_share" in heading and "quote_share" not in heading
    assert json.loads(exported.read_bytes())["analysis"]["ties"] == "coordination"
    for file in (page, exported, *tables.iterdir()):
        assert "steady0" not in file.read_text(encoding="utf-8")
    chromium_page.goto(page.as_uri())
    chromium_page.evaluate("openGroup('d0.0')")
    assert "same text" in chromium_page.locator("#panel").inner_text()
    assert "Two accounts were tied if" in chromium_page.locator("#citable").inner_text()
    assert chromium_page.console_errors == []


@pytest.mark.parametrize("actions", ["text", "hashtag"], ids=["one team", "no ties"])
def test_every_output_of_teams_is_written_named_or_pseudonymized(small, tmp_path, actions):
    small.analyze_coordination(actions=actions)
    for hidden in (False, True):
        options = {"name": NAME, "pseudonymize": hidden}
        files = [small.export(format, tmp_path / f"{hidden}.{format}", **options) for format in WRITERS]
        files += [small.report(tmp_path / f"{hidden}.{end}", **options) for end in ("html", "svg")]
        if actions == "text":
            graph = nx.read_graphml(tmp_path / f"{hidden}.graphml")
            assert sum(edge["text"] for *_, edge in graph.edges(data=True)) == 48
            for file in files:
                texts = [one.read_text(encoding="utf-8") for one in (*file.glob("*"), file) if one.is_file()]
                assert any("@steady" in text or "steady0" in text for text in texts) != hidden, file


@pytest.mark.slow
def test_a_trace_gives_no_verdict_on_teams(workspace):
    """Accounts that mention nobody have no stand-ins, so any of them in one team would beat chance."""
    town = Town(days=6, daily=60).team(LATE, range(6))
    for second, member in enumerate(LATE):
        town.post(member, 5 * DAY + second, hashtag="#kelp")
    workspace.load(town.frame())
    workspace.analyze_coordination(slot="1d", workers=1)
    traced = workspace.trace("#kelp", name=NAME)
    assert (traced["verdict"], traced["together"], len(traced["lineages"])) == ("teams", None, 1)


def test_ties_are_replaced_with_their_analysis_or_not_at_all(small, monkeypatch):
    small.analyze_coordination()
    first = rows(small, TIES), result(small, NAME)
    with monkeypatch.context() as patch:
        patch.setattr(Coordination, "promote", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            small.analyze_coordination(within="15s")
    assert small.explain("@steady0", "@steady3")["matches"] == 12

    monkeypatch.setattr(pull, "BATCH_POSTS", 100)
    small.analyze_coordination(workers=2)
    assert (rows(small, TIES), result(small, NAME)) == first

    assert small.analyze_coordination("close", within="15s", exclude="@steady3").ties == 2
    assert small.analyze_coordination(actions="hashtag").ties == 0
    assert small.rank(name=NAME).empty
    assert len(rows(small, TIES)) == 2
    small.delete_analysis("close")
    assert rows(small, TIES) == []


def test_no_tie_keeps_a_forgotten_account_or_post(small):
    small.analyze_coordination()
    post = small.evidence("@steady0", "@steady1")["id"][0]
    theirs = small.evidence("@steady0", "@steady3")["other_id"].tolist()

    small.forget("@steady3", posts=[post])

    ties = small.query(TIES)
    assert {*ties["a"], *ties["b"]} == set(STEADY[:3])
    assert not {post, *theirs} & {id for tie in ties["tie"] for id in (*tie["posts"], *tie["other_posts"])}
    assert (
        len(small.evidence("@steady0", "@steady1")) == small.explain("@steady0", "@steady1")["matches"] == 11
    )


def test_no_tie_keeps_an_unloaded_post(workspace, tmp_path):
    posts = Town(days=6, daily=60).team(STEADY, range(6)).frame()
    goes = (posts["handle"] == "steady3") | (posts["created_at"] >= "2024-03-08")
    posts[goes].to_csv(tmp_path / "goes.csv", index=False)
    workspace.load(posts[~goes])
    workspace.load(tmp_path / "goes.csv")
    workspace.analyze_coordination()

    workspace.unload("goes.csv")

    ties = workspace.query(TIES)
    assert {*ties["a"], *ties["b"]} == set(STEADY[:3])
    assert {id for tie in ties["tie"] for id in (*tie["posts"], *tie["other_posts"])} < set(
        posts["id"][~goes]
    )
    pair = workspace.explain("@steady0", "@steady1")
    assert len(pair["matching_posts"]) == pair["matches"] == pair["occasions"] == 8


def test_mistakes_are_explained(small):
    for call, message in (
        (lambda: small.explain("@steady0", "@steady1"), "analyze coordination"),
        (lambda: small.analyze_coordination(actions="likes"), "actions="),
        (lambda: small.analyze_coordination(actions="reply,link"), "has a replied-to post or link"),
        (lambda: small.analyze_coordination(since="2030-01-01"), "No post lies within"),
        (lambda: small.explain("@steady0", "@STEADY0"), "two different accounts"),
    ):
        with pytest.raises(FlocklineError, match=message):
            call()

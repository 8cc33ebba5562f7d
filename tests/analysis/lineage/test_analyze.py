"""`analyze` on a real Neo4j."""

import csv
import json
import random
from itertools import combinations

import pytest

from flockline.analysis import results
from flockline.analysis.lineage import write
from flockline.api import FlocklineError

# Per day, the groups besides six steady ones. a and b merge on the 3rd; c pauses for two days.
DAYS = {1: "a b c", 2: "a b c", 3: "ab", 4: "ab", 5: "ab c", 6: "ab c"}


def posts_file(folder, days, extra=()):
    rows = [["id", "username", "created_at", "text"], *extra]
    for day in days:
        rng = random.Random(day)
        for group in f"{DAYS[day]} d e f g h i".split():
            users = [f"{letter}{n}" for letter in group for n in range(10)]
            for n in range(15 * len(users)):
                author, target = rng.sample(users, 2)
                at = f"2020-10-{day:02}T{n % 24:02}:{rng.randrange(60):02}:00Z"
                rows.append([day * 10_000 + len(rows), author, at, f"@{target} about {group}land"])
    path = folder / f"posts-{days[0]}.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def rows(workspace, query):
    return workspace.store.graph.run_text(query, {}).values.tolist()


def dump(workspace):
    """Every result node and its relationships, staged and retired ones included."""
    query = """
        MATCH (n:!User&!Tweet&!Concept&!Source&!Flockline) OPTIONAL MATCH (n)<-[r]-(m)
        RETURN labels(n), properties(n), type(r), properties(r), m.id"""
    return sorted(json.dumps(row, sort_keys=True, default=str) for row in rows(workspace, query))


@pytest.fixture
def loaded(workspace, tmp_path):
    workspace.load(posts_file(tmp_path, list(DAYS), [[1, "old", "2009-01-01T00:00:00Z", "@a1 stray"]]))
    return workspace


def test_the_planted_story_is_stored(loaded, run_cli):
    done = run_cli(loaded, "analyze", "--look-back", 3)
    assert "6 slots of 1d (UTC)" in done.stdout
    assert "outside the range, left out: 1." in done.stderr
    assert rows(
        loaded,
        """MATCH (a:Community)-[e:EVOLVES_TO]->(b:Community) WHERE e.event <> 'continue' OR e.gap > 0
           RETURN a.id, b.id, e.event, e.gap, e.shared, e.jaccard ORDER BY a.id""",
    ) == [
        ["c1.0", "c2.0", "merge", 0, 10, 0.5],
        ["c1.1", "c2.0", "merge", 0, 10, 0.5],
        ["c1.2", "c4.1", "continue", 2, 10, 1],
    ]
    assert rows(
        loaded,
        """MATCH (c:Community) WHERE c.origin IS NOT NULL OR c.fate IS NOT NULL
           RETURN c.slot, coalesce(c.origin, c.fate), count(*) ORDER BY c.slot""",
    ) == [[0, "first observed", 9], [5, "last observed", 8]]
    assert rows(
        loaded,
        """MATCH (s:Slot)<-[:IN_SLOT]-(c:Community {id: 'c2.0'})-[:PART_OF]->(d:DynamicCommunity)
           RETURN s.name, s.users, c.size, COUNT { (c)<-[:MEMBER_OF {role: 'author'}]-() }, c.tweets,
                  c.start = datetime('2020-10-03T00:00Z'), 'abland' IN c.terms, d.id, d.rank IS NOT NULL""",
    ) == [["2020-10-03", 80, 20, 20, 300, True, True, "d0.0", True]]

    first = dump(loaded)
    loaded.analyze(look_back=3, workers=2, fresh=True)
    assert dump(loaded) == first


def test_appending_keeps_old_slots_and_equals_a_full_run(workspace, tmp_path):
    workspace.load(posts_file(tmp_path, [1, 2, 3, 4]))
    workspace.analyze("1d", timezone="Europe/Athens", look_back=3)
    workspace.load(posts_file(tmp_path, [5, 6]))
    summary = workspace.analyze(look_back=3)
    assert (summary.slot, summary.timezone, summary.slots_kept) == ("1d", "Europe/Athens", 4)
    appended = dump(workspace)
    assert workspace.analyze("1d", timezone="Europe/Athens", look_back=3, fresh=True).slots_kept == 0
    assert dump(workspace) == appended


def test_earlier_days_keep_the_origin(workspace, tmp_path):
    workspace.load(posts_file(tmp_path, [2, 3, 4, 5]))
    workspace.analyze("2d")
    workspace.load(posts_file(tmp_path, [1]))
    workspace.analyze()
    slots = rows(workspace, "MATCH (s:Slot) RETURN s.name, s.partial ORDER BY s.index")
    assert slots == [["2020-09-30", True], ["2020-10-02", False], ["2020-10-04", False]]


@pytest.mark.parametrize("failure", [KeyboardInterrupt, RuntimeError])
def test_a_failed_swap_leaves_the_old_result_and_is_swept(loaded, monkeypatch, failure):
    loaded.analyze("1d")
    before = dump(loaded)

    def fail(transaction, name):
        raise failure

    with monkeypatch.context() as patch, pytest.raises(failure):
        patch.setattr(write, "store_ranking", fail)
        loaded.analyze("2d")
    assert [row for row in dump(loaded) if "Staged" not in row] == before
    monkeypatch.setattr(results, "DELETE_BATCH", 15)
    loaded.analyze()
    assert dump(loaded) == before


def test_analyses_live_side_by_side_and_an_overtaken_run_stops(loaded):
    graph = loaded.store.graph
    with results.replacing(graph, "topics", "default", {}) as topics:
        topics.stage_nodes("Topic", [{"id": "t0", "analysis": "default"}])
        topics.swap(["Topic"], lambda transaction: None)
    with (
        pytest.raises(FlocklineError, match="Another flockline"),
        results.replacing(graph, "topics", "slow", {}) as slow,
    ):
        loaded.analyze()
        slow.swap([], lambda transaction: None)
    assert loaded.analyze("1d", "late", preset="paper", since="2020-10-03", until="2020-10-05").slots == 2
    assert rows(loaded, "MATCH (a:Analysis) RETURN a.kind + ' ' + a.name AS x ORDER BY x") == [
        ["lineage default"],
        ["lineage late"],
        ["topics default"],
    ]
    assert rows(loaded, "RETURN COUNT { (:Topic) }, COUNT { (:Slot) }, COUNT { (:Staged) }") == [[1, 8, 0]]


def test_mistakes_get_a_plain_error(loaded, run_cli, tmp_path):
    for option, value, cause in [
        ("--slot", "soon", "--slot takes"),
        ("--detector", "magic", "infomap, louvain"),
        ("--timezone", "Mars/Base", "time zone"),
        ("--kinds", "like", "retweet, reply"),
        ("--kinds", "quote", "other --kinds"),
        ("--since", "yesterday", "--since takes"),
        ("--since", "2021-01-01", "2020-10-01 to 2020-10-06"),
        ("--look-back", "0", "--look-back"),
    ]:
        done = run_cli(loaded, "analyze", option, value)
        assert done.returncode == 1
        assert cause in done.stderr
    assert "flockline load" in run_cli(tmp_path / "typo", "analyze").stderr
    assert not (tmp_path / "typo").exists()
    loaded.store.graph.run_text("MATCH (s:Source) SET s.status = 'loading'", {}, write=True)
    assert "load` again" in run_cli(loaded, "analyze").stderr
    assert dump(loaded) == []


def test_congress_communities_keep_to_a_party(fresh_workspace, real_data):
    fresh_workspace.load(real_data / "congress-2020" / "tweets")
    fresh_workspace.analyze("1d")
    with (real_data / "congress-2020" / "parties.csv").open() as file:
        party = {row["user_id"]: row["party"] for row in csv.DictReader(file) if row["party"] in ("D", "R")}
    communities = rows(fresh_workspace, "MATCH (u)-[:MEMBER_OF]->(c:Community) RETURN c.id, collect(u.id)")
    same = [
        a == b
        for _, users in communities
        for a, b in combinations([party[u] for u in users if u in party], 2)
    ]
    print(f"{sum(same) / len(same):.4f} of {len(same)} pairs share a party")
    assert sum(same) / len(same) >= 0.85

"""`analyze` on a real Neo4j."""

import csv
import json
import time
from itertools import combinations

import pytest
from analysed import DAYS, as_text, dump, noisy_posts, posts_file, result, rows, write_posts

from flockline.analysis.core import results
from flockline.analysis.lineage.job import members as member_writing
from flockline.analysis.lineage.job import run as job
from flockline.analysis.lineage.job import users as user_lookup
from flockline.analysis.lineage.job import write
from flockline.analysis.lineage.job.stored import stored_edges, stored_method
from flockline.analysis.lineage.ties import Mentions, source
from flockline.analysis.lineage.tracking import track
from flockline.api import FlocklineError
from flockline.api.analyzing import _name_after
from flockline.common.terms import Term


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


@pytest.mark.parametrize("options", [{}, {"preset": "paper"}, {"match": "Rain", "min_authors": 1}])
def test_the_job_stores_what_tracking_its_edges_gives(workspace, tmp_path, options):
    workspace.load(write_posts(tmp_path, noisy_posts([1, 2, 3, 5, 6])))
    name = workspace.analyze("1d", **options).name
    analysis = workspace.session.analysis("lineage", name)
    lineage = track(stored_edges(workspace.session.store.graph, analysis), stored_method(analysis))
    stored = rows(
        workspace, "MATCH (u)-[:MEMBER_OF]->(c:Community) WITH * ORDER BY u.id RETURN c.id, collect(u.id)"
    )
    assert stored
    assert dict(stored) == {
        f"c{slot}.{number}": members
        for slot, partition in enumerate(lineage.partitions)
        for number, members in enumerate(partition.members())
    }
    links = rows(workspace, "MATCH (a)-[e:EVOLVES_TO]->(b) RETURN a.id, b.id, e.event")
    assert sorted(links) == sorted([link.source.id, link.target.id, link.event] for link in lineage.links)


def test_small_pulls_and_batches_give_the_same_result_without_a_deadlock(
    workspace, tmp_path, monkeypatch, caplog
):
    workspace.load(write_posts(tmp_path, noisy_posts([1, 2, 3, 5, 6])))
    workspace.analyze("1d", confidence=2)
    whole = dump(workspace)
    monkeypatch.setattr(source, "PULL_POSTS", 50)
    monkeypatch.setattr(member_writing, "BATCH_MEMBERS", 5)
    monkeypatch.setattr(write, "BATCH_DESCRIBED", 30)
    monkeypatch.setattr(user_lookup, "LOOKED_UP_USERS", 7)
    workspace.analyze("1d", confidence=2, fresh=True)
    assert dump(workspace) == whole
    assert "retried" not in caplog.text


@pytest.mark.slow
def test_the_planner_knows_of_the_communities_at_once(fresh_workspace, tmp_path):
    """Planned as if there were none, `explain` would search every community for each member."""
    fresh_workspace.load(posts_file(tmp_path, list(DAYS)))
    found = fresh_workspace.analyze().communities
    sizes = """CALL db.stats.retrieve('GRAPH COUNTS') YIELD data UNWIND data.indexes AS index
        WITH index WHERE index.labels = ['Community'] RETURN index.estimatedUniqueSize AS n ORDER BY n"""
    for _ in range(20):
        if (estimates := rows(fresh_workspace, sizes)) == [[1], [found]]:
            break
        time.sleep(0.1)
    assert estimates == [[1], [found]]


def test_a_match_is_analysed_beside_the_others(loaded, run_cli):
    loaded.analyze("1d")
    default = result(loaded, "default")
    done = run_cli(loaded, "analyze", "--match", "CLAND", "--slot", "1d")
    assert "'cland' of the posts that use 'CLAND': 6 slots of 1d (UTC), 600 mentions" in done.stdout
    members = (
        "MATCH (u)-[:MEMBER_OF]->(c:Community {analysis: 'cland'}) "
        "RETURN DISTINCT c.slot, left(u.id, 2), c.tweets"
    )
    assert sorted(rows(loaded, members)) == [[slot, "@c", 150] for slot in (0, 1, 4, 5)]
    assert loaded.analyze(match="cland").name == "cland"
    assert result(loaded, "default") == default
    # The name of another match's analysis is taken, and so is the default one.
    assert loaded.analyze("1d", "dland", match="eland").mentions == 900
    assert loaded.analyze("1d", match="dland").name == "dland-2"
    for match, name in {"Default": "default-2", "#Vote; $(now)": "vote-now"}.items():
        assert _name_after(Mentions(Mentions.KINDS, Term.parse(match)), {}) == name


def test_analyses_are_listed_and_deleted_one_by_one(loaded, run_cli, tmp_path):
    loaded.analyze("1d", "other", until="2020-10-03")
    other, cached = dump(loaded), set(loaded.path.glob("cache/*/*"))
    loaded.analyze("1d", threshold=0.4)
    for kind, labels in {
        "topics": ["Topic", "TopicCommunity", "Concept"],
        "emotions": ["EmotionCommunity"],
    }.items():
        with results.replacing(loaded.session.store.graph, kind, "default", {"revision": 0}) as staged:
            for label in labels:
                staged.stage_nodes(label, [{"analysis": "default"}])
            staged.swap(labels, lambda transaction: None)
    listed = json.loads(run_cli(loaded, "analyses", "--format", "json").stdout)
    assert [(row["kind"], row["name"], row["outdated"]) for row in listed] == [
        ("emotions", "default", True),
        ("lineage", "default", False),
        ("lineage", "other", False),
        ("topics", "default", True),
    ]
    assert listed[1]["parameters"]["threshold"] == 0.4
    assert "threshold=0.4" in run_cli(loaded, "analyses").stdout

    loaded.label("d0.0", "The merger")
    assert run_cli(loaded, "analyses", "delete", "default").returncode == 0
    assert "Add --kind topics or emotions" in run_cli(loaded, "analyses", "delete", "default").stderr
    assert "lineage, topics" in run_cli(loaded, "analyses", "delete", "other", "--kind", "x").stderr
    loaded.delete_analysis("default", "topics")
    left = (
        "RETURN COUNT { (:Topic|TopicCommunity|Concept) }, COUNT { (:EmotionCommunity) }, COUNT { (:Label) }"
    )
    assert rows(loaded, left) == [[0, 1, 1]]
    loaded.delete_analysis("default", "emotions")
    loaded.remove_label("The merger")
    assert dump(loaded) == other
    assert set(loaded.path.glob("cache/*/*")) <= cached
    assert "no collection" in run_cli(tmp_path / "typo", "analyses", "delete", "other").stderr
    assert not (tmp_path / "typo").exists()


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
        patch.setattr(job, "store_ranking", fail)
        loaded.analyze("2d")
    assert [row for row in dump(loaded) if "Staged" not in row] == before
    monkeypatch.setattr(results, "DELETE_BATCH", 15)
    loaded.analyze()
    assert dump(loaded) == before


def test_analyses_live_side_by_side_and_an_overtaken_run_stops(loaded):
    graph = loaded.session.store.graph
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
        ("--exclude", "@nobody", "called '@nobody'"),
        ("--confidence", "0", "number of re-runs"),
        ("--match", " ", "empty"),
        ("--match", "') DETACH DELETE tweet // .*", "another --match"),
    ]:
        done = run_cli(loaded, "analyze", option, value)
        assert done.returncode == 1
        assert cause in done.stderr
    assert "flockline load" in run_cli(tmp_path / "typo", "analyze").stderr
    assert not (tmp_path / "typo").exists()
    loaded.session.store.graph.run_text("MATCH (s:Source) SET s.status = 'loading'", {}, write=True)
    assert "load` again" in run_cli(loaded, "analyze").stderr
    assert dump(loaded) == []


def digest(workspace, name):
    """Enough to compare two large analyses. A slot's digest covers its communities and members."""
    queries = [
        "MATCH (n:Slot {analysis: $name}) RETURN n.index AS id, n.digest, n.partial ORDER BY id",
        """MATCH (n:Community {analysis: $name}) OPTIONAL MATCH (n)-[r:EVOLVES_TO|PART_OF]->(m)
           RETURN n.id, m.id, [n.origin, n.fate, properties(r)] ORDER BY n.id, m.id""",
        "MATCH (n:DynamicCommunity {analysis: $name}) RETURN n {.*, analysis: ''} ORDER BY n.id",
    ]
    return [as_text(rows(workspace, query, name=name)) for query in queries]


@pytest.mark.slow
def test_congress_communities_keep_to_a_party_and_a_day_is_appended(fresh_workspace, real_data):
    *days, last_day = sorted((real_data / "congress-2020" / "tweets").iterdir())[:10]
    fresh_workspace.load(*days)
    fresh_workspace.analyze("1d")
    fresh_workspace.load(last_day)
    assert fresh_workspace.analyze().slots_analysed <= 2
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
    fresh_workspace.analyze("1d", "full")
    assert digest(fresh_workspace, "default") == digest(fresh_workspace, "full")

"""A re-run redoes only what changed, and stores exactly what a full run would."""

import shutil

import pytest
from analysed import noisy_posts, posts_file, result, rows, write_posts

from flockline.analysis.core.capacity import ASSUMED_MEMORY
from flockline.analysis.lineage.job import write
from flockline.analysis.lineage.job.cache import Cache
from flockline.analysis.lineage.job.mending import MEMORY_SHARE


@pytest.fixture
def update(workspace, tmp_path):
    """`update(posts, **options)` loads and re-runs, compares with a full run, and gives the slots read."""

    def run(posts=(), **options):
        if posts:
            workspace.load(write_posts(tmp_path, posts))
        summary = workspace.analyze("1d", "default", **options)
        full = workspace.analyze("1d", "full", fresh=True, **options)
        assert result(workspace, "default") == result(workspace, "full")
        assert (summary.mentions, summary.communities, summary.links, summary.event_counts) == (
            full.mentions,
            full.communities,
            full.links,
            full.event_counts,
        )
        assert rows(workspace, "MATCH (n:Staged|Retired) RETURN n") == []
        return summary.slots_analysed

    return run


def test_days_are_appended(update, workspace):
    assert update(noisy_posts(range(2, 8))) == 6
    nodes = "MATCH (c:Community {analysis: 'default'}) RETURN elementId(c)"
    before = {node for [node] in rows(workspace, nodes)}
    workspace.label(workspace.rank()["id"][0], "Still going")
    assert update(noisy_posts([8])) == 1
    assert len(before & {node for [node] in rows(workspace, nodes)}) > 0.8 * len(before)
    assert update(noisy_posts([9, 11])) == 3
    assert update() == 0
    assert update(until="2020-10-07") == 0
    assert update(noisy_posts([1])) == 11
    assert workspace.labels()["status"].tolist() == ["found"]


def test_communities_are_mended_in_place_or_staged_anew(update, workspace, monkeypatch):
    """Other options give other communities on the same ties, as later days do."""
    mendings, mending_of = [], write.mending_of
    monkeypatch.setattr(
        write, "mending_of", lambda *given: mendings.append(mending_of(*given)) or mendings[-1]
    )
    update(noisy_posts(range(1, 6)), preset="paper")
    assert update(preset="paper", detector="louvain") == update(min_authors=1) == 0
    assert any(len(mending.joining) and len(mending.leaving) and mending.tweet_ids for mending in mendings)
    assert write.bytes_for_mending(workspace.session.graph) != MEMORY_SHARE * ASSUMED_MEMORY
    monkeypatch.setattr(write, "bytes_for_mending", lambda graph: 300_000)
    update(preset="paper")


def test_results_that_somebody_damaged_are_written_again(update, workspace):
    update(noisy_posts([1, 2, 3]))
    for damage in (
        "MATCH (c {id: 'c0.0'}) DETACH DELETE c",
        "MATCH ({id: 'c1.0'})<-[m:MEMBER_OF]-() DELETE m",
    ):
        workspace.session.graph.run_text(damage, {}, write=True)
    update()


@pytest.mark.parametrize("options", [{"preset": "paper"}, {"match": "rain", "min_authors": 1}])
def test_other_methods_append_too(update, options):
    update(noisy_posts(range(1, 6)), **options)
    assert update(noisy_posts([6, 7]), **options) == 2


def test_a_merge_and_a_return_reach_into_kept_slots(update, workspace, tmp_path):
    for days in ([1, 2], [3, 4], [5]):
        workspace.load(posts_file(tmp_path, days))
        assert update(look_back=3) == len(days)
    links = """MATCH ({analysis: 'default'})-[e:EVOLVES_TO]->() WHERE e.event <> 'continue' OR e.gap > 0
        RETURN e.event, e.gap"""
    assert sorted(rows(workspace, links)) == [["continue", 2], ["merge", 0], ["merge", 0]]


@pytest.mark.slow
def test_changes_to_old_days_are_found(update, workspace):
    cut = [1, "a1", "2020-10-04T12:00:00Z", "@a2 @a3 the harbour is…"]
    update([*noisy_posts([1, 2, 4, 5, 6]), cut, [2, "b1", "2020-10-02T12:00:00Z", "@b2 @b3 @late hello"]])
    assert update([[*cut[:3], "@a2 @a3 the harbour is closed, the harbour is closed"]]) == 3
    assert update(noisy_posts([3])) == 4
    # A later post gives a bare handle its id.
    assert update([[3, "late", "2020-10-07T12:00:00Z", "@a1 hello", "77"]]) == 6
    assert rows(workspace, "MATCH (u:User {handle: 'late'}) RETURN u.id") == [["77"]]
    # No load records what the user's own Cypher deletes.
    workspace.session.store.graph.run_text(
        "MATCH ()-[m:MENTIONS]->() WHERE m.at.day = 5 AND m.at.hour < 6 DELETE m", {}, write=True
    )
    assert update() == 3
    assert update(kinds="reply,retweet") == 7


def test_later_posts_complete_a_partial_slot_without_redoing_it(update, workspace):
    partial = "MATCH (s:Slot {analysis: 'default', partial: true}) RETURN s.index"
    update([post for post in noisy_posts([1, 2, 3]) if post[2] < "2020-10-03T12"])
    assert rows(workspace, partial) == [[2]]
    assert update(noisy_posts([4])) == 1
    assert rows(workspace, partial) == []


def test_a_lost_or_damaged_cache_costs_only_time(update, workspace):
    update(noisy_posts([1, 2, 3]))
    shutil.rmtree(workspace.path / "cache")
    assert update(noisy_posts([4])) == 4
    for entry in workspace.path.glob("cache/*/slot-*"):
        entry.write_bytes(entry.read_bytes().replace(b"@a1", b"@b1"))
    assert update(noisy_posts([5])) > 1
    for entry in workspace.path.glob("cache/*/described-*"):
        entry.write_bytes(entry.read_bytes()[:-1])
    assert update(noisy_posts([6]), detector="louvain") == 1


def test_a_cache_that_cannot_be_written_is_empty(tmp_path):
    (tmp_path / "cache").touch()
    cache = Cache(tmp_path, "default")
    cache["key"] = 1
    cache.keep_only([])
    assert cache.get("key") is None


def test_slots_are_kept_only_under_the_same_version_of_the_method(update, workspace):
    def change(clause):
        workspace.session.graph.run_text(f"MATCH (a:Analysis {{name: 'default'}}) {clause}", {}, write=True)

    update(noisy_posts(range(1, 4)))
    change("SET a.version = '0.0.1'")
    assert update() == 0
    change("REMOVE a.method_version")
    assert update() == 3

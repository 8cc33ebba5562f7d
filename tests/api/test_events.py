"""Events with their evidence, gaps and excluded accounts, from `analyze` to the views."""

import random
from datetime import UTC, datetime, timedelta

import pytest
from analysed import posts_file, rows

from flockline.analysis.core.slots import Width
from flockline.analysis.views.event_changes import ListedEvent, changed_events
from flockline.analysis.views.event_words import event_sentence, group_words
from flockline.analysis.views.evidence import EventTies
from flockline.api import FlocklineError
from flockline.api.demo.town import read_town


def cohorts(handles):
    return {handle.split("_")[1] for handle in handles}


def test_the_demo_has_its_planted_events_and_no_other(demo):
    def authors(community):
        members = demo.show(community, edges=False)["members"]
        counts = members[members["role"] == "author"]["handle"].str.split("_").str[1].value_counts()
        return sorted(counts.index[counts > 5])

    found = {
        (kind, slot): sorted(authors(x) for x in own["source" if kind in ("merge", "death") else "target"])
        for (kind, slot), own in demo.events().groupby(["kind", "slot"])
    }
    assert demo.events()["id"].nunique() == len(found)
    assert found == {
        (event.kind, event.day - (event.kind == "death")): (
            event.before if event.kind in ("merge", "death") else event.after
        )
        for event in read_town().events
    }


def test_the_graph_events_explain_and_evidence_agree(demo):
    merge = demo.events(events="merge").iloc[0]
    stored = """MATCH (e:Event {analysis: 'default', id: $id})-[:HAPPENED_TO]->(c)<-[link:EVOLVES_TO]-()
        RETURN DISTINCT c.id, link.kind, e.before_ties, e.after_ties"""
    ties = [merge["before_ties"], merge["after_ties"]]
    assert rows(demo, stored, id=merge["id"]) == [[merge["target"], "merge", *ties]]
    for explained in (demo.explain(merge["id"]), demo.explain(merge["source"], merge["target"])):
        assert explained["sentence"] == merge["sentence"]
        assert explained["evidence"]["ties"].tolist() == ties

    posts = demo.evidence(merge["id"])
    across = """MATCH (a)-[m:MENTIONS]->(b) WHERE a.handle =~ $pair AND b.handle =~ $pair
        AND left(a.handle, 7) <> left(b.handle, 7) RETURN m.tweet"""
    planted = {id for [id] in rows(demo, across, pair="demo_(ferry|market)_.*")}
    assert planted <= set(posts["id"]) and len(posts) < 1.1 * len(planted)
    assert ((posts["at"] >= merge["start"]) == (posts["period"] == "after")).all()
    back = demo.evidence(demo.events(events="return")["id"][0])
    assert "flood" in cohorts(back["handle"]) and set(back["period"]) == {"after"}
    with pytest.raises(FlocklineError, match="no event 'merge-c0"):
        demo.explain("merge-c0.0")


def test_an_events_members_include_those_of_its_periods_first_slot(demo):
    birth = demo.events(events="birth").head(1)
    first_day = birth.assign(after_end=birth["after_start"] + timedelta(days=1))
    members = EventTies(demo.session.graph, "default", first_day, []).groups.index
    assert set(members) == set(demo.show(birth["target"].item(), edges=False)["members"]["id"])


def test_the_strongest_come_first_and_whole(demo):
    ordered = demo.events(by="strength")
    assert ordered["surprise"].is_monotonic_decreasing
    assert sorted(demo.events(top=2)["id"]) == sorted(ordered["id"][: len(demo.events(top=2))])
    everything = demo.events(events="all").dropna(subset=["source", "target"])
    links = rows(demo, "MATCH ({analysis: 'default'})-[link:EVOLVES_TO]->() RETURN count(link)")
    assert [[len(everything)]] == links


def test_a_sentence_by_hand():
    event = {"kind": "return", "start": datetime(2020, 10, 3, 14), "chance": 0.00026, "volume_change": 5.0}
    event |= {"before_slots": 1, "before_ties": 2, "before_out_of": 400}
    event |= {"after_slots": 3, "after_ties": 1200, "after_out_of": 4800}
    assert event_sentence(event, [group_words("d0.1", "Ferry", ["@a", "@b", "@c"])]) == (
        'd0.1 "Ferry" (@a, @b) came back on 2020-10-03 14:00. Its ties: 2 in the slot away and 1,200 in the '
        "3 slots from then, or 0.5% and 25% of everybody's. By chance: about 1 in 4,000. "
        "The volume of posts changed abruptly just then."
    )


def test_a_sentence_marks_an_audience():
    assert group_words("d0.1", "Ferry", ["@a"], "@star") == 'd0.1 "Ferry" (audience of @star)'


def test_lineage_takes_an_events_id(demo, run_cli):
    merge = demo.events(events="merge").iloc[0]
    assert demo.lineage(merge["id"]).equals(demo.lineage(merge["target"]))
    assert merge["source"] in run_cli(demo, "lineage", merge["id"]).stdout
    with pytest.raises(FlocklineError, match="no event 'merge-c0"):
        demo.lineage("merge-c0.0")


def test_ties_without_lasting_groups_are_said_to_have_none(workspace, tmp_path, run_cli):
    rng = random.Random(1)
    pairs = (rng.sample(range(300), 2) for _ in range(2000))
    posts = [
        [n, f"u{a}", f"2020-10-0{1 + n % 5}T12:00:00Z", f"@u{b} hello"] for n, (a, b) in enumerate(pairs)
    ]
    workspace.load(posts_file(tmp_path, [], posts))
    done = run_cli(workspace, "analyze", "--slot", "1d")
    assert "no lasting groups" in done.stderr and "--preset paper" in done.stderr
    assert "--min-authors" not in done.stderr
    assert workspace.communities().empty and workspace.events().empty


def test_past_events_that_changed():
    def event(kind, day, members):
        return ListedEvent(kind, datetime(2020, 10, day, tzinfo=UTC), frozenset(members), f"{kind} {day}")

    before = [event("merge", 2, "abcd"), event("split", 3, "efg"), event("death", 4, "xyz")]
    after = [event("merge", 2, "abce"), event("split", 4, "efg"), event("death", 4, "uvw")]
    changes = changed_events(
        before, [*after, event("birth", 9, "k")], after[2].start.replace(day=9), Width(1, "d")
    )
    assert changes == ["Moved by one slot: split 4", "Withdrawn: death 4", "Added: death 4"]


def test_later_days_withdraw_a_death(workspace, tmp_path, run_cli):
    workspace.load(posts_file(tmp_path, [1, 2, 3, 4]))
    assert workspace.analyze("1d").event_counts == {"death": 1, "merge": 1}
    workspace.load(posts_file(tmp_path, [5, 6]))
    printed = run_cli(workspace, "analyze").stdout
    assert "Events: 1 merge, 1 return.\nPast events that changed: 1.\n  Withdrawn: d0.2" in printed


def test_a_gap_is_announced_and_carries_no_event(workspace, tmp_path, run_cli):
    """Group c is silent from the 3rd, when the collector is too."""
    loading = run_cli(workspace, "load", posts_file(tmp_path, [1, 2, 5, 6]))
    for done in (loading, run_cli(workspace, "stats"), run_cli(workspace, "analyze", "--slot", "1d")):
        assert "Gap in the collection: no posts, or next to none, for 2 days from 2020-10-02" in done.stderr
    assert workspace.slots()["observed"].tolist() == [True, True, False, False, True, True]
    assert not {"birth", "death", "return"} & set(workspace.events()["kind"])


def test_an_excluded_account_has_no_ties(workspace, tmp_path, run_cli):
    shares = [[n, f"fan{n % 40}", f"2020-10-0{1 + n % 2}T12:00:00Z", "via @YouTube"] for n in range(1, 81)]
    workspace.load(posts_file(tmp_path, [1, 2], shares))
    whole = workspace.analyze("1d").mentions
    assert workspace.analyze(exclude="@youtube").mentions == whole - 80
    assert rows(workspace, "MATCH ({handle: 'YouTube'})-[:MEMBER_OF]->(c) RETURN c") == []
    assert "@youtube" not in workspace.slot_graph(0)
    assert "youtube" not in workspace.export("gexf", tmp_path / "ties.gexf").read_text().lower()
    assert workspace.analyze().mentions == whole


def test_data_that_does_not_suit_is_said_to(workspace, tmp_path, run_cli):
    heckles = [[n, f"once{n}", f"2020-10-0{1 + n % 2}T12:00:00Z", "@minister resign"] for n in range(1, 41)]
    workspace.load(posts_file(tmp_path, [], heckles))
    assert workspace.suitability("1d").instead == ["analyze coordination", "analyze topics"]
    assert "`flockline analyze topics` finds" in run_cli(workspace, "analyze", "--slot", "1d").stderr

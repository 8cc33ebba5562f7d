import csv
import io
import json
import runpy
from pathlib import Path

import pandas as pd
import pytest
from term_cases import CASES

from flockline.analysis.core import search
from flockline.api.demo.town import read_town
from flockline.api.demo.tweets import as_retweet, tweet_record
from flockline.common.errors import InputError, NotFoundError
from flockline.common.terms import Term

PLANTED = Path(__file__).parents[2] / "benchmarks" / "trace_planted.py"


def load_rows(workspace, folder, rows, header=("time", "handle", "text")):
    with (folder / "posts.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    workspace.load(folder / "posts.csv")


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def at(clock):
    return pd.Timestamp(f"2024-01-01T{clock}Z").to_pydatetime()


def test_the_database_finds_what_the_term_matches(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(search, "PART_POSTS", 50)
    texts = [text for _, found, missed in CASES for text in found + missed] + ["$Abc up", "#ΟΔΟΣ"]
    rows = [(number, "2024-01-01 12:00", "poster", text) for number, text in enumerate(texts)]
    load_rows(workspace, tmp_path, rows, ("id", "time", "handle", "text"))

    def matching(term):
        return sorted(
            texts[int(id)] for id in search.matching_ids(workspace.session.store.graph, Term.parse(term))
        )

    for term, _, _ in CASES:
        assert matching(term) == sorted(filter(Term.parse(term).matches, texts)), term
    assert [matching(tag) for tag in ("#barrett", "$ABC", "#ΟΔΟΣ")] == [["#Barrett"], ["$Abc up"], ["#ΟΔΟΣ"]]


def test_retweets_are_credited_to_their_original(workspace, tmp_path, run_cli):
    users = {
        name: {"id": id, "id_str": str(id), "screen_name": name, "name": name}
        for id, name in enumerate(["absent", "bo", "cy", "di"], 1)
    }
    lost = tweet_record(at("08:00"), 0, users["absent"], "Kelp is coming", users)
    kept = tweet_record(at("09:00"), 1, users["bo"], "More kelp", users)
    records = [kept]
    for name, clock, original in [
        ("cy", "10:00", lost),
        ("di", "11:00", lost),
        ("cy", "12:00", kept),
        ("bo", "13:00", kept),
    ]:
        text = f"RT @{original['user']['screen_name']}: {original['full_text']}"
        records.append(tweet_record(at(clock), len(records) + 1, users[name], text, users))
        as_retweet(records[-1], original)
    (tmp_path / "tweets.jsonl").write_text("\n".join(map(json.dumps, records)))
    workspace.load(tmp_path / "tweets.jsonl")
    undating = [("2024-01-01 14:00", "di", "RT @ed: kelp!"), ("2024-01-01 15:00", "cy", "RT @ed: kelp!")]
    load_rows(workspace, tmp_path, [*undating, ("2024-01-01 16:00", "bo", "=1+1 kelp")])

    traced = workspace.trace("kelp")
    assert traced["first_observed"] == at("08:00")
    assert traced["first_uses"][["at", "handle", "collected", "exact"]].values.tolist() == [
        [at("08:00"), "absent", False, True],
        [at("09:00"), "bo", True, True],
        [at("14:00"), "ed", False, False],
        [at("16:00"), "bo", True, True],
    ]
    writers = traced["writers"][["handle", "wrote", "retweeted"]].values.tolist()
    assert writers == [["bo", 2, 2], ["absent", 0, 2], ["ed", 0, 2]]
    assert traced["amplifiers"][["handle", "retweets"]].values.tolist() == [["cy", 3], ["di", 2]]
    assert traced["curve"]["posts"].tolist() == [1] * 8
    assert (traced["verdict"], traced["together"]) == ("no analysis", None)

    printed = run_cli(workspace, "trace", "kelp", "--evidence", tmp_path / "evidence.csv").stdout
    assert "flockline analyze" in printed and "by 2024-01-01 14:00" in printed
    saved = read_csv(tmp_path / "evidence.csv")
    assert saved[0]["permalink"] == f"https://x.com/bo/status/{kept['id']}"
    assert (saved[1]["original_author"], saved[1]["original_at"]) == ("absent", "2024-01-01T08:00:00Z")
    # The table had no ids, so the loader made them up.
    assert (saved[-1]["permalink"], saved[-1]["text"]) == ("", "'=1+1 kelp")


def test_thousands_of_retweets_are_credited_to_each_holder_of_a_handle(workspace, tmp_path):
    def user(id, handle):
        return {"id_str": str(id), "screen_name": handle}

    def retweet(number, holder, clock):
        original = {"id_str": str(holder), "user": user(holder, "news"), "text": "kelp"}
        poster, time = user(100 + number % 50, f"fan{number % 50}"), f"Mon Jan 01 {clock}:00 +0000 2024"
        return {"id_str": str(100 + number), "user": poster, "created_at": time, "retweeted_status": original}

    records = [retweet(n, 1, "09:00") if n < 4_000 else retweet(n, 2, "18:00") for n in range(6_000)]
    (tmp_path / "tweets.jsonl").write_text("\n".join(map(json.dumps, records)))
    workspace.load(tmp_path / "tweets.jsonl")

    writers = workspace.trace("kelp")["writers"]
    assert writers[["id", "retweeted"]].values.tolist() == [["1", 4_000], ["2", 2_000]]


def test_planted_groups_are_told_from_crowds(workspace, tmp_path):
    planted = runpy.run_path(str(PLANTED))
    planted["plant"](tmp_path / "posts.csv", 0, *planted["SETTINGS"]["middling"], users=400, pairs=8)
    found = planted["verdicts"](workspace, tmp_path / "posts.csv", 8)
    assert found == {("group", "together"): 8, ("crowd", "chance"): 8}


def test_accounts_without_a_past_cannot_be_judged(workspace, tmp_path, run_cli):
    talk = [
        (f"2024-01-0{day} 12:00", f"old{user}", f"@old{other} hello")
        for day in range(1, 5)
        for user in range(4)
        for other in range(4)
    ]
    load_rows(workspace, tmp_path, talk + [("2024-01-04 10:00", f"new{user}", "#kelp") for user in range(6)])
    workspace.analyze("1d", workers=1)
    traced = workspace.trace("#kelp")
    assert (traced["verdict"], traced["posters_in_none_count"], len(traced["lineages"])) == ("unseen", 6, 0)
    assert workspace.trace("#kelp", since="2030-01-01")["verdict"] == "too few"

    workspace.analyze("1d", match="hello", workers=1)
    assert workspace.trace("#kelp", name="hello")["verdict"] == "filtered"
    workspace.analyze("1d", "replies", where="kind=reply", workers=1)
    assert workspace.trace("#kelp", name="replies")["verdict"] == "filtered"

    workspace.session.store.graph.run_text(
        "MATCH (tweet:Tweet {text: '#kelp'}) REMOVE tweet.at", {}, write=True
    )
    assert "6 undated" in run_cli(workspace, "trace", "#kelp", "--evidence", tmp_path / "undated.csv").stdout
    assert [row["at"] for row in read_csv(tmp_path / "undated.csv")] == [""] * 6


def test_the_demos_standing_group_is_named(demo):
    traced = demo.trace("#whoownsthequay")
    ferry = set(read_town().handles(["ferry"]))
    earlier = traced["earlier_communities"].iloc[0]
    assert traced["together"] and traced["share"] > traced["chance_limit"] > traced["chance"]
    assert earlier["carriers"] >= 12 and set(earlier["handles"]) <= ferry
    assert all(demo.show(id)["end"] <= traced["last_observed"] for id in earlier["communities"][-1:])
    assert traced["lineages"]["id"][0] == earlier["id"]
    assert traced["curve"]["posts"].sum() == traced["posts"]


def test_the_demos_other_terms(demo):
    crowd = demo.trace("#PinkSkyBrindle")
    assert crowd["together"] is False
    assert set(crowd["posters_in_none"]["handle"]) & set(read_town().handles(["walker"]))
    assert demo.trace("#SaveOurFerry")["verdict"] == "too short"
    assert demo.trace("#WhoOwnsTheQuay", since="2024-03-11")["early_carriers"]["first"].min().day == 11


def test_each_post_is_carried_by_its_authors_community(demo):
    traced = demo.trace("harbour.example.org", evidence=True)
    query = """
    MATCH (user)-[:POSTED]->(tweet) WHERE any(url IN tweet.urls WHERE url CONTAINS '//harbour.example.org')
    OPTIONAL MATCH (user)-[:MEMBER_OF {role: 'author'}]->(community:Community {analysis: 'default'})
    WHERE community.start <= tweet.at < community.end
    RETURN tweet.id AS id, community.id AS community
    """
    expected = demo.session.store.graph.run_text(query, {}).fillna("")
    assert sorted(traced["evidence"][["id", "community"]].fillna("").values.tolist()) == sorted(
        expected.values.tolist()
    )
    assert traced["lineages"]["posts"].sum() == (expected["community"] != "").sum() > 0


def test_json_and_csv_hold_the_whole_container(demo, run_cli):
    traced = json.loads(run_cli(demo, "trace", "#WhoOwnsTheQuay", "-f", "json").stdout)
    assert list(traced) == list(demo.trace("#WhoOwnsTheQuay", top=1))
    assert len(traced["writers"]) == traced["writer_count"] > 10
    stacked = csv.DictReader(io.StringIO(run_cli(demo, "trace", "#WhoOwnsTheQuay", "-f", "csv").stdout))
    assert {"summary", "curve", "earlier_communities"} <= {row["section"] for row in stacked}


def test_mistakes_are_named(demo):
    with pytest.raises(NotFoundError, match="No post uses the word 'zeppelin'"):
        demo.trace("zeppelin")
    with pytest.raises(NotFoundError, match="No lineage analysis is named"):
        demo.trace("ferry", name="other")
    with pytest.raises(InputError, match="`early="):
        demo.trace("ferry", early=2)
    with pytest.raises(NotFoundError, match="No event links"):
        demo.evidence("c0.0", "c0.1")


def test_a_lineages_evidence_is_its_communities_tweets(demo, run_cli, tmp_path):
    best = demo.rank(top=1)["id"][0]
    run_cli(demo, "evidence", best, "-o", tmp_path / "posts.csv")
    saved = pd.DataFrame(read_csv(tmp_path / "posts.csv"))
    communities = demo.show(best)["communities"]
    assert saved["community"].value_counts().to_dict() == dict(communities[["id", "tweets"]].values)
    assert saved["permalink"].equals("https://x.com/" + saved["handle"] + "/status/" + saved["id"])
    assert saved["at"].is_monotonic_increasing


def test_an_events_evidence_marks_who_was_at_both_ends(demo):
    merge = demo.events(events=["merge"]).iloc[0]
    ends = [merge["source"], merge["target"]]
    posts = demo.evidence(*ends)
    both = set.intersection(*(set(demo.show(id)["members"]["id"]) for id in ends))
    assert set(posts["community"]) == set(ends)
    assert posts["shared"].equals(posts["user"].isin(both))
    assert 0 < posts["shared"].mean() < 1


def test_a_late_writer_is_not_first_when_earlier_retweets_name_no_author(workspace, tmp_path, run_cli):
    rows = [
        ("2024-01-01 08:00", "ann", "#kelp is coming", "1"),
        ("2024-01-01 09:00", "bo", "more #kelp", "1"),
        ("2024-01-01 12:00", "cy", "my own #kelp", "0"),
    ]
    load_rows(workspace, tmp_path, rows, ("time", "handle", "text", "is_retweet"))
    traced = workspace.trace("#kelp")
    first = traced["first_uses"].fillna({"handle": ""})[["at", "handle", "collected", "exact"]]
    assert first.values.tolist() == [[at("08:00"), "", False, False], [at("12:00"), "cy", True, True]]
    assert traced["uncredited_retweets"] == 2
    printed = run_cli(workspace, "trace", "#kelp").stdout
    assert "(unknown) *" in printed and "do not name the original's author: 2" in printed


def test_an_original_that_is_loaded_but_lacks_the_term_counts_as_collected(workspace, tmp_path):
    rows = [
        ("1", "2024-01-01 08:00", "ann", "kelp", ""),
        ("2", "2024-01-01 09:00", "bo", "RT @ann: kelp", "1"),
    ]
    load_rows(workspace, tmp_path, rows, ("id", "time", "handle", "text", "retweet_of"))
    assert workspace.trace("@ann")["first_uses"][["handle", "collected"]].values.tolist() == [["ann", True]]


def test_a_retweet_of_ones_own_loaded_post_is_credited_whatever_its_text(workspace, tmp_path):
    rows = [("9", "2024-01-01 08:00", "cy", "#kelp", ""), ("10", "2024-01-01 09:00", "cy", "#kelp", "9")]
    load_rows(workspace, tmp_path, rows, ("id", "time", "handle", "text", "retweet_of"))
    traced = workspace.trace("#kelp")
    assert (traced["retweets"], traced["uncredited_retweets"]) == (1, 0)
    assert traced["first_uses"]["handle"].tolist() == ["cy"]


def test_files_with_odd_attribute_names_are_known_as_flocklines_own(workspace, tmp_path, run_cli):
    load_rows(workspace, tmp_path, [("2024-01-01 08:00", "ann", "kelp @bo")])
    (tmp_path / "users.csv").write_text('handle,"says ""yes""","a,b",-x\nann,1,2,3\n')
    workspace.load(users=tmp_path / "users.csv")
    workspace.analyze(slot="1d")
    for _ in range(2):
        workspace.export("csv", tmp_path / "tables")
        assert run_cli(workspace, "trace", "kelp", "--evidence", tmp_path / "uses.csv").returncode == 0
    assert read_csv(tmp_path / "uses.csv")[0]['user.says "yes"'] == "1"
    assert read_csv(tmp_path / "tables" / "users.csv")[0].keys() >= {'says "yes"', "a,b", "'-x"}

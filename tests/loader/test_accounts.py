from unittest.mock import Mock

import pandas as pd
import pytest
from loader_samples import empty, rows, snapshot, user, v1, write_csv, write_lines

from flockline.common.progress import SILENT
from flockline.loader.posts import Account
from flockline.loader.writing import bolt
from flockline.loader.writing import write as writing
from flockline.loader.writing.accounts import FollowsWritten, UsersWritten, write_follows, write_users

FOLLOWS = "MATCH (a)-[:FOLLOWS]->(b) RETURN a.id, b.id ORDER BY a.id, b.id"
POSTS = "MATCH (u)-[:POSTED]->(t) RETURN u.id, u.party, count(t) ORDER BY u.id"


def account(reference):
    return Account(handle=reference[1:]) if reference[0] == "@" else Account(id=reference)


def follow(workspace, *pairs):
    return write_follows(
        workspace.session.store, [tuple(map(account, pair.split())) for pair in pairs], SILENT
    )


def write(workspace, query):
    workspace.session.store.graph.run_text(query, {}, write=True)


def test_follows_resolve_whichever_is_loaded_first(workspace, tmp_path):
    early = write_lines(tmp_path / "early.jsonl", v1(10, user(2, "Bob"), 1, "hi", [user(1, "Ann")]))
    late = write_lines(tmp_path / "late.jsonl", v1(11, user(9, "bob"), 20, "the handle is mine now"))
    graphs = []
    for order in ([None, early, late], [late, None, early], [early, late, None]):
        empty(workspace)
        for file in order:
            workspace.load(file) if file else follow(workspace, "@BOB 1", "2 1", "@ann @dee", "7 @bob")
        assert rows(workspace, FOLLOWS) == [("1", "@dee"), ("2", "1"), ("7", "9"), ("9", "1")]
        graphs.append(snapshot(workspace))
    assert all(graph == graphs[0] for graph in graphs)


def test_follows_are_counted_and_outdate_only_emotions(workspace, tmp_path):
    revisions = "MATCH (a:Analysis), (m:Flockline) RETURN a.kind, a.revision < m.revision ORDER BY a.kind"
    workspace.load(write_csv(tmp_path / "a.csv", "10,ann,2020-10-01 12:00,hi @bob"))
    assert follow(workspace, "@ann @bob", "@Ann @bob", "5 5") == FollowsWritten(added=1, known=2)
    write(workspace, "UNWIND ['emotions', 'lineage'] AS kind CREATE (:Analysis {kind: kind, revision: 1})")
    assert follow(workspace, "@ann @bob") == FollowsWritten(added=0, known=1)
    assert rows(workspace, revisions) == [("emotions", False), ("lineage", False)]
    follow(workspace, "@bob 77")
    assert rows(workspace, revisions) == [("emotions", True), ("lineage", False)]
    assert rows(workspace, "MATCH (s:Source) RETURN s.name") == [("a.csv",)]


def test_attributes_and_results_pass_from_a_handle_to_its_id(workspace, tmp_path):
    workspace.load(
        write_csv(tmp_path / "a.csv", "10,ann,2020-10-01 12:00,hi"),
        write_lines(tmp_path / "b.jsonl", v1(11, user(2, "Bob", name="Bob B"), 1, "hi")),
    )
    table = [
        (2, Account("1", "ANN"), {"party": "D", "name": "A. N.", "state": ""}),
        (3, Account("2", "ann"), {"party": "R", "name": "B.", "state": "TX"}),
        (4, Account(handle="nobody"), {"party": "I", "name": "", "state": ""}),
    ]
    columns = {"party": "party", "name": "table_name", "state": "state"}
    assert write_users(workspace.session.store, table, SILENT) == UsersWritten(
        2, [(4, "@nobody")], columns, 0
    )
    write(workspace, "MATCH (u:User {id: '@ann'}) CREATE (u)-[:PROFILED_IN {influence: 3}]->(:Analysis)")
    write(workspace, "MATCH (u:User {id: '@ann'}) CREATE (u)-[:MEMBER_OF {share: 1}]->(:EmotionCommunity)")
    write_follows(workspace.session.store, [(Account("1", "Ann"), Account("2"))], SILENT)
    users = "MATCH (u:User) RETURN u.id, u.name, u.party, u.table_name, u.state IS NULL ORDER BY u.id"
    assert rows(workspace, users) == [("1", "Ann", "D", "A. N.", True), ("2", "Bob B", "R", "B.", False)]
    edges = (
        "MATCH (:User {id: '1'})-[r]->() RETURN type(r), coalesce(r.influence, r.share, 0) ORDER BY type(r)"
    )
    assert rows(workspace, edges) == [("FOLLOWS", 0), ("MEMBER_OF", 1), ("POSTED", 0), ("PROFILED_IN", 3)]
    assert rows(workspace, "MATCH (m:Flockline) RETURN m.attributes") == [(list(columns.values()),)]


def _renamed_account(folder):
    """Account 1 is @senator in the posts, where @deputy is somebody else. Later it took that handle."""
    mentions = write_csv(folder / "mentions.csv", "10,bob,2020-10-01 12:00,hi @Deputy")
    own = write_lines(folder / "own.jsonl", v1(11, user(1, "senator"), 2, "hello"))
    (folder / "users.csv").write_text("user_id,handle,party\n1,Deputy,D\n")
    (folder / "follows.csv").write_text("follower_id,follower_handle,followed_handle\n1,Deputy,bob\n")
    return mentions, own


@pytest.mark.parametrize("kind", ["users", "follows"])
def test_a_list_does_not_give_an_account_the_mentions_of_a_handle_it_took_later(workspace, tmp_path, kind):
    mentions, own = _renamed_account(tmp_path)
    listed = {kind: tmp_path / f"{kind}.csv"}
    mentioned = "MATCH ()-[:MENTIONS]->(u) RETURN u.id, u.handle, u.party"
    workspace.load(mentions, own, **listed)
    assert rows(workspace, mentioned) == [("@deputy", "Deputy", None)]
    party = "D" if kind == "users" else None
    assert rows(workspace, "MATCH (u:User {id: '1'}) RETURN u.handles, u.party") == [(["senator"], party)]
    expected = snapshot(workspace)

    empty(workspace)
    workspace.load(mentions, **listed)
    assert rows(workspace, mentioned) == [("1", "Deputy", party)]
    joined = snapshot(workspace)
    workspace.load(own)
    assert snapshot(workspace) == expected
    workspace.unload(own)
    assert snapshot(workspace) == joined


def test_a_load_that_parts_an_account_from_a_listed_handle_can_be_finished(workspace, tmp_path, monkeypatch):
    mentions, own = _renamed_account(tmp_path)
    workspace.load(mentions, users=tmp_path / "users.csv")
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(bolt, "_write_posts", Mock(side_effect=KeyboardInterrupt))
        workspace.load(own)
    workspace.load(own)
    assert rows(workspace, "MATCH ()-[:MENTIONS]->(u) RETURN u.id") == [("@deputy",)]


def test_a_listed_handle_does_not_make_another_account_a_forgotten_one(workspace, tmp_path):
    workspace.load(*_renamed_account(tmp_path))
    workspace.forget("@deputy")
    workspace.load(users=tmp_path / "users.csv", follows=tmp_path / "follows.csv")
    workspace.load(write_lines(tmp_path / "more.jsonl", v1(12, user(1, "senator"), 3, "again")))
    assert rows(workspace, "MATCH (u:User {id: '1'})-[:POSTED]->(t) RETURN u.party, count(t)") == [("D", 2)]


@pytest.mark.parametrize("kind", ["users", "follows"])
def test_a_list_does_not_make_a_handle_forgotten(workspace, run_cli, tmp_path, kind):
    posts = write_csv(tmp_path / "deputy.csv", "13,Deputy,2020-10-01 13:00,mine")
    workspace.load(*_renamed_account(tmp_path), posts)
    workspace.forget("1")
    with (tmp_path / "follows.csv").open("a") as file:
        file.write(",carl,Deputy\n")
    said = run_cli(workspace, "load", f"--{kind}", tmp_path / f"{kind}.csv").stderr
    assert "ties to a forgotten account: @deputy" in said
    workspace.load(write_csv(tmp_path / "later.csv", "14,Deputy,2020-10-05 12:00,again"))
    assert rows(workspace, POSTS) == [("@bob", None, 1), ("@deputy", None, 2)]
    assert rows(workspace, FOLLOWS) == ([("@carl", "@deputy")] if kind == "follows" else [])


def test_a_list_names_a_user_that_it_both_makes_and_ties_to_a_forgotten_id(workspace, run_cli, tmp_path):
    workspace.load(_renamed_account(tmp_path)[1])
    workspace.forget("1")
    with (tmp_path / "follows.csv").open("a") as file:
        file.write(",carl,Deputy\n")
    said = run_cli(workspace, "load", "--follows", tmp_path / "follows.csv").stderr
    assert "ties to a forgotten account: @deputy" in said


def test_a_list_does_not_make_an_id_forgotten(workspace, tmp_path):
    mentions, own = _renamed_account(tmp_path)
    workspace.load(mentions)
    workspace.forget("@deputy")
    workspace.load(follows=tmp_path / "follows.csv")
    assert rows(workspace, "MATCH (u:User) RETURN u.id") == [("@bob",)]
    workspace.load(own)
    assert rows(workspace, POSTS) == [("1", None, 1), ("@bob", None, 1)]


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("row", [",Deputy,R", "2,Deputy,R"])
def test_a_handles_attributes_go_with_it_when_it_is_parted(workspace, tmp_path, monkeypatch, row, killed):
    mentions, own = _renamed_account(tmp_path)
    (tmp_path / "other.csv").write_text(f"user_id,handle,party\n{row}\n")
    workspace.load(mentions, users=tmp_path / "users.csv")
    workspace.load(users=tmp_path / "other.csv")
    if killed:
        with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
            patched.setattr(writing, "restore_attributes", Mock(side_effect=KeyboardInterrupt))
            workspace.load(own)
    workspace.load(own)
    parties = "MATCH (u:User) WHERE u.party IS NOT NULL RETURN u.handle, u.party ORDER BY u.party"
    assert rows(workspace, parties) == [("senator", "D"), ("Deputy", "R")]


def test_a_users_table_says_which_rows_it_joined_and_which_it_kept_apart(workspace, run_cli, tmp_path):
    workspace.load(*_renamed_account(tmp_path))
    workspace.load(pd.DataFrame({"id": ["12"], "user_id": ["2"], "time": ["2020-10-01"], "text": ["hi"]}))
    (tmp_path / "users.csv").write_text("user_id,handle,author\n1,Deputy,yes\n2,bob,no\n")
    said = run_cli(workspace, "load", "--users", tmp_path / "users.csv").stderr
    assert "are two users in the collection: 1, first @Deputy at line 2" in said
    assert "joined to another user: 1." in said
    authors = "MATCH (u:User) RETURN u.id, coalesce(u.author, '') ORDER BY u.id"
    assert rows(workspace, authors) == [("1", "yes"), ("2", "no"), ("@deputy", "")]

"""Forgotten accounts and posts leave no trace, and no load brings them back."""

import io
import shutil

import pandas as pd
import pytest
from loader_samples import rows, snapshot, traces, user, v1, write_csv, write_lines
from processes import halted_at
from released.make import posts as three_groups

from flockline.common.errors import InputError, NotFoundError

ZED, BOB, CY = user(9001, "Zed", name="Zed Quux"), user(2, "bob"), user(3, "cy")
SECRET = v1(7010, ZED, 1, "my xyzzy plan #Plugh #shared")
TEXTS = "MATCH (t:Tweet) RETURN t.id, t.text ORDER BY t.id"
TIES = "MATCH (a)-[m:MENTIONS]->(b) RETURN m.tweet, b.id ORDER BY m.tweet"


@pytest.fixture(autouse=True)
def no_earlier_rejects(workspace):
    shutil.rmtree(workspace.path / "rejects", ignore_errors=True)


@pytest.fixture
def files(tmp_path):
    api = write_lines(
        tmp_path / "api.jsonl",
        SECRET,
        v1(11, BOB, 2, "RT @Zed: my xyzzy", retweeted_status=SECRET),
        v1(12, CY, 2, "@Zed no, ask @bob #shared", [ZED, BOB], in_reply_to_status_id_str="7010"),
        v1(13, CY, 3, "RT @bob: hi @zed.", retweeted_status=v1(5, BOB, 1, "hi @zed.")),
        {"id_str": "14", "user": ZED, "created_at": "soon", "text": "xyzzy"},
    )
    table = write_csv(
        tmp_path / "table.csv",
        "12,cy,2020-10-02 12:00,@zed no",
        "15,dee,2020-10-04 12:00,RT @zed: my xyzzy plan #Plugh #shared",
        "16,dee,2020-10-04 13:00,not @zedd nor me@zed.org but https://x.com/Zed/status/1",
    )
    (tmp_path / "follows.csv").write_text("follower,followed\nzed,bob\ncy,9001\ncy,bob")
    (tmp_path / "users.csv").write_text("handle,party\nzed,Plover\nbob,D")
    return {"paths": [api, table], "follows": tmp_path / "follows.csv", "users": tmp_path / "users.csv"}


def load(workspace, files, **options):
    return workspace.load(files["paths"], follows=files["follows"], users=files["users"], **options)


def test_a_user_leaves_no_trace_and_does_not_come_back(workspace, files, tmp_path):
    load(workspace, files)
    before = snapshot(workspace)
    plan = workspace.forget("@ZED", dry_run=True)
    assert (plan.names, plan.posts, plan.changed_posts, plan.follows) == (["@Zed"], 3, 3, 2)
    assert snapshot(workspace) == before
    workspace.forget("@ZED")
    hers = r"(?<!me@)\bzed\b|\b9001\b|\b7010\b|quux|xyzzy|plugh|plover"
    assert traces(workspace, hers) == []
    assert rows(workspace, TEXTS) == [
        ("12", "@*** no, ask @bob #shared"),
        ("13", "RT @bob: hi @***."),
        ("16", "not @zedd nor me@zed.org but https://x.com/***/status/1"),
    ]
    assert rows(workspace, TIES) == [("12", "2"), ("13", "2"), ("16", "@zedd")]

    after = snapshot(workspace)
    assert load(workspace, files, date_order="ymd").skipped == {"forgotten posts": 3}
    renamed = write_lines(tmp_path / "renamed.jsonl", v1(20, user(9001, "Yon"), 9, "xyzzy"))
    for file in (renamed, write_csv(tmp_path / "bare.csv", "21,yon,2020-10-09 12:00,xyzzy")):
        workspace.load(file)
    assert (snapshot(workspace), traces(workspace, hers)) == (after, [])
    workspace.unload("api.jsonl")
    assert (rows(workspace, TEXTS)[0], traces(workspace, hers)) == (("12", "@*** no"), [])


def test_a_handle_bars_its_id_only_if_that_was_unknown(workspace, files, tmp_path):
    load(workspace, files)
    with pytest.raises(NotFoundError, match="@nobody"):
        workspace.forget("@nobody")
    workspace.forget("@dee", "9001")
    later = [v1(20, user(4, "Dee"), 9, "known by now"), v1(21, user(5, "zed"), 9, "another account")]
    assert workspace.load(write_lines(tmp_path / "later.jsonl", *later)).loaded == 1
    assert rows(workspace, TEXTS)[-1] == ("21", "another account")


def test_posts_go_with_their_retweets_and_their_authors_stay(workspace, files, tmp_path):
    load(workspace, files)
    listed = tmp_path / "deleted.csv"
    listed.write_text("when,tweet_id\nmonday,1.31163E+18\n")
    with pytest.raises(InputError, match="rounded"):
        workspace.forget(posts=listed)
    listed.write_text("https://x.com/Zed/status/7010\n\n30\n")
    assert workspace.forget(posts=listed).posts == 3
    workspace.load(
        write_csv(
            tmp_path / "again.csv",
            ",zed,2020-10-01 12:00,my xyzzy plan #Plugh #shared",
            "30,zed,2020-10-05 12:00,never loaded",
            "31,eve,2020-10-05 12:00,RT @Zed: my xyzzy plan #Plugh #shared",
            "32,zed,2020-10-05 12:00,still here",
        )
    )
    assert [id for id, _ in rows(workspace, TEXTS)] == ["12", "13", "16", "32"]
    assert traces(workspace, r"plan\b|plugh|\b7010\b") == []


def test_posts_of_other_platforms_are_forgotten_by_their_links(workspace, tmp_path):
    toots = "https://m.example/users/ann/statuses"
    links = {
        f"{toots}/1": f"mastodon:{toots}/1",
        f"{toots}/2": f"mastodon:{toots}/2/activity",
        "https://m.example/@ann/3": f"mastodon:{toots}/3",
        "https://m.example/@ann/111629000000000777": "111629000000000777",
        "https://old.reddit.com/r/fog/comments/abc/a_title/?utm=1": "reddit:t3_abc",
        "/r/fog/comments/abd/a_title/def/": "reddit:t1_def",
        "t1_ghi": "reddit:t1_ghi",
        "https://www.youtube.com/watch?v=a&lc=Ugx1.b-2": "youtube:Ugx1.b-2",
        "https://t.me/c/123/45": "telegram:123/45",
        "x.com/ann/status/7": "7",
        "<https://x.com/ann/status/8>": "8",
        "https://redd.it/abe": "reddit:t3_abe",
        "https://www.reddit.com/gallery/abf": "reddit:t3_abf",
        "https://www.reddit.com/r/fog/comments/abd/?comment=deg": "reddit:t1_deg",
        "https://www.reddit.com/r/fog/comments/abd/a_title/#t1_deh": "reddit:t1_deh",
        "https://m.example/@Newbie/4": "mastodon:https://m.example/ap/users/115/statuses/4",
    }
    ids = [*links.values(), "reddit:t3_abd", "3"]
    workspace.load(write_csv(tmp_path / "a.csv", *(f"{id},ann,2020-10-01 12:00,post {id}" for id in ids)))
    with pytest.raises(InputError, match=r"cannot tell which post .* such as https://t\.me/fog/45"):
        workspace.forget(posts=[*links, "https://t.me/fog/45"])
    assert workspace.forget(posts=links).notes == []
    assert [id for id, _ in rows(workspace, TEXTS)] == ["3", "reddit:t3_abd"]
    assert workspace.forget(posts=links, dry_run=True).posts == 0


def test_no_post_is_forgotten_by_a_guess(workspace, tmp_path):
    toot = "111629000000000777"
    ids = ["telegram:123/45", "46", "reddit:t3_abc", toot, "mastodon:https://m.example/users/ann/statuses/9"]
    workspace.load(write_csv(tmp_path / "a.csv", *(f"{id},ann,2020-10-01 12:00,post {id}" for id in ids)))
    for name in (
        "https://t.me/c/123/45?comment=67",
        "https://t.me/c/123/46",
        "45",
        "abc",
        "https://www.reddit.com/r/fog/comments/abc/?comment=",
        "https://www.reddit.com/r/fog/comments/abc/a_title/#def",
        "https://www.reddit.com/r/fog/s/abc",
        "https://v.redd.it/abc",
        f"https://other.example/@nobody/{toot}",
        "https://other.example/@ann/9",
        "https://m.example/@bob@other.example/9",
        "https://bsky.app/profile/ann.example/post/abc",
        "(https://x.com/ann/status/46)",
    ):
        with pytest.raises(InputError, match="cannot tell which post"):
            workspace.forget(posts=[name])
    (tmp_path / "comments.csv").write_text("id,post_id\n5,46\n")
    with pytest.raises(InputError, match="both `id` and `post_id`"):
        workspace.forget(posts=tmp_path / "comments.csv")
    assert len(rows(workspace, TEXTS)) == len(ids)


@pytest.mark.parametrize(
    ("lines", "columns"),
    [
        (
            [
                "id,author,created_utc,body,subreddit,parent_id,permalink",
                "k1abcde,ann,1672567200,gone,fog,t3_abc,/r/fog/comments/abc/title/k1abcde/",
            ],
            {},
        ),
        (["id,author,created_utc,title,selftext,subreddit", "abc,ann,1672567100,gone,,fog"], {}),
        (["id,key,username,created_at,text", "1,k7,ann,2020-10-01 12:00,gone"], {"id": "key"}),
        (["source,target,time,post_id", "ann,bob,2020-10-01 12:00,1"], {}),
    ],
)
def test_a_file_that_was_loaded_forgets_its_own_posts(workspace, tmp_path, lines, columns):
    file = tmp_path / "gone.csv"
    file.write_text("\n".join(lines))
    workspace.load(write_csv(tmp_path / "stays.csv", "1,cy,2020-10-02 12:00,stays"))
    workspace.load(file, columns=columns)
    assert workspace.forget(posts=file).posts == 1
    file.write_text("\n".join(lines) + "\n")
    assert workspace.load(file, columns=columns).skipped == {"forgotten posts": 1}
    assert rows(workspace, TEXTS) == [("1", "stays")]


def test_a_table_names_its_posts_as_a_load_would(workspace, tmp_path):
    ids = ["reddit:t1_def", "reddit:t3_def", "45", "7", "8"]
    workspace.load(write_csv(tmp_path / "a.csv", *(f"{id},ann,2020-10-01 12:00,post {id}" for id in ids)))
    for table in (
        "id,permalink\ndef,/r/fog/comments/abc/title/def/\n45,https://t.me/c/555/45",
        "post_id,comment_id\n8,7",
    ):
        (tmp_path / "listed.csv").write_text(table)
        assert workspace.forget(posts=tmp_path / "listed.csv").notes == []
    assert [id for id, _ in rows(workspace, TEXTS)] == ["8", "reddit:t3_def"]


def test_a_forgotten_account_leads_no_group_and_has_no_audience(workspace, run_cli):
    posts = three_groups()
    fans = posts.head(200).assign(
        id=range(5000, 5200), text="@star bravo", time=posts["time"][::4][:200].values
    )
    fans = fans.assign(user_id=500 + fans["id"] % 9, handle="fan" + (fans["id"] % 9).astype(str))
    workspace.load(pd.concat([posts, fans]))
    workspace.analyze(slot="1d")
    ranking = workspace.rank()
    leader = next(leaders[0] for leaders in ranking["leaders"] if leaders[0].startswith("@user"))
    assert "@star" in ranking["audience"].tolist()
    workspace.forget("@star", leader)
    assert traces(workspace, rf"\bstar\b|{leader[1:]}\b|\"{100 + int(leader[5:])}\"") == []
    assert "***" in "".join(workspace.rank()["audience"].dropna())
    for words in (["rank"], ["events"], ["camps"], ["show", "d0.0"]):
        assert run_cli(workspace, *words).returncode == 0


def test_a_caption_that_quotes_a_forgotten_post_goes_with_it(workspace):
    posts = three_groups()
    posts["text"] = (
        posts["text"].str.findall(r"@\w+").str.join(" ") + " the harbour ferry left the pier in thick fog"
    )
    workspace.load(posts)
    workspace.analyze(slot="1d", workers=1)
    assert traces(workspace, r"u201cthe harbour ferry")
    workspace.forget("@user3")
    assert traces(workspace, r"u201c") == []


def test_forget_asks_first_survives_a_kill_and_blanks_results(
    local_workspace, run_cli, tmp_path, monkeypatch
):
    workspace, posts = local_workspace, three_groups()
    posts.loc[posts["handle"] == "user3", "text"] += " Xyzzy Plan #Plugh"
    workspace.load(posts)
    workspace.analyze(slot="1d", workers=1)
    workspace.analyze_topics(interval="1d")
    workspace.label("d0.0", "Friends of @user3")
    hers = r"\buser3\b|\"103\"|xyzzy|plugh"
    assert traces(workspace, '"short_name": "Friends of @user3"') and traces(workspace, '"terms": .*xyzzy')
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    assert "This removes 40 posts" in run_cli(workspace, "forget", "@user3").stderr
    command = halted_at("load/name_concepts", "-w", workspace.path, "forget", "@user3", answer="y")
    command.kill()
    command.communicate()
    assert "`flockline forget` again" in run_cli(workspace, "analyze").stderr
    assert run_cli(workspace, "forget", "@user3", "--yes").returncode == 0

    assert traces(workspace, hers) == []
    assert workspace.analyses()["outdated"].all()
    for words in (["rank"], ["show", "d0.0"], ["topics"], ["report", "-o", tmp_path / "report.html"]):
        assert run_cli(workspace, *words).returncode == 0
    workspace.analyze(slot="1d", workers=1)
    assert workspace.labels()[["text", "status"]].to_numpy().tolist() == [["Friends of @***", "found"]]

    # Results that have lost every member can still be read.
    workspace.unload("DataFrame")
    for words in (["topics"], ["show", "t1"], ["report", "-o", tmp_path / "report.html"]):
        assert run_cli(workspace, *words).returncode == 0
    with pytest.raises(InputError, match="could miss a name"):
        workspace.report(tmp_path / "report.html", pseudonymize=True)
    assert "There are no posts" in run_cli(workspace, "analyze", "emotions").stderr


def test_posts_under_a_handle_go_once_a_file_shows_it_to_be_a_forgotten_id(workspace, tmp_path):
    workspace.load(write_csv(tmp_path / "a.csv", "1,zed,2020-10-01 08:00,xyzzy", "2,bob,2020-10-01 09:00,hi"))
    workspace.forget("9001", posts=["99"])
    workspace.load(write_lines(tmp_path / "b.jsonl", v1(3, ZED, 2, "plugh"), v1(4, CY, 2, "hello")))
    assert rows(workspace, TEXTS) == [("2", "hi"), ("4", "hello")]
    assert traces(workspace, r"xyzzy|plugh|\bzed") == []


def test_every_mention_is_blanked_and_a_handles_next_holder_keeps_their_retweets(workspace, tmp_path):
    former, present, successor = user(12, "news"), user(12, "ann"), user(99, "news")
    posts = write_lines(
        tmp_path / "a.jsonl",
        v1(1, former, 1, "first"),
        v1(2, present, 2, "second"),
        v1(4, BOB, 4, "RT @news: third", retweeted_status=v1(3, successor, 3, "third")),
        v1(5, CY, 5, "@boさんと@annさん, thanks @ann.great job"),
    )
    workspace.load(posts, users=pd.DataFrame({"handle": ["cy"], "bio": ["と\n@ann is my friend"]}))
    removal = workspace.forget("12")
    assert "also held @news" in removal.notes[-1]
    assert [id for id, _ in rows(workspace, TEXTS)][-2:] == ["4", "5"]
    assert ("4", "99") in rows(workspace, TIES)
    assert traces(workspace, "@ann") == []

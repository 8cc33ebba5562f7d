"""A column is judged by its values as well as its name."""

import csv
import json
from pathlib import Path

import pandas as pd
import pytest
from loader_conversation import bluesky, toot
from loader_reading_tools import read
from loader_samples import write_lines

from flockline.api import Workspace
from flockline.common.errors import InputError
from flockline.loader.accounts import read_users
from flockline.loader.plan import read_options
from flockline.loader.posts import MENTION_KINDS, Account
from flockline.loader.text import DOTTED_MENTION, mentions_in

HARD = Path(__file__).parents[1] / "hard-files"
# Made on 1 October 2020 at noon UTC.
ID = 1311636981150646279
DAY, NEXT = "2020-10-01 12:00:00", "2020-10-02 12:00:00"


@pytest.fixture
def table(tmp_path):
    def read_lines(*lines, name="t.csv", **options):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
        return read(tmp_path / name, resolve=True, **options)

    return read_lines


def ties(found):
    names = {id: handle or id for id, handle in found.graph["users"].items()}
    return sorted(f"{names[a]} {MENTION_KINDS[kind]} {names[b]}" for _, a, b, kind in found.graph["mentions"])


def reading(found):
    (columns,) = found.source.columns.values()
    return columns


@pytest.mark.parametrize(
    ("text", "handles"),
    [
        ("@ann.bsky.social, @Ann-B.bsky.social.", ["ann.bsky.social", "Ann-B.bsky.social"]),
        ("@ann@toots.example and @ann-b.c", ["ann@toots.example", "ann-b.c"]),
        ("thanks @ann.Great! An @bob-led plan by @cy...so, @cnn.com", ["ann", "bob", "cy", "cnn"]),
        ("ann@example.org", []),
    ],
)
def test_a_tweet_names_another_platforms_handle_whole(text, handles):
    assert [user.handle for _, user in mentions_in(text)] == handles


def test_other_platforms_allow_dots_hyphens_and_scripts():
    found = mentions_in("@@ann-b. @ann.b, @ann@home @анна", DOTTED_MENTION)
    assert [user.handle for _, user in found] == ["ann-b", "ann.b", "ann@home", "анна"]


@pytest.mark.parametrize("nobody", ["[deleted]", "handle.invalid", "REDACTED"])
def test_a_placeholder_is_nobody(table, nobody):
    found = table("user,date,text,in_reply_to_user", f"{nobody},{DAY},a,", f"ann,{DAY},b,{nobody}")
    assert (list(found.graph["users"]), found.rejects) == (["@ann"], [(2, "the row has no author")])


@pytest.mark.parametrize("header", ["who", "author_id", "name", "Nutzer"])
def test_values_that_the_texts_mention_are_handles(table, header):
    found = table(f"{header},for,date,text", f"ann,bob,{DAY},hi @bob", f"bob,ann,{DAY},hi @ann")
    assert (reading(found)["handle"], ties(found)) == (header, ["ann mention bob", "bob mention ann"])


def test_the_column_that_ties_reach_wins_over_the_name(table):
    found = table("username,alias,date,text", f"Annie,ann,{DAY},hi @bob", f"Robert,bob,{DAY},hi @ann")
    assert (reading(found)["handle"], len(found.graph["users"])) == ("alias", 2)


def test_the_account_that_was_searched_for_is_not_the_author(table):
    rows = (
        f"u{n}x,{'ann' if n % 2 else 'bob'},{DAY},hi @{['ann', 'bob', 'cy', 'dee', 'eve', 'fay'][n % 6]}"
        for n in range(12)
    )
    assert reading(table("user,politician,date,text", *rows))["handle"] == "user"


def test_one_chance_match_makes_no_handles_of_ids(table):
    rows = (f"{n},{DAY},meet @5 with @friend{n}" for n in range(1, 30))
    assert reading(table("user_id,date,text", *rows))["user_id"] == "user_id"


def test_display_names_give_way_to_a_link_or_an_id(table):
    found = table("author,date,text,where", f"Ann B,{DAY},hi,https://x.com/ann/status/{ID}")
    assert (found.column("author"), found.column("id")) == (["@ann"], [str(ID)])
    found = table("author,user_id,date,text", f"Ann B,1,{DAY},hi @bob", f"Ann B,2,{DAY},ho")
    assert found.graph["users"] == {"1": None, "2": None, "@bob": "bob"}
    assert "no mention can reach an author" in str(found.source.notes)


def test_display_names_stop_the_load_wherever_they_begin(table):
    lines = [
        "user,date,text",
        *[f"Sam,{DAY},{n}" for n in range(1001)],
        *[f"Sam {n},{DAY},x" for n in range(5)],
    ]
    with pytest.raises(InputError, match="display names"):
        table(*lines)
    assert len(table(*lines, columns={"handle": "user"}).graph["users"]) == 6


@pytest.mark.parametrize(
    ("header", "cell", "kind"),
    [
        ("in_response_to", "41", "reply"),
        ("answers_id", "41", "reply"),
        ("Reply To", "ann", "reply"),
        ("Reply To", "7001", "reply"),
        ("parent", "41", "reply"),
        ("referenced_tweets", "\"[{'type': 'quoted', 'id': '41'}]\"", "quote"),
        ("referenced_tweets", "[<ReferencedTweet id=41 type='replied_to'>]", "reply"),
        ("reposted_from", "ann", "retweet"),
        ("retweeted_user", "7001", "retweet"),
        ("Quoted link", "https://x.com/ann/status/5", "quote"),
    ],
)
def test_a_reference_is_known_by_its_values(table, header, cell, kind):
    found = table(
        f"id,user_id,user,date,text,{header}", f"41,7001,ann,{DAY},a,", f"42,7002,bob,{NEXT},b,{cell}"
    )
    assert (ties(found), len(found.graph["users"])) == ([f"bob {kind} ann"], 2)


@pytest.mark.parametrize("header", ["reply", "retweet", "quotes", "shares", "conversation_id", "response_id"])
def test_counts_threads_and_later_posts_are_no_parents(table, header):
    found = table(f"id,user,date,text,{header}", f"2,ann,{DAY},a,3", f"3,bob,{NEXT},b,")
    assert (ties(found), found.source.kinds) == ([], {3: 2})


def test_a_kind_overrules_flag_and_text(table):
    rows = ["a,R,1", "'@cy b',Q,1", "RT @bob: typed by hand,,0", "'@bob guarded',,0"]
    found = table("user,date,text,post_type,retweet", *(f"ann,{DAY},{row}" for row in rows))
    assert [kind for kind, _ in found.links] == ["retweet", "quote", "tweet", "reply"]


def test_an_original_author_is_whom_a_marked_retweet_retweets(table):
    found = table("user,date,text,is_retweet,original_author", f"ann,{DAY},a,no,", f"bob,{DAY},b,yes,cy")
    assert ties(found) == ["bob retweet cy"]


def test_a_link_shows_the_platform(table):
    found = table("user,date,text,url", f"ann,{DAY},hi @bob.b,https://www.instagram.com/p/a/")
    assert ties(found) == ["ann mention bob.b"]


def test_unknown_kinds_stop_the_load(table):
    lines = ["user,date,text,tweet_type", f"ann,{DAY},a,2", f"ann,{DAY},b,zitat"]
    with pytest.raises(InputError, match=r"(?s)'2', 'zitat'.*`columns=\{'kind': ''\}`"):
        table(*lines)
    assert table(*lines, columns={"kind": ""}).source.posts == 2


def test_long_ids_are_no_times_but_may_carry_them(table):
    assert table("id,user,text", f"{ID},ann,hi", columns={"time": "id"}).times == [DAY]
    assert table("user,timestamp,text", "ann,1601553600000000000,hi").times == [DAY]
    with pytest.raises(InputError, match=r"no time column(?s:.*)`columns=\{'time': 'id'\}`"):
        table("id,user,text", f"{ID},ann,hi")


def test_an_error_names_everything_that_is_missing(tmp_path):
    (tmp_path / "t").write_text(f"who,scraped,said,x\nann,{DAY},one two three,1\n")
    with pytest.raises(InputError) as error:
        Workspace(tmp_path / "w").load(tmp_path / "t", dry_run=True)
    assert "no text column and no time column and no handle column" in str(error.value)
    for flag in ("{'text': 'said'}", "{'time': 'scraped'}", "{'handle': 'NAME'}"):
        assert flag in str(error.value)


@pytest.mark.parametrize("given", ["FILENAME", "@heron_ferry"])
def test_the_author_may_be_given_or_come_from_the_file_name(given):
    found = read(HARD / "exports" / "heron_ferry_tweets.csv", columns={"handle": given})
    assert (found.column("author"), reading(found)["handle"]) == (["@heron_ferry"] * 2, "@heron_ferry")


def test_flat_json_is_judged_by_all_its_first_records(tmp_path):
    first = {"id": 41, "who": "ann", "date": DAY, "text": "hi @bob"}
    second = {"id": 42, "who": "bob", "date": NEXT, "text": "hi @ann", "parent": 41}
    found = read(write_lines(tmp_path / "t", first, second), resolve=True)
    assert ties(found) == ["ann mention bob", "bob reply ann"]


def test_each_reading_is_shown(tmp_path):
    (tmp_path / "a.csv").write_text(f"user,date,text\nann,{DAY},a\n")
    (tmp_path / "b.csv").write_text(f"author,date,body\nbob,{DAY},b\n")
    columns = Workspace(tmp_path / "w").load(tmp_path, dry_run=True).columns
    assert {table: read["text"] for table, read in columns.items()} == {
        "CSV table": "text",
        "CSV table b.csv": "body",
    }


@pytest.mark.parametrize(
    "lines",
    [
        ["From;To;Type;Date", f"1;2;Retweet;{DAY}", f"1;3;Retweet;{DAY}", f"2;3;Reply;{NEXT}"],
        ["# a b time", "1 2 1601553600 RT", "1 3 1601553600 RT", "2 3 1601640000 RE"],
    ],
)
def test_an_edge_list_keeps_each_tie_and_its_kind(table, lines):
    assert ties(table(*lines)) == ["1 retweet 2", "1 retweet 3", "2 reply 3"]


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("source,target,time,Weight", {}),
        ("from,to,date,n_mentions", {}),
        ("Vertex 1,Vertex 2,Relationship Date (UTC),Edge Weight", {}),
        ("who,whom,time,count", {"handle": "who", "target": "whom"}),
    ],
)
def test_a_weight_is_refused_unless_it_is_1_or_left_unread(table, header, columns):
    single, summed = f"ann,bob,{DAY},1.0", f"ann,cy,{DAY},40"
    assert ties(table(header, single, columns=columns)) == ["ann mention bob"]
    with pytest.raises(InputError, match=r"(?s)line 3.*weight 40.*'weight': ''"):
        table(header, single, summed, columns=columns)
    assert len(ties(table(header, single, summed, columns=columns | {"weight": ""}))) == 2


def test_a_weight_is_refused_in_json_too_but_not_in_a_table_of_posts(table):
    with pytest.raises(InputError, match="weight 40"):
        table(json.dumps({"source": "ann", "target": "bob", "time": DAY, "weight": 40}), name="t.jsonl")
    assert ties(table("user,time,text,weight", f"ann,{DAY},hi @bob,40")) == ["ann mention bob"]


@pytest.mark.parametrize("count", ["num_retweets", "n_replies", "mentions_count", "total_interactions"])
def test_a_posts_own_count_is_no_weight(table, count):
    row = f"ann,bob,{DAY},7,0"
    for post in ("tweet_id", "text"):
        assert ties(table(f"source,target,time,{post},{count}", row)) == ["ann mention bob"]
    for header in (f"source,target,time,id,{count}", "source,target,time,tweet_id,link_weight"):
        with pytest.raises(InputError, match="weight 0"):
            table(header, row)


def test_the_post_numbers_of_two_edge_lists_do_not_meet(tmp_path):
    for name, source in (("a", "ann"), ("b", "bob")):
        (tmp_path / name).write_text(f"post,source,target,time\n1,{source},cy,{DAY}\n1,{source},dee,{DAY}\n")
    graph = read(tmp_path, resolve=True).graph
    assert (len(graph["posts"]), len(graph["mentions"])) == (2, 4)


def test_a_dated_follow_list_is_no_edge_list(tmp_path):
    (tmp_path / "t").write_text("follower,followed,since\n1,2,1601553600\n")
    assert read(tmp_path / "t").source.not_posts


def test_a_nodexl_retweet_has_one_tie(table):
    rows = (
        f"ann,{to},{kind},{DAY},hi @cy,{ID}" for to, kind in (("cy", "MentionsInRetweet"), ("bob", "Retweet"))
    )
    found = table("Vertex 1,Vertex 2,Relationship,Tweet Date (UTC),Tweet,Imported ID", *rows)
    assert ties(found) == ["ann retweet bob"]


def test_reddit_comments_reach_their_submissions(table, tmp_path):
    table("id,author,subreddit,created_utc,title,selftext", "s1,Ann-B,x,1601553600,Fog,", name="a")
    table(
        "commentID,author,parentID,body,timestamp",
        f"c1,bob,t3_s1,see u/cyd,{DAY}",
        f"c2,cyd,t1_c1,no,{DAY}",
        name="b",
    )
    found = read(tmp_path, resolve=True)
    assert (ties(found), found.column("text")[0]) == (
        ["bob mention cyd", "bob reply Ann-B", "cyd reply bob"],
        "Fog",
    )


def test_youtube_comments_go_by_channel(table):
    header = "id,publishedAt,authorName,text,authorChannelId,isReply,isReplyTo,isReplyToName"
    found = table(header, f"a,{DAY},@ann-b,x<br>y,UC1,0,,", f"a.b,{DAY},Bob B,@@ann-b no,UC2,1,a,@ann-b")
    assert (ties(found), found.column("text")[0]) == (["youtube:UC2 reply ann-b"], "x\ny")


def test_apifys_table_gives_what_its_json_gives(tmp_path):
    for name in ("apify_quote.json", "apify_long_text.json"):
        records = json.loads((HARD / "exports" / name).read_text())
        pd.json_normalize(records, sep="/").to_csv(tmp_path / "t", index=False)
        assert read(tmp_path / "t", resolve=True).graph == read(HARD / "exports" / name, resolve=True).graph


@pytest.mark.parametrize("frame", [pd.DataFrame, pd.json_normalize])
@pytest.mark.parametrize("record", [toot("a.example"), bluesky()[0]], ids=["Mastodon", "Bluesky"])
def test_a_dump_gives_what_its_records_give(tmp_path, frame, record):
    frame([record]).to_csv(tmp_path / "t")
    assert read(tmp_path / "t").copies == read(write_lines(tmp_path / "j", record)).copies


def test_namesakes_on_two_servers_stay_apart(tmp_path):
    mention = '<p>hi <a class="u-url mention" href="https://b.example/@ann">@<span>ann</span></a></p>'
    with (tmp_path / "t").open("w", newline="") as file:
        rows = (
            ["ann", DAY, text, f"https://{host}.example/@ann/1"]
            for host, text in (("a", mention), ("b", "<p>x</p>"))
        )
        csv.writer(file).writerows([["username", "created_at", "content", "url"], *rows])
    assert ties(read(tmp_path / "t", resolve=True)) == ["ann@a.example mention ann@b.example"]


@pytest.mark.parametrize(
    ("header", "other_row", "id", "link", "is_dated"),
    [
        ("id", f"{ID},01/10/2020", ID + 1, "", True),
        ("id", "111629000000000001,2023-12-23", 111629000000000777, "", False),
        ("tweet_id", "7311629000000000001,2023-12-12", 7311629000000000777, "", False),
        ("id", "111629000000000001,2023-12-23", ID, f"https://x.com/ann/status/{ID}", True),
    ],
)
def test_only_a_tweets_id_stands_in_for_its_time(table, header, other_row, id, link, is_dated):
    found = table(f"{header},created_at,user,text,url", f"{other_row},ann,hi,", f"{id},soon,ann,ho,{link}")
    assert (found.times[1:], len(found.rejects)) == (([DAY], 0) if is_dated else ([], 1))


@pytest.mark.parametrize(("header", "times"), [("tweet_id", [DAY]), ("id", [])])
def test_without_readable_times_the_header_says_whether_ids_are_tweets(table, header, times):
    assert table(f"{header},created_at,user,text", f"{ID},soon,ann,hi").times == times


def test_only_a_tweets_id_dates_a_retweets_original(table):
    header = "user,created_at,text,retweet_of"
    found = table(header, f"ann,{NEXT},hi,{ID}", "ann,2023-12-23 10:00,ho,111629000000000001")
    assert found.times_of(found.column("original_at")) == [DAY, None]


def test_an_edited_tweet_is_one_post(table):
    versions = f'"[{ID}, {ID + 1}]"'
    header = "id,user,date,text,edit_history_tweet_ids"
    found = table(header, f"{ID},ann,{DAY},helo there,{versions}", f"{ID + 1},ann,{DAY},hello,{versions}")
    assert [(id, text) for id, _, text, *_ in found.graph["tweets"]] == [(str(ID), "hello")]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("twitwi-quote.csv", ["ann quote bob"]),
        ("twint-opening-mention.csv", ["ann mention bob"]),
        ("brandwatch.csv", ["ann quote bob", "ann retweet bob"]),
    ],
)
def test_a_tools_table_gives_its_ties(name, expected):
    found = read(HARD / "apis" / name, resolve=True)
    assert (ties(found), set(found.column("author")), any(found.column("tags"))) == (expected, {"11"}, False)


def test_a_did_is_an_author_and_hashed_authors_are_noted():
    found = read(HARD / "apis" / "twitwi-bluesky-firehose.csv")
    assert found.column("author") == ["bluesky:did:plc:" + "a" * 24]
    assert "hashed" in str(read(HARD / "apis" / "4cat-pseudonymised.csv").source.notes)


def test_a_users_table_is_judged_like_a_table_of_posts(tmp_path):
    def accounts(content):
        (tmp_path / "t").write_text(content)
        return [account for _, account, _ in read_users(tmp_path / "t", read_options())]

    assert accounts("author_id,party\nFerryHelp,A\n7,B\n") == [Account(None, "FerryHelp"), Account("7")]
    assert accounts("user_id,handle\n7,ann\n8,handle.invalid\n") == [Account("7", "ann"), Account("8")]


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (0, 2, 1)], ids=["last", "first", "between"])
def test_two_stray_quotes_swallow_no_rows(table, order):
    rows = [
        ("user", "date", "text"),
        *(("ann", DAY, text) for text in ('"open', "fine", 'end"', '"two\nlines, a, b"')),
    ]
    found = table(*(",".join(row[n] for n in order) for row in rows))
    assert (found.column("text"), [line for line, _ in found.rejects]) == (
        ["fine", 'end"', "two\nlines, a, b"],
        [2],
    )


def test_a_backslash_may_escape_a_quote(table):
    found = table("user,date,text", f'ann,{DAY},"say \\"a, b\\""', f'ann,{DAY},"back\\""slash"')
    assert found.column("text") == ['say "a, b"', 'back\\"slash']


@pytest.mark.slow
def test_real_tables_need_no_options(real_data, tmp_path):
    edges = Workspace(tmp_path).load(real_data / "german-2021" / "mentions.csv.gz", dry_run=True)
    assert (edges.loaded, edges.mentions) == (41_172, 163_704)

"""Inputs that could be read into a plausible wrong collection. The files are in hard-files/mistakes."""

import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from loader_reading_tools import read
from loader_samples import rows, snapshot, write_csv, write_lines

from flockline.common.errors import InputError
from flockline.loader.reading import parts
from flockline.loader.reading.inputs import zstd
from flockline.loader.writing import bolt

MISTAKES = Path(__file__).parents[1] / "hard-files" / "mistakes"
UNFINISHED = "MATCH (s:Source {status: 'loading'}) RETURN s.name"
POST, USER = 914580356430536707, 1234567890123456789
TIME = "2017-10-01T19:58:00+00:00"


def post(n):
    return {"id": f"p{n}", "username": "ann", "created_at": f"2020-10-{n + 1:02} 12:00", "text": f"post {n}"}


@pytest.fixture
def killed_load(workspace, tmp_path, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    def load(posts):
        workspace.load(write_lines(tmp_path / "first.jsonl", post(0)))
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(bolt, "_write_posts", interrupt)
            workspace.load(posts)

    return load


@pytest.mark.parametrize("other", ["another folder", "the same path", "a frame"])
@pytest.mark.slow
def test_other_posts_under_the_same_name_finish_no_load(workspace, killed_load, tmp_path, other):
    def posts(folder, *numbers):
        if other == "a frame":
            return pd.DataFrame(map(post, numbers))
        (folder := tmp_path / (folder if other == "another folder" else "")).mkdir(exist_ok=True)
        return write_lines(folder / "tweets.jsonl", *map(post, numbers))

    killed_load(posts("a", 1))
    workspace.load(posts("b", 2, 3))
    assert len(rows(workspace, UNFINISHED)) == 1
    workspace.load(posts("a", 1))
    assert (rows(workspace, UNFINISHED), rows(workspace, "RETURN COUNT { (:Tweet) }")) == ([], [(4,)])


@pytest.mark.parametrize("part_bytes", [200, 1 << 20])
def test_a_file_that_grew_finishes_its_load(workspace, killed_load, tmp_path, monkeypatch, part_bytes):
    monkeypatch.setattr(parts, "PART_BYTES", part_bytes)
    killed_load(write_lines(tmp_path / "tweets.jsonl", *map(post, range(1, 8))))
    workspace.load(write_lines(tmp_path / "tweets.jsonl", *map(post, range(1, 12))))
    assert (rows(workspace, UNFINISHED), rows(workspace, "RETURN COUNT { (:Tweet) }")) == ([], [(12,)])


def row(id, user, name, link):
    return {"id": id, "user_id": user, "username": name, "created_at": TIME, "text": name, "url": link}


def api(id, user, name, link):
    at = "Sun Oct 01 19:58:00 +0000 2017"
    return {"id": id, "user": {"id": user, "screen_name": name}, "created_at": at, "text": name}


def snscrape(id, user, name, link):
    author = {"id": user, "username": name}
    return {"id": id, "user": author, "date": TIME, "content": name, "mentionedUsers": None, "url": link}


def congress(id, user, name, link):
    return {"id": id, "user_id": user, "screen_name": name, "time": TIME, "text": name, "link": link}


def by_javascript(id):
    return int(f"{float(id):.15e}".replace(".", "").partition("e")[0].ljust(len(str(id)), "0"))


def two_posts(path, format, number=int, linked=False):
    ids = [(POST + n, USER + n, name) for n, name in enumerate(["ann", "bob"])]
    records = (
        format(number(id), number(user), name, f"https://twitter.com/{name}/status/{id}" if linked else None)
        for id, user, name in ids
    )
    return write_lines(path, *records)


def test_rounded_ids_in_json_give_what_they_give_in_a_table(tmp_path):
    found = read(MISTAKES / "rounded.jsonl")
    pd.read_json(MISTAKES / "rounded.jsonl", lines=True, dtype=False).to_csv(tmp_path / "t", index=False)
    assert (found.column("author"), found.source.rounded) == (["@ann", "@bob"], 2)
    assert found.copies == read(tmp_path / "t").copies


@pytest.mark.parametrize("format", [row, api, snscrape, congress])
def test_rounded_ids_merge_nothing_in_any_json(tmp_path, format):
    found = read(two_posts(tmp_path / "t", format, by_javascript))
    assert (len(set(found.column("id"))), found.column("author")) == (2, ["@ann", "@bob"])
    exact = read(two_posts(tmp_path / "t", format))
    assert (exact.column("id"), exact.source.rounded) == ([str(POST), str(POST + 1)], 0)


@pytest.mark.parametrize("format", [row, snscrape, congress])
def test_a_link_restores_a_rounded_id(tmp_path, format):
    found = read(two_posts(tmp_path / "t", format, by_javascript, linked=True))
    assert found.column("id") == [str(POST), str(POST + 1)]


def test_rounded_ids_name_no_mentioned_user_and_no_parent(tmp_path):
    user, parent = by_javascript(USER), by_javascript(POST)
    reply = {"in_reply_to_status_id": parent, "in_reply_to_user_id": user, "in_reply_to_screen_name": "cy"}
    mentions = {"entities": {"user_mentions": [{"id": user, "screen_name": "dee"}]}}
    found = read(write_lines(tmp_path / "t", api(1, 2, "ann", None) | reply | mentions))
    assert (found.links, found.column("reply_to")) == (
        [("reply", {"@cy": "reply", "@dee": "mention"})],
        [None],
    )


def test_an_id_that_the_api_gave_as_text_may_end_in_zeros(tmp_path):
    tweet = api(None, None, "ann", None) | {"id_str": "914580356430537000", "user": {"id_str": "1"}}
    assert read(write_lines(tmp_path / "t", tweet)).column("id") == ["914580356430537000"]


@pytest.mark.parametrize("loads", [[[0, 1]], [[0], [1]], [[1], [0]]], ids=str)
def test_a_rounded_copy_doubles_no_post(workspace, tmp_path, loads):
    files = [two_posts(tmp_path / "exact", api), two_posts(tmp_path / "rounded", row, by_javascript)]
    liked = (json.loads(line) | {"likes": 7} for line in files[1].read_text().splitlines())
    write_lines(files[1], *liked)
    for numbers in loads:
        workspace.load([files[number] for number in numbers])
    posts = "MATCH (u:User) OPTIONAL MATCH (u)-[:POSTED]->(t) RETURN t.id, u.id, t.likes ORDER BY t.id"
    assert rows(workspace, posts) == [(str(POST + n), str(USER + n), 7) for n in (0, 1)]
    before = snapshot(workspace)
    workspace.load(files, timezone="Europe/Athens")
    assert snapshot(workspace) == before


def test_the_same_words_at_the_same_time_by_another_author_are_another_post(tmp_path):
    path = write_csv(tmp_path / "t", f"1,ann,{TIME},hi", f",bob,{TIME},hi", f",Ann,{TIME},hi")
    assert [poster for _, poster, _ in read(path, resolve=True).graph["posts"]] == ["@ann", "@bob"]


def dated(tmp_path, *times, **options):
    return read(write_csv(tmp_path / "t", *(f"{n},ann,{at},hi" for n, at in enumerate(times))), **options)


@pytest.mark.parametrize(
    "time",
    [
        "2020-10-05 45:00 pm",
        "5 Oct 2020 14:30 am",
        "Mon Oct 05 99:99:99 +0000 2020",
        "Mon Oct 05 10:00:99 +0000 2020",
        "2020100512",
        "2103051030",
    ],
)
def test_an_impossible_or_ambiguous_time_is_rejected(tmp_path, time):
    found = dated(tmp_path, "2020-10-05 14:30 PM", "2020-10-05 12:30 am", time)
    assert (found.times, len(found.rejects)) == (["2020-10-05 14:30:00", "2020-10-05 00:30:00"], 1)


def test_an_impossible_time_in_an_api_record_is_rejected(tmp_path):
    tweet = api(1, 2, "ann", None) | {"created_at": "Mon Oct 05 99:99:99 +0000 2020"}
    assert read(write_lines(tmp_path / "t", tweet)).source.rejected == 1


def test_a_date_and_hour_in_digits_are_no_epoch_time():
    found = read(MISTAKES / "yyyymmddhh.csv")
    assert found.times == []
    assert "'2020100512' may be a date or epoch seconds" in found.source.first_reject


def test_a_year_that_may_come_first_is_not_guessed(tmp_path):
    with pytest.raises(InputError, match=r"(?s)21/03/05.*day or the year first.*`date_order='ymd'`"):
        read(MISTAKES / "yy_first.csv")
    days = [time[:10] for time in read(MISTAKES / "yy_first.csv", date_order="ymd").times]
    assert days == ["2021-03-05", "2021-03-06", "2021-03-07"]
    with pytest.raises(InputError, match="`date_order='ymd'`"):
        dated(tmp_path, "21.03.05")
    assert dated(tmp_path, "10/10/20", "10/25/20").times[0] == "2020-10-10 00:00:00"


def test_one_cut_character_spoils_no_other():
    found = read(MISTAKES / "damaged_utf8.csv")
    assert found.column("text")[:2] == ["le café est ferm\ufffd", "Élection à Paris 😀 #été 東京 @ann"]
    assert found.source.repaired == 1


@pytest.mark.parametrize("text", ["le café est fermé", "Привет всем", "明日は東京で会議", "so good 😀"])
@pytest.mark.parametrize("cut", [{0}, {7}, set(range(0, 40, 5))], ids=["first", "later", "many"])
def test_cut_characters_in_any_script(tmp_path, text, cut):
    cells = [text.encode()[: -1 if n in cut else None] for n in range(40)]
    (tmp_path / "t").write_bytes(b"user,date,text\n" + b"".join(b"a,2020-10-01,%b\n" % c for c in cells))
    expected = [text[:-1] + "\ufffd" if n in cut else text for n in range(40)]
    assert read(tmp_path / "t").column("text") == expected


def test_a_stray_quote_swallows_no_rows(tmp_path):
    texts = read(MISTAKES / "stray_quote.tsv").column("text")
    assert texts == ['"open @b', "fine @c", "fine @d", 'the end"', "ok"]
    (tmp_path / "t").write_text('user\tdate\ttext\na\t2020-10-01\t"two\nlines"\n')
    assert read(tmp_path / "t").column("text") == ["two\nlines"]


def test_an_attribute_hides_no_computed_field(workspace, tmp_path):
    names = ["tweets", "first_tweet", "mentions_made", "ties", "latest_tweets", "communities"]
    users = pd.DataFrame([{"handle": "ann", "table_tweets": "other"} | dict.fromkeys(names, "given")])
    workspace.load(write_csv(tmp_path / "t", "1,ann,2020-10-01,hi @bob"), users=users)
    shown = workspace.show("@ann")
    assert (shown["tweets"], shown["mentions_made"], len(shown["ties"])) == (1, 1, 1)
    assert (shown["table_tweets"], shown["table_table_tweets"]) == ("other", "given")
    assert [shown[f"table_{name}"] for name in names[1:]] == ["given"] * 5


# Linux's ru_maxrss would start from the peak of the parent.
_MEASURED = """
import sys
from pathlib import Path
from flockline.api import Workspace
try:
    print(Workspace(sys.argv[2]).load(sys.argv[1], dry_run=True).first_rejects)
except Exception as error:
    print(error)
print(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("unclosed.csv.zst", "the quote at line 2 is not closed within the limit"),
        ("objs60.jsonl.zst", "line 2: the line is past the limit of 3 million values"),
        ("array", "the record is past the limit of 3 million values"),
    ],
)
@pytest.mark.slow
def test_input_past_a_limit_is_refused_in_little_memory(tmp_path, name, words):
    path = MISTAKES / name
    if name == "array":
        (path := tmp_path / name).write_bytes(
            b"[" + zstd.decompress((MISTAKES / "objs60.jsonl.zst").read_bytes())
        )
    done = subprocess.run(
        [sys.executable, "-c", _MEASURED, path, tmp_path / "w"], capture_output=True, text=True
    )
    message, kilobytes = done.stdout.strip().rsplit("\n", 1)
    assert words in message
    assert int(kilobytes) < 500_000


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        ("```json\n", "\n```\n", "Markdown fence"),
        ("Here are the tweets:\n\n~~~\n", "\n~~~\n", "Markdown fence"),
        ("// GET /2/tweets/search\n", "", "comment"),
        ("# one\n# two\n# three\n", "", "comment"),
        ("/* saved\n   on Monday */ ", "", "comment"),
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_what_stands_before_json_is_named(tmp_path, before, after, cause, indent):
    posts = [{"user": "ann", "time": "2020-10-01 12:00", "text": "hi"}]
    (tmp_path / "t.json").write_text(before + json.dumps(posts, indent=indent) + after)
    assert cause in read(tmp_path / "t.json").source.not_posts

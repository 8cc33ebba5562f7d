import gzip
import json

import pyarrow.parquet as pq
import pytest
from loader.samples import user, v1, write_lines

from flockline.common.progress import SILENT
from flockline.loader.formats.base import ReadOptions
from flockline.loader.posts import QUOTE, Account
from flockline.loader.reading import files
from flockline.loader.reading.read import REJECTS, read_files
from flockline.loader.text import post_from_text, tags_in

TWEETS = [v1(id, user(1, "Ann"), 1, f"post {id}") for id in range(1, 31)]


def read(path, tmp_path):
    folder = tmp_path / "batches"
    folder.mkdir()
    (source,) = read_files([path], ReadOptions(), folder, 1, SILENT)
    copies = [row for file in folder.glob("copies-*") for row in pq.read_table(file).to_pylist()]
    rejects = (folder / REJECTS).read_text().splitlines() if source.rejected else []
    return source, copies, [json.loads(reject)["line"] for reject in rejects]


def test_rejects_keep_their_line_across_parts(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "PART_BYTES", 700)
    path = write_lines(tmp_path / "t", *TWEETS[:20], {"limit": {}}, {"what": 1}, *TWEETS[20:])
    path.write_text(path.read_text() + '{"id_str": "half')
    source, copies, lines = read(path, tmp_path)
    assert (len(copies), source.skipped["notices"], lines) == (30, 1, [22, 33])


@pytest.mark.parametrize("indent", [None, 2])
def test_a_cut_array_keeps_its_whole_records(tmp_path, indent):
    path = tmp_path / "t.gz"
    path.write_bytes(gzip.compress(json.dumps(TWEETS, indent=indent)[:-20].encode()))
    source, _, _ = read(path, tmp_path)
    assert (source.posts, source.rejected) == (29, 1)


def test_half_a_surrogate_is_replaced_and_counted(tmp_path):
    path = write_lines(tmp_path / "t", TWEETS[0], v1(2, user(1, "Ann"), 1, "cut \ud83d"))
    source, copies, _ = read(path, tmp_path)
    assert (copies[1]["text"], source.repaired) == ("cut \ufffd", 1)


def test_a_v2_retweet_takes_the_original_from_includes(tmp_path):
    retweet = {"id": "2", "author_id": "7", "text": "RT @Ann: wh…", "created_at": "2020-10-01T12:00:00.000Z"}
    retweet |= {
        "referenced_tweets": [{"type": "retweeted", "id": "1"}],
        "public_metrics": {"retweet_count": 4},
    }
    includes = {"tweets": [{"id": "1", "author_id": "8", "text": "whole &lt;3"}]}
    _, (copy,), _ = read(write_lines(tmp_path / "t", {"data": retweet, "includes": includes}), tmp_path)
    assert (copy["text"], copy["addressed"], copy["retweets"]) == ("RT @Ann: whole <3", "0:8", None)


def test_an_appended_quote_is_not_the_quoters():
    own = "So true https://twitter.com/bob/status/5"
    post = post_from_text("1", Account("1"), 0, f"{own} QT @Bob hello @cy #tag")
    assert (post.text, post.quote_of, post.targets) == (own, "5", [(QUOTE, Account(None, "Bob"))])


def test_tags():
    assert tags_in("#2A #1 a#b https://x.org/#top #भारत $5 $TSLA") == ["#2A", "#भारत", "$TSLA"]


def test_real_samples_match_their_counts(real_data, tmp_path_factory):
    for name, expected in json.loads((real_data / "formats" / "expected.json").read_text()).items():
        if name.startswith(("v1_", "v2_", "congress")):
            _, copies, _ = read(real_data / "formats" / name, tmp_path_factory.mktemp("sample"))
            found = len({copy["id"] for copy in copies}), len({copy["author"] for copy in copies})
            assert found == (expected["posts"], expected["authors"]), name

"""`load --posts` and `load --keep`, and how `unload` and `forget` take their values out again."""

import json

import pandas as pd
import pytest
from analysed import rows

from flockline.common.errors import InputError
from flockline.loader.writing.inventory import unpacked

IDS = [str(1311629000000000001 + 1_234_567 * n) for n in range(4)]


def table(folder, name, *lines):
    (folder / name).write_text("\n".join(lines) + "\n")
    return folder / name


@pytest.fixture
def export(tmp_path):
    posts = zip(IDS, ("ann", "bob", "cat", "ann"), ("web", "app", "", "for @bob"), strict=True)
    lines = [f"{id},{who},2020-10-01T10:0{n}:00Z,post {n},{via}" for n, (id, who, via) in enumerate(posts)]
    return table(tmp_path, "posts.csv", "id,username,created_at,text,Via", *lines)


def values(workspace, name):
    return [cell[0] for (cell,) in rows(workspace, "MATCH (t:Tweet) RETURN [t[$n]] ORDER BY t.at", n=name)]


def names(workspace):
    return rows(workspace, "MATCH (marker:Flockline) RETURN [marker.post_attributes]")[0][0][0]


def test_ids_are_read_as_spreadsheets_save_them_and_rounded_ones_match_nothing(workspace, export, run_cli):
    workspace.load(export)
    coded = table(
        export.parent,
        "coded.csv",
        "Tweet ID;stance;kind;permalink",
        f"'{IDS[0]};pro;joke",
        f"1,31163E+18;anti;;https://x.com/bob/status/{IDS[1]}",
        "1,31163E+18;anti;;",
        f"{IDS[3]};;news;",
        "77;pro;;",
    )
    printed = run_cli(workspace, "load", "--posts", coded).stdout
    assert values(workspace, "stance") == ["pro", "anti", None, None]
    assert values(workspace, "table_kind") == ["joke", None, None, "news"]
    assert values(workspace, "kind") == ["tweet"] * 4
    assert "1 row had an id that a spreadsheet rounded" in printed
    assert "1 row matched no post: 77 (line 6)" in printed


def test_links_name_the_same_posts_as_for_forget(workspace, tmp_path):
    links = {
        "https://m.example/users/ann/statuses/1": "mastodon:https://m.example/users/ann/statuses/1",
        "https://m.example/@ann/2": "mastodon:https://m.example/ap/users/115/statuses/2",
        "https://www.reddit.com/r/fog/comments/abc/a_title/def/": "reddit:t1_def",
        "<https://x.com/ann/status/7>": "7",
        "https://t.me/c/123/45?comment=67": "telegram:123/45",
    }
    posts = (f"{id},ann,2020-10-01 12:0{n},post {n}" for n, id in enumerate(links.values()))
    workspace.load(table(tmp_path, "posts.csv", "id,username,created_at,text", *posts))
    summary = workspace.load(posts=pd.DataFrame({"permalink": list(links), "stance": list("abcde")}))
    assert values(workspace, "stance") == ["a", "b", "c", "d", None]
    assert [name for _, name in summary.unmatched_posts] == list(links)[-1:]


def test_a_table_whose_ids_were_all_rounded_is_refused(workspace, export):
    zeros = table(export.parent, "zeros.csv", "id,stance", *(f"{id[:15]}0000,pro" for id in IDS))
    for posts in (zeros, pd.DataFrame({"id": list(map(float, IDS)), "stance": "pro"})):
        with pytest.raises(InputError, match="rounded its ids"):
            workspace.load(export, posts=posts)


def test_a_later_table_counts_until_it_is_unloaded(workspace, export):
    first = table(export.parent, "first.csv", "id,via,stance", f"{IDS[0]},fax,pro", f"{IDS[1]},,pro")
    second = table(export.parent, "second.csv", "id,stance", f"{IDS[1]},anti", f"{IDS[2]},anti")
    workspace.load(export, keep="via", posts=first)
    workspace.load(posts=second)
    assert values(workspace, "via") == ["fax", "app", None, "for @bob"]
    assert values(workspace, "stance") == ["pro", "anti", "anti", None]
    assert workspace.sources()["kind"].tolist() == ["posts", "post attributes", "post attributes"]

    assert workspace.unload(second).attribute_rows == 2
    assert values(workspace, "stance") == ["pro", "pro", None, None]
    workspace.unload(first)
    assert values(workspace, "via") == ["web", "app", None, "for @bob"]
    assert (values(workspace, "stance"), names(workspace)) == ([None] * 4, ["via"])
    workspace.load(export)
    assert (values(workspace, "via"), names(workspace)) == ([None] * 4, None)


def test_values_outlast_a_richer_copy_and_follow_a_post_to_its_real_id(workspace, export):
    unnumbered = table(
        export.parent, "old.csv", "username,created_at,text,batch", "ann,2020-10-01T10:00:00Z,post 0,a"
    )
    workspace.load(unnumbered, keep="batch")
    workspace.load(export, posts=pd.DataFrame({"id": IDS[1:2], "topic": [3]}))
    workspace.load(
        table(
            export.parent,
            "liked.csv",
            "id,username,created_at,text,likes",
            f"{IDS[1]},bob,2020-10-01T10:01:00Z,post 1,9",
        )
    )
    assert values(workspace, "likes") == [None, 9, None, None]
    assert values(workspace, "batch") == ["a", None, None, None]
    assert values(workspace, "topic") == [None, "3", None, None]


def test_forgetting_leaves_no_value_behind(workspace, export):
    workspace.load(export, keep="via")
    workspace.forget("@bob")
    for _ in range(2):
        assert values(workspace, "via") == ["web", None, "for @***"]
        query = "MATCH (part:Inventory {table: 'values'}) RETURN part.rows AS rows, part.source AS source"
        parts = workspace.session.graph.raw_result(query, {}).records
        assert {value for part in parts for value in unpacked(part)["value"].to_pylist()} == {
            "web",
            "for @***",
        }
        workspace.load(export, keep="via", timezone="Europe/Paris")


def test_a_key_is_kept_from_each_post_of_a_json_page(workspace, tmp_path):
    posts = [
        {
            "id": id,
            "author_id": "5",
            "text": f"post {n}",
            "created_at": f"2020-10-01T10:0{n}:00Z",
            "geo": {"city": city},
        }
        for n, (id, city) in enumerate(zip(IDS, ("Oslo", "Bern"), strict=False))
    ]
    page = table(tmp_path, "page.jsonl", json.dumps({"data": posts, "meta": {"query": "rain"}}))
    with pytest.raises(InputError, match="'city'"):
        workspace.load(page, keep="city")
    workspace.load(page, keep=["geo.city", "meta.query"])
    assert (values(workspace, "geo.city"), values(workspace, "meta.query")) == (
        ["Oslo", "Bern"],
        ["rain"] * 2,
    )

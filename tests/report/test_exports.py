import csv
import json
from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import igraph
import networkx as nx
import pytest
from report_pages import FIRST_USER, HOSTILE, load_crew

from flockline.common.files import whole_file
from flockline.common.tables import plain

MENTIONS = """MATCH (a)-[m:MENTIONS]->(b)
RETURN a.id AS source, b.id AS target, toString(date(m.at)) AS day, count(*) AS weight"""


def read_table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_graphs_and_tables_hold_every_mention(demo, tmp_path):
    daily = {tuple(row[:3]): row[3] for row in demo.session.store.graph.run_text(MENTIONS, {}).to_numpy()}
    totals = Counter()
    for (source, target, _), weight in daily.items():
        totals[source, target] += weight

    for format in ("gexf", "graphml"):
        graph = getattr(nx, f"read_{format}")(demo.export(format, tmp_path / f"demo.{format}"))
        assert {(source, target): weight for source, target, weight in graph.edges(data="weight")} == totals
    assert igraph.Graph.Read_GraphML(str(tmp_path / "demo.graphml")).ecount() == len(totals)
    assert daily == {
        (edge.get("source"), edge.get("target"), value.get("start")): int(value.get("value"))
        for edge in ElementTree.parse(tmp_path / "demo.gexf").iterfind(".//{*}edge")
        for value in edge.iterfind(".//{*}attvalue[@for='weight']")
    }
    # Gephi lets the weight over time replace the edge's own, so only a static attribute keeps the sum.
    graph = nx.read_gexf(tmp_path / "demo.gexf")
    assert {(source, target): total for source, target, total in graph.edges(data="total_weight")} == totals
    user = demo.show(demo.rank(top=1)["id"][0])["members"]["id"][0]
    stays = nx.read_gexf(tmp_path / "demo.gexf").nodes[user]["community"]
    assert [id for id, _, _ in stays] == demo.lineage(user)["id"].tolist()

    folder = demo.export("csv", tmp_path / "tables")
    assert sum(int(row["weight"]) for row in read_table(folder / "mentions.csv")) == totals.total()
    assert [row["id"] for row in read_table(folder / "dynamic_communities.csv")] == list(
        demo.rank(top=None)["id"]
    )
    sizes = {row["id"]: int(row["size"]) for row in read_table(folder / "communities.csv")}
    assert Counter(row["community"] for row in read_table(folder / "members.csv")) == sizes


def test_graphml_gives_each_user_the_group_that_they_were_in_most_often(demo, tmp_path):
    folder = demo.export("csv", tmp_path / "tables")
    groups = {row["id"]: row for row in read_table(folder / "dynamic_communities.csv")}
    stays = Counter(
        (row["user"], row["dynamic"]) for row in read_table(folder / "members.csv") if row["dynamic"]
    )
    # The best comes last, and so wins.
    homes = dict(sorted(stays, key=lambda stay: (stays[stay], -int(groups[stay[1]]["rank"]))))
    assert len(homes) < len(stays)

    nodes = nx.read_graphml(demo.export("graphml", tmp_path / "demo.graphml")).nodes
    assert {user: (own["dynamic"], own["rank"]) for user, own in nodes.items() if "dynamic" in own} == {
        user: (group, int(groups[group]["rank"])) for user, group in homes.items()
    }


def test_attributes_keep_every_character_in_xml(workspace, tmp_path):
    load_crew(workspace, tmp_path)
    given = {'it\'s "odd" & <b>': '"more" & <i>é</i>', "value": "high"}
    with (tmp_path / "users.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id", *given], [FIRST_USER, *given.values()]])
    workspace.load(users=tmp_path / "users.csv")
    workspace.analyze(slot="1d", preset="paper")

    for format in ("gexf", "graphml") * 2:
        nodes = getattr(nx, f"read_{format}")(workspace.export(format, tmp_path / f"crew.{format}")).nodes
        for name, value in given.items():
            assert {user: own[name] for user, own in nodes.items() if name in own} == {str(FIRST_USER): value}


def test_json_containers_are_what_show_gives(demo, tmp_path):
    document = json.loads(demo.export("json", tmp_path / "demo.json").read_text())
    for exported in (
        document["dynamic_communities"][0],
        document["communities"][0],
        document["communities"][-1],
    ):
        shown = plain(demo.show(exported["id"]))
        for section in ("name", "size", "hashtags", "domains", "top_urls", "edges"):
            assert exported[section] == shown[section]
        for section, fields in (
            ("members", ("id", "handle", "role", "slots")),
            ("top_tweets", ("id", "at", "count")),
        ):
            mine, theirs = (
                [[row[field] for field in fields] for row in side[section]] for side in (exported, shown)
            )
            assert mine == theirs


def test_hostile_text_stays_text(workspace, tmp_path):
    load_crew(workspace, tmp_path)
    workspace.analyze(slot="12h", preset="paper")
    workspace.label(workspace.rank()["id"][0], HOSTILE)

    graph = nx.read_graphml(workspace.export("graphml", tmp_path / "crew.graphml"))
    assert '=HYPERLINK("x") <b>Osk</b>\ufffd' in dict(graph.nodes(data="name")).values()
    assert "</script>" in "".join(ElementTree.fromstring(workspace.alluvial().svg).itertext())
    # Gephi refuses intervals that touch.
    node = ElementTree.parse(workspace.export("gexf", tmp_path / "crew.gexf")).find(".//{*}node")
    bounds = [spell.get(end) for spell in node.iterfind(".//{*}spell") for end in ("start", "end")]
    assert bounds[:2] == ["2020-10-01T00:00:00Z", "2020-10-01T11:59:59Z"]
    assert all(before < after for before, after in pairwise(bounds))
    users = read_table(workspace.export("csv", tmp_path / "tables") / "users.csv")
    assert [user["name"][:4] for user in users if "HYPERLINK" in user["name"]] == ["'=HY"]

    workspace.analyze(slot="1d", name="one", match="zeppelin", preset="paper")
    matching = read_table(workspace.export("csv", tmp_path / "tables", name="one") / "mentions.csv")
    assert (len(matching), len({row["source"] for row in matching})) == (9, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["export", "csv", "-o", "."], "holds other files"),
        (["export", "csv", "-o", "users.csv"], "is a file"),
        (["export", "gexf", "-o", "."], "is a folder"),
        (["report", "-o", "figure.jpg"], "cannot write a report as .jpg"),
        (["report", "-o", "figure.JPG", "--force"], ".png file for the diagram"),
        (["evidence", "c0.0", "-o", "posts.xlsx"], "as .xlsx"),
        (["report", "-o", "users.csv/report.html"], "is a file"),
        (["report", "--keep-named", "users.csv"], "--pseudonymize"),
        (["report", "--pseudonymize", "--keep-named", "missing.txt"], "missing.txt"),
        (["report", "--attribute", "hat"], "no attribute 'hat'"),
        (["report", "--name", "nope"], "nope"),
    ],
)
def test_a_mistake_writes_nothing(demo, run_cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "users.csv").write_text("mine")
    result = run_cli(demo, *arguments)
    assert result.returncode == 1
    assert message in result.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"users.csv": "mine"}


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(OSError, match="disk full"), whole_file(tmp_path / "out") as draft:
        draft.write_text("half")
        raise OSError("disk full")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}

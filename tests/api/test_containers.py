import csv
import io
import json

POSTS = """id,username,created_at,text
1,ann,2020-10-01T10:00:00Z,@bob @cy the harbour wall #Flood https://example.org/wall
2,bob,2020-10-01T11:00:00Z,RT @ann: @bob @cy the harbour wall #Flood https://example.org/wall
3,cy,2020-10-01T12:00:00Z,sandbags at the harbour with @ann @bob https://www.example.org/bags
4,cy,2020-10-01T13:00:00Z,no mention so not the community's #Lunch
5,ann,2020-10-02T10:00:00Z,harbour again @bob @cy #Flood
6,bob,2020-10-02T11:00:00Z,pumps @cy @ann
7,cy,2020-10-02T12:00:00Z,pumps running @ann @bob
"""


def test_containers_by_hand(workspace, tmp_path, run_cli):
    (tmp_path / "posts.csv").write_text(POSTS)
    workspace.load(tmp_path / "posts.csv")
    workspace.analyze(slot="1d", preset="paper")

    first = workspace.show(workspace.lineage("@ann")["id"][0])
    assert set(first["members"]["handle"]) == {"ann", "bob", "cy"}
    assert first["edges"]["weight"].sum() == 5
    assert first["hashtags"].values.tolist() == [["#Flood", 2]]
    assert first["domains"].values.tolist() == [["example.org", 3]]
    assert first["top_urls"]["count"].tolist() == [2, 1]
    assert first["top_tweets"][["id", "count"]].values.tolist() == [["1", 2], ["3", 1]]
    assert first["keywords"]["term"][0] == "harbour"

    chain = json.loads(run_cli(workspace, "show", first["dynamic"], "--format", "json").stdout)
    assert chain["hashtags"] == [{"hashtag": "#Flood", "count": 3}]
    assert sum(edge["weight"] for edge in chain["edges"]) == 11
    assert (chain["theseus"], len(chain["communities"])) == (3, 2)

    rows = list(
        csv.DictReader(io.StringIO(run_cli(workspace, "show", first["id"], "--format", "csv").stdout))
    )
    assert {row["handle"] for row in rows if row["section"] == "members"} == {"ann", "bob", "cy"}

    user = workspace.show("@Cy")
    assert (user["tweets"], user["mentions_made"], user["mentions_received"]) == (3, 4, 3)

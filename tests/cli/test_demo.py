def test_demo_shows_a_ranking_a_lineage_and_what_to_try(demo, run_cli):
    result = run_cli(demo, "demo")
    assert result.returncode == 0
    assert demo.rank()["name"][0][:20] in result.stdout
    assert "merge from" in result.stdout
    assert (demo.path / "report.html").stat().st_size > 0
    assert "Try next" in result.stderr


def test_demo_and_a_users_posts_never_share_a_workspace(demo, workspace, tmp_path, run_cli):
    posts = tmp_path / "posts.csv"
    posts.write_text("id,username,created_at,text\n1,ann,2020-10-01T10:00:00Z,hello\n")
    workspace.load(posts)
    assert "needs one of its own" in run_cli(workspace, "demo").stderr
    assert workspace.stats()["tweets"].item() == 1

    before = demo.stats()["tweets"].item()
    assert "holds the demo" in run_cli(demo, "load", posts).stderr
    assert demo.stats()["tweets"].item() == before

import os

from flockline.common.files import DRAFTS, whole_file


def test_a_killed_writers_draft_is_swept_and_a_living_ones_is_not(tmp_path):
    (abandoned := tmp_path / f"{DRAFTS}old").mkdir()
    (abandoned / "half.backup").touch()
    os.utime(abandoned, (0, 0))
    with whole_file(tmp_path / "one") as first, whole_file(tmp_path / "two") as second:
        first.write_text("1")
        second.write_text("2")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"one": "1", "two": "2"}

import stat
import subprocess

import pytest

from flockline.common.errors import InputError
from flockline.server.folder import is_workspace_folder, make_workspace_folder


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_workspace_is_private_and_invisible_to_git(tmp_path):
    folder = tmp_path / "deep" / "data"
    subprocess.run(["git", "init", "--quiet", tmp_path], check=True)
    make_workspace_folder(folder)
    (folder / "posts").touch()
    make_workspace_folder(folder)

    assert is_workspace_folder(folder) and not is_workspace_folder(folder.parent)
    assert mode(folder) == 0o700
    assert subprocess.check_output(["git", "-C", tmp_path, "status", "--porcelain"]) == b""


def test_an_empty_folder_is_adopted(tmp_path):
    (tmp_path / ".DS_Store").touch()
    make_workspace_folder(tmp_path)
    assert is_workspace_folder(tmp_path)


def test_a_folder_of_the_users_own_is_left_untouched(tmp_path):
    tmp_path.chmod(0o755)
    ignore = tmp_path / ".gitignore"
    ignore.write_text("mine")
    with pytest.raises(InputError, match="holds other files"):
        make_workspace_folder(tmp_path)
    with pytest.raises(InputError, match="is a file"):
        make_workspace_folder(ignore)
    assert (list(tmp_path.iterdir()), ignore.read_text(), mode(tmp_path)) == ([ignore], "mine", 0o755)

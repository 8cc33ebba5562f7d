import pytest

from flockline.cli.terminal import TerminalProgress, with_flags


@pytest.mark.parametrize(
    "message, worded",
    [
        ("`look_back=` must be 1 or more.", "--look-back must be 1 or more."),
        ("Add `replace=True`, or `by='mixed'`.", "Add --replace, or --by mixed."),
        ("Try `columns={'text': 'body'}`.", "Try --column text=body."),
        ("Name another `Workspace()`.", "Name another --workspace."),
        ("Run `flockline load PATH`, as a=b.", "Run `flockline load PATH`, as a=b."),
    ],
)
def test_parameters_are_worded_as_flags(message, worded):
    assert with_flags(message) == worded


def test_a_note_is_said_once(capsys):
    progress = TerminalProgress()
    for note in ("A gap.", "Outdated.", "A gap."):
        progress.note(note)
    assert capsys.readouterr().err == "A gap.\nOutdated.\n"

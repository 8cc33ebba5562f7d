"""Runs the commands of a docs page, and compares what they print with what the page shows."""

import re
import shlex
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
_FREE = re.compile(r"…|(?<![\w.])\d+\.\d+")


def commands_in(page):
    """Each `$ flockline` line of the page's console blocks: its arguments, and the text below it."""
    for block in re.findall(r"```console\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL):
        for command in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
            line, _, shown = command.partition("\n")
            program, *arguments = shlex.split(line)
            assert program == "flockline", line
            yield arguments, shown


def shows(printed, shown):
    """Whether `shown` is in `printed`, spacing aside. `…` stands for any text, and so does a decimal figure,
    which may move with a library's version.
    """
    rest = _squeezed(printed)
    for part in filter(None, map(str.strip, _FREE.split(_squeezed(shown)))):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return True


def run_page(page, run_cli, workspace):
    """Run the page's commands in order, in the current folder. Returns how many there were."""
    commands = list(commands_in(page))
    for arguments, shown in commands:
        result = run_cli(workspace, *arguments)
        assert result.returncode == 0, result.stderr
        printed = result.stdout + result.stderr
        assert shows(printed, shown), (
            f"{page} shows:\n{shown}\nbut {shlex.join(arguments)} printed:\n{printed}"
        )
    return len(commands)


def _squeezed(text):
    return " ".join(text.replace("─", " ").split())

"""Messages and progress bars, on stderr."""

import re
import sys
from collections.abc import Generator
from contextlib import contextmanager

from ..common.progress import Advance, Progress

# Escape sequences and direction overrides in a tweet would act on the terminal.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PARAMETER = re.compile(r"`([a-z_]+(?==)|Workspace(?=\())[=(]([^`]*?)\)?`")
# The parameters whose flags have another name.
_FLAGS = {"Workspace": "workspace", "columns": "column", "weights": "weight"}


def inert(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text.replace("\r\n", "\n"))


def with_flags(message: str) -> str:
    """A library's message, with each `parameter=value` in it worded as the command's flag."""

    def flag(named: re.Match[str]) -> str:
        option = "--" + _FLAGS.get(named[1], named[1]).replace("_", "-")
        value = re.sub(r"\{'(\w+)': '(.*)'\}", r"\1=\2", named[2]).strip("'")
        return option if value in ("", "True") else f"{option} {value}"

    return _PARAMETER.sub(flag, message)


def say(message: str) -> None:
    print(inert(with_flags(message)), file=sys.stderr)


class TerminalProgress(Progress):
    """Bars on a terminal; in a log, only the notes."""

    def __init__(self) -> None:
        # Imported here, so that --help does not wait for it.
        from rich import progress as bars
        from rich.console import Console

        self._said: set[str] = set()
        console = Console(stderr=True)
        self._bars = bars.Progress(
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.TaskProgressColumn(),
            bars.TimeElapsedColumn(),
            console=console,
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
            disable=not console.is_terminal,
        )

    def note(self, message: str) -> None:
        # Each step of `run` announces the same gap, and each read of an analysis that it is outdated.
        if message not in self._said:
            self._said.add(message)
            say(message)

    @contextmanager
    def step(self, title: str, total: int | None = None) -> Generator[Advance]:
        task = self._bars.add_task(title, total=total)
        self._bars.start()
        try:
            yield lambda done: self._bars.advance(task, done)
        finally:
            self._bars.remove_task(task)
            if not self._bars.tasks and not self._bars.disable:
                self._bars.stop()

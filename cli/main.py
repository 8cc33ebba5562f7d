"""The `flockline` command."""

import sys

import typer

from ..common.errors import FlocklineError
from . import analyze, database, demo, emotions, evaluate, lineages, load, publish, reading, topics, trace
from .options import WorkspaceOption, examples

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for module in (demo, load, analyze, lineages, reading, trace, topics, emotions, evaluate, publish, database):
    app.add_typer(module.app)


@app.callback(epilog=examples("demo", "load tweets/", "analyze", "rank"))
def root(workspace: WorkspaceOption = None) -> None:
    """Find which groups formed, merged, split or came back in a collection of tweets."""


def main() -> None:
    try:
        app()
    except (FlocklineError, OSError) as error:
        from .terminal import say

        say(f"Error: {error}")
        sys.exit(1)

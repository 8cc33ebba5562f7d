"""`flockline load`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .options import (
    Format,
    FormatOption,
    WorkersOption,
    WorkspaceOption,
    examples,
    key_values,
    open_workspace,
)

if TYPE_CHECKING:
    from ..loader.summary import LoadSummary

app = typer.Typer()


@app.command(
    epilog=examples(
        "load tweets/",
        "load monday.jsonl.gz tuesday.jsonl.gz",
        "load posts.csv --column text=said --column handle=who --timezone Europe/Athens",
    )
)
def load(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="PATH...", help="Files or folders, gzipped or not.")
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            "--column",
            metavar="FIELD=NAME",
            help="The column that holds a field, such as text, time, handle, user_id or id. Repeatable.",
        ),
    ] = None,
    timezone: Annotated[
        str | None,
        typer.Option("--timezone", metavar="ZONE", help="For times that name no zone. Default: UTC."),
    ] = None,
    follows: Annotated[
        Path | None,
        typer.Option("--follows", metavar="FILE", help="A list of follower and followed, by id or handle."),
    ] = None,
    users: Annotated[
        Path | None,
        typer.Option(
            "--users", metavar="FILE", help="A table of attributes, such as party, by id or handle."
        ),
    ] = None,
    workers: WorkersOption = None,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Add posts to the collection. Loading them again changes nothing."""
    from .output import print_frame
    from .terminal import inert

    with open_workspace(workspace) as opened:
        summary = opened.load(
            paths or [],
            follows=follows,
            users=users,
            columns=key_values("--column", column),
            timezone=timezone,
            workers=workers,
        )
    if format == Format.table:
        print(inert("\n".join(_sentences(summary))))
    else:
        import pandas as pd

        rejects_file = summary.rejects_file and str(summary.rejects_file)
        print_frame(pd.DataFrame([asdict(summary) | {"rejects_file": rejects_file}]), format)


def _sentences(summary: "LoadSummary") -> list[str]:
    fates = [f"{summary.loaded:,} loaded", _count(summary.duplicates, "duplicate")]
    fates += [_count(count, what.removesuffix("s")) for what, count in summary.skipped.items()]
    lines = [
        f"Read {_count(summary.records, 'record')} from {_count(summary.files, 'file')} "
        f"({', '.join(summary.formats)}): {', '.join(fates)}, {summary.rejected:,} rejected."
    ]
    if summary.loaded:
        span = (
            f", from {summary.earliest:%Y-%m-%d %H:%M} to {summary.latest:%Y-%m-%d %H:%M} UTC"
            if summary.earliest
            else ""
        )
        lines.append(
            f"Added {_count(summary.loaded, 'post')}, {_count(summary.users, 'user')} "
            f"and {_count(summary.mentions, 'mention')}{span}."
        )
    if summary.updated:
        lines.append(
            f"Updated {_count(summary.updated, 'stored post')}, from richer copies or newly known user ids."
        )
    if summary.repaired:
        lines.append(f"Repaired {_count(summary.repaired, 'value')} with a broken character or count.")
    if summary.rejects_file:
        lines.append(f"Each rejected record, with its file, line and reason, is in {summary.rejects_file}")
    if summary.follows:
        lines.append(f"Added {_count(summary.follows, 'follow')}.")
    if summary.attributes:
        lines.append(f"Set attributes on {_count(summary.matched_users, 'user')}.")
    if summary.files and not (summary.loaded or summary.updated):
        lines.append("The collection already had every post.")
    return lines


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

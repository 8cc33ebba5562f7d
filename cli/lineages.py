"""rank, lineage and events."""

from typing import TYPE_CHECKING, Annotated

import typer

from .options import Format, FormatOption, NameOption, WorkspaceOption, examples, key_values, open_workspace
from .output import print_frame

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()

EVENTS_IN_A_TABLE = 50
FEATURES = ("perstability", "centrality", "size", "entropy", "urls", "theseus")


@app.command(epilog=examples("rank", "rank --by size --top 5", "rank --weight entropy=2 --weight urls=0"))
def rank(
    by: Annotated[str, typer.Option(help="tisci, or one feature: " + ", ".join(FEATURES) + ".")] = "tisci",
    weight: Annotated[
        list[str] | None,
        typer.Option(metavar="FEATURE=W", help="A feature's weight in the score. Default: 1."),
    ] = None,
    top: Annotated[int, typer.Option(min=1, help="How many to list.")] = 20,
    name: NameOption = "default",
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Rank the groups that lasted, with each feature's rank."""
    with open_workspace(workspace) as opened:
        print_ranking(opened.rank(by, key_values("--weight", weight), top, name), format)


def print_ranking(ranking: "pd.DataFrame", format: Format = Format.table) -> None:
    from .terminal import say

    if format != Format.table:
        return print_frame(ranking, format)
    if ranking.empty:
        return say(
            "No community lasted two slots, so there is nothing to rank. Try another `analyze --slot`."
        )
    ranks = ranking[[f"{feature}_rank" for feature in FEATURES]].astype(str)
    widths = ranks.map(len).max()
    print_frame(
        ranking.assign(
            score=ranking["score"].map("{:.3f}".format),
            size=ranking["size"].round(),
            ranks=["\u00a0".join(map(str.rjust, row, widths, "\u00a0" * len(row))) for row in ranks.values],
        ),
        columns={
            **{"rank": "#", "id": "id", "name": "name", "start": "from", "slots": "slots"},
            **{"size": "size", "score": "score", "ranks": "feature ranks"},
        },
    )
    return say(f"Feature ranks: {', '.join(FEATURES)}.")


@app.command(epilog=examples("lineage d0.3", "lineage c12.3 --depth 3", "lineage @handle --format csv"))
def lineage(
    id: Annotated[str, typer.Argument(metavar="ID|@USER", help="A community, dynamic community or user.")],
    depth: Annotated[int, typer.Option(min=1, help="How many branchings deep the tree goes.")] = 1,
    name: NameOption = "default",
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Show a group's ancestors, descendants and events, or a user's path."""
    from .tree import print_lineage

    with open_workspace(workspace) as opened:
        rows = opened.lineage(id, name)
    if format == Format.table:
        print_lineage(id, rows, depth)
    else:
        print_frame(rows, format)


@app.command(epilog=examples("events", "events d0.3", "events --event merge --event split --format csv"))
def events(
    id: Annotated[str | None, typer.Argument(help="Only this community or dynamic community.")] = None,
    event: Annotated[
        list[str] | None,
        typer.Option(
            help="birth, merge, split, return, death (the default five), grow, shrink, continue, all."
        ),
    ] = None,
    top: Annotated[
        int | None, typer.Option(min=1, help=f"Only the largest. Default: {EVENTS_IN_A_TABLE} in a table.")
    ] = None,
    name: NameOption = "default",
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """List which groups formed, merged, split, came back or ended."""
    from .terminal import say
    from .tree import event_words

    table = format == Format.table
    shown = top or (EVENTS_IN_A_TABLE if table else None)
    with open_workspace(workspace) as opened:
        rows = opened.events(id, [part for given in event or [] for part in given.split(",")], shown, name)
    if table:
        rows["event"] = list(map(event_words, rows["event"], rows["gap"]))
        rows["size"] = rows["target_size"].combine_first(rows["source_size"])
    columns = {"start": "when", "event": "event", "source": "from", "target": "to", "shared": "shared"}
    print_frame(rows, format, {**columns, "size": "size", "name": "name"})
    if not top and len(rows) == shown:
        say(f"These are the {shown} largest. For more, use --top, --event or --format csv.")

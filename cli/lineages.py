"""rank, lineage and label."""

from typing import TYPE_CHECKING, Annotated

import typer

from ..analysis.lineage.method import FEATURES
from .options import (
    AttributeOption,
    Format,
    FormatOption,
    NameOption,
    WorkspaceOption,
    examples,
    key_values,
    open_workspace,
    option,
)
from .output import print_frame
from .terminal import say
from .words import with_composition_words, with_who_words

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()

NBSP = "\u00a0"
ConfidenceOption = Annotated[
    float | None, option("SHARE", "Only what recurs in this share of the runs of `analyze --confidence`.")
]


@app.command(
    epilog=examples(
        "rank",
        "rank --by size --top 5",
        "rank --weight entropy=2 --weight urls=0",
        "rank --attribute party --by mixed",
    )
)
def rank(
    by: Annotated[
        str, typer.Option(help=f"tisci, one feature ({', '.join(FEATURES)}), or mixed with --attribute.")
    ] = "tisci",
    weight: Annotated[
        list[str] | None, option("FEATURE=W", "A feature's weight in the score. Default: 1.")
    ] = None,
    top: Annotated[int, typer.Option(metavar="N", min=1, help="How many to list.")] = 20,
    attribute: AttributeOption = None,
    min_confidence: ConfidenceOption = None,
    name: NameOption = "default",
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Rank the groups that lasted, with each feature's rank."""
    with open_workspace(workspace) as opened:
        weights = key_values("--weight", weight)
        ranking = opened.rank(by, weights, top, name, attribute=attribute, min_confidence=min_confidence)
    if ranking.empty and min_confidence and format == Format.table:
        say(f"No group has a confidence of {min_confidence:g} or more.")
    else:
        print_ranking(ranking, format)


def print_ranking(ranking: "pd.DataFrame", format: Format = Format.table) -> None:
    if format != Format.table:
        return print_frame(ranking, format)
    if ranking.empty:
        return say(
            "No community lasted two slots, so there is nothing to rank. Try another `analyze --slot`."
        )
    ranking = with_who_words(ranking)
    columns = {"rank": "#", "id": "id", "camp": "camp", "who": "who", "name": "name", "start": "from"}
    columns = {key: title for key, title in columns.items() if ranking[key].fillna("").ne("").any()}
    columns |= {"slots": "slots", "size": "size"}
    ranks = ranking[[f"{feature}_rank" for feature in FEATURES]].astype(str)
    widths = ranks.map(len).max()
    ranking, composed = with_composition_words(
        ranking.assign(
            score=ranking["score"].map("{:.3f}".format),
            size=ranking["size"].round(),
            # Spaces that do not break keep the ranks in line.
            ranks=[NBSP.join(map(str.rjust, row, widths, NBSP * len(row))) for row in ranks.values],
            range=ranking["rank_low"].astype(str) + "-" + ranking["rank_high"].astype(str),
        )
    )
    if composed:
        columns["size"] = "mean size"
    if ranking["confidence"].notna().any():
        columns |= {"confidence": "conf.", "range": "rank range"}
    print_frame(ranking, columns=columns | (composed or {"score": "score", "ranks": "feature ranks"}))
    return None if composed else say(f"Feature ranks: {', '.join(FEATURES)}.")


@app.command(epilog=examples("lineage d0.3", "lineage c12.3 --depth 3", "lineage @handle --format csv"))
def lineage(
    id: Annotated[str, typer.Argument(metavar="ID|@USER", help="A community, group, event or user.")],
    depth: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many branchings deep the tree goes.")
    ] = 1,
    attribute: AttributeOption = None,
    name: NameOption = "default",
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Show a group's ancestors, descendants and events, or a user's path."""
    from .tree import print_lineage

    with open_workspace(workspace) as opened:
        rows = opened.lineage(id, name, attribute=attribute)
        camp = opened.camp_of(id, name)
    if format == Format.table:
        print_lineage(id, rows, depth, camp)
    else:
        print_frame(rows, format)


@app.command(epilog=examples("label d0.3 'Ferry campaign'", "label", "label d0.3 --remove"))
def label(
    id: Annotated[
        str | None, typer.Argument(help="A community, group or camp. None: list the labels.")
    ] = None,
    text: Annotated[str, typer.Argument(help="Your name for it.", show_default=False)] = "",
    remove: Annotated[bool, typer.Option("--remove", help="Delete the label with this id or text.")] = False,
    name: NameOption = "default",
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Name a group or camp. The name follows its members into later analyses."""
    with open_workspace(workspace) as opened:
        if remove:
            opened.remove_label(id or "", name)
        elif id is not None:
            opened.label(id, text, name)
        print_frame(opened.labels(name), format)

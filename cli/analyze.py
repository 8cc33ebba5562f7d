"""`flockline analyze` and `analyses`. Other kinds of analysis add their subcommands to `analyze_app`."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from .options import (
    Format,
    FormatOption,
    WhereOption,
    WorkersOption,
    WorkspaceOption,
    examples,
    open_workspace,
    option,
    passed_on,
    refuse_own_options,
)
from .output import print_frame, print_row, readable
from .terminal import say
from .words import counted, next_step

if TYPE_CHECKING:
    from ..analysis.lineage.job.run import Summary

CHANGES_SHOWN = 5

SlotOption = Annotated[str, option("WIDTH", "auto, or a width such as 30m, 3h, 1d, 1w or 1mo.")]
FreshOption = Annotated[
    bool, typer.Option("--fresh", help="Read every slot again, and choose the slots anew.")
]
SchedulerOption = Annotated[
    str | None, option("ADDRESS", "Run the parallel work on this Dask scheduler's workers.")
]

app = typer.Typer()
analyze_app = typer.Typer()
app.add_typer(analyze_app, name="analyze")
analyses_app = typer.Typer()
app.add_typer(analyses_app, name="analyses")


@analyze_app.callback(
    invoke_without_command=True,
    epilog=examples(
        "analyze",
        "analyze --slot 1d --timezone America/New_York",
        "analyze --name retweets --kinds retweet --since 2020-10-15",
        "analyze --match 'supreme court'",
        "analyze --where stance=pro",
        "analyze --exclude @YouTube",
        "analyze --name paper --preset paper --detector louvain",
    ),
)
def analyze(
    context: typer.Context,
    slot: SlotOption = "auto",
    name: Annotated[
        str | None,
        option("NAME", "The analysis's name. Default: 'default', or one made from --match or --where."),
    ] = None,
    preset: Annotated[str, option("NAME", "default, or paper for the published method.")] = "default",
    detector: Annotated[str | None, option("NAME", "infomap (default), louvain, leiden or newman.")] = None,
    timezone: Annotated[
        str | None, option("ZONE", "The clock that slots follow. Default: as last time, else UTC.")
    ] = None,
    kinds: Annotated[
        list[str] | None, option("KIND,...", "Any of retweet, reply, quote and mention. Default: all.")
    ] = None,
    match: Annotated[
        str | None, option("TEXT", "Only the posts that use this word, phrase, hashtag or domain.")
    ] = None,
    where: WhereOption = None,
    exclude: Annotated[
        list[str] | None, option("@USER,...", "Leave out the ties of these accounts, such as @YouTube.")
    ] = None,
    since: Annotated[str | None, option("DATE", "Start at this date or time.")] = None,
    until: Annotated[str | None, option("DATE", "Stop just before this date or time.")] = None,
    look_back: Annotated[
        int | None, option("N", "With --preset paper: the slots to search for a predecessor. Default: 7.")
    ] = None,
    threshold: Annotated[
        float | None,
        option("X", "With --preset paper: the similarity that a link must exceed. Default: 0.3."),
    ] = None,
    min_authors: Annotated[
        int | None, option("N", "The authors that a community needs. Default: 3, or 0 with --preset paper.")
    ] = None,
    seed: Annotated[int | None, option("N", "The detector's random seed. Default: 1.")] = None,
    confidence: Annotated[
        int | None, option("N", "Re-run N times on resampled tweets, to see which findings recur.")
    ] = None,
    fresh: FreshOption = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Find the groups, follow them through the time slots, test their events, and rank them."""
    if context.invoked_subcommand:
        refuse_own_options(context)
        return
    with open_workspace(workspace) as opened:
        summary = opened.analyze(**passed_on(context))
    print_summary(summary, format)


@analyses_app.callback(invoke_without_command=True, epilog=examples("analyses", "analyses --format json"))
def analyses(
    context: typer.Context, format: FormatOption = Format.table, workspace: WorkspaceOption = None
) -> None:
    """List the stored analyses, with their parameters."""
    if context.invoked_subcommand:
        return
    with open_workspace(workspace) as opened:
        frame = opened.analyses()
    if format == Format.table:
        if frame.empty:
            say("There is no analysis yet. Run `flockline analyze`.")
            return
        frame["parameters"] = [
            "; ".join(f"{key}={readable(value)}" for key, value in parameters.items())
            for parameters in frame["parameters"]
        ]
    print_frame(frame, format)


@analyses_app.command(epilog=examples("analyses delete paper", "analyses delete default --kind topics"))
def delete(
    name: Annotated[str, typer.Argument(help="The analysis's name.")],
    kind: Annotated[str, option("KIND", "lineage, topics or emotions.")] = "lineage",
    workspace: WorkspaceOption = None,
) -> None:
    """Delete an analysis. Posts, labels and other analyses stay."""
    with open_workspace(workspace) as opened:
        opened.delete_analysis(name, kind)
        say(f"Deleted the {kind} analysis '{name}'.")


def print_summary(summary: "Summary", format: Format, tie: str = "mention") -> None:
    if format == Format.table:
        from ..analysis.core.attributes import selection_words

        selected = selection_words(summary.match, summary.where or ())
        of_posts = selected and f" of {selected}"
        print(
            f"Analysis '{summary.name}'{of_posts}: {counted(summary.slots, 'slot')} of {summary.slot} "
            f"({summary.timezone}), {counted(summary.mentions, tie)}.\n"
            f"{counted(summary.communities, 'community', 'communities')}, "
            f"{counted(summary.links, 'link')}, "
            f"{counted(summary.dynamic_communities, 'group')}."
        )
        events = ", ".join(counted(count, kind) for kind, count in summary.event_counts.items())
        print(f"Events: {events or 'none'}.")
        if changes := summary.changed_events:
            print(f"Past events that changed: {len(changes):,}.")
            for change in changes[:CHANGES_SHOWN]:
                print(f"  {readable(change)}")
            if changes[CHANGES_SHOWN:]:
                print(f"  And {len(changes) - CHANGES_SHOWN:,} more.")
        if summary.slots_kept:
            print(f"Kept from the last run: {counted(summary.slots_kept, 'slot')}.")
        if summary.confidence:
            print(f"Confidence is from {counted(summary.confidence, 're-run')}; `events` and `rank` show it.")
    else:
        print_row(asdict(summary), format)
    if not summary.lasting:
        # The analysis has said so, with its own advice.
        return
    if summary.dynamic_communities:
        say(next_step("rank", summary.name))
    elif not summary.communities:
        say("No group was large enough to store. Try a wider --slot, or --min-authors 1.")
    elif summary.slots == 1:
        say("A lineage needs two slots or more. Try a narrower --slot.")
    else:
        say("No community lasted from one slot to another. Try a wider --slot, or --preset paper.")

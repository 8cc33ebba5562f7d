"""trace and evidence."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from ..common.files import output_file, whole_file
from .options import (
    ForceOption,
    Format,
    FormatOption,
    NameOption,
    WorkspaceOption,
    examples,
    open_workspace,
    option,
)
from .output import console, print_container, print_facts, print_frame, readable
from .terminal import say, with_flags
from .words import MATCH_COLUMNS, counted, shortened

if TYPE_CHECKING:
    import pandas as pd

    from ..analysis.trace.job import Traced

app = typer.Typer()

ROWS_IN_A_TABLE = 10
ROWS_IN_A_FILE = 1_000
BARS = "·▁▂▃▄▅▆▇█"
LONGEST_TEXT = 90
HANDLES_SHOWN = 4


@app.command(
    epilog=examples(
        "trace '#WhoOwnsTheQuay'",
        "trace 'planning inquiry' --evidence posts.csv",
        "trace example.org --since 2024-03-10 --early 50 --format json",
        "trace https://x.com/ann/status/1311629000000000001",
    )
)
def trace(
    term: Annotated[
        str,
        typer.Argument(
            help="A word, 'a phrase', '#hashtag', '$cashtag', @handle, domain, or a post's id or link."
        ),
    ],
    early: Annotated[int, typer.Option(metavar="N", help="How many of its first carriers to test.")] = 30,
    since: Annotated[
        str | None, option("DATE", "Test a later wave: those who first used it from then on.")
    ] = None,
    evidence: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", dir_okay=False, help="Save every post that uses it as CSV, with permalinks."
        ),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            help=f"Rows per list. Default: {ROWS_IN_A_TABLE} in a table, else {ROWS_IN_A_FILE}.",
        ),
    ] = None,
    force: ForceOption = False,
    name: NameOption = "default",
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Find who carried a term, and whether they were a group before. Or follow one post."""
    file = evidence and _evidence_file(evidence, force)
    rows = top or (ROWS_IN_A_TABLE if format == Format.table else ROWS_IN_A_FILE)
    with open_workspace(workspace) as opened:
        traced = opened.trace(term, name, early=early, since=since, top=rows, evidence=evidence is not None)
    if file:
        _save(traced.pop("evidence"), file, Format.csv)
    if format != Format.table:
        print_container(traced, format)
    elif "tree" in traced:
        print_cascade(traced)
    else:
        _print_trace(cast("Traced", traced))


@app.command(epilog=examples("evidence d0.3 -o posts.csv", "evidence merge-c7.0 -o merge.csv"))
def evidence(
    id: Annotated[str, typer.Argument(help="A community, group, event or @account.")],
    to: Annotated[str | None, typer.Argument(help="The other end of a link, or another @account.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", dir_okay=False, help="Default: stdout.")
    ] = None,
    force: ForceOption = False,
    name: NameOption = "default",
    format: FormatOption = Format.csv,
    workspace: WorkspaceOption = None,
) -> None:
    """Give the posts behind a group, an event or a tie, with their permalinks."""
    file = output and _evidence_file(output, force)
    with open_workspace(workspace) as opened:
        posts = opened.evidence(id, to, name)
    if file:
        _save(posts, file, format)
    elif "other_text" in posts:
        print_frame(posts, format, [*MATCH_COLUMNS, "matches", "expected"])
    else:
        where = "community" if "community" in posts else "period"
        print_frame(posts, format, ["at", "handle", "kind", where, "text", "permalink"])


def _evidence_file(path: Path, force: bool) -> Path:
    from ..analysis.trace.evidence import EVIDENCE

    return output_file(path, EVIDENCE, force)


def _save(posts: "pd.DataFrame", path: Path, format: Format) -> None:
    from ..common.tables import write_csv, write_json

    # Without the byte-order mark, Excel reads UTF-8 as the machine's old code page.
    write, encoding = (write_json, "utf-8") if format == Format.json else (write_csv, "utf-8-sig")
    with whole_file(path) as draft, draft.open("w", encoding=encoding, newline="") as file:
        write(posts, file)
    row = ("pair of posts", "pairs of posts") if "other_text" in posts else ("post",)
    say(f"Saved {counted(len(posts), *row)} in {path.name}.")


def _print_trace(traced: "Traced") -> None:
    undated = f", {traced['undated']:,} undated" if traced["undated"] else ""
    if traced["outside_range"]:
        undated += f", {traced['outside_range']:,} dated outside the collection's range"
    print_facts(
        {
            traced["kind"]: traced["term"],
            "posts": f"{traced['posts']:,} ({counted(traced['retweets'], 'retweet')}{undated})",
            "accounts": f"{traced['writer_count']:,} wrote it, {traced['amplifier_count']:,} only retweeted",
            "first observed": traced["first_observed"],
            "last observed": traced["last_observed"],
            "time zone": traced["timezone"],
        }
    )
    if uncredited := traced["uncredited_retweets"]:
        console().print(
            f"Retweets that do not name the original's author: {uncredited:,}. "
            "Those authors may be missing below, and 'was retweeted' leaves these retweets out."
        )
    _print_curve(traced["curve"], traced["step"])
    _print_first_uses(traced["first_uses"])
    first = {"first": "first observed"}
    own = {"wrote": "wrote", "retweets": "retweeted others"}
    _print_users(traced["writers"], "Wrote it", own | {"retweeted": "was retweeted"} | first)
    _print_users(traced["amplifiers"], "Only retweeted it", {"retweets": "retweets"} | first)
    if traced["analysis"]:
        columns = {name: name for name in ("id", "name", "rank", "posters", "posts", "retweets")}
        print_frame(traced["lineages"], columns=columns | first, title="Lineages that carried it")
        title = f"Posters in no community when they used it: {traced['posters_in_none_count']:,}"
        _print_users(traced["posters_in_none"], title, own | first)
    console().print("\nWere its early carriers a group before?", style="bold")
    console().print(with_flags(traced["finding"]))
    _print_earlier_communities(traced["earlier_communities"])


def print_cascade(cascade: Mapping[str, Any]) -> None:
    """Any other single values, such as those that `show` adds, are printed too."""
    import pandas as pd

    facts = {key: value for key, value in cascade.items() if not isinstance(value, pd.DataFrame)}
    silent = ("step", "collected", "retweets_matched_by_text", "ambiguous_retweets", "permalink")
    print_facts({key: value for key, value in facts.items() if key not in silent})
    if not cascade["collected"]:
        console().print("The post itself was not collected: it is known from those that name it.")
    if matched := cascade["retweets_matched_by_text"]:
        console().print(f"{counted(matched, 'retweet')} named no original, and matched by author and text.")
    if ambiguous := cascade["ambiguous_retweets"]:
        console().print(
            f"Left out {counted(ambiguous, 'retweet')} that may be of another post with the same text."
        )
    if not cascade["cascade_posts"]:
        return
    _print_curve(cascade["curve"], cascade["step"])
    tree = cascade["tree"].drop(columns=["parent", "permalink"])
    tree["text"] = [shortened(readable(text), LONGEST_TEXT) for text in tree["text"]]
    for title, frame in (
        ("By depth", cascade["levels"]),
        ("Camps, as it reached them", cascade["camps"]),
        ("Groups, as it reached them", cascade["groups"]),
        ("Replies and quotes, each followed by its own", tree),
        ("First retweets", cascade["retweeters"].drop(columns="parent")),
    ):
        if not frame.empty:
            print_frame(frame, title=title)


def _print_curve(curve: "pd.DataFrame", step: str) -> None:
    if curve.empty:
        return
    peak = curve.iloc[int(curve["posts"].argmax())]
    heights = -(-curve["posts"] * (len(BARS) - 1) // peak["posts"])
    start, end = map(readable, curve["start"].iloc[[0, -1]])
    console().print(f"\nPosts per {step}, {start} to {end}", style="bold")
    console().print("".join(BARS[height] for height in heights), overflow="fold")
    console().print(f"Peak: {counted(peak['posts'], 'post')}, {readable(peak['start'])}.")


def _print_first_uses(uses: "pd.DataFrame") -> None:
    if uses.empty:
        return
    shown = uses.assign(
        when=[
            f"{'' if exact else 'by '}{at:%Y-%m-%d %H:%M}"
            for at, exact in zip(uses["at"], uses["exact"], strict=True)
        ],
        author=uses["handle"].fillna(uses["user"]).fillna("(unknown)")
        + uses["collected"].map({True: "", False: " *"}),
        text=[shortened(readable(text), LONGEST_TEXT) for text in uses["text"]],
    )
    print_frame(shown, columns=["when", "author", "text"], title="First observed uses")
    if not uses["collected"].all():
        console().print("* The original was not collected: it is known from a retweet.")


def _print_users(users: "pd.DataFrame", title: str, columns: dict[str, str]) -> None:
    named = users.assign(handle=users["handle"].fillna(users["id"]))
    print_frame(named, columns={"handle": "account"} | columns, title=title)


def _print_earlier_communities(met: "pd.DataFrame") -> None:
    if met.empty:
        return
    shown = met.assign(
        communities=[ids[0] if len(ids) == 1 else f"{ids[0]} to {ids[-1]}" for ids in met["communities"]],
        who=[
            ", ".join(handles[:HANDLES_SHOWN]) + (", …" if handles[HANDLES_SHOWN:] else "")
            for handles in met["handles"]
        ],
    )
    columns = ["id", "name", "carriers", "communities", "who"]
    print_frame(shown, columns=columns, title="Earlier communities that held two or more of them")

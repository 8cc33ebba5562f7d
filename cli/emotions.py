"""analyze emotions, emotions and evaluate emotions."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..common.errors import InputError
from .analyze import SchedulerOption, analyze_app
from .evaluate import evaluate_app
from .options import (
    Format,
    FormatOption,
    NameOption,
    WhereOption,
    WorkersOption,
    WorkspaceOption,
    examples,
    open_workspace,
    option,
    passed_on,
)
from .output import print_container, print_frame, print_row, readable
from .terminal import say
from .words import next_step

if TYPE_CHECKING:
    import pandas as pd

app = typer.Typer()

PresetOption = Annotated[str, option("NAME", "default for many languages, or paper for WordNet-Affect.")]
ModelOption = Annotated[
    str | None, option("NAME|DIR", "Score with a Hugging Face emotion classifier, or one in a folder.")
]
LanguagesOption = Annotated[
    str | None, option("CODE,...", "The languages that --model knows, or all. Default: en.")
]
LANGUAGES_SHOWN = 8
USER_COLUMNS = {
    "rank": "#",
    "handle": "user",
    "emotions": "profile",
    **{name: name for name in ("scored", "influence", "followers", "following")},
    "frequency": "per day",
    "direct_tweets": "own posts",
    **{name: name for name in ("retweets", "replies", "likes", "mentions", "clicks")},
}
COMMUNITY_COLUMNS = {
    "rank": "#",
    **{name: name for name in ("id", "size", "influence")},
    "emotions": "profile",
    "name": "mood",
    "leaders": "leaders",
}


class Part(StrEnum):
    languages = "languages"
    distribution = "distribution"
    communities = "communities"
    users = "users"


@analyze_app.command(
    "emotions",
    epilog=examples(
        "analyze emotions",
        "analyze emotions --name election --until 2020-11-04 --window 7",
        "analyze emotions --name paper --preset paper",
        "analyze emotions --model SamLowe/roberta-base-go_emotions",
    ),
)
def analyze_emotions(
    context: typer.Context,
    name: NameOption = "default",
    preset: PresetOption = "default",
    model: ModelOption = None,
    languages: LanguagesOption = None,
    window: Annotated[
        int | None,
        option("DAYS", "The days that profiles are made from. Default: all, or 21 with --preset paper."),
    ] = None,
    until: Annotated[str | None, option("DATE", "The window's end, in UTC. Default: the last post.")] = None,
    where: WhereOption = None,
    latest: Annotated[int, option("N", "Each user's posts that count for influence.")] = 200,
    graph: Annotated[
        str, option("KIND", "follows, mentions, or auto for follows if there are any.")
    ] = "auto",
    seed: Annotated[int, option("N", "Louvain's random seed.")] = 1,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Find tweets' emotions, users' profiles and influence, and emotional communities."""
    with open_workspace(workspace) as opened:
        summary = opened.analyze_emotions(**passed_on(context))
    if format == Format.table:
        _print_summary(asdict(summary))
        _print_languages(summary.languages, LANGUAGES_SHOWN)
    else:
        scored = [row["language"] for row in summary.languages if row["scored"]]
        print_row({**asdict(summary), "languages": scored}, format)
    if summary.graph == "mentions" and graph == "auto":
        say("The collection has no follows, so mentions link the users. `load --follows FILE` adds follows.")
    say(next_step("emotions", name))


@app.command(epilog=examples("emotions", "emotions users --top 50 --format csv", "emotions --name paper"))
def emotions(
    part: Annotated[Part | None, typer.Argument(help="Only this table.")] = None,
    top: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many communities and users to list.")
    ] = 10,
    name: NameOption = "default",
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Show the collection's emotions, its emotional communities and its most influential users."""
    with open_workspace(workspace) as opened:
        found = opened.emotions(name, top)
    if format != Format.table:
        return print_frame(found[part.value], format) if part else print_container(found, format)
    if part is None:
        _print_summary(found)
    if part in (None, Part.languages):
        _print_languages(found["languages"].to_dict("records"), None if part else LANGUAGES_SHOWN)
    if part in (None, Part.distribution):
        shares = {key: found["distribution"][key].map(_percent) for key in ("tweet_share", "user_share")}
        columns = {"emotion": "", "tweets": "tweets", "tweet_share": "share", "users": "users"}
        print_frame(
            found["distribution"].assign(**shares), format, {**columns, "user_share": "share"}, "Emotions"
        )
    if part in (None, Part.communities):
        print_frame(
            _for_reading(found["communities"]), format, COMMUNITY_COLUMNS, "Communities, by influence"
        )
    if part in (None, Part.users):
        users = _for_reading(found["users"])
        users["handle"] = [f"@{h}" if isinstance(h, str) else id for id, h in users[["id", "handle"]].values]
        columns = {key: heading for key, heading in USER_COLUMNS.items() if key not in found["left_out"]}
        print_frame(users, format, columns, "Users, by influence")
    return None


@evaluate_app.command(
    "emotions",
    epilog=examples(
        "evaluate emotions", "evaluate emotions labelled.csv", "evaluate emotions labelled.csv --preset paper"
    ),
)
def evaluate_emotions(
    file: Annotated[
        Path | None, typer.Argument(help="A CSV or TSV: `text`, and a 0/1 column per emotion or a `label`.")
    ] = None,
    preset: PresetOption = "default",
    model: ModelOption = None,
    languages: LanguagesOption = None,
    name: NameOption = "default",
    format: FormatOption = Format.table,
    workspace: WorkspaceOption = None,
) -> None:
    """Compare emotional communities with plain Louvain's, or score a file of labelled texts."""
    if file is None and (preset != "default" or model or languages):
        raise InputError(
            "--preset, --model and --languages score a labelled FILE. For an analysis, use --name."
        )
    if file is not None and name != "default":
        raise InputError("A labelled file is scored by --preset or --model, not by an analysis. Drop --name.")
    with open_workspace(workspace) as opened:
        if file is None:
            title = "The five most influential communities' shares"
            print_frame(opened.evaluate_emotions(name), format, title=title)
        else:
            print_frame(
                opened.evaluate_emotion_labels(file, preset=preset, model=model, languages=languages), format
            )


def _print_summary(summary: Mapping[str, Any]) -> None:
    said = {key: readable(value) for key, value in summary.items() if not hasattr(value, "columns")}
    window = f" from {said['window_start']} to {said['window_end']} UTC" if said["window_end"] else ""
    print(
        f"Analysis '{said['name']}' ({said['scorer']}): {said['scored']} of {said['tweets']} tweets scored, "
        f"{said['emotional']} of them emotional.\n"
        f"Unscored: {said['other_language']} in other languages, {said['no_text']} without text.\n"
        f"Profiles{window}: {said['profiled_users']}, of which {said['emotional_users']} emotional.\n"
        f"Communities: {said['community_count']}, from {said['links']} links by {said['graph']}."
    )
    if summary["left_out"]:
        print(f"Influence leaves out what the collection lacks: {said['left_out']}.")
    if summary["without_followers"]:
        print(f"Authors with no known follower, and so no influence: {said['without_followers']}.")


def _print_languages(languages: Sequence[Mapping[Any, Any]], most: int | None) -> None:
    import pandas as pd

    commonest = sorted(languages, key=lambda row: -row["tweets"])
    rows = [
        (row["language"], row["tweets"], row["scored"], f"{row['f1']:.2f} {row['basis']}")
        if isinstance(row["basis"], str)
        else (row["language"], row["tweets"], row["scored"], "")
        for row in commonest[:most]
    ]
    if rows:
        print_frame(pd.DataFrame(rows, columns=["language", "tweets", "scored", "F1"]), title="Languages")
    if len(rows) < len(commonest):
        say(f"`flockline emotions languages` lists all {len(commonest)} languages.")
    if sum(row["scored"] for row in commonest) > 1:
        say("Shares differ between languages by the scorer alone, so compare groups within one language.")


def _for_reading(rows: "pd.DataFrame") -> "pd.DataFrame":
    """Influence spans many powers of ten, and an empty profile has a name."""
    return rows.assign(
        influence=[f"{value:.3g}" for value in rows["influence"]],
        emotions=[
            readable(names or "neutral") if isinstance(names, list) else "" for names in rows["emotions"]
        ],
    )


def _percent(share: float) -> str:
    return f"{share:6.1%}" if share >= 0 else "too few"

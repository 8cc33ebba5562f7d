"""Running the three analyses, and listing and deleting them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from ..analysis.core.attributes import Where, filter_words, parse_filter
from ..analysis.core.stored import LineageAnalysis
from ..analysis.emotions import EMOTIONS
from ..common.errors import InputError, NotFoundError, chosen_from
from ..common.terms import Term
from ..common.zones import zone_named
from ..cypher.frames import native
from .ids import user_ids
from .session import ANALYZE_COMMANDS, DEFAULT_NAME, PathName, Session

if TYPE_CHECKING:
    from ..analysis.core.pool import Workers
    from ..analysis.emotions.summary import Summary as EmotionsSummary
    from ..analysis.lineage.job.plan import Selection
    from ..analysis.lineage.job.run import Summary
    from ..analysis.lineage.job.suitability import Suitability
    from ..analysis.lineage.method import Method
    from ..analysis.lineage.ties.source import TieSource
    from ..analysis.topics.job import Summary as TopicsSummary

NOT_PARAMETERS = {"kind", "name", "revision", "version", "method_version"}


def analyze(
    session: Session,
    slot: str = "auto",
    name: str | None = None,
    *,
    preset: str = "default",
    detector: str | None = None,
    timezone: str | None = None,
    kinds: str | Sequence[str] | None = None,
    match: str | None = None,
    where: Where = None,
    exclude: str | Sequence[str] | None = None,
    since: str | date | None = None,
    until: str | date | None = None,
    look_back: int | None = None,
    threshold: float | None = None,
    min_authors: int | None = None,
    seed: int | None = None,
    confidence: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    fresh: bool = False,
) -> "Summary":
    """Find the groups, their events and the camps, and store the result as `name`.

    The options are those of `flockline analyze`. None takes the preset's value. The result replaces
    its namesake, whose slot width and zone it keeps unless they are given or `fresh` is set.
    Without a name it is 'default' or, with `match` or `where`, named after those.

    `where` keeps the posts that have, or whose authors have, an attribute's value, as in `"stance=pro"`.
    `exclude` names accounts whose ties are left out, as @handles or ids.

    >>> summary = workspace.analyze(slot="1d", timezone="Europe/Athens")
    """
    from ..analysis.core.pool import Workers
    from ..analysis.lineage.method import method_of

    pool = Workers(workers, scheduler)
    method = method_of(
        preset,
        detector=detector,
        look_back=look_back,
        threshold=threshold,
        min_authors=min_authors,
        seed=seed,
    )
    if not method.slot_by_slot and (look_back, threshold) != (None, None):
        session.progress.note("`look_back=` and `threshold=` have an effect only with `preset='paper'`.")
    selection = _mentions(session, slot, timezone, kinds, match, exclude, since, until, where)
    return run_lineage(session, name, selection, method, confidence=confidence, workers=pool, fresh=fresh)


def run_lineage(
    session: Session,
    name: str | None,
    selection: "Selection",
    method: "Method",
    *,
    confidence: int | None = None,
    workers: "Workers | None" = None,
    fresh: bool = False,
) -> "Summary":
    """Run and store a lineage analysis of any source of ties."""
    from ..analysis.core.pool import Workers
    from ..analysis.core.results import check_name
    from ..analysis.lineage.job.cache import Cache
    from ..analysis.lineage.job.preparing import prepare_server
    from ..common.workers import thread_pool

    if name is not None:
        check_name(name)
    if confidence is not None and confidence < 1:
        raise InputError(f"`confidence=` takes a number of re-runs, such as 20, not {confidence}.")
    with session.analysing() as graph, thread_pool(1) as beside:
        analyses, source = session.analyses("lineage"), selection.source
        name = name or (_name_after(source, analyses) if source.leaves_out_posts else DEFAULT_NAME)
        preparing = beside.submit(prepare_server, graph, name)
        # These take half a second to import, which the server can use.
        from ..analysis.lineage.job.run import analyze_lineage
        from ..analysis.views.event_changes import watching_events

        stored = None if fresh else analyses.get(name)
        changes = watching_events(graph, stored)
        summary = analyze_lineage(
            graph,
            name,
            selection,
            method,
            runs=confidence,
            workers=workers or Workers(),
            stored=stored,
            cache=Cache(session.path, name),
            preparing=preparing,
            progress=session.progress,
        )
        # If the posts are scored, the new communities get their moods.
        graph.write("emotions/count_moods", all=False, emotions=EMOTIONS)
        labels = graph.read("labels/list", analysis=name) if graph.read("labels/count")[0]["labels"] else []
        summary = replace(summary, changed_events=changes(session.analyses("lineage")[name]))
    if gone := [f"'{label['text']}'" for label in labels if label["status"] == "gone"]:
        session.progress.note(
            f"No group here is close enough to these labels, which are kept: {', '.join(gone)}."
        )
    return summary


def suitability(session: Session, slot: str = "auto", *, timezone: str | None = None) -> "Suitability":
    """Whether the mentions can show groups over time: `suits`, else the `doubts` and what to run `instead`.

    It stores nothing. `analyze` gives the same judgement as its summary's `suitability`.

    >>> commands = workspace.suitability().instead
    """
    from ..analysis.lineage.job.suitability import judge_collection

    return judge_collection(session.graph, _mentions(session, slot, timezone))


def _mentions(
    session: Session,
    slot: str,
    timezone: str | None,
    kinds: str | Sequence[str] | None = None,
    match: str | None = None,
    exclude: str | Sequence[str] | None = None,
    since: str | date | None = None,
    until: str | date | None = None,
    where: Where = None,
) -> "Selection":
    from ..analysis.lineage.job.plan import Selection
    from ..analysis.lineage.ties import Mentions

    term = None if match is None else Term.parse(match)
    source = Mentions(chosen_from("kinds", kinds, Mentions.KINDS), term, excluded=user_ids(session, exclude))
    return Selection.parse(slot, timezone, replace(source, where=_filter(session, where)), since, until)


def _filter(session: Session, where: Where) -> tuple[str, ...]:
    return parse_filter(session.graph, where) if where else ()


def analyze_topics(
    session: Session,
    name: str = DEFAULT_NAME,
    *,
    interval: str = "auto",
    user_interval: str = "auto",
    timezone: str = "UTC",
    since: str | date | None = None,
    until: str | date | None = None,
    where: Where = None,
    concepts: str | Sequence[str] | None = None,
    dictionary: PathName | None = None,
    spotlight: str | None = None,
    tagme: str | None = None,
    language: str = "en",
    confidence: float | None = None,
    count: str = "voices",
    min_support: int = 5,
    stop_threshold: float = 0.9,
    noise: str = "burst",
    topic_threshold: float = 0.7,
    timing_only: bool = False,
    user_threshold: float = 0.6,
    seed: int = 1,
    all_names: bool = False,
) -> "TopicsSummary":
    """Find topics and latent communities, and store them as `name` in place of its namesake.

    The options are those of `flockline analyze topics`. Only `spotlight` and `tagme` send text anywhere.

    >>> summary = workspace.analyze_topics(interval="6h", concepts="hashtag")
    """
    from ..analysis.core.results import check_name
    from ..analysis.topics.job import analyze_topics
    from ..analysis.topics.method import Method
    from ..analysis.topics.sources import KINDS, Sources

    check_name(name)
    zone = zone_named(timezone)
    method = Method(
        interval=interval,
        user_interval=user_interval,
        count=count,
        min_support=min_support,
        stop_threshold=stop_threshold,
        noise=noise,
        topic_threshold=topic_threshold,
        timing_only=timing_only,
        user_threshold=user_threshold,
        seed=seed,
    )
    path = None if dictionary is None else str(Path(dictionary).expanduser().resolve())
    sources = Sources(chosen_from("concepts", concepts, KINDS), path, spotlight, tagme, language, confidence)
    with session.analysing() as graph:
        return analyze_topics(
            graph,
            name,
            sources,
            method,
            zone=zone,
            since=since,
            until=until,
            where=_filter(session, where),
            all_names=all_names,
            folder=session.path,
            progress=session.progress,
        )


def analyze_emotions(
    session: Session,
    name: str = DEFAULT_NAME,
    *,
    preset: str = "default",
    model: str | Path | None = None,
    languages: str | Sequence[str] | None = None,
    window: int | None = None,
    until: str | date | None = None,
    where: Where = None,
    latest: int = 200,
    graph: str = "auto",
    seed: int = 1,
    workers: int | None = None,
    scheduler: str | None = None,
) -> "EmotionsSummary":
    """Score the tweets, profile their authors, find emotional communities, and store them as `name`.

    The options are those of `flockline analyze emotions`.

    >>> summary = workspace.analyze_emotions(window=21)
    >>> share = summary.emotional / summary.scored
    """
    from ..analysis.core.pool import Workers
    from ..analysis.core.results import check_name
    from ..analysis.emotions.job import PAPER_WINDOW, Method, analyze_emotions
    from ..analysis.emotions.scoring import Scoring

    check_name(name)
    if window is None and preset == "paper":
        window = PAPER_WINDOW
    scoring, method = Scoring.parse(preset, model, languages), Method(window, until, latest, graph, seed)
    method = replace(method, where=_filter(session, where))
    pool = Workers(workers, scheduler)
    with session.analysing() as locked:
        return analyze_emotions(locked, name, scoring, method, workers=pool, progress=session.progress)


def analyses(session: Session) -> pd.DataFrame:
    """Every stored analysis: its kind, name and parameters, and whether it is older than the posts.

    >>> outdated = workspace.analyses().query("outdated")
    """
    stored = [native(row["analysis"]) for row in session.graph.read("store/analyses")]
    revision = session.store.state()["revision"]
    rows = [
        (
            analysis["kind"],
            analysis["name"],
            analysis["revision"] < revision,
            {key: analysis[key] for key in sorted(analysis.keys() - NOT_PARAMETERS)},
        )
        for analysis in stored
    ]
    return pd.DataFrame(rows, columns=["kind", "name", "outdated", "parameters"])


def delete_analysis(session: Session, name: str, kind: str = "lineage") -> None:
    """Delete one analysis and all its results. Posts, labels and other analyses stay.

    >>> workspace.delete_analysis("default", kind="topics")
    """
    from ..analysis.core.results import delete_result
    from ..analysis.lineage.job.cache import Cache

    if kind not in ANALYZE_COMMANDS:
        raise InputError(f"`kind=` must be one of {', '.join(ANALYZE_COMMANDS)}, not '{kind}'.")
    graph = session.graph
    with session.writing():
        kinds = [other for other in ANALYZE_COMMANDS if name in session.analyses(other)]
        if kind not in kinds:
            step = f"Add `kind=` {' or '.join(kinds)}." if kinds else "`flockline analyses` lists them."
            raise NotFoundError(f"No {kind} analysis is named '{name}'. {step}")
        session.store.claim()
        delete_result(graph, kind, name, session.progress)
        if kind == "lineage":
            Cache(session.path, name).delete()


def _name_after(source: "TieSource", analyses: Mapping[str, LineageAnalysis]) -> str:
    """A name that needs no quotes in a shell, and belongs to no analysis of other posts."""
    match = source.term.text.lower() if source.term else ""
    words = f"{match} {filter_words(source.where).replace('!=', ' not ').lower()}"
    stem = re.sub(r"[\x00-,/:-@\[-^`{-\x7f]+", "-", words)
    stem = "".join(filter(str.isprintable, stem)).strip("-.") or "match"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(
        name
        for name in names
        if name != DEFAULT_NAME
        and (name not in analyses or _selects_alike(analyses[name], match, source.where))
    )


def _selects_alike(analysis: LineageAnalysis, match: str, where: tuple[str, ...]) -> bool:
    return (analysis.get("match", "").lower(), tuple(analysis.get("where", ()))) == (match, where)

"""A lineage's events with their evidence."""

from collections.abc import Mapping, Sequence
from typing import Any
from zoneinfo import ZoneInfo

import pandas as pd

from ...common.errors import NotFoundError
from ...cypher import Graph, row_limit
from ..core.stored import LineageAnalysis, is_coordination
from .event_words import event_sentence, group_words

MAIN_EVENTS = ("birth", "merge", "split", "return", "death")
EVENTS = (*MAIN_EVENTS, "grow", "shrink", "continue", "first observed", "last observed")
PERIODS = ("before", "after")


def read_events(
    graph: Graph,
    analysis: LineageAnalysis,
    kinds: Sequence[str] = MAIN_EVENTS,
    *,
    id: str | None = None,
    within: Sequence[str] | None = None,
    top: int | None = None,
    min_confidence: float | None = None,
) -> pd.DataFrame:
    """In time order, a row per link, birth or death. The rows of one tested event share its `id`.

    `top` keeps the strongest tested events, and then the other rows with the most members.
    """
    asked = {
        "analysis": analysis["name"],
        "events": kinds,
        "within": within,
        "min_confidence": min_confidence,
    }
    tested = _in_zone(graph.frame("views/tested_events", **asked, id=id, top=row_limit(top)), analysis)
    tested["sentence"] = sentences(tested, analysis)
    if id is not None:
        return tested
    room = row_limit(top) - tested["id"].nunique()
    others = _in_zone(graph.frame("views/events", **asked, top=room), analysis)
    if others.empty:
        return tested
    others["sentence"] = sentences(others, analysis)
    if tested.empty:
        return others.reindex(columns=tested.columns)
    return pd.concat([tested, others]).sort_values("slot", kind="stable", ignore_index=True)


def read_event(graph: Graph, analysis: LineageAnalysis, id: str) -> pd.DataFrame:
    rows = read_events(graph, analysis, id=id)
    if rows.empty:
        raise NotFoundError(
            f"The analysis '{analysis['name']}' has no event '{id}'. `flockline events` lists ids."
        )
    return rows


def sentences(events: pd.DataFrame, analysis: Mapping[str, Any]) -> list[str]:
    """For each row of `read_events`. The rows of one tested event share theirs."""
    rows, teams = events.to_dict("records"), is_coordination(analysis)
    tested: dict[str, list[dict]] = {}
    for row in rows:
        if isinstance(id := row.get("id"), str):
            tested.setdefault(id, []).append(row)
    shared = {id: _sentence(own, teams) for id, own in tested.items()}
    return [shared.get(row.get("id", "")) or event_sentence(row, _ends(row), teams) for row in rows]


def evidence_table(events: pd.DataFrame) -> pd.DataFrame:
    """Two rows for each event: what was counted before it, and after."""
    figures = ["start", "end", "slots", "ties", "out_of"]
    rows = [
        [event["id"], period, *(event[f"{period}_{figure}"] for figure in figures)]
        for event in events.drop_duplicates("id").to_dict("records")
        for period in PERIODS
    ]
    table = pd.DataFrame(rows, columns=["id", "period", *figures])
    return table.assign(share=(table["ties"] / table["out_of"]).astype(float).fillna(0))


def _in_zone(rows: pd.DataFrame, analysis: LineageAnalysis) -> pd.DataFrame:
    for column in rows.select_dtypes("datetimetz"):
        rows[column] = rows[column].dt.tz_convert(ZoneInfo(analysis["timezone"]))
    return rows


def _sentence(rows: Sequence[dict], teams: bool) -> str:
    groups = (_words(row, "group", "group_") for row in rows)
    return event_sentence(rows[0], list(dict.fromkeys(groups)), teams)


def _ends(row: dict) -> list[str]:
    """Whom an untested row is about: for a merge or split, the part at one end of its link."""
    if row["kind"] == "merge" or pd.isna(row["target"]):
        return [_words(row, "source", "source_")]
    return [_words(row, "target", "")]


def _words(row: dict, id: str, prefix: str) -> str:
    return group_words(row[id], row[f"{prefix}name"], row[f"{prefix}leaders"], row.get(f"{prefix}audience"))

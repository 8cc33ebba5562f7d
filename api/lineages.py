"""Reading a lineage analysis: the ranking, lineages, slots and communities."""

from collections.abc import Mapping

import pandas as pd

from ..analysis.core.stored import LineageAnalysis
from ..analysis.emotions.moods import community_moods
from ..analysis.lineage.job.ranking import ranking_parameters
from ..analysis.views.composition import attribute_named, author_composition, composition
from ..common.errors import InputError
from ..cypher import row_limit
from .ids import Kind, community_of_event, find, kind_of, user_id
from .session import DEFAULT_NAME, Session, in_zone

MIXED = "mixed"


def rank(
    session: Session,
    by: str = "tisci",
    weights: Mapping[str, float | str] | None = None,
    top: int | None = 20,
    name: str = DEFAULT_NAME,
    *,
    attribute: str | None = None,
    min_confidence: float | None = None,
) -> pd.DataFrame:
    """Groups, best first, with each feature's value and rank.

    `attribute` adds each one's composition, and allows `by="mixed"`. `min_confidence` leaves out
    those whose links recur less often; the others keep their ranks.

    >>> ranking = workspace.rank(top=5, weights={"entropy": 2})
    """
    if by == MIXED and not attribute:
        raise InputError("`by='mixed'` needs an attribute to be mixed in, such as `attribute='party'`.")
    cut_later = by == MIXED or min_confidence is not None
    parameters = ranking_parameters(name, "tisci" if by == MIXED else by, weights, None if cut_later else top)
    analysis = session.analysis("lineage", name)
    check_confidence(analysis, min_confidence)
    rows = session.graph.frame("lineage/rank", **parameters)
    if by == MIXED and attribute:
        rows = _by_mixing(session, rows, attribute, name)
    if min_confidence is not None:
        rows = rows[rows["confidence"] >= min_confidence]
    rows = rows.head(row_limit(top)).reset_index(drop=True)
    return in_zone(with_composition(session, rows, rows["id"], attribute, name), analysis)


def lineage(
    session: Session, id: str, name: str = DEFAULT_NAME, *, attribute: str | None = None
) -> pd.DataFrame:
    """The ancestors and descendants of a community, a group or an event's community, or a @user's path.

    A row is a community and the link that leads to it from `source`; a merge has a row per source.
    `focus` marks the communities of the group that was asked for. Once posts are scored, each row
    also has its `scored` posts, six emotion shares and `mood`.

    >>> best = workspace.rank()["id"][0]
    >>> relatives = workspace.lineage(best)
    """
    analysis = session.analysis("lineage", name)
    id = community_of_event(session.graph, id, name)
    if kind_of(id) not in (Kind.COMMUNITY, Kind.GROUP):
        rows = session.graph.frame("library/user-path", analysis=name, user=user_id(session.graph, id))
    else:
        chain = find(session.graph, id, name).chain
        first, last = (chain[0], chain[-1]) if kind_of(id) is Kind.GROUP else (id, id)
        rows = session.graph.frame("views/relatives", analysis=name, chain=chain, first=first, last=last)
        rows["focus"] = rows["id"].isin(chain)
    rows = with_composition(session, rows, rows["id"], attribute, name)
    return in_zone(_with_moods(session, rows, name), analysis)


def slots(session: Session, name: str = DEFAULT_NAME) -> pd.DataFrame:
    """Each slot's bounds, activity and communities.

    >>> starts = workspace.slots()["start"]
    """
    analysis = session.analysis("lineage", name)
    return in_zone(session.graph.frame("library/slots", analysis=name), analysis)


def communities(session: Session, slot: int | None = None, name: str = DEFAULT_NAME) -> pd.DataFrame:
    """The communities of one slot, or of all, with their features.

    >>> largest = workspace.communities(slot=3).nlargest(5, "size")
    """
    analysis = session.analysis("lineage", name)
    return in_zone(session.graph.frame("views/communities", analysis=name, slot=slot), analysis)


def with_composition(
    session: Session, rows: pd.DataFrame, ids: pd.Series, attribute: str | None, name: str
) -> pd.DataFrame:
    if attribute is None:
        return rows
    analysis = session.analysis("lineage", name)
    composed = composition(session.graph, analysis, ids, attribute_named(session.graph, attribute))
    return rows.join(composed.loc[list(ids)].set_axis(rows.index))


def _by_mixing(session: Session, ranking: pd.DataFrame, attribute: str, name: str) -> pd.DataFrame:
    """Equally mixed lineages stay in the order of their scores."""
    stored = attribute_named(session.graph, attribute)
    mixed = author_composition(session.graph, name, ranking["id"].tolist(), stored)["mixed"]
    ranks = mixed.rank(method="min", ascending=False, na_option="bottom").to_numpy(int)
    return ranking.assign(rank=ranks).sort_values("rank", kind="stable")


def _with_moods(session: Session, rows: pd.DataFrame, name: str) -> pd.DataFrame:
    moods = community_moods(session.graph, name, rows["id"].tolist())
    if moods.empty:
        return rows
    rows = rows.join(moods.set_index("id"), on="id").fillna({"mood": "", "scored": 0, "scored_authors": 0})
    return rows.astype({"scored": int, "scored_authors": int})


def check_confidence(analysis: LineageAnalysis, least: float | None) -> None:
    if least is None:
        return
    if not 0 <= least <= 1:
        raise InputError(f"`min_confidence=` is a share from 0 to 1, not {least:g}.")
    if not analysis.get("confidence"):
        raise InputError("This analysis has no confidence figures. Run `flockline analyze --confidence 20`.")

"""Starting from a question: who carried a term, and which posts show it."""

import re
from datetime import date
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

import pandas as pd

from ..analysis.core.stored import LineageAnalysis
from ..common.errors import InputError, NotFoundError
from ..common.terms import Term
from ..cypher import row_limit
from .coordination import are_accounts, explain_accounts
from .ids import Kind, find, first_version, kind_of
from .session import DEFAULT_NAME, Session

if TYPE_CHECKING:
    from ..analysis.trace.cascade import Cascade
    from ..analysis.trace.job import Trace, Traced

EARLY_CARRIERS = 30
MOST_EARLY_CARRIERS = 1_000
# So long a number is taken for a post even if that was not collected.
TWEET_ID = r"[0-9]{15,20}"


def trace(
    session: Session,
    term: str,
    name: str = DEFAULT_NAME,
    *,
    early: int = EARLY_CARRIERS,
    since: str | date | None = None,
    top: int | None = 1_000,
    evidence: bool = False,
) -> "Traced | Cascade":
    """Who carried a word, phrase, hashtag or domain, and whether they were a group before.

    The first `early` accounts to use it (from `since` on) are tested. Lists stop at `top` rows.
    With `evidence`, the container also holds a frame of that name, with every post that uses the term.

    Given a post's id or link, it follows that post instead: its retweets, quotes and tree of replies, their
    speed and depth, and the groups and camps that they reached.

    >>> finding = workspace.trace("#WhoOwnsTheQuay")["finding"]
    """
    from ..analysis.trace.evidence import with_attributes

    rows = row_limit(top)
    if post := _post_meant(session, term):
        if since is not None or early != EARLY_CARRIERS:
            raise InputError("`since=` and `early=` apply to a term, not to a post. Leave them out.")
        return post_cascade(session, post, name, rows, evidence=evidence)
    traced = _traced(session, Term.parse(term), name, early, since)
    container = traced.container(rows)
    if evidence:
        container["evidence"] = with_attributes(session.graph, traced.evidence())
    return container


def evidence(session: Session, id: str, to: str | None = None, name: str = DEFAULT_NAME) -> pd.DataFrame:
    """The posts of a community or group, or behind an event, in time order, with their permalinks.

    With `to`, the posts of the communities at both ends of the links between the two. In a coordination
    analysis a row is a pair of matching posts, and `id` and `to` may be two @accounts. The attributes of the
    authors and the posts come last.

    >>> best = workspace.rank()["id"][0]
    >>> links = workspace.evidence(best)["permalink"]
    """
    from ..analysis.trace.evidence import with_attributes

    return with_attributes(session.graph, _posts_behind(session, id, to, name))


def _posts_behind(session: Session, id: str, to: str | None, name: str) -> pd.DataFrame:
    from ..analysis.views.events import read_event
    from ..analysis.views.evidence import community_evidence, event_evidence

    if to is not None and are_accounts(id, to):
        return explain_accounts(session, (id, to), name)["matching_posts"]
    analysis = session.analysis("lineage", name)
    if kind_of(id) is Kind.EVENT and to is None:
        return event_evidence(session.graph, analysis, read_event(session.graph, analysis, id))
    communities = find(session.graph, id, name).communities
    if to is None:
        return community_evidence(session.graph, analysis, communities)
    others = find(session.graph, to, name).communities
    linked = session.graph.read("trace/evidence_linked", analysis=name, some=communities, others=others)
    if not (ends := linked[0]["communities"]):
        raise NotFoundError(f"No event links {id} and {to}. `flockline events {id}` lists its events.")
    return community_evidence(session.graph, analysis, ends, others=ends)


def post_cascade(session: Session, id: str, name: str, top: int, *, evidence: bool = False) -> "Cascade":
    from ..analysis.trace.cascade import cascade

    analysis, zone = _lineage_if_any(session, name)
    return session.consistently(
        lambda: cascade(session.graph, id, name if analysis else None, zone, top, evidence=evidence)
    )


def _post_meant(session: Session, term: str) -> str | None:
    """The post that a link or an id names. For a retweet, that is its original."""
    from ..loader.text import post_in

    linked = post_in(term) if term.startswith(("http", "at://")) else None
    named = (linked and linked[0]) or term
    if (id := first_version(session.graph, named)) != named:
        session.progress.note(f"{named} is an edited tweet, which goes by the id of its first version, {id}.")
    if not (stored := session.graph.read("trace/post", id=id)):
        return id if id != term or re.fullmatch(TWEET_ID, id) else None
    if original := stored[0]["retweet_of"]:
        session.progress.note(f"{id} is a retweet, so this follows its original, {original}.")
    elif stored[0]["kind"] == "retweet":
        raise InputError(f"{id} is a retweet that does not name its original. Trace a phrase of its text.")
    return original or id


def _lineage_if_any(session: Session, name: str) -> tuple[LineageAnalysis | None, ZoneInfo]:
    unanalysed = name == DEFAULT_NAME and name not in session.analyses("lineage")
    analysis = None if unanalysed else session.analysis("lineage", name)
    return analysis, ZoneInfo(analysis["timezone"] if analysis else "UTC")


def _traced(session: Session, term: Term, name: str, early: int, since: str | date | None) -> "Trace":
    from ..analysis.core.slots import instant_of
    from ..analysis.trace.job import Trace
    from ..analysis.trace.togetherness import FEWEST_CARRIERS

    if not FEWEST_CARRIERS <= early <= MOST_EARLY_CARRIERS:
        raise InputError(f"`early=` must be from {FEWEST_CARRIERS} to {MOST_EARLY_CARRIERS}, not {early}.")
    analysis, zone = _lineage_if_any(session, name)
    return Trace(session.graph, term, analysis, zone, early, instant_of("since", since, zone))

"""Finding the teams that act together, and the analysis that explains two accounts."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from ..analysis.core.stored import is_coordination
from ..common.errors import InputError, NotFoundError, chosen_from
from .analyzing import run_lineage
from .ids import Kind, kind_of, user_id, user_ids
from .session import DEFAULT_NAME, Session

if TYPE_CHECKING:
    from ..analysis.lineage.job.coordination import CoordinationSummary
    from ..analysis.views.teams import PairExplanation

COORDINATION = "coordination"


def analyze_coordination(
    session: Session,
    name: str = COORDINATION,
    *,
    actions: str | Sequence[str] | None = None,
    within: str = "10m",
    slot: str = "auto",
    timezone: str | None = None,
    exclude: str | Sequence[str] | None = None,
    since: str | date | None = None,
    until: str | date | None = None,
    seed: int = 1,
    workers: int | None = None,
    scheduler: str | None = None,
    fresh: bool = False,
) -> "CoordinationSummary":
    """Tie the accounts that use the same things at the same time beyond chance, and follow their teams.

    `actions` are any of text, link, hashtag, retweet and reply; by default, all that the posts have. The
    result is a lineage analysis, which the other methods read with `name="coordination"`.

    >>> summary = workspace.analyze_coordination(within="5m")
    >>> teams = workspace.rank(name="coordination")
    """
    from ..analysis.core.pool import Workers
    from ..analysis.core.results import check_name
    from ..analysis.lineage.job.coordination import CoordinationSummary, with_ties
    from ..analysis.lineage.job.plan import Selection
    from ..analysis.lineage.ties import Coordination
    from ..analysis.lineage.ties.coordination.parameters import METHOD, seconds_in

    check_name(name)
    pool, method = Workers(workers, scheduler), replace(METHOD, seed=seed)
    kinds, window = chosen_from("actions", actions, Coordination.KINDS), seconds_in(within)
    source = Coordination(kinds, excluded=user_ids(session, exclude), name=name, window=window)
    selection = Selection.parse(slot, timezone, source, since, until)
    with session.analysing() as graph:
        stored = None if fresh else session.analyses("lineage").get(name)
        zone = selection.zone or ZoneInfo(stored["timezone"] if stored else "UTC")
        source = with_ties(graph, source, selection, zone, pool, session.progress)
        summary = run_lineage(
            session, name, replace(selection, source=source), method, workers=pool, fresh=fresh
        )
    return CoordinationSummary.of(summary, source)


def coordination_analyses(session: Session) -> list[str]:
    return [name for name, analysis in session.analyses("lineage").items() if is_coordination(analysis)]


def are_accounts(*ids: str) -> bool:
    return all(kind_of(id) is Kind.POST_OR_USER for id in ids)


def explain_accounts(session: Session, accounts: tuple[str, str], name: str) -> "PairExplanation":
    """Only coordination ties two accounts by a test, so the default name stands for that analysis."""
    from ..analysis.views.teams import explain_pair

    users = [user_id(session.graph, account) for account in accounts]
    if users[0] == users[1]:
        raise InputError("Name two different accounts.")
    names = coordination_analyses(session)
    if not names:
        raise NotFoundError("Two accounts are compared by `flockline analyze coordination`. Run that first.")
    if name == DEFAULT_NAME and name not in names:
        name = COORDINATION
    if name not in names:
        raise NotFoundError(f"No coordination analysis is named '{name}'. Use `name=` {' or '.join(names)}.")
    return explain_pair(session.graph, session.analysis("lineage", name), users)

"""The step before a lineage analysis of coordination: pull the posts, and test which accounts are tied."""

from dataclasses import dataclass, replace
from functools import partial
from zoneinfo import ZoneInfo

from ....common.errors import InputError
from ....common.progress import Progress
from ....common.workers import in_order
from ....cypher import Graph
from ...core.pool import Workers
from ...core.time_range import dated_posts, limits_of, range_of
from ..ties.coordination.actions import Actions
from ..ties.coordination.chance import find_ties
from ..ties.coordination.parameters import OBJECTS, Parameters, in_words
from ..ties.coordination.pull import batch_ranges, pull_batch
from ..ties.coordination.source import Coordination
from .plan import Selection
from .run import Summary

NEEDED = OBJECTS | {"text": f"text of {Parameters.min_words} words or more"}


@dataclass(frozen=True, kw_only=True)
class CoordinationSummary(Summary):
    """Its `mentions` are the matching posts."""

    actions: list[str]
    within: int
    """Seconds."""
    ties: int
    """The pairs of accounts that passed the test."""
    accounts: int
    """Those with a tie."""

    @classmethod
    def of(cls, summary: Summary, source: Coordination) -> "CoordinationSummary":
        assert source.fresh
        pairs = source.fresh[0].pairs
        accounts = len({*pairs["source"], *pairs["target"]})
        return cls(
            **vars(summary), actions=source.kinds, within=source.window, ties=len(pairs), accounts=accounts
        )


def with_ties(
    graph: Graph,
    source: Coordination,
    selection: Selection,
    zone: ZoneInfo,
    workers: Workers,
    progress: Progress,
) -> Coordination:
    """The source with its ties, and with only those of its kinds of action that the posts have."""
    posts, parameters = dated_posts(graph), Parameters(source.window)
    ranges = batch_ranges(posts, range_of(posts, *limits_of(selection.since, selection.until, zone)))
    pull, batches = partial(pull_batch, graph.address, source.kinds, source.excluded), []
    with (
        workers.pool(graph.address, len(ranges), posts.total, storing=False) as (pool, ahead),
        progress.step("Reading the posts", len(ranges)) as advance,
    ):
        for batch in in_order(pool, pull, ranges, ahead):
            batches.append(batch)
            advance(1)
    with progress.step("Comparing them"):
        actions = Actions.of(batches, source.kinds, parameters)
        batches.clear()
    kinds = [kind for kind in source.kinds if actions.counts[kind]]
    lacking = " or ".join(NEEDED[kind] for kind in source.kinds if kind not in kinds)
    if not kinds:
        raise InputError(f"No post in the range has a {lacking}, so there are no actions to compare.")
    progress.note(
        f"Comparing these actions within {in_words(source.window)}: {', '.join(kinds)}."
        + (f" No post has a {lacking}." if lacking else "")
    )
    if actions.tick > source.window:
        progress.note(
            f"The posts' times are given only in steps of {in_words(actions.tick)}, so posts match only "
            "if their times are the same."
        )
    with progress.step("Testing pairs of accounts"):
        return replace(source, kinds=kinds, fresh=(find_ties(actions, parameters), posts))

"""Whether a collection's mentions can show groups over time, and which command to try if they cannot."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....cypher import Graph
from ...core.arrays import encode
from ..edges import Edges
from .plan import Selection, count_activity, plan_slots

LEAST_TYING_POSTS = 0.1
LEAST_RECURRING_AUTHORS = 0.2
LEAST_REACHING_AUTHORS = 0.1
COORDINATION, TOPICS = "analyze coordination", "analyze topics"
NOTHING_LASTS = (
    "These ties show no lasting groups: who addresses whom in one slot predicts the other slots no better "
    "than chance, or there are too few ties to tell. So no community is stored. `preset='paper'` finds each "
    "slot's communities on their own, without a test."
)


@dataclass(frozen=True)
class Suitability:
    """Three shares, and what they say about finding groups from mentions."""

    tying_posts: float
    """Posts that mention another account."""
    recurring_authors: float | None
    """Authors who mention somebody in two slots or more. None if only one slot has mentions."""
    reaching_authors: float
    """Mentions whose target also mentions somebody."""
    doubts: list[str]
    """A sentence for each share that is too low."""
    instead: list[str]
    """The commands that suit such data, such as 'analyze topics'."""

    @property
    def suits(self) -> bool:
        return not self.doubts


def judge_collection(graph: Graph, selection: Selection) -> Suitability:
    [collection] = graph.read("lineage/collection")
    activity, _ = count_activity(graph, collection, selection.source, None)
    if not activity.ties.total:
        return judge([Edges.of([])], collection["posts"])
    plan = plan_slots(graph, collection, activity, selection, None, note=lambda sentence: None)
    return judge([scope.pull(graph).edges for scope in plan.scopes], sum(slot.posts for slot in plan.slots))


def judge(slots: Sequence[Edges], posts: int) -> Suitability:
    """`posts` counts all those of the slots, with or without a mention."""
    users, number = encode(user for edges in slots for user in edges.users)
    numbers = np.split(number, np.cumsum([len(edges.users) for edges in slots], dtype=np.int64)[:-1])
    slots_written, addressed = np.zeros((2, len(users)), np.int64)
    for edges, own in zip(slots, numbers, strict=True):
        slots_written[own] += edges.is_author()
        addressed[own] += np.bincount(edges.target, minlength=len(own))
    authors = slots_written > 0
    tying = sum(np.count_nonzero(np.bincount(edges.posts())) for edges in slots) / max(posts, 1)
    busy_slots = sum(len(edges.users) > 0 for edges in slots)
    recurring = float((slots_written[authors] > 1).mean()) if busy_slots > 1 else None
    reaching = float(addressed[authors].sum() / max(addressed.sum(), 1))

    doubts: dict[str, list[str]] = {}
    if tying < LEAST_TYING_POSTS:
        doubts[f"Only {tying:.0%} of the posts mention another account."] = [COORDINATION, TOPICS]
    if recurring is not None and recurring < LEAST_RECURRING_AUTHORS:
        doubts[f"Only {recurring:.0%} of the authors mention anyone in more than one slot."] = [TOPICS]
    if authors.any() and reaching < LEAST_REACHING_AUTHORS:
        doubts[f"Only {reaching:.1%} of the mentions go to an author in the collection."] = [COORDINATION]
    instead = sorted({command for commands in doubts.values() for command in commands})
    return Suitability(tying, recurring, reaching, list(doubts), instead)


def advice(found: Suitability) -> str:
    uses = {COORDINATION: "accounts that act together", TOPICS: "what is discussed, and by whom"}
    commands = "; ".join(f"`flockline {command}` finds {uses[command]}" for command in found.instead)
    doubts = " ".join(found.doubts)
    return f"Groups from mentions may say little about this collection. {doubts} Instead, {commands}."

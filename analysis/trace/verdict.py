"""What the togetherness test may conclude, in a word for programs and a sentence for people."""

from collections.abc import Callable
from dataclasses import dataclass

from .memberships import Ints
from .togetherness import LEVEL, Togetherness

FEWEST_CARRIERS = 5
FEWEST_IN_COMPANY = 3
# One slot can show that people were together, but is too thin to show that they were not.
SLOTS_TO_DENY = 2


@dataclass(frozen=True)
class Verdict:
    verdict: str
    finding: str
    test: Togetherness | None = None

    @property
    def together(self) -> bool | None:
        return {"together": True, "chance": False}.get(self.verdict)


NO_ANALYSIS = Verdict(
    "no analysis", "Cannot tell without communities. Run `flockline analyze`, then trace the term again."
)


def judge(before: Ints, seen: int, communities: int, run_test: Callable[[], Togetherness]) -> Verdict:
    """`before`: each early carrier's earlier slots. `seen` of them posted in those, which hold `communities`."""
    carriers = len(before)
    if carriers < FEWEST_CARRIERS:
        return Verdict(
            "too few", f"Too few carriers to tell: {carriers}, and the test needs {FEWEST_CARRIERS}."
        )
    if not _enough(int((before > 0).sum()), carriers):
        return Verdict(
            "too short",
            f"The collection is too short to tell: {(before == 0).sum()} of the first {carriers} carriers had used "
            "the term by the end of the first slot. Load earlier posts, or test a later wave with --since.",
        )
    if not communities:
        return Verdict("no communities", "Cannot tell: this analysis has no community in the earlier slots.")
    if seen < FEWEST_CARRIERS:
        return Verdict(
            "unseen",
            f"Cannot tell: only {seen} of the {carriers} early carriers posted in the earlier slots. "
            "The rest are new, or the collection lacks their earlier posts.",
        )
    test = run_test()
    in_company = test.company["user"].nunique()
    figures = (
        f"In an earlier slot, {_percent(test.share)} of their pairs shared a community, "
        f"against {_percent(test.chance)} for equally active users (p = {test.p_value:.2g})."
    )
    if test.p_value <= LEVEL and in_company >= FEWEST_IN_COMPANY:
        return Verdict(
            "together",
            f"Together before, more than by chance: {in_company} of the {carriers} early carriers "
            f"had shared a community with another. {figures}",
            test,
        )
    if not _enough(int((before >= SLOTS_TO_DENY).sum()), carriers):
        finding = "The collection is too short to tell: most early carriers have only one earlier slot."
        return Verdict("too short", f"{finding} {figures}", test)
    if test.p_value <= LEVEL:
        return Verdict(
            "chance", f"No sign of a group: just two of the early carriers had met. {figures}", test
        )
    silent = f" Only {seen} of them posted in those slots." if 2 * seen < carriers else ""
    return Verdict(
        "chance", f"No sign that the {carriers} early carriers were a group before. {figures}{silent}", test
    )


def _enough(some: int, carriers: int) -> bool:
    return some >= FEWEST_CARRIERS and 2 * some >= carriers


def _percent(share: float) -> str:
    return f"{share:.1%}" if share >= 0.001 or not share else f"{share:.3%}"

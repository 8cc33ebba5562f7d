"""The lineage analysis as a job: plan the slots, pull their ties, track, describe, and write back."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from datetime import datetime

from ....common.progress import Advance, Progress
from ....common.workers import in_order, thread_pool
from ....cypher import Graph, Transaction
from ...core.pool import Workers
from ...core.results import WRITERS, replacing
from ...core.slots import moment
from ...core.stored import LineageAnalysis
from ..method import METHOD_VERSION, Method
from ..ties.mentions import Mentions
from ..ties.source import Scope, SlotTies
from ..tracking import Lineage, track
from .cache import Cache
from .camps import CampWriter, camps_as_before, group_authors, place_groups
from .labels import place_labels
from .members import MemberWriter
from .plan import Plan, Selection, plan_slots
from .ranking import store_ranking
from .reruns import measure_confidence, store_rank_ranges, store_shares
from .reuse import LastRun
from .slot_work import Texts, describe_slot, pull_texts
from .stored import StoredNodes, read_nodes
from .suitability import NOTHING_LASTS, Suitability, advice, judge
from .users import Users
from .write import LineageWriter, SlotResult

# The server answers one pull while this process decodes another.
PULLERS = 2
# Up to so many ties, the texts behind them are pulled ahead, and held until their slot is described.
HELD_TEXTS = 1_000_000


@dataclass(frozen=True)
class Summary:
    """What an analysis found."""

    name: str
    match: str | None
    where: list[str] | None
    slot: str
    timezone: str
    start: datetime
    end: datetime
    slots: int
    slots_kept: int
    """Slots whose stored communities stayed exactly as they were."""
    slots_analysed: int
    """Slots whose ties this run read from the graph, and not from the cache."""
    mentions: int
    communities: int
    links: int
    dynamic_communities: int
    event_counts: dict[str, int]
    """The births, merges, splits, returns and deaths that `events` lists."""
    confidence: int | None
    """The number of re-runs."""
    posts_outside: int
    posts_undated: int
    suggested_timezone: str | None
    slots_unobserved: int
    lasting: bool
    """False where the ties show no lasting groups. There are then no communities."""
    suitability: Suitability | None
    """Given for an analysis of all mentions."""
    changed_events: list[str] = field(default_factory=list)
    """A sentence for each event in the replaced analysis's slots that was withdrawn, added or moved."""


def analyze_lineage(
    graph: Graph,
    name: str,
    selection: Selection,
    method: Method,
    *,
    runs: int | None,
    workers: Workers,
    stored: LineageAnalysis | None,
    cache: Cache,
    preparing: Future[None],
    progress: Progress,
) -> Summary:
    """`stored` is the Analysis that this one replaces, if anything of it should be kept.

    `preparing` is the caller's `prepare_server`, which must be done before the swap.
    """
    [collection] = graph.read("lineage/collection")
    source = selection.source
    with progress.step("Choosing the slots"):
        last = LastRun(graph, stored, source, cache)
        activity = last.count_activity(collection)
        plan = plan_slots(graph, collection, activity, selection, stored, progress.note)
    analysis = asdict(method) | plan.parameters
    analysis |= {"method_version": METHOD_VERSION, "confidence": runs}
    analysis |= {"slots": len(plan.slots), "revision": activity.revision}
    load = plan.ties_in(plan.slots) * (1 + (runs or 0))
    tasks = max(len(plan.slots), runs or 0)

    # Re-runs are most of the work, and store nothing.
    with workers.pool(graph.address, tasks, load, storing=not runs) as (pool, ahead):
        with progress.step("Reading the ties", len(plan.slots)) as advance:
            slots, fingerprints, pulled = _pull(graph, plan, last, advance)
        edges = [ties.edges for ties in slots]
        if not any(len(ties.tweet) for ties in slots):
            source.require_ties()

        with (
            replacing(graph, "lineage", name, analysis, progress) as result,
            thread_pool(2) as beside,
            thread_pool(WRITERS) as writers,
        ):
            # While the communities are found, the server stores the camps and reads what is needed next.
            users, wanted = Users(graph), stored.get("camps_wanted") if stored else None
            finding = pool.submit(camps_as_before, slots, source.ENDORSING, wanted, method.seed)
            known = beside.submit(users.look_up, (user for x in edges if pulled for user in x.users))
            reading = beside.submit(lambda: read_nodes(graph, name) if last.slots else StoredNodes())
            staging = beside.submit(lambda: known.result() or CampWriter(result, finding.result()[0], users))
            # Other processes pull their own texts.
            early = pulled and isinstance(pool, ThreadPoolExecutor) and load <= HELD_TEXTS
            texts = {x.slot.index: beside.submit(pull_texts, graph, x) for x in slots if early}
            with progress.step("Finding communities"):
                lineage = track(edges, method, *plan.observation, map=pool.map)
            if not lineage.lasting:
                progress.note(NOTHING_LASTS)

            known.result()
            members = MemberWriter(result, writers, edges, lineage, users)
            # A slot that the graph holds with the same ties may only need mending.
            same = map(last.same_slot, plan.slots, fingerprints)
            members.stage(index for index, slot in enumerate(same) if slot is None)
            writer = LineageWriter(result, writers, plan, lineage, reading.result(), users, members)
            with progress.step("Describing them", len(slots)) as advance:
                for found in _describe(graph, slots, texts, fingerprints, lineage, last, pool, ahead):
                    writer.add(found)
                    advance(1)
            source.stage(result)
            camp_writer, (camps, given) = staging.result(), finding.result()
            if wanted and not given:
                progress.note(
                    f"These ties do not divide into the {wanted} camps asked for, so the data decides."
                )
            places = place_groups(camps, group_authors(edges, lineage))
            confidence = None
            if runs:
                with progress.step("Re-running for confidence", runs) as advance:
                    confidence = measure_confidence(
                        lineage, graph.address, plan, method, runs, pool, ahead, advance
                    )

            def finish(transaction: Transaction) -> None:
                source.promote(transaction)
                if stored and "confidence" in stored:
                    transaction.run("lineage/clear_confidence", name=name)
                if confidence:
                    store_shares(transaction, name, confidence)
                counts = {"camps": len(camps), "camps_wanted": given}
                transaction.run("results/update_nodes", rows=[[result.analysis_node, counts]])
                camp_writer.swap_in(transaction, places)
                store_ranking(transaction, name)
                place_labels(transaction, name)
                if confidence:
                    store_rank_ranges(transaction, name, confidence)

            with progress.step("Ranking and storing"):
                preparing.result()
                writer.swap(finish)
            last.finish(activity, fingerprints)
    is_whole = isinstance(source, Mentions) and not (source.leaves_out_posts or source.leaves_out_kinds)
    suitability = judge(edges, sum(slot.posts for slot in plan.slots)) if is_whole else None
    if suitability and not suitability.suits:
        progress.note(advice(suitability))
    return _summary(name, plan, slots, lineage, writer.slots_kept, pulled, runs, suitability)


def _pull(graph: Graph, plan: Plan, last: LastRun, advance: Advance) -> tuple[list[SlotTies], list[str], int]:
    """Each slot's ties, their fingerprints, and the number of slots that the cache did not have."""
    ids: dict[str, str] = {}

    def pull(scope: Scope) -> tuple[SlotTies, str, bool]:
        cached = last.ties(scope.slot)
        ties = cached or scope.pull(graph)
        # One string for each user, however many slots they are in.
        ties.edges.users[:] = [ids.setdefault(id, id) for id in ties.edges.users]
        fingerprint = ties.fingerprint()
        last.keep_ties(ties, fingerprint, is_new=not cached)
        advance(1)
        return ties, fingerprint, not cached

    with thread_pool(PULLERS) as pullers:
        slots, fingerprints, pulled = zip(*pullers.map(pull, plan.scopes), strict=True)
    return list(slots), list(fingerprints), sum(pulled)


def _describe(
    graph: Graph,
    slots: Sequence[SlotTies],
    texts: dict[int, Future[Texts]],
    fingerprints: Sequence[str],
    lineage: Lineage,
    last: LastRun,
    pool: Executor,
    ahead: int,
) -> Generator[SlotResult]:
    """In order. The pool describes those slots whose posts or communities have changed."""

    def describe(index: int) -> SlotResult:
        ties, partition, fingerprint = slots[index], lineage.partitions[index], fingerprints[index]
        stored = last.same_slot(ties.slot, fingerprint)
        described = before = stored and last.described(stored)
        if not (described and last.still_holds(described, ties.slot, partition)):
            own = texts.pop(index).result() if index in texts else graph.address
            task = pool.submit(describe_slot, own, ties, partition.module, partition.count)
            described = task.result()
        last.keep_described(described, fingerprint, is_new=described is not before)
        return SlotResult(ties.slot, partition, len(ties.tweet), fingerprint, described, stored, before)

    with thread_pool(ahead) as waiters:
        yield from in_order(waiters, describe, range(len(slots)), ahead)


def _counted(names: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(names).items(), key=lambda entry: (-entry[1], entry)))


def _summary(
    name: str,
    plan: Plan,
    slots: Sequence[SlotTies],
    lineage: Lineage,
    kept: int,
    pulled: int,
    runs: int | None,
    suitability: Suitability | None,
) -> Summary:
    return Summary(
        name=name,
        match=plan.parameters["match"],
        where=plan.parameters["where"],
        slot=plan.parameters["slot"],
        timezone=plan.parameters["timezone"],
        start=moment(plan.slots[0].start),
        end=moment(plan.slots[-1].end),
        slots=len(plan.slots),
        slots_kept=kept,
        slots_analysed=pulled,
        mentions=sum(len(ties.tweet) for ties in slots),
        communities=sum(partition.count for partition in lineage.partitions),
        links=len(lineage.links),
        dynamic_communities=len(lineage.chains),
        event_counts=_counted(event.kind for event in lineage.events),
        confidence=runs,
        posts_outside=plan.posts_outside,
        posts_undated=plan.posts_undated,
        suggested_timezone=plan.suggested_timezone,
        slots_unobserved=len(plan.unobserved),
        lasting=lineage.lasting,
        suitability=suitability,
    )

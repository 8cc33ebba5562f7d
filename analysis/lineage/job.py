"""The lineage analysis as a job: plan the slots, work on them in parallel, link them, write back."""

from collections import Counter
from dataclasses import asdict, dataclass
from datetime import datetime

from ...common.progress import Progress
from ...common.workers import worker_count, worker_pool
from ...cypher import Graph, Row
from ..results import replacing
from .fold import working_on
from .method import Method
from .plan import Plan, Selection, plan_slots
from .slots import moment
from .tracking import Lineage, link_partitions
from .write import LineageWriter, create_indexes

# Below this, starting processes costs more than they save.
POOL_MENTIONS = 150_000
# Results that may wait for the writer, per worker. It bounds memory.
AHEAD = 3


@dataclass(frozen=True)
class Summary:
    """What an analysis found."""

    name: str
    slot: str
    timezone: str
    start: datetime
    end: datetime
    slots: int
    slots_kept: int
    """Leading slots that the stored analysis already had right."""
    mentions: int
    communities: int
    links: int
    dynamic_communities: int
    events: dict[str, int]
    resurgences: int
    posts_outside: int
    posts_undated: int
    suggested_timezone: str | None


def analyze_lineage(
    graph: Graph,
    name: str,
    selection: Selection,
    method: Method,
    *,
    workers: int | None,
    stored: Row | None,
    progress: Progress,
) -> Summary:
    """`stored` is the Analysis that this one replaces, if anything of it should be kept."""
    [collection] = graph.read("analyze/collection")
    processes = 1 if workers is None and collection["mentions"] < POOL_MENTIONS else worker_count(workers)
    with progress.step("Choosing the slots"):
        plan = plan_slots(graph, collection, selection, stored, progress.note)
    parameters = asdict(method) | plan.parameters
    reusable = stored is not None and not method.uses_later_slots and _same(stored, asdict(method))
    analysis = parameters | {"slots": len(plan.slots), "revision": collection["revision"]}

    with (
        worker_pool(min(processes, len(plan.slots))) as pool,
        working_on(graph, plan.scopes, method, pool, AHEAD * processes) as results,
    ):
        create_indexes(graph)
        stored_slots = graph.read("analyze/stored_slots", name=name) if reusable else []
        with replacing(graph, "lineage", name, analysis, progress) as result:
            writer = LineageWriter(result, len(plan.slots), method.look_back, stored_slots)
            partitions, mentions = [], 0
            with progress.step("Finding communities", len(plan.slots)) as advance:
                for found in results:
                    writer.add(found)
                    partitions.append(found.partition)
                    mentions += found.mentions
                    advance(1)
            if not mentions:
                raise selection.no_mentions()
            with progress.step("Linking and ranking"):
                lineage = link_partitions(partitions, method)
                writer.finish(lineage)
    return _summary(name, plan, lineage, mentions, writer.kept)


def _same(stored: Row, parameters: Row) -> bool:
    return all(stored.get(key) == value for key, value in parameters.items())


def _summary(name: str, plan: Plan, lineage: Lineage, mentions: int, kept: int) -> Summary:
    return Summary(
        name=name,
        slot=plan.parameters["slot"],
        timezone=plan.parameters["timezone"],
        start=moment(plan.slots[0].start),
        end=moment(plan.slots[-1].end),
        slots=len(plan.slots),
        slots_kept=kept,
        mentions=mentions,
        communities=sum(partition.count for partition in lineage.partitions),
        links=len(lineage.links),
        dynamic_communities=len(lineage.chains),
        events=dict(Counter(link.event for link in lineage.links).most_common()),
        resurgences=sum(link.gap > 0 for link in lineage.links),
        posts_outside=plan.posts_outside,
        posts_undated=plan.posts_undated,
        suggested_timezone=plan.suggested_timezone,
    )

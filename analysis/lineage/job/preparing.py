"""What the server can do for an analysis while this process still imports, reads and computes."""

from ....cypher import Graph, Transaction
from ...core.results import has_results
from .ranking import store_ranking

INDEXES = (
    "community_id",
    "community_analysis",
    "dynamic_community_id",
    "dynamic_community_analysis",
    "slot_analysis",
)


def create_indexes(graph: Graph) -> None:
    graph.atomically(lambda transaction: [transaction.run(f"lineage/index_{index}") for index in INDEXES])
    graph.read("load/schema/wait")


def prepare_server(graph: Graph, name: str) -> None:
    """Create the indexes, and have the swap's queries planned by running them on no analysis.

    Planning them takes longer than running them on a small collection. Neo4j reuses a plan for text of a
    like length, and only where both transactions had already changed something or both had not.
    """
    nobody, replaces = " " * len(name), has_results(graph)

    def rehearse(transaction: Transaction) -> None:
        transaction.run("results/touch")
        transaction.run("results/retire_analysis", kind="lineage", name=nobody)
        if replaces:
            transaction.run("lineage/retire", name=nobody, kept={})
            transaction.run("labels/clear", analysis=nobody)
            transaction.run("camps/retire", analysis=nobody, kept=["", ""])
        store_ranking(transaction, nobody)

    create_indexes(graph)
    graph.atomically(rehearse)

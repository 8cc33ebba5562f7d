"""A stored analysis's method and input, rebuilt from the properties of its Analysis node."""

from collections.abc import Generator
from dataclasses import fields

from ...common.terms import Term
from ...cypher import Graph, Row
from .edges import Edges
from .mentions import find_matching, pull_mentions, scopes_of
from .method import Method
from .slots import Slot


def stored_method(analysis: Row) -> Method:
    return Method(**{field.name: analysis[field.name] for field in fields(Method) if field.name in analysis})


def stored_edges(graph: Graph, analysis: Row) -> Generator[Edges]:
    """Each slot's graph in order, empty ones too, from the posts as they are now."""
    slots = [
        # Here the count of posts only sizes the pulls, and a slot that was empty may have some by now.
        Slot(row["index"], row["start"], row["end"], row["partial"], row["mentions"] + 1, row["name"])
        for row in graph.read("analyze/stored_slots", name=analysis["name"])
    ]
    kinds = analysis["kinds"]
    matching = find_matching(graph, Term.parse(analysis["match"]), kinds) if "match" in analysis else None
    for scope in scopes_of(slots, kinds, matching):
        yield pull_mentions(graph, scope).edges

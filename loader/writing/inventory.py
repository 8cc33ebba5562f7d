"""Each source's inventory: what it gave the graph, so that it can be taken out again without its file.

An inventory is a few tables, kept as compressed Parquet on `(:Inventory)` nodes. A Tweet carries nothing.

    posts       the id of each post
    copies      the source's own copy of a post, where that differs from the stored one or involves an edit
    twins       the real id that a made id gave way to
    versions    the id of each later version of an edited tweet, with that of the first
    handles     each user, with the first and last sighting of a handle on each day
    profiles    each user's latest name and counts
    follows     each pair, as the list named it
    values      each value of a post attribute, from a kept column or a table of them
    attributes  each row of a users table that matched, and whom

A source's copy of a post is in `copies`, or else it is the stored post. So a load that changes a post first
adds the old version to the inventories that relied on it.
"""

import io
from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ...cypher import Graph, Row, Transaction
from .stage import Stage

# Those that a stage gives. Attributes are matched only once it is written.
LOAD_TABLES = ("posts", "copies", "twins", "versions", "handles", "profiles", "follows", "values")
TABLES = (*LOAD_TABLES, "attributes")
PART_ROWS = 50_000
TRANSACTION_BYTES = 8 << 20
PARTS_PER_READ = 20
PAGE_POSTS = 100_000


class Inventories:
    """The inventories as they were when this was made. `pull` brings them into the stage's `held_` tables."""

    def __init__(self, stage: Stage, graph: Graph) -> None:
        self._stage, self._graph = stage, graph
        self._parts: list[Row] = graph.read("inventory/parts")[0]["parts"]
        self._pulled: set[str] = set()
        open_tables(stage)

    @property
    def sources(self) -> set[str]:
        return {part["source"] for part in self._parts}

    def nodes(self, sources: Collection[str], tables: Collection[str] = TABLES) -> list[str]:
        return [part["node"] for part in self._parts if part["source"] in sources and part["table"] in tables]

    def pull(self, tables: Iterable[str] = TABLES, ids: Sequence[str] | None = None) -> None:
        """With `ids`, in order, only the parts that can have one of them."""
        for table in tables:
            nodes = [
                part["node"]
                for part in self._parts
                if part["table"] == table
                and part["node"] not in self._pulled
                and (ids is None or _spans_any(part, ids))
            ]
            self._pulled.update(nodes)
            for start in range(0, len(nodes), PARTS_PER_READ):
                parts = self._graph.read("inventory/rows", nodes=nodes[start : start + PARTS_PER_READ])
                rows = pa.concat_tables(map(unpacked, parts), promote_options="default")
                self._stage.insert_columns(f"held_{table}", rows)

    def pull_versions(self) -> bool:
        """Lets the stage know which tweets the standing sources show as edited. Returns whether any is."""
        if self.nodes(self.sources, ["versions"]):
            self.pull(["versions"])
            self._stage.rows("INSERT INTO stored_versions FROM standing_versions EXCEPT FROM stored_versions")
        return self._stage.match_versions()

    def replace(self, source: str, table: str, parts: list[Row]) -> None:
        def work(transaction: Transaction) -> None:
            transaction.run("inventory/delete", nodes=self.nodes([source], [table]))
            transaction.run("inventory/add", parts=parts)

        self._graph.atomically(work)


def open_tables(stage: Stage) -> None:
    stage.run("inventory_tables")
    stage.insert(
        "source_hashes", [{"number": source.number, "hash": source.hash} for source in stage.sources]
    )


def parts_of_load(stage: Stage) -> Iterator[Row]:
    """What a resolved stage adds to inventories."""
    stage.run("inventory_of_load")
    for table in LOAD_TABLES:
        yield from parts_of(stage, table, f"new_{table}")


def parts_of(stage: Stage, table: str, rows: str) -> Iterator[Row]:
    """The `rows` of a table or query as the properties of Inventory nodes. The source comes first in each."""
    for batch in stage.batches(f"FROM {rows} ORDER BY 1, 2", PART_ROWS):
        runs, start = pc.call_function("run_end_encode", [batch["source"]]), 0
        for source, end in zip(runs.values.to_pylist(), runs.run_ends.to_pylist(), strict=True):
            part = pa.Table.from_batches([batch.slice(start, end - start)]).drop_columns("source")
            first, last = (part.column(0)[place].as_py() for place in (0, -1))
            yield {"source": source, "table": table, "first": first, "last": last, "rows": _packed(part)}
            start = end


def store_parts(graph: Graph, parts: Iterable[Row]) -> None:
    def numbered() -> Iterator[tuple[int, Row]]:
        size = 0
        for part in parts:
            size += len(part["rows"])
            yield size // TRANSACTION_BYTES, part

    for _, some in groupby(numbered(), itemgetter(0)):
        graph.write("inventory/add", parts=[part for _, part in some])


def stored_posts(graph: Graph, *, texts: bool) -> Iterator[Row]:
    """The `ids` of all posts, page by page. With `texts`, each one's text and links too."""
    after = ""
    while (page := graph.read("inventory/posts", after=after, limit=PAGE_POSTS, texts=texts)[0])["ids"]:
        yield page
        after = page["ids"][-1]


def first_versions(graph: Graph) -> dict[str, str]:
    """The id under which the graph knows an edited tweet, by the id of each of its later versions."""
    rows = (row for part in graph.read("inventory/versions") for row in unpacked(part).to_pylist())
    # Where histories disagree, the lowest id counts, as in open.sql.
    return dict(sorted(((row["later_id"], row["first_id"]) for row in rows), reverse=True))


def _spans_any(part: Row, ids: Sequence[str]) -> bool:
    place = bisect_left(ids, part["first"])
    return place < len(ids) and ids[place] <= part["last"]


def _packed(rows: pa.Table) -> bytes:
    file = io.BytesIO()
    deltas = {field.name: "DELTA_BYTE_ARRAY" for field in rows.schema if field.type == pa.string()}
    pq.write_table(
        rows,
        file,
        compression="zstd",
        use_dictionary=False,
        column_encoding=deltas,
        write_statistics=False,
        store_schema=False,
    )
    return file.getvalue()


def unpacked(part: Row) -> pa.Table:
    rows = pq.ParquetFile(pa.BufferReader(part["rows"])).read()
    return rows.append_column("source", pa.repeat(part["source"], rows.num_rows))

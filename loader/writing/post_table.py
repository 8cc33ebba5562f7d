"""Writes a table of post attributes."""

from dataclasses import dataclass

import pyarrow as pa
import pyarrow.parquet as pq

from ...common.attributes import POST_PROPERTIES, distinct_names
from ...common.files import scratch_folder
from ...common.progress import Progress
from ...cypher import Store
from ..batches import VALUES, Source
from ..post_attributes import PostTable
from .inventory import first_versions
from .stage import Stage
from .stored import LOOKUPS
from .write import appending


@dataclass(frozen=True)
class PostsWritten:
    unmatched: list[tuple[int, str]]
    """The line and the id of each row whose post is not in the collection."""
    columns: dict[str, str]
    """Every column that gave a value, with the property that holds it."""


def write_post_table(store: Store, table: PostTable, source: Source, progress: Progress) -> PostsWritten:
    """The caller holds the write lock. A table that gives no post a value does not become a source."""
    first = first_versions(store.graph)
    ids = [first.get(id, id) for id in table.ids]
    stored = {
        post["id"]
        for start in range(0, len(ids), LOOKUPS)
        for post in store.graph.read("load/parents", ids=ids[start : start + LOOKUPS])[0]["parents"]
    }
    rows, columns = list(zip(table.lines, ids, strict=True)), {}
    with scratch_folder(store.folder / "staging-posts") as folder:
        for column, name in distinct_names(table.values, POST_PROPERTIES).items():
            cells = zip(rows, table.values[column], strict=True)
            if given := [(0, id, name, value, line) for (line, id), value in cells if value and id in stored]:
                _note_disputes(given, column, progress)
                arrays = list(map(pa.array, zip(*given, strict=True), VALUES.types))
                pq.write_table(pa.table(arrays, schema=VALUES), folder / f"values-0-{len(columns)}.parquet")
                columns[column] = name
        if columns:
            source.listed = len(rows)
            with Stage(folder, [source], workers=2) as stage, appending(stage, store, progress):
                pass
    listed = zip(table.lines, table.ids, strict=True)
    return PostsWritten([(line, id) for line, id in listed if first.get(id, id) not in stored], columns)


def _note_disputes(given: list[tuple[int, str, str, str, int]], column: str, progress: Progress) -> None:
    first: dict[str, str] = {}
    if lines := [line for _, id, _, value, line in given if first.setdefault(id, value) != value]:
        progress.note(
            f"Rows that give a post another {column} than an earlier row: {len(lines):,}, "
            f"first at line {lines[0]}. The later row counts."
        )

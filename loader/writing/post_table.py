"""Writes a table of post attributes."""

from dataclasses import dataclass

import pyarrow as pa
import pyarrow.parquet as pq

from ...common.attributes import POST_PROPERTIES, distinct_names
from ...common.files import scratch_folder
from ...common.progress import Progress
from ...cypher import Store
from ..batches import VALUES, Source
from ..other_ids import meanings, stored_authors
from ..post_attributes import PostTable
from .inventory import first_versions
from .stage import Stage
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
    edited = stored_authors(store.graph, set(first.values()))
    # A later version's id is kept as listed, since the source that shows it to be one may be unloaded.
    meant = meanings(store.graph, table.ids, lambda id: first.get(id) in edited)
    rows, columns = [(line, meant[name].known) for line, name in zip(table.lines, table.ids, strict=True)], {}
    with scratch_folder(store.folder / "staging-posts") as folder:
        for column, name in distinct_names(table.values, POST_PROPERTIES).items():
            cells = zip(rows, table.values[column], strict=True)
            if given := [(0, id, name, value, line) for (line, ids), value in cells if value for id in ids]:
                _note_disputes(given, first, column, progress)
                arrays = list(map(pa.array, zip(*given, strict=True), VALUES.types))
                pq.write_table(pa.table(arrays, schema=VALUES), folder / f"values-0-{len(columns)}.parquet")
                columns[column] = name
        if columns:
            source.listed = len(rows)
            with Stage(folder, [source], workers=2) as stage, appending(stage, store, progress):
                pass
    listed = zip(table.lines, table.ids, strict=True)
    return PostsWritten([(line, name.text) for line, name in listed if not meant[name].known], columns)


def _note_disputes(
    given: list[tuple[int, str, str, str, int]], first: dict[str, str], column: str, progress: Progress
) -> None:
    values: dict[str, str] = {}
    if lines := [
        line for _, id, _, value, line in given if values.setdefault(first.get(id, id), value) != value
    ]:
        progress.note(
            f"Rows that give a post another {column} than an earlier row: {len(lines):,}, "
            f"first at line {lines[0]}. The later row counts."
        )

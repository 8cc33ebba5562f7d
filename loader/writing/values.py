"""Sets the analyst's own columns on posts. It is the same step whether a source comes or goes."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from ...common.progress import Progress
from ...cypher import Graph
from .stage import Stage

BATCH_VALUES = 20_000


@dataclass(frozen=True)
class ValueChanges:
    rows: pa.Table
    """A post's `id`, an attribute's `name`, and its `value`, which is null where the post loses it."""
    names: list[str]
    """All the attributes that remain."""

    def write(self, graph: Graph, progress: Progress) -> None:
        with progress.step("Writing post attributes", self.rows.num_rows) as advance:
            for batch in self.rows.to_batches(BATCH_VALUES):
                graph.write("load/set_values", **batch.to_pydict())
                advance(batch.num_rows)
        graph.write("load/outdate_filtered", names=self.rows["name"].unique().to_pylist())
        if gone := graph.write("load/name_values", names=self.names)[0]["gone"]:
            progress.note(f"No source gives these post attributes any more: {', '.join(gone)}.")


def has_values(stage: Stage) -> bool:
    return bool(stage.rows("SELECT id FROM held_values UNION ALL SELECT id FROM file_values LIMIT 1"))


def value_changes(stage: Stage, earlier: Sequence[str] = ()) -> ValueChanges:
    """The stage holds all inventories' values and twins. `earlier` are the stored sources, in order."""
    staged = [source.hash for source in stage.sources]
    stage.set("load_order", [*(hash for hash in earlier if hash not in staged), *staged])
    stage.run("values")
    names = stage.column("SELECT DISTINCT name FROM known_values WHERE stands ORDER BY name")
    return ValueChanges(stage.table("FROM value_changes ORDER BY id"), names)


def redact_values(stage: Stage, graph: Graph) -> None:
    """While something is forgotten: blanks its @handles and links in the values of the posts that stay."""
    changed = """SELECT DISTINCT unnest([id, real_id]) AS id, name, value AS before, redacted(value) AS after
        FROM (FROM held_values EXCEPT FROM left_values) LEFT JOIN held_aliases USING (id)
        WHERE before <> after"""
    graph.write_batches("forget/redact_values", stage.table(changed).to_pylist())

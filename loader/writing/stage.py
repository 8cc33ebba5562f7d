"""The staged tables: one row per post, user, concept and edge, in a DuckDB that lives for one load."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import duckdb
import pyarrow as pa
import pyarrow.parquet as pq

from ...common.errors import FlocklineError, InputError
from ...server.memory import machine_memory, staging_mb
from ..batches import COPIES, SIGHTINGS, VALUES, VERSIONS, Source
from ..posts import MENTION_KINDS, POST_KINDS

_SQL = Path(__file__).with_name("sql")
FOLLOWS = pa.schema({"follower": pa.string(), "followed": pa.string()})
_BATCHES = {
    "copies": COPIES,
    "sightings": SIGHTINGS,
    "follows": FOLLOWS,
    "values": VALUES,
    "versions": VERSIONS,
}


class Stage:
    def __init__(self, folder: Path, sources: Sequence[Source], workers: int) -> None:
        """Stage the batches that `sources` left in `folder`."""
        self.folder, self.sources = folder, sources
        settings: dict[str, Any] = {
            "threads": workers,
            # Beyond this DuckDB works on disk, so memory stays bounded however large the load is.
            "memory_limit": f"{staging_mb(machine_memory())}MB",
            "temp_directory": str(folder / "spill"),
            "preserve_insertion_order": False,
            "autoinstall_known_extensions": False,
        }
        self._database = duckdb.connect(config=settings)
        self._database.execute("SET enable_progress_bar = false")
        numbers = {str(source.number) for source in sources}
        for table, schema in _BATCHES.items():
            files = [file for file in folder.glob(f"{table}-*") if file.name.split("-")[1] in numbers]
            if not files:
                files = [folder / f"no-{table}.parquet"]
                pq.write_table(schema.empty_table(), files[0])
            self.set(table, sorted(map(_not_a_pattern, files)))
        self.set("post_kinds", POST_KINDS)
        self.set("mention_kinds", MENTION_KINDS)
        self.run("open")
        self.match_twins()
        self.match_versions()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self.close()
        if isinstance(error, duckdb.IOException | duckdb.OutOfMemoryException):
            cause = str(error).splitlines()[0]
            raise FlocklineError(f"{cause}\nFree some disk space, or load fewer files at a time.") from error

    def close(self) -> None:
        self._database.close()

    def id_kinds(self) -> tuple[bool, bool]:
        """Whether any staged copy has an id that flockline made, and whether any has a real one."""
        kinds = {made for (made,) in self.rows("SELECT DISTINCT is_made(id) FROM given_copies")}
        return True in kinds, False in kinds

    def match_twins(self) -> None:
        if all(self.id_kinds()) or self.rows("FROM stored_twins LIMIT 1") or self.rows("FROM twins LIMIT 1"):
            self.run("twins")

    def match_versions(self) -> bool:
        """Makes an edited tweet's versions one post. Returns whether any tweet is known to be edited."""
        if any_edited := bool(self.rows("FROM versions LIMIT 1")):
            self.run("versions")
        return any_edited

    def resolve(self) -> None:
        """Merge copies and users. What the graph holds of them must be in the `stored_` tables by now."""
        self.run("posts")
        if clash := self.run("clash"):
            id, _, number = clash[0]
            path = next((source.path for source in self.sources if source.number == number), "The collection")
            raise InputError(
                f"{path}: the id '{id}' also belongs to a different post, so nothing was loaded.\n"
                "Name the real ids with `columns={'id': 'NAME'}`, or have ids made with `columns={'id': ''}`"
            )
        self.run("users")
        self.run("changes")

    def run(self, script: str) -> list[tuple[Any, ...]]:
        """Run a file of the sql folder, and return the rows of its last statement."""
        return self.rows((_SQL / f"{script}.sql").read_text(encoding="utf-8"))

    def totals(self) -> dict[str, Any]:
        return self.figures("totals")

    def figures(self, script: str) -> dict[str, Any]:
        """The one row of a file of the sql folder, by column."""
        row = self.run(script)[0]
        return {column[0]: value for column, value in zip(self._database.description, row, strict=True)}

    def rows(self, sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
        return self._database.execute(sql, parameters).fetchall()

    def column(self, sql: str, *parameters: Any) -> list[Any]:
        return self.table(sql, *parameters).column(0).to_pylist()

    def table(self, sql: str, *parameters: Any) -> pa.Table:
        return self._database.sql(sql, params=parameters).to_arrow_table()

    def batches(self, sql: str, rows: int) -> Iterable[pa.RecordBatch]:
        """A result of any size, piece by piece. No other statement may run until the last is taken."""
        return self._database.sql(sql).to_arrow_reader(rows)

    def set(self, variable: str, value: Any) -> None:
        self._database.execute(f"SET VARIABLE {variable} = ?", [value])

    def insert(self, table: str, rows: Sequence[Mapping[str, Any]]) -> None:
        """Add rows to a table. A key that a row lacks is null."""
        schema = self.table(f"FROM {table} LIMIT 0").schema
        self._database.from_arrow(pa.Table.from_pylist(rows, schema)).insert_into(table)

    def insert_columns(self, table: str, columns: pa.Table) -> None:
        """Add rows to a table. A column that they lack is null."""
        self._database.register("inserted", columns)
        self.rows(f"INSERT INTO {table} BY NAME FROM inserted")

    def define(self, name: str, function: Callable[[str], str]) -> None:
        """Let SQL call a function from text to text."""
        self._database.create_function(name, function)


def _not_a_pattern(file: Path) -> str:
    """DuckDB reads every path as a glob, and a workspace may be named `tweets [2020]`."""
    return "".join(f"[{character}]" if character in "*?[" else character for character in str(file))

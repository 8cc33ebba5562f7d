"""The staged tables as files for Neo4j's importer, which fills an empty local store."""

from ...cypher import Row
from ...cypher.store import SCHEMA_VERSION
from .stage import Stage

# The marker is imported with the rest, so the data never looks like somebody else's.
_NODES = {
    "User": "users",
    "Tweet": "tweets",
    "Concept": "concepts",
    "Source": "sources",
    "MadeIds": "made_ids",
    "Flockline": "marker",
}
_RELATIONSHIPS = {"POSTED": "posted", "ABOUT": "about", "MENTIONS": "mentions"}
_SOURCES = """
CREATE TABLE sources (
    name VARCHAR, hash VARCHAR, status VARCHAR, options VARCHAR, format VARCHAR, records BIGINT, posts BIGINT,
    skipped BIGINT, rejected BIGINT, changed_from BIGINT, offsets BIGINT[], offset_posts BIGINT[]
)"""


def write_import_files(stage: Stage, sources: list[Row], made_ids: list[Row]) -> list[str]:
    """Returns the importer's arguments."""
    stage.rows(_SOURCES)
    stage.insert("sources", sources)
    stage.rows("CREATE TABLE made_id_lists (source VARCHAR, options VARCHAR, ids VARCHAR)")
    stage.insert("made_id_lists", made_ids)
    stage.set("schema", SCHEMA_VERSION)
    stage.run("import_tables")
    arguments = [
        "--id-type=actual",
        # Not the faster format v2: it guesses where rows end, and a tweet can look like a row.
        "--multiline-fields=true",
        "--legacy-style-quoting=false",
        "--array-delimiter=U+001F",
        "--read-buffer-size=4m",
        "--bad-tolerance=0",
    ]
    for option, tables in (("nodes", _NODES), ("relationships", _RELATIONSHIPS)):
        for name, table in tables.items():
            file = stage.folder / f"{table}.csv"
            stage.rows(f"COPY import_{table} TO ? (FORMAT csv, HEADER)", str(file))
            # From the importer's folder: it would read commas and brackets in a full path as syntax.
            arguments.append(f"--{option}={name}=../{stage.folder.name}/{file.name}")
    return arguments

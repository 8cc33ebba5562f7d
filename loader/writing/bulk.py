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
    "Flockline": "marker",
}
_RELATIONSHIPS = {"POSTED": "posted", "ABOUT": "about", "MENTIONS": "mentions"}
# Each of the importer's threads takes one group of rows at a time, so small groups share the work evenly.
GROUP_ROWS = 16_384
_SOURCES = """
CREATE TABLE sources (
    name VARCHAR, hash VARCHAR, status VARCHAR, options VARCHAR, format VARCHAR, records BIGINT, posts BIGINT,
    skipped BIGINT, rejected BIGINT, changed_from BIGINT, offsets BIGINT[], offset_posts BIGINT[],
    size BIGINT, last_parent VARCHAR
)"""


def write_import_files(stage: Stage, sources: list[Row]) -> list[str]:
    """Returns the importer's arguments."""
    stage.rows(_SOURCES)
    stage.insert("sources", sources)
    stage.set("schema", SCHEMA_VERSION)
    stage.run("import_tables")
    # Tweets have line breaks, and the importer reads such CSV on one thread only.
    arguments = ["--input-type=parquet", "--id-type=actual", "--bad-tolerance=0"]
    options = (
        f"FORMAT parquet, COMPRESSION uncompressed, ROW_GROUP_SIZE {GROUP_ROWS}, ROW_GROUP_SIZE_BYTES '32MB'"
    )
    for option, tables in (("nodes", _NODES), ("relationships", _RELATIONSHIPS)):
        for name, table in tables.items():
            file = stage.folder / f"import-{table}.parquet"
            stage.rows(f"COPY import_{table} TO ? ({options})", str(file))
            # From the importer's folder: it would read commas and brackets in a full path as syntax.
            arguments.append(f"--{option}={name}=../{stage.folder.name}/{file.name}")
    return arguments

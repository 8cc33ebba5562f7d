"""Where a Neo4j server is, and how to log in."""

import os
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Address:
    uri: str
    username: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str = "neo4j"
    workspace: Path | None = None
    """The workspace whose own server this is."""


def address_from_environment() -> Address | None:
    uri = os.environ.get("NEO4J_URI")
    if not uri:
        return None
    return Address(
        uri,
        os.environ.get("NEO4J_USERNAME") or "neo4j",
        os.environ.get("NEO4J_PASSWORD", ""),
        os.environ.get("NEO4J_DATABASE") or "neo4j",
    )

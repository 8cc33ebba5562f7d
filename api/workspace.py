"""The Workspace, put together from one part per kind of work."""

from .containers import Containers
from .database import Database
from .demonstration import Demonstration
from .queries import Queries


class Workspace(Demonstration, Containers, Queries, Database):
    """One collection of posts, its Neo4j and its analyses."""

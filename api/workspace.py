"""The Workspace, put together from one part per kind of work."""

from .analyzing import Analyzing
from .database import Database
from .loading import Loading


class Workspace(Loading, Analyzing, Database):
    """One collection of posts, its Neo4j and its analyses."""

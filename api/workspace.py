"""The Workspace, put together from one part per kind of work."""

from .database import Database
from .demonstration import Demonstration
from .emotions import Emotions
from .labelling import Labelling
from .publishing import Publishing
from .queries import Queries
from .topics import Topics
from .tracing import Tracing


class Workspace(Demonstration, Topics, Emotions, Tracing, Publishing, Labelling, Queries, Database):
    """One collection of posts, its Neo4j and its analyses."""

"""The Workspace, put together from one part per kind of work."""

from .database import Database
from .demonstration import Demonstration
from .evaluating import Evaluating
from .graphs import Graphs
from .labelling import Labelling
from .publishing import Publishing
from .tracing import Tracing


class Workspace(Demonstration, Tracing, Publishing, Labelling, Evaluating, Graphs, Database):
    """One collection of posts, its Neo4j and its analyses."""

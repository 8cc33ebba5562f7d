"""The database of one collection: connects on first use, and guards what it connects to."""

from pathlib import Path

from ..common.errors import ServerError
from ..common.progress import SILENT, Progress
from ..server.address import Address
from ..server.local import LocalServer
from .graph import Graph, Row

SCHEMA_VERSION = 1


class Store:
    """A workspace folder with its local server or, given `outside`, somebody's own server."""

    def __init__(self, folder: Path, outside: Address | None = None, progress: Progress = SILENT) -> None:
        self.folder = folder
        self.server: LocalServer | Address = outside or LocalServer(folder, progress)
        self._graph: Graph | None = None

    @property
    def local(self) -> LocalServer | None:
        return self.server if isinstance(self.server, LocalServer) else None

    @property
    def graph(self) -> Graph:
        """The connection. Starts the local server if it is not running."""
        if self._graph is None:
            graph = Graph(self.server.start() if isinstance(self.server, LocalServer) else self.server)
            try:
                graph.verify()
                _refuse_newer_schema(graph)
            except BaseException:
                graph.close()
                raise
            self._graph = graph
        return self._graph

    @property
    def connected(self) -> bool:
        return self._graph is not None

    def state(self) -> Row:
        return self.graph.read("store/state")[0]

    def is_empty(self) -> bool:
        """Whether the database has no node, our own marker aside. Starts no server to find none."""
        if self.local and not self.local.has_store:
            return True
        return not self.state()["occupied"]

    def claim(self) -> None:
        """Mark an empty database as flockline's. Call before writing: it refuses anybody else's."""
        state = self.state()
        if state["schema"] is not None:
            return
        if state["occupied"]:
            raise ServerError(
                f"The database at {self.graph.address.uri} holds data that flockline did not write. "
                "Use an empty database, or a new --workspace."
            )
        self.graph.write("store/claim", schema=SCHEMA_VERSION)

    def close(self) -> None:
        """Drop the connection. The server keeps running, and `graph` connects again."""
        if self._graph is not None:
            self._graph.close()
            self._graph = None


def _refuse_newer_schema(graph: Graph) -> None:
    schema = graph.read("store/state")[0]["schema"]
    if schema is not None and schema > SCHEMA_VERSION:
        raise ServerError(
            f"This collection has schema version {schema}, and this flockline knows {SCHEMA_VERSION}. "
            "Upgrade flockline to open it."
        )

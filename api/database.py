"""The workspace's local Neo4j server."""

from ..common.errors import InputError
from ..server.local import LocalServer, Status
from .base import WorkspaceBase


class Database(WorkspaceBase):
    def start_server(self) -> Status:
        """Start the local server. Every method that needs it does so too."""
        self._local_server.start()
        return self.server_status()

    def stop_server(self) -> bool:
        """Stop the local server, once any load or analysis has finished. False if it was not running."""
        server = self._local_server
        self.close()
        if not server.status().running:
            return False
        with self._writing():
            return server.stop()

    def server_status(self) -> Status:
        """Whether the local server runs and, if it does, its addresses and login. Starts nothing."""
        return self._local_server.status()

    def browser_url(self, query: str = "") -> str:
        """The address of Neo4j Browser with `query` in its editor. `server_status` has the login."""
        return self._local_server.browser_url(query)

    @property
    def _local_server(self) -> LocalServer:
        if self.store.local is None:
            raise InputError(
                "NEO4J_URI names a server that flockline does not manage. "
                "Unset it, or name a --workspace, to use a local one."
            )
        return self.store.local

"""A workspace's own Neo4j: started on demand, and left running for the next command."""

import re
import shutil
import threading
import time
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, urlencode

import psutil
from filelock import FileLock

from ..common.errors import ServerError
from ..common.progress import SILENT, Progress
from . import java, settings
from .address import Address
from .folder import make_workspace_folder
from .memory import STORE_BYTES_PER_POST, Memory, machine_memory, size_memory
from .settings import HOST, USERNAME
from .state import State

DATABASE = "neo4j"
READY = "INFO  Started."
PORT_TAKEN = "Address already in use"
START_ATTEMPTS = 3
# Long enough to replay a large transaction log after a crash.
START_SECONDS = 600
# A running server is restarted only for a collection that needs this many times its heap.
OUTGROWN = 1.5


@dataclass(frozen=True)
class Status:
    running: bool
    workspace: str
    store_bytes: int
    pid: int | None = None
    uri: str | None = None
    browser: str | None = None
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    heap_mb: int | None = None


class LocalServer:
    def __init__(self, folder: Path, progress: Progress = SILENT) -> None:
        self.folder = folder.resolve()
        self.home = self.folder / "neo4j"
        self._progress = progress
        self._data = self.home / "data"
        self._state_file = self.home / "server.json"
        self._output = self.home / "logs" / "neo4j.log"
        self._reserved_posts = 0

    @property
    def has_store(self) -> bool:
        return (self._data / "databases" / DATABASE).is_dir()

    def start(self) -> Address:
        """The address of the running server, which is started first if need be."""
        state = self._started()
        return Address(f"bolt://{HOST}:{state.bolt_port}", USERNAME, state.password, DATABASE)

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        if not self._state_file.exists():
            return False
        with self._in_control():
            return self._stop()

    def status(self) -> Status:
        state, process = self._find()
        if state is None or process is None:
            return Status(False, str(self.folder), self._store_bytes())
        return Status(
            True,
            str(self.folder),
            self._store_bytes(),
            pid=process.pid,
            uri=f"bolt://{HOST}:{state.bolt_port}",
            browser=_browser_url(state),
            username=USERNAME,
            password=state.password,
            heap_mb=state.heap_mb,
        )

    def browser_url(self, query: str) -> str:
        """Neo4j Browser with the address filled in and `query` in its editor. Starts the server."""
        return _browser_url(self._started(), cmd="edit", arg=query)

    def reserve(self, posts: int) -> None:
        """Size memory for a collection of this many posts. Restarts a server that it has outgrown."""
        self._reserved_posts = posts
        state, process = self._find()
        needed = self._memory()
        if state and process and (needed.heap_mb > OUTGROWN * state.heap_mb or state.small > needed.small):
            self._progress.note("Restarting Neo4j for a larger collection.")
            self.stop()
            self.start()

    def bulk_import(self, arguments: Sequence[str]) -> None:
        """Replace an empty store by `neo4j-admin database import full`, and leave the server stopped.

        Java runs in `home`, so a relative path in `arguments` starts there.
        The store is built aside and renamed into place, so a kill never leaves half of one.
        """
        aside, replaced = self.home / "importing", self.home / "replaced"
        with self._in_control():
            self._stop()
            java.kill_strays(self.home)
            _remove(aside, replaced)
            try:
                self._import_into(aside, arguments)
                if self._data.exists():
                    self._data.rename(replaced)
                aside.rename(self._data)
            finally:
                _remove(aside, replaced)

    def _import_into(self, data: Path, arguments: Sequence[str]) -> None:
        memory, output = self._memory(), self.home / "logs" / "import.log"
        settings.write_settings(self.home, settings.import_settings(data.name))
        command = [java.ADMIN, "database", "import", "full", DATABASE, "--report-file=logs/import.report"]
        command += ["--verbose", f"--max-off-heap-memory={memory.import_mb}m", *arguments]
        importer = java.launch(self.home, memory, command, output, self._progress)
        try:
            importer.wait()
        finally:
            importer.kill()
            importer.wait()
        if importer.returncode:
            raise _failure("Neo4j's importer failed", output)

    @contextmanager
    def _in_control(self) -> Generator[None]:
        """One process at a time starts, stops or replaces the server."""
        make_workspace_folder(self.folder)
        self.home.mkdir(mode=0o700, exist_ok=True)
        for name in ("logs", "import"):
            (self.home / name).mkdir(exist_ok=True)
        with FileLock(self.home / "control.lock"):
            yield

    def _find(self) -> tuple[State | None, psutil.Process | None]:
        state = State.read(self._state_file)
        return state, java.server_in(self.home, state.pid if state else None)

    def _stop(self) -> bool:
        _, process = self._find()
        if process:
            # The server of a folder that was moved would write its last files at the old path.
            java.end(process, gently=java.was_launched_in(self.home, process))
        return process is not None

    def _started(self) -> State:
        with self._in_control():
            state, process = self._find()
            ours = process is not None and java.was_launched_in(self.home, process)
            if state and process and ours and (state.ready or self._await(state, process)):
                return state
            self._stop()
            java.kill_strays(self.home)
            state = state or self._new_login()
            for _ in range(START_ATTEMPTS):
                with self._progress.step("Starting Neo4j"):
                    if self._await(state, self._launch(state)):
                        return state
                # Another program can take a port between our choosing it and Neo4j's binding it.
                if PORT_TAKEN not in _read(self._output):
                    break
            raise _failure("Neo4j did not start", self._output)

    def _new_login(self) -> State:
        """The system database holds only the login, so a lost password costs nothing but a new one."""
        _remove(self._data / "databases" / "system", self._data / "transactions" / "system")
        return State()

    def _launch(self, state: State) -> psutil.Process:
        memory = self._memory()
        state.choose_ports()
        settings.write_settings(self.home, settings.server_settings(state.bolt_port, state.http_port, memory))
        settings.write_initial_password(self._data, state.password)
        command = [java.SERVER, f"--home-dir={self.home}", f"--config-dir={self.home / 'conf'}"]
        server = java.launch(self.home, memory, command, self._output, self._progress)
        process = psutil.Process(server.pid)
        # Reaps the server if it ends while this process lives.
        threading.Thread(target=server.wait, daemon=True).start()
        state.pid, state.ready = server.pid, False
        state.heap_mb, state.small = memory.heap_mb, memory.small
        state.write(self._state_file)
        return process

    def _await(self, state: State, process: psutil.Process) -> bool:
        """Whether the server came up. Its own output tells: a port that answers may be another's."""
        deadline = time.monotonic() + START_SECONDS
        while java.is_alive(process):
            if READY in _read(self._output):
                state.ready = True
                state.write(self._state_file)
                return True
            if time.monotonic() > deadline:
                raise ServerError(f"Neo4j is still starting. See {self._output}, or run `flockline db stop`.")
            time.sleep(java.POLL_SECONDS)
        return False

    def _memory(self) -> Memory:
        posts = max(self._reserved_posts, self._store_bytes() // STORE_BYTES_PER_POST)
        return size_memory(posts, machine_memory())

    def _store_bytes(self) -> int:
        return sum(file.stat().st_size for file in (self._data / "databases" / DATABASE).glob("neostore*"))


def _browser_url(state: State, **parameters: str) -> str:
    parameters = {"dbms": f"bolt://{USERNAME}@{HOST}:{state.bolt_port}", **parameters}
    return f"http://{HOST}:{state.http_port}/browser/?{urlencode(parameters, safe=':/@', quote_via=quote)}"


def _remove(*folders: Path) -> None:
    for folder in folders:
        if folder.exists():
            shutil.rmtree(folder)


def _read(output: Path) -> str:
    return output.read_text(encoding="utf-8", errors="replace") if output.exists() else ""


def _failure(what: str, output: Path) -> ServerError:
    """Java's deepest cause is the one that a person can act on."""
    text = _read(output)
    causes = re.findall(r"^Caused by: ?(?:[\w.$]+: )*(.+)", text, re.MULTILINE)
    errors = re.findall(r"^(?!\s|.* (?:INFO|WARN) ).*(?:ERROR|Error|Exception).*", text, re.MULTILINE)
    cause = (
        (causes or errors or ["Java ended early, perhaps for lack of memory. Try again"])[-1]
        .strip()
        .rstrip(".")
    )
    return ServerError(f"{what}: {cause[:300]}.\nThe details are in {output}.")

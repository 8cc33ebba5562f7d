"""Where the parallel part of an analysis runs: on this machine, or on a Dask cluster."""

import socket
import threading
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit
from weakref import WeakSet

from ...common.errors import InputError, ServerError
from ...common.workers import worker_count, worker_pool
from ...cypher import Graph
from ...server.address import Address

# Below this many ties, starting processes costs more than they save.
POOL_TIES = 150_000
# Results that may wait for the writer, per worker. It bounds memory.
AHEAD = 2
if TYPE_CHECKING:
    from distributed import Client

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 30
WATCH_SECONDS = 0.5

T = TypeVar("T")


@dataclass(frozen=True)
class Workers:
    """With neither given, the size of the work decides."""

    count: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.count is not None and self.scheduler is not None:
            raise InputError("With `scheduler=` the cluster's own workers do the work. Leave out `workers=`.")
        worker_count(self.count)

    @contextmanager
    def pool(
        self, database: Address, tasks: int, ties: int, *, storing: bool
    ) -> Generator[tuple[Executor, int]]:
        """A pool, and the number of tasks to keep under way on it."""
        if self.scheduler is not None:
            with dask_pool(self.scheduler, database) as (pool, count):
                yield pool, AHEAD * count
            return
        # Storing keeps a core of the server busy.
        cores = worker_count(None) - (database.workspace is not None and storing)
        count = self.count or (max(1, cores) if ties >= POOL_TIES else 1)
        with worker_pool(max(1, min(count, tasks))) as pool:
            yield pool, AHEAD * count


class _DaskPool(Executor):
    """Dask never answers for a task that is submitted as its scheduler goes away, so this keeps watch."""

    def __init__(self, client: "Client") -> None:
        self._client = client
        # Not pure: a task reads the database, so an earlier run's result is no answer to it.
        self._executor = client.get_executor(pure=False)
        self._answers: WeakSet[Future[Any]] = WeakSet()
        self._lock, self._closed = threading.Lock(), threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        answer: Future[T] = Future()

        def pass_on(task: Future[T]) -> None:
            with suppress(InvalidStateError):
                if task.cancelled():
                    answer.cancel()
                elif error := task.exception():
                    answer.set_exception(error)
                else:
                    answer.set_result(task.result())

        with self._lock:
            self._answers.add(answer)
        # Bound here, because Dask would search every list in the arguments for futures of its own.
        task = partial(_unprofiled, partial(work, *arguments, **named))
        self._executor.submit(task).add_done_callback(pass_on)
        return answer

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()

    def _watch(self) -> None:
        while not self._closed.wait(WATCH_SECONDS):
            stream = self._client.scheduler_comm
            if self._client.status != "running" or stream is None or stream.closed():
                with self._lock:
                    for answer in self._answers:
                        answer.cancel()


def _unprofiled(work: Callable[[], T]) -> T:
    """Dask's profiler holds a task's frames, and Neo4j's driver then cannot grow a buffer that they view.

    It samples only the thread that it gave the task.
    """
    with ThreadPoolExecutor(1) as own_thread:
        return own_thread.submit(work).result()


@contextmanager
def dask_pool(scheduler: str, database: Address) -> Generator[tuple[Executor, int]]:
    """The pool, and its number of workers. Dask gives a lost worker's tasks to another."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise InputError(
            "`scheduler=` needs Dask. In flockline's source folder, run: pip install '.[dask]'"
        ) from None
    # Dask takes an empty address as a request to start a cluster.
    if not scheduler.strip():
        raise InputError("`scheduler=` takes the address of a Dask scheduler, such as tcp://host:8786.")
    try:
        client = Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise ServerError(
            f"No Dask scheduler answers at '{scheduler}'. Check that it runs, and that the address is "
            "the one it printed, such as tcp://host:8786."
        ) from error
    try:
        workers = _check_workers(client, scheduler, database)
        with _DaskPool(client) as pool:
            yield pool, workers
    except KilledWorker as error:
        raise ServerError(
            "One task killed every Dask worker that tried it. Give the workers more memory."
        ) from error
    except (CancelledError, CommClosedError, ClosedClientError) as error:
        raise ServerError(
            f"The Dask scheduler at '{scheduler}' went away, so nothing was stored. Run the command again."
        ) from error
    finally:
        client.close()


def _check_workers(client: "Client", scheduler: str, database: Address) -> int:
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        raise ServerError(
            f"The Dask scheduler has no workers. Start one with `dask worker {scheduler}`."
        ) from None

    def ask(question: Callable[..., Any], *arguments: Any) -> dict[str, Any]:
        """A worker that dies meanwhile is no reason to stop."""
        answers: Any = client.run(question, *arguments, on_error="return")
        return {worker: answer for worker, answer in answers.items() if not isinstance(answer, OSError)}

    versions = ask(version, "flockline")
    for worker, installed in versions.items():
        if installed != version("flockline"):
            raise ServerError(
                f"The Dask worker {worker} lacks flockline {version('flockline')}. Install it there."
            )
    # Asked before any login is sent: on another machine that address is some other program's.
    if _is_loopback(database.uri):
        for host in set(ask(socket.gethostname).values()) - {_this_host()}:
            raise InputError(
                f"Neo4j is at {database.uri}, which only this machine can reach, and a Dask worker runs on "
                f"{host}. Set NEO4J_URI to a server that every worker can reach, or leave out `scheduler=`."
            )
    for worker, failure in ask(_try_database, database).items():
        if failure is not None:
            raise ServerError(f"On the Dask worker {worker}: {failure}")
    return max(1, len(versions))


def _try_database(database: Address) -> None:
    with Graph(database) as graph:
        graph.verify()


def _this_host() -> str:
    return socket.gethostname()


def _is_loopback(uri: str) -> bool:
    host = urlsplit(uri).hostname or "localhost"
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"

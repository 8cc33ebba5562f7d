"""The pool that parallel work runs on."""

from collections.abc import Generator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager

import loky

from .errors import InputError

# Also how long a worker outlives a parent that was killed.
IDLE_SECONDS = 20


def worker_count(requested: int | None) -> int:
    if requested is not None and requested < 1:
        raise InputError(f"--workers must be 1 or more, not {requested}.")
    return requested or loky.cpu_count()


@contextmanager
def worker_pool(workers: int) -> Generator[Executor]:
    """Processes, or for one worker a thread, which costs nothing to start.

    loky does not re-import the caller's script, so notebooks and unguarded scripts work.
    """
    if workers == 1:
        thread = ThreadPoolExecutor(1)
        try:
            yield thread
        finally:
            thread.shutdown(cancel_futures=True)
        return
    processes = loky.ProcessPoolExecutor(workers, timeout=IDLE_SECONDS)
    try:
        yield processes
    finally:
        processes.shutdown(kill_workers=True)

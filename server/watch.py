"""A small process beside each Java process, which ends it once nobody can want it any more.

An importer goes when the command that started it is gone. A server goes when its workspace is deleted or
moved, or after an idle hour. The watcher itself ends with the Java process.
"""

import json
import math
import os
import sys
import time
from base64 import b64encode
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from ..common.errors import InputError
from . import java
from .folder import CONTROL_LOCK, STATE_FILE, WRITE_LOCK
from .settings import DATABASE, HOST, USERNAME
from .state import State

MODULE = f"{__package__}.watch"
POLL_SECONDS = 0.5
IDLE_MINUTES = 60


def idle_seconds() -> float:
    setting = os.environ.get("FLOCKLINE_IDLE_MINUTES") or str(IDLE_MINUTES)
    if not setting.replace(".", "", 1).isdecimal():
        raise InputError(f"FLOCKLINE_IDLE_MINUTES is '{setting}'. Set it to a number, or to 0 for never.")
    return float(setting) * 60 or math.inf


def watch_server(home: Path, pid: int) -> int:
    """Returns the watcher's process id."""
    return _spawn("server", pid, home)


def watch_tool(pid: int) -> None:
    _spawn("tool", pid, os.getpid())


def is_watching(watcher: int | None, pid: int) -> bool:
    with suppress(psutil.Error):
        return watcher is not None and {MODULE, str(pid)} <= set(psutil.Process(watcher).cmdline())
    return False


def _spawn(*arguments: object) -> int:
    return java.detach([sys.executable, "-P", "-m", MODULE, *map(str, arguments)], Path(sys.prefix)).pid


def _end_with(tool: psutil.Process, command: int) -> None:
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(command)
        while java.is_alive(tool) and java.is_alive(parent):
            time.sleep(POLL_SECONDS)
    java.end(tool, gently=False)


def _end_when_idle(server: psutil.Process, home: Path) -> None:
    idle, used = idle_seconds(), time.time()
    while java.is_alive(server):
        if not home.exists():
            # Stopped gently, it would write its last files at the old path.
            java.end(server, gently=False)
        elif time.time() > used + idle:
            try:
                # A load or an analysis may compute for long without a query.
                with FileLock(home.parent / WRITE_LOCK, timeout=0), FileLock(home / CONTROL_LOCK, timeout=0):
                    used = max(used, _last_use(home))
                    if time.time() > used + idle:
                        java.end(server)
            except (Timeout, OSError, HTTPException, LookupError, ValueError):
                used = time.time()
        time.sleep(POLL_SECONDS)


def _last_use(home: Path) -> float:
    state = State.read(home / STATE_FILE)
    if state is None or _ask(state, "running"):
        return time.time()
    return _ask(state, "activity") / 1000


def _ask(state: State, query: str) -> int:
    """Over HTTP, which keeps the driver's memory out of a process that lives for hours."""
    login = b64encode(f"{USERNAME}:{state.password}".encode()).decode()
    text = Path(__file__).with_name(f"{query}.cypher").read_text(encoding="utf-8")
    headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
    with closing(HTTPConnection(HOST, state.http_port, timeout=60)) as connection:
        body = json.dumps({"statements": [{"statement": text}]})
        connection.request("POST", f"/db/{DATABASE}/tx/commit", body, headers)
        return json.load(connection.getresponse())["results"][0]["data"][0]["row"][0]


def main() -> None:
    kind, pid, detail = sys.argv[1:]
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(int(pid))
        _end_with(process, int(detail)) if kind == "tool" else _end_when_idle(process, Path(detail))


if __name__ == "__main__":
    main()

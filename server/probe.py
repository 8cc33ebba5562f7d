"""Asks a local server about itself over HTTP, which keeps the driver's memory out of the watcher."""

import json
from base64 import b64encode
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from .settings import DATABASE, HOST, USERNAME
from .state import State

TIMEOUT_SECONDS = 60


def ask(state: State, query: str) -> int | None:
    """The number that a .cypher file of this folder gives, or None if the database gives no answer."""
    login = b64encode(f"{USERNAME}:{state.password}".encode()).decode()
    headers = {"Authorization": f"Basic {login}", "Content-Type": "application/json"}
    text = Path(__file__).with_name(f"{query}.cypher").read_text(encoding="utf-8")
    body = json.dumps({"statements": [{"statement": text}]})
    try:
        with closing(HTTPConnection(HOST, state.http_port, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("POST", f"/db/{DATABASE}/tx/commit", body, headers)
            return json.load(connection.getresponse())["results"][0]["data"][0]["row"][0]
    except (OSError, HTTPException, LookupError, ValueError):
        return None


def has_halted(state: State) -> bool:
    """Such a server must be killed. If a full disk cut a write to its transaction log short, a gentle stop
    adds to the torn entry, and Neo4j can then no longer recover the store.
    """
    return state.ready and ask(state, "running") is None

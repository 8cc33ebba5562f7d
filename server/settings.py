"""The files that Neo4j reads as it starts: its settings, and its first password."""

import hashlib
import json
import secrets
from collections.abc import Mapping
from pathlib import Path

from .memory import Memory

HOST = "127.0.0.1"
USERNAME = "neo4j"
DATABASE = "neo4j"
HASH_ROUNDS = 1024


def server_settings(bolt_port: int, http_port: int, memory: Memory) -> dict[str, str]:
    return {
        "server.default_listen_address": HOST,
        "server.default_advertised_address": HOST,
        "server.bolt.listen_address": f":{bolt_port}",
        "server.bolt.advertised_address": f":{bolt_port}",
        "server.http.listen_address": f":{http_port}",
        "server.http.advertised_address": f":{http_port}",
        "server.bolt.enabled": "true",
        "server.http.enabled": "true",
        "server.https.enabled": "false",
        "dbms.security.auth_enabled": "true",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        # Even with telemetry off, Browser calls outside services unless the page forbids it.
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
            f"connect-src 'self' ws://{HOST}:{bolt_port}; frame-ancestors 'none'"
        ),
        # Unset, LOAD CSV could read any file of the user's.
        "server.directories.import": "import",
        # LOAD CSV could otherwise send the collection to any address, even in a query that only reads.
        "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
        "server.memory.pagecache.size": f"{memory.page_cache_mb}m",
        "db.tx_log.preallocate": "false",
        "db.tx_log.rotation.retention_policy": "keep_none",
        # Otherwise a query is planned anew for each size of its lists and texts.
        "internal.cypher.use_parameter_size": "false",
        # Otherwise stopping takes ten seconds.
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
    }


def tool_settings(data_folder: str) -> dict[str, str]:
    return {
        "server.directories.data": data_folder,
        # The importer passes over the store in order, so a larger cache would only fill memory.
        "server.memory.pagecache.size": "64m",
        "db.tx_log.preallocate": "false",
    }


def write_settings(home: Path, settings: Mapping[str, str]) -> None:
    lines = ["# flockline rewrites this file on every start.", *_lines(settings)]
    (home / "conf").mkdir(exist_ok=True)
    (home / "conf" / "neo4j.conf").write_text("\n".join(lines) + "\n", encoding="utf-8")


def has_settings(home: Path, settings: Mapping[str, str]) -> bool:
    written = (home / "conf" / "neo4j.conf").read_text(encoding="utf-8").splitlines()
    return set(_lines(settings)) <= set(written)


def _lines(settings: Mapping[str, str]) -> list[str]:
    """Neo4j reads the file as Java properties, which are safe in ASCII with JSON's escapes."""
    return [f"{name}={json.dumps(value)[1:-1]}" for name, value in settings.items()]


def write_initial_password(data: Path, password: str) -> None:
    """The file that `neo4j-admin dbms set-initial-password` writes, without the cost of starting Java.

    Neo4j reads it when it creates its system database.
    """
    salt = secrets.token_bytes(32)
    digest = salt + password.encode()
    for _ in range(HASH_ROUNDS):
        digest = hashlib.sha256(digest).digest()
    file = data / "dbms" / "auth.ini"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(f"{USERNAME}:SHA-256,{digest.hex()},{salt.hex()},{HASH_ROUNDS}:\n", encoding="utf-8")

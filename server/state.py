"""What a workspace remembers about its server between commands."""

import json
import os
import secrets
import socket
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from ..common.files import whole_file
from .settings import HOST


@dataclass
class State:
    password: str = field(default_factory=lambda: secrets.token_hex(12), repr=False)
    bolt_port: int = 0
    http_port: int = 0
    pid: int | None = None
    watcher: int | None = None
    heap_mb: int = 0
    small: bool = False
    ready: bool = False

    @classmethod
    def read(cls, file: Path) -> Self | None:
        try:
            return cls(**json.loads(file.read_text(encoding="utf-8")))
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError):
            return None

    def write(self, file: Path) -> None:
        with whole_file(file) as draft:
            draft.touch(mode=0o600)
            draft.write_text(json.dumps(asdict(self), indent=2), encoding="utf-8")

    def choose_ports(self) -> None:
        """Keep the last ports while they are free, so that a bookmark or an open notebook still works."""
        with ExitStack() as held:
            self.bolt_port, self.http_port = (
                _bind(held.enter_context(socket.socket()), port) for port in (self.bolt_port, self.http_port)
            )


def _bind(probe: socket.socket, wanted: int) -> int:
    # Lets in a port that only closed connections linger on. On Windows it would let in a taken one too.
    if os.name == "posix":
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        probe.bind((HOST, wanted))
    except OSError:
        probe.bind((HOST, 0))
    probe.listen()
    return probe.getsockname()[1]

"""How much memory Neo4j gets: what the collection needs, within a share of the machine."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

import psutil

from ..common.errors import InputError

MB = 2**20
STORE_BYTES_PER_POST = 800
HEAP_BYTES_PER_POST = 200
# Up to here, Java's optimising compiler costs more time than its code saves.
SMALL_POSTS = 300_000
SMALL_IMPORT_POSTS = 70_000


@dataclass(frozen=True)
class Memory:
    heap_mb: int
    page_cache_mb: int
    import_mb: int
    small: bool
    small_import: bool


def size_memory(posts: int, machine_bytes: int) -> Memory:
    """The server takes at most half of the machine; Python and the system need the rest."""
    machine = machine_bytes // MB
    heap = min(1024 + posts * HEAP_BYTES_PER_POST // MB, machine * 3 // 10)
    # Past 1.5 GB the system's own file cache serves nearly as well, and gives way under pressure.
    page_cache = min(256 + posts * STORE_BYTES_PER_POST // MB, machine // 8, 1536)
    return Memory(
        heap_mb=max(heap, 256),
        page_cache_mb=max(page_cache, 64),
        import_mb=max(min(machine // 4, 2048), 256),
        small=posts <= SMALL_POSTS,
        small_import=posts <= SMALL_IMPORT_POSTS,
    )


def staging_mb(machine_bytes: int) -> int:
    """For merging a load's posts and users, beside a server that may be running."""
    return max(machine_bytes // MB // 4, 1500)


def machine_memory() -> int:
    """Bytes that flockline may plan with: the machine's, a container's limit, or FLOCKLINE_MEMORY."""
    setting = os.environ.get("FLOCKLINE_MEMORY")
    limits = [psutil.virtual_memory().total, *cgroup_limits()]
    return min([*limits, _parse_size(setting)] if setting else limits)


def cgroup_limits(root: Path = Path("/")) -> list[int]:
    """The limits on this process's control group and on those above it, in cgroups v1 and v2."""
    membership = root / "proc/self/cgroup"
    if not membership.exists():
        return []
    files = []
    for line in membership.read_text(encoding="utf-8").splitlines():
        _, controllers, path = line.split(":", 2)
        if controllers in ("", "memory"):
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            group = Path(path.lstrip("/"))
            files += [root / "sys/fs/cgroup" / controllers / part / name for part in (group, *group.parents)]
    values = [file.read_text(encoding="utf-8").strip() for file in files if os.access(file, os.R_OK)]
    return [int(value) for value in values if value.isdigit()]


def _parse_size(setting: str) -> int:
    size = re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*([MG])(?:I?B)?\s*", setting.upper())
    if not size:
        raise InputError(f"FLOCKLINE_MEMORY is '{setting}'. Set it to a size such as 4G or 1500M.")
    return int(float(size[1]) * MB * (1024 if size[2] == "G" else 1))

"""Java's archive of ready-parsed classes, which shortens every import and start.

The first run lists the classes that it loads. A background process then archives them into the user's
cache, once. Java runs as usual without an archive, and ignores one that does not fit.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from filelock import FileLock, Timeout

from .memory import machine_memory

# Time for the run to finish its import, or to load the classes that queries need.
RECORD_SECONDS = 30
# Archiving takes memory that a smaller machine needs for the job itself.
SMALLEST_MACHINE = 6 * 2**30


def sharing_options(java: Sequence[str], archive: Path, class_list: Path) -> list[str]:
    """Options for the command `java` that use `archive`, or else lead to its being made."""
    if archive.exists():
        return [f"-XX:SharedArchiveFile={archive}"] if archive.stat().st_size else []
    if machine_memory() < SMALLEST_MACHINE or not os.access(archive.parent, os.W_OK):
        return []
    builder = subprocess.Popen(
        [sys.executable, "-m", __name__],
        cwd=archive.parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    assert builder.stdin
    with builder.stdin as orders:
        json.dump([java, str(archive), str(class_list)], orders)
    return [f"-XX:DumpLoadedClassList={class_list}"]


def build(java: Sequence[str], archive: Path, class_list: Path) -> None:
    """An attempt that Java refuses leaves an empty archive, so that it is not made again on every start."""
    with TemporaryDirectory(dir=archive.parent) as scratch:
        whole_lines, partial = Path(scratch, "classes"), Path(scratch, "archive")
        # A server that still runs may be half way through a line.
        whole_lines.write_bytes(class_list.read_bytes().rpartition(b"\n")[0] + b"\n")
        options = [f"-XX:SharedClassListFile={whole_lines}", f"-XX:SharedArchiveFile={partial}"]
        if subprocess.run([*java, "-Xshare:dump", *options], check=False).returncode:
            archive.touch()
        else:
            partial.replace(archive)


def main() -> None:
    java, archive, class_list = json.load(sys.stdin)
    psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 19)
    with suppress(Timeout), FileLock(f"{archive}.lock", timeout=0):
        if not Path(archive).exists():
            time.sleep(RECORD_SECONDS)
            build(java, Path(archive), Path(class_list))


if __name__ == "__main__":
    main()

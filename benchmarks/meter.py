"""Wall time, CPU and peak memory of a command, with its workers and the Neo4j that it starts or uses."""

import subprocess
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass

import psutil

SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    peak_bytes: int
    output: str = ""

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.wall + other.wall, self.cpu + other.cpu, max(self.peak_bytes, other.peak_bytes))


class Meter:
    """Remembers the processes that it has seen, since a server outlives the command that started it."""

    def __init__(self) -> None:
        self._cpu: dict[psutil.Process, float] = {}

    def run(self, command: Sequence[object]) -> Cost:
        self._sample()
        cpu_before, peak = sum(self._cpu.values()), 0
        with ThreadPoolExecutor(1) as thread:
            running = thread.submit(_timed, [str(word) for word in command])
            while not wait([running], SAMPLE_SECONDS).done:
                peak = max(peak, self._sample())
        peak = max(peak, self._sample())
        wall, output = running.result()
        return Cost(wall, sum(self._cpu.values()) - cpu_before, peak, output)

    def _sample(self) -> int:
        """Resident bytes. Memory that processes share counts once for each, so this errs high."""
        resident = 0
        for process in {*self._cpu, *psutil.Process().children(recursive=True)}:
            with suppress(psutil.Error):
                if process.is_running():
                    times = process.cpu_times()
                    self._cpu[process] = times.user + times.system
                    resident += process.memory_info().rss
        return resident


def _timed(command: list[str]) -> tuple[float, str]:
    start = time.perf_counter()
    finished = subprocess.run(command, capture_output=True, text=True, check=False)
    if finished.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{finished.stderr}")
    return time.perf_counter() - start, finished.stdout

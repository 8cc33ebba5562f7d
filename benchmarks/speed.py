"""flockline beside its peers, on the same input in the same run, through the command line.

    pip install -r benchmarks/requirements.txt
    python benchmarks/speed.py --tweets 1000000
    python benchmarks/speed.py --input CONGRESS_FOLDER --parts script commands append

Run it while the machine does nothing else. It starts with `flockline db prepare`, which it does not time.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from collections.abc import Generator
from contextlib import contextmanager
from pathlib import Path

from meter import Cost, Meter
from sherlock import write_collection

from flockline.api import Workspace
from flockline.server.local import LocalServer

HERE = Path(__file__).parent
FLOCKLINE = Path(sys.executable).with_name("flockline")
PARTS = ("script", "plain", "commands", "extras", "append")


class Commands:
    """Measured commands on one workspace."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.meter = folder, Meter()

    def run(self, *words: object, title: str = "") -> Cost:
        return show(title or str(words[0]), self.meter.run([FLOCKLINE, "--workspace", self.folder, *words]))


@contextmanager
def workspace(folder: Path) -> Generator[Commands]:
    try:
        yield Commands(folder)
    finally:
        LocalServer(folder).stop()
        shutil.rmtree(folder, ignore_errors=True)


def show(title: str, cost: Cost) -> Cost:
    print(f"{title:<44}{cost.wall:9.2f}{cost.cpu:9.1f}{cost.peak_bytes / 2**30:9.2f}", flush=True)
    return cost


def ratio(title: str, theirs: float, ours: float) -> None:
    print(f"{title:<44}{theirs / ours:8.2f}x faster", flush=True)


def time_reading(commands: Commands) -> None:
    """Each command twice, as Neo4j plans a query on its first use; then the same call in Python."""
    with Workspace(commands.folder) as opened:
        top = opened.query("MATCH (chain:DynamicCommunity {rank: 1}) RETURN chain.id AS id")["id"][0]
        ends = opened.query(
            "MATCH (a)-[link:EVOLVES_TO]->(b) RETURN [a.id, b.id] AS ids ORDER BY link.shared DESC LIMIT 1"
        )["ids"][0]
        for name, *ids in (
            ["rank"],
            ["show", top],
            ["lineage", top],
            ["events"],
            ["explain", *ends],
            ["stats"],
        ):
            commands.run(name, *ids, title=f"{name}, first")
            commands.run(name, *ids, title=f"{name}, again")
            start = time.perf_counter()
            getattr(opened, name)(*ids)
            print(f"{name + ', in Python':<44}{time.perf_counter() - start:9.2f}")


def time_extras(commands: Commands, scratch: Path) -> None:
    with Workspace(commands.folder) as opened:
        hashtags = opened.query("top-hashtags")["name"].tolist()
    commands.run("trace", hashtags[0], title="trace, the commonest hashtag")
    commands.run("trace", hashtags[-1], title="trace, the 20th")
    commands.run("analyze", "topics", title="analyze topics")
    commands.run("analyze", "emotions", title="analyze emotions")
    commands.run("report", "-o", scratch / "report.html")
    print(f"{'report, MB':<44}{(scratch / 'report.html').stat().st_size / 1e6:9.2f}")
    commands.run("report", "--pseudonymize", "-o", scratch / "public.html", title="report --pseudonymize")
    for kind in ("gexf", "graphml", "json", "csv"):
        commands.run("export", kind, "-o", scratch / f"export.{kind}", title=f"export {kind}")


def time_append(files: list[Path], folder: Path) -> None:
    half = len(files) // 2
    with workspace(folder) as commands:
        commands.run("load", *files[:half], title="load the first half")
        for title, added in (("the rest but a day", files[half:-1]), ("the last day", files[-1:])):
            commands.run("analyze")
            appended = commands.run("load", *added, "--format", "json", title=f"load {title}, over Bolt")
            print(f"{'tweets a second':<44}{json.loads(appended.output)[0]['loaded'] / appended.wall:9.0f}")
        update = commands.run("analyze", title="analyze, with that day added")
        full = commands.run("analyze", "--fresh", title="analyze, afresh")
        ratio("appending against a full run", full.wall, update.wall)


def benchmark(data: Path, scratch: Path, parts: list[str], peer_python: str) -> None:
    print(f"{'':<44}{'wall s':>9}{'CPU s':>9}{'peak GiB':>9}")
    with workspace(scratch / "whole") as commands:
        load, analyze = commands.run("load", data), commands.run("analyze")
        whole = show("load + analyze", load + analyze)
        if "commands" in parts:
            time_reading(commands)
        if "extras" in parts:
            time_extras(commands, scratch)
        posts = _count_posts(commands.folder)
    if "append" in parts:
        time_append(sorted(data.iterdir()), scratch / "appended")
    if "script" in parts:
        script = show("json + networkx + CDlib", Meter().run([peer_python, HERE / "script_peer.py", data]))
        stages = json.loads(script.output.splitlines()[-1])
        print("  " + ", ".join(f"{stage} {seconds:.1f} s" for stage, seconds in stages.items()))
        ratio("load + analyze against the script", script.wall, whole.wall)
        ratio(
            "analyze against its detection and tracking",
            stages["detection"] + stages["tracking"],
            analyze.wall,
        )
    if "plain" in parts:
        with workspace(scratch / "plain") as commands:
            server = LocalServer(commands.folder)
            server.reserve(posts)
            server.start()
            plain = commands.meter.run([sys.executable, HERE / "plain_loader.py", data, commands.folder])
        ratio("load against the plain loader", show("plain loader", plain).wall, load.wall)


def _count_posts(folder: Path) -> int:
    with Workspace(folder) as opened:
        return int(opened.query("RETURN COUNT { (:Tweet) } AS posts")["posts"][0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tweets", type=int, default=1_000_000, help="how many to generate")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--input", type=Path, help="a folder of daily files, in place of generated ones")
    parser.add_argument("--parts", nargs="*", choices=PARTS, default=PARTS, help="besides load and analyze")
    parser.add_argument("--peer-python", default=sys.executable, help="the Python that has CDlib")
    arguments = parser.parse_args()
    Meter().run([FLOCKLINE, "db", "prepare"])
    with tempfile.TemporaryDirectory() as scratch:
        data = (
            arguments.input
            or write_collection(Path(scratch, "tweets"), arguments.tweets, arguments.seed)[0].parent
        )
        benchmark(data, Path(scratch), arguments.parts, arguments.peer_python)


if __name__ == "__main__":
    main()

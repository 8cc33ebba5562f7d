"""What an analyst scripts today: json, a networkx graph a day, and CDlib's Infomap and LifeCycle.

It stores nothing, reads no text and ranks nothing. Prints each stage's seconds as JSON.

    python benchmarks/script_peer.py FOLDER
"""

import gzip
import json
import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import networkx as nx
from cdlib import LifeCycle, NodeClustering, TemporalClustering, algorithms

# As in flockline. Keeping the pairs too would make the tracking many times slower.
SMALLEST = 3


def read_mentions(path: Path) -> Iterator[tuple[object, str, list[str]]]:
    """Each tweet's day, author and targets, from v1.1 JSON lines or a gzipped congresstweets array."""
    if path.name.endswith(".json.gz"):
        with gzip.open(path) as file:
            for tweet in json.load(file):
                day = datetime.fromisoformat(tweet["time"]).astimezone(UTC).date()
                yield day, tweet["screen_name"].lower(), re.findall(r"@(\w+)", tweet["text"].lower())
        return
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as file:
        for line in file:
            tweet = json.loads(line)
            targets = [user["id_str"] for user in tweet["entities"]["user_mentions"]]
            yield int(tweet["timestamp_ms"]) // 86_400_000, tweet["user"]["id_str"], targets


def main(folder: Path) -> None:
    marks = [time.perf_counter()]
    graphs = defaultdict(nx.DiGraph)
    for path in sorted(folder.iterdir()):
        for day, author, targets in read_mentions(path):
            for target in set(targets) - {author}:
                weight = graphs[day].get_edge_data(author, target, {}).get("weight", 0)
                graphs[day].add_edge(author, target, weight=weight + 1)
    marks.append(time.perf_counter())

    clusterings = TemporalClustering()
    for slot, day in enumerate(sorted(graphs)):
        found = algorithms.infomap(graphs[day], flags="--two-level --silent --seed 1").communities
        kept = [members for members in found if len(members) >= SMALLEST]
        clusterings.add_clustering(NodeClustering(kept, None, "Infomap"), slot)
    marks.append(time.perf_counter())

    LifeCycle(clusterings).compute_events("facets")
    marks.append(time.perf_counter())
    stages = ("reading", "detection", "tracking")
    print(json.dumps({stage: marks[n + 1] - marks[n] for n, stage in enumerate(stages)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

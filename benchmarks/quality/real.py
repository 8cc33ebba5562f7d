"""The real collections under FLOCKLINE_TEST_DATA, as slots."""

import csv
import gzip
import json
import random
from collections import defaultdict
from datetime import datetime
from pathlib import Path

from flockline.analysis.lineage.edges import Edges
from flockline.loader.posts import Account
from flockline.loader.text import post_from_text

Pairs = list[tuple[str, str]]


def congress(data: Path) -> tuple[list[Pairs], dict[str, str]]:
    """The mentions of each UTC day, and the party of each Democrat and Republican, by handle."""
    paths = sorted((data / "congress-2020" / "tweets").iterdir())
    tweets = {
        tweet["id"]: tweet for path in paths for tweet in json.loads(gzip.decompress(path.read_bytes()))
    }
    days: defaultdict[int, Pairs] = defaultdict(list)
    for tweet in tweets.values():
        author, at = tweet["screen_name"].lower(), int(datetime.fromisoformat(tweet["time"]).timestamp())
        post = post_from_text(
            str(tweet["id"]), Account(handle=author), at, tweet["text"], appends_quotes=True
        )
        targets = sorted({str(target.handle).lower() for _, target in post.targets} - {author})
        days[at // 86_400] += [(author, target) for target in targets]
    with (data / "congress-2020" / "parties.csv").open(encoding="utf-8") as file:
        party = {
            row["handle"].lower(): row["party"] for row in csv.DictReader(file) if row["party"] in ("D", "R")
        }
    return _consecutive(days), party


def primary_school(data: Path) -> tuple[list[Pairs], dict[str, str]]:
    """The contacts of each hour, both ways, and each person's class. The night's hours are empty."""
    hours: defaultdict[int, Pairs] = defaultdict(list)
    classes = {}
    with gzip.open(data / "primary-school" / "contacts.tsv.gz", "rt") as file:
        for at, first, second, first_class, second_class in map(str.split, file):
            hours[int(at) // 3600] += [(first, second), (second, first)]
            classes |= {first: first_class, second: second_class}
    return _consecutive(hours), classes


def _consecutive(slots: defaultdict[int, Pairs]) -> list[Pairs]:
    return [slots[index] for index in range(min(slots), max(slots) + 1)]


def withhold(days: list[Pairs], share: float, seed: int) -> tuple[list[Edges], list[Pairs]]:
    """Each day without a share of its pairs, and those pairs. All mentions of a pair go together."""
    rng, shown, hidden = random.Random(seed), [], []
    for day in days:
        pairs = sorted({(min(pair), max(pair)) for pair in day})
        hidden.append(rng.sample(pairs, round(share * len(pairs))))
        gone = set(hidden[-1])
        shown.append(Edges.of(pair for pair in day if (min(pair), max(pair)) not in gone))
    return shown, hidden

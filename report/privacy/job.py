"""Pulls what the privacy rules need to know, and applies them."""

import re
from collections.abc import Iterable
from pathlib import Path

from ...common.progress import Progress
from ...cypher import Graph
from ..snapshot import Snapshot
from .allowed import pseudonymized
from .pseudonyms import find_public_figures, workspace_key
from .vocabulary import Vocabulary

BATCH_USERS = 10_000
NAMED_IN_A_NOTE = 5
HANDLE = re.compile(r"@(\w+)", re.ASCII)


def pseudonymize(
    graph: Graph, named: Snapshot, folder: Path, keep_named: Iterable[str], progress: Progress
) -> Snapshot:
    public, unknown = find_public_figures(named.users, keep_named)
    if unknown:
        more = f" and {len(unknown) - NAMED_IN_A_NOTE:,} more" if len(unknown) > NAMED_IN_A_NOTE else ""
        progress.note(
            f"--keep-named matches no single account for {', '.join(unknown[:NAMED_IN_A_NOTE])}{more}. "
            "Check the spelling, or give the account's id."
        )
    ids = named.users["id"].tolist()
    names = {user: [handle, name] for user, handle, name in named.users[["id", "handle", "name"]].to_numpy()}
    [former] = graph.read("report/former_handles")
    for user, handle in zip(former["id"], former["handle"], strict=True):
        names[user].append(handle)
    authors, texts, urls, written = [], [], [], set()
    for start in range(0, len(ids), BATCH_USERS):
        [row] = graph.read("report/own_words", users=ids[start : start + BATCH_USERS])
        authors += row["user"]
        texts += row["text"]
        urls += row["urls"]
        written.update(HANDLE.findall(" ".join(row["text"] + row["retweeted"])))
    # An account that only a retweeted text mentions is no user of the graph, but it is somebody's.
    known = {name.lower() for own in names.values() for name in own}
    strangers = {handle.lower(): [handle] for handle in sorted(written) if handle.lower() not in known}
    vocabulary = Vocabulary(
        authors,
        texts,
        urls,
        accounts=[*(own for user, own in names.items() if user not in public), *strangers.values()],
        public=(name for user in public for name in names[user]),
    )
    return pseudonymized(named, workspace_key(folder), vocabulary, public)

"""Pulls what the privacy rules need to know, and applies them."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ...analysis.core.arrays import places
from ...common.progress import Progress, first_few
from ...cypher import Graph
from ..pull import columns
from ..snapshot import Snapshot
from .allowed import candidate_domains, candidate_terms, pseudonymized
from .names import Account, Names
from .posts import Written
from .pseudonyms import Aliases, find_public_figures, workspace_key
from .vocabulary import Vocabulary

NAMED_IN_A_NOTE = 5


def pseudonymize(
    graph: Graph,
    named: Snapshot,
    written: Written,
    folder: Path,
    keep_named: Iterable[str],
    progress: Progress,
) -> Snapshot:
    public, unknown = find_public_figures(named.users, keep_named)
    if unknown:
        progress.note(
            f"`keep_named=` matches no single account for {first_few(unknown, NAMED_IN_A_NOTE)}. "
            "Check the spelling, or give the account's id."
        )
    names = Names(_accounts(graph, named, public, written.handles))
    aliases = Aliases(workspace_key(folder), named.users, public)
    posts = written.among_users_of(named)
    vocabulary = Vocabulary(names, posts, candidate_terms(named), candidate_domains(named))
    return pseudonymized(named, aliases, vocabulary)


def _accounts(graph: Graph, named: Snapshot, public: set[str], handles: set[str]) -> list[Account]:
    """The users in their order, and then the other accounts of `handles`."""
    ids = named.users["id"]
    names = list(map(list, zip(named.users["handle"].tolist(), named.users["name"].tolist(), strict=True)))
    former = columns(graph.read("report/former_handles"))
    for at, handle in zip(places(former["id"], ids).tolist(), former["handle"].tolist(), strict=True):
        names[at].append(handle)
    sent, received = (
        np.bincount(places(named.addressed[end], ids), named.addressed["weight"], len(ids))
        for end in ("author", "addressed")
    )
    mentions = (sent + received).astype(int).tolist()
    # Every spelling counts, as "JoeBiden" shows the words that "joebiden" hides.
    spellings = defaultdict(list)
    for handle in sorted(handles):
        spellings[handle.lower()].append(handle)
    unknown = dict(spellings)
    for own in names:
        for key in spellings.keys() & map(str.lower, own):
            unknown.pop(key, None)
            own += [other for other in spellings[key] if other not in own]
    users = ids.tolist()
    return [
        *map(Account, users, names, mentions, map(public.__contains__, users)),
        # An account that only a retweeted text mentions is no user of the graph, but it is somebody's.
        *(Account("", own) for own in unknown.values()),
    ]

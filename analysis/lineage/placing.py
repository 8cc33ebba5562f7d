"""Detection that starts from the homes which this slot confirms."""

import numpy as np

from .detectors import find_modules
from .edges import Flags, Ints
from .joining import join
from .memory import NO_HOME, Recalled
from .method import Method
from .ties import Ties, renumbered, surprise, totals

CONFIRM_SURPRISE = 5.0
PULL = 1.5
PULL_SHARE = 0.0
SETTLE = 1.0
LOOP = 1.0


def place(ties: Ties, past: Recalled, method: Method) -> Ints:
    users = np.arange(ties.nodes)
    homed = past.home != NO_HOME
    home = renumbered(np.where(homed, ties.nodes + past.home, users))
    home = join(ties.among(homed), home)
    homed &= _confirmed(ties, home)[home]

    at_home = ties.inside(home).volumes()
    passing = (ties.degrees() == 1) & (past.home == NO_HOME)
    elsewhere = ties.among(~passing).volumes() - at_home
    pull = np.maximum(np.minimum(past.loyalty, PULL), PULL_SHARE * past.loyalty) * homed
    settled = homed & (at_home + pull > SETTLE * elsewhere)

    # Nodes: the homes, with their settled users folded in, and then every other user.
    node = np.where(settled, home, ties.nodes + users)
    loose = homed & ~settled
    anchors = Ties(2 * ties.nodes, home[loose], node[loose], pull[loose])
    loops = Ties(2 * ties.nodes, home[settled], home[settled], LOOP * past.loyalty[settled] / 2)
    graph = Ties(2 * ties.nodes, node[ties.low], node[ties.high], ties.weight) + anchors + loops
    number = np.cumsum(graph.degrees() > 0) - 1
    weights = Ties(
        int(number.max(initial=-1)) + 1, number[graph.low], number[graph.high], graph.weight
    ).matrix()
    return renumbered(find_modules(weights, method.detector, directed=False, seed=method.seed)[number[node]])


def _confirmed(ties: Ties, home: Ints) -> Flags:
    """Per home, whether more pairs of its users are tied than chance would tie."""
    volume = totals(home, ties.degrees().astype(np.float64), ties.nodes)
    inner = totals(home, ties.inside(home).degrees() / 2, ties.nodes)
    return surprise(inner, volume**2 / (4 * max(len(ties.weight), 1))) > CONFIRM_SURPRISE

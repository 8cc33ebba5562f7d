"""What one slot hands to the next: each user's home, and the fading ties inside homes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .edges import Floats, Ints
from .ties import Ties, heaviest, renumbered, totals

NO_HOME = -1
# Absence says less against a tie than silence in company, so three absent slots fade it as much as one.
ABSENT_SLOTS = 3
FORGOTTEN_BELOW = 0.2


class Recalled(NamedTuple):
    """The memory of the users who are present in a slot, by their positions there."""

    names: NDArray[np.bytes_]
    row: Ints
    """Each user's row in the memory, or -1."""
    home: Ints
    loyalty: Floats
    ties: Ties


@dataclass(frozen=True)
class Memory:
    names: NDArray[np.bytes_]
    """User ids in UTF-8, sorted."""
    home: NDArray[np.int32]
    loyalty: NDArray[np.float32]
    """The faded weight of the user's ties to their home."""
    pairs: NDArray[np.int32]
    """Two rows of positions in `names`."""
    weight: NDArray[np.float32]

    def recall(self, users: list[str]) -> Recalled:
        names = np.array([user.encode() for user in users], np.bytes_)
        row = np.searchsorted(self.names, names)
        known = row < len(self.names)
        known[known] = self.names[row[known]] == names[known]
        row[~known] = -1
        low, high = self._positions(row)[self.pairs]
        ties = Ties(len(users), low, high, self.weight.astype(np.float64)).where((low >= 0) & (high >= 0))
        home, loyalty = np.append(self.home, NO_HOME)[row], np.append(self.loyalty, 0.0)[row]
        return Recalled(names, row, home, loyalty, ties)

    def after(
        self, past: Recalled, ties: Ties, module: Ints, kept: NDArray[np.bool_], decay: float
    ) -> "Memory":
        """The memory once a slot has put its users in modules. Only the `kept` modules become homes."""
        ties = ties.inside(module).among(kept[module])
        earned = ties.volumes()
        followed = self._successors(past, module, kept)
        home, loyalty = followed[self.home], self.loyalty * decay ** (1 / ABSENT_SLOTS)

        # A passing tie elsewhere does not outweigh a home.
        old_home = np.append(followed, NO_HOME)[past.home]
        old_loyalty = np.where(old_home == NO_HOME, 0, past.loyalty * decay)
        stays = old_home == module
        moves = ~stays & (earned > np.minimum(old_loyalty, HOLD))
        new_home = np.where(moves, module, old_home)
        new_loyalty = np.where(moves, earned, old_loyalty + earned * stays)
        known = past.row >= 0
        home[past.row[known]], loyalty[past.row[known]] = new_home[known], new_loyalty[known]

        new = ~known & moves
        places = np.searchsorted(self.names, past.names[new])
        wide = np.result_type(self.names, past.names)
        names = np.insert(self.names.astype(wide, copy=False), places, past.names[new])
        home, loyalty = np.insert(home, places, new_home[new]), np.insert(loyalty, places, new_loyalty[new])
        shifted = (
            np.arange(len(self.names)) + np.cumsum(np.bincount(places, minlength=len(self.names) + 1))[:-1]
        )
        row = np.append(shifted, -1)[past.row]
        row[new] = places + np.arange(len(places))

        met = (self._positions(past.row)[self.pairs] >= 0).all(axis=0)
        faded = self.weight * np.where(met, decay, decay ** (1 / ABSENT_SLOTS))
        remembered = Ties(len(names), *shifted[self.pairs], faded) + Ties(
            len(names), row[ties.low], row[ties.high], ties.weight
        )
        return _pruned(names, home, loyalty, remembered)

    def _positions(self, row: Ints) -> Ints:
        """Each remembered user's position in the slot, or -1."""
        position = np.full(len(self.names) + 1, -1)
        position[row] = np.arange(len(row))
        return position[:-1]

    def _successors(self, past: Recalled, module: Ints, kept: NDArray[np.bool_]) -> Ints:
        """What each home has become: one of the modules, or itself under a number beyond theirs."""
        homes = int(self.home.max(initial=-1)) + 1
        followed = len(kept) + np.arange(homes)
        voter = (past.home != NO_HOME) & kept[module]
        pairs, pair = np.unique(past.home[voter] * len(kept) + module[voter], return_inverse=True)
        home, chosen = np.divmod(pairs, max(len(kept), 1))
        votes = totals(pair, past.loyalty[voter], len(pairs))
        best = heaviest(home, votes)
        home, chosen, votes = home[best], chosen[best], votes[best]
        cast = totals(past.home[voter], past.loyalty[voter], homes)[home]
        whole = totals(self.home.astype(np.int64), self.loyalty.astype(np.float64), homes)[home]
        heirs = totals(module[voter], past.loyalty[voter], len(kept))[chosen]
        # Those who were away follow when the home met as a group, or when most of it has moved.
        met = (np.bincount(pair, minlength=len(pairs))[best] >= 3) & (2 * votes > heirs) & (2 * votes > cast)
        follows = met | (2 * votes > whole)
        followed[home[follows]] = chosen[follows]
        return followed


HOLD = 1.5


def _pruned(names: NDArray[np.bytes_], home: Ints, loyalty: Floats, ties: Ties) -> Memory:
    kept = (loyalty >= FORGOTTEN_BELOW) & (home != NO_HOME)
    ties = ties.among(kept).inside(home)
    ties = ties.where(ties.weight >= FORGOTTEN_BELOW)
    pairs = (np.cumsum(kept) - 1)[np.stack([ties.low, ties.high])]
    return Memory(
        names[kept],
        renumbered(home[kept]).astype(np.int32),
        loyalty[kept].astype(np.float32),
        pairs.astype(np.int32),
        ties.weight.astype(np.float32),
    )


BLANK = Memory(
    np.empty(0, "S1"),
    np.empty(0, np.int32),
    np.empty(0, np.float32),
    np.empty((2, 0), np.int32),
    np.empty(0, np.float32),
)

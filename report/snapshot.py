"""What a report or an export is made from. Whatever writes a file sees this, and never the database."""

from collections.abc import Callable
from dataclasses import dataclass, field

import pandas as pd

from ..analysis.core.stored import is_coordination
from ..cypher import Row

# In a pseudonymized snapshot, this stands for a parameter that could name somebody.
WITHHELD = "(withheld)"


def _no_rows(columns: str) -> Callable[[], pd.DataFrame]:
    return lambda: pd.DataFrame(columns=columns.split())


@dataclass(frozen=True)
class TopicTables:
    """A series has a row for each interval with a `count`, which starts `at` an epoch second."""

    analysis: Row
    topics: pd.DataFrame
    timelines: pd.DataFrame
    signals: pd.DataFrame
    communities: pd.DataFrame
    members: pd.DataFrame
    community_uses: pd.DataFrame
    user_uses: pd.DataFrame
    interval: str
    """How finely timelines and signals may be shown."""
    user_interval: str
    """The same for uses."""
    samples: pd.DataFrame = field(default_factory=_no_rows("owner id"))
    """Posts of each topic."""
    voices: pd.DataFrame = field(default_factory=_no_rows("owner user count"))
    """Those who wrote most on it."""


@dataclass(frozen=True)
class MoodTables:
    analysis: Row
    totals: Row
    """The collection's tweets: `scored`, `emotional`, and with each emotion. Of too few, only the first."""
    communities: pd.DataFrame
    """Communities and dynamic communities. Shares that are withheld are NaN."""
    cells: pd.DataFrame
    """By an `owner` such as `d0.1 anger`: its `posts`, their `authors`, and the `most` that one wrote."""
    voices: pd.DataFrame = field(default_factory=_no_rows("owner user count id"))
    """Those who wrote most of them, each with one post."""


@dataclass(frozen=True)
class Snapshot:
    """One lineage analysis, or the part of it that was asked for."""

    analysis: Row
    slots: pd.DataFrame
    chains: pd.DataFrame
    """Dynamic communities, best first."""
    communities: pd.DataFrame
    links: pd.DataFrame
    """Every link of the analysis, also between communities that were left out."""
    groups: int
    """How many dynamic communities there are, also those that were left out."""
    events: pd.DataFrame = field(default_factory=_no_rows("id start"))
    """Rows of `read_events`, strongest first."""
    members: pd.DataFrame = field(default_factory=_no_rows("community user role pagerank"))
    users: pd.DataFrame = field(default_factory=_no_rows("id handle name"))
    attributes: pd.DataFrame = field(default_factory=pd.DataFrame)
    """For exports: a column for each attribute, indexed by user id. '' stands for no value."""
    camps: pd.DataFrame = field(
        default_factory=_no_rows("id label size authors groups loyalty leaders leader_ids")
    )
    camp_slots: pd.DataFrame = field(default_factory=_no_rows("camp ties inside"))
    """A row for each camp and slot: the ties that its authors made, and how many stayed in the camp."""
    camp_members: pd.DataFrame = field(default_factory=_no_rows("id camp"))
    mentions: pd.DataFrame = field(default_factory=_no_rows("slot source target kind weight"))
    """The ties that the analysis read, one by one."""
    addressed: pd.DataFrame = field(default_factory=_no_rows("id slot author addressed kind weight"))
    """A row for each tweet and user that it mentions, even where the analysis excluded either account."""
    detailed: tuple[str, ...] = ()
    """The communities and dynamic communities whose tweets were read, the most wanted first."""
    tops: dict[str, pd.DataFrame] = field(default_factory=dict)
    """Their most frequent hashtags, domains, links and tweets, by `owner`."""
    excerpts: pd.DataFrame = field(default_factory=_no_rows("owner count"))
    """The posts that a page quotes, by `owner`, with the columns of report/quoted.cypher."""
    words: pd.DataFrame = field(default_factory=_no_rows("owner word posts"))
    categories: pd.DataFrame = field(default_factory=_no_rows("owner category count"))
    attribute: str | None = None
    composition: pd.DataFrame = field(default_factory=_no_rows("owner value count"))
    """The authors of camps, chains and communities, by their value of the attribute."""
    activity: pd.DataFrame = field(default_factory=_no_rows("start posts"))
    collection: Row = field(default_factory=dict)
    """Its totals, and its files as `sources`."""
    topics: TopicTables | None = None
    moods: MoodTables | None = None
    pseudonymized: bool = False
    outdated: tuple[str, ...] = ()
    """The kinds of analysis in it that are older than the data."""

    @property
    def has_teams(self) -> bool:
        return is_coordination(self.analysis)

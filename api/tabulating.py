"""Cross-tables of what flockline found and of the analyst's own variables."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

import pandas as pd

from ..analysis.core.attributes import (
    Where,
    called,
    filter_words,
    find_attribute,
    loaded_attributes,
    parse_filter,
    passing_posts,
)
from ..analysis.core.search import search
from ..analysis.core.stored import StoredAnalysis
from ..analysis.emotions.moods import FEWEST_AUTHORS, FEWEST_TWEETS
from ..analysis.views.cross_table import FIGURES, NONE, Variable
from ..analysis.views.variables import (
    PERIODS,
    attribute_variable,
    count_posts,
    period_variable,
    slot_variable,
    stored_variable,
    through_authors,
)
from ..common.errors import InputError, NotFoundError
from ..common.terms import Term
from ..common.zones import zone_named
from ..cypher import row_limit
from .session import DEFAULT_NAME, Session

if TYPE_CHECKING:
    from ..analysis.lineage.job.stored import StoredSlot

# The variables that flockline itself gives, with the kind of analysis that each comes from.
FOUND_BY = {
    "camp": "lineage",
    "group": "lineage",
    "slot": "lineage",
    "topic": "topics",
    "emotion": "emotions",
}
OWN_VARIABLES = (*FOUND_BY, "hashtag", *PERIODS)
STORED = {"camp", "group", "topic", "emotion", "hashtag"}


def table(
    session: Session,
    rows: str,
    columns: str,
    by: str | None = None,
    name: str = DEFAULT_NAME,
    *,
    where: Where = None,
    top: int | None = None,
    timezone: str | None = None,
) -> pd.DataFrame:
    """Posts by two variables and perhaps a third: a line per cell, with its `posts`, `share` and `authors`.

    A variable is camp, group, topic, emotion, hashtag, slot, month, week, day, kind, lang, or an attribute
    of users or posts. A `share` is of the row's posts, and a `valid_share` of those that have a value of
    `columns`. A post with no value is under '(none)', and one with several is counted under each.
    `where` filters the posts, as in `"kind!=retweet"`. `top` keeps that many cells of each row.
    A table of topics also has `top_concepts`: those of the topic that the cell's own posts used most.

    >>> cells = workspace.table("group", "topic", by="week")
    >>> shares = cells.pivot(index=["group", "week"], columns="topic", values="share")
    """
    asked, limit = [rows, *([by] if by else []), columns], row_limit(top)
    conditions, zone = parse_filter(session.graph, where), zone_named(timezone) if timezone else None

    def read() -> pd.DataFrame:
        reader = _Reader(session, asked, name, conditions, zone)
        with session.progress.step("Counting"):
            variables = [reader.variable(word) for word in asked]
            if len({variable.name for variable in variables}) < len(variables):
                raise InputError("Name different variables, as in `flockline table group topic --by month`.")
            return count_posts(session.graph, reader.posts, variables, limit)

    return session.consistently(read)


class _Reader:
    """Finds what each word names. Its `posts` narrow to those that the variables read so far can describe."""

    def __init__(
        self, session: Session, words: list[str], name: str, where: tuple[str, ...], zone: ZoneInfo | None
    ) -> None:
        self._session, self._graph, self._name = session, session.graph, name
        self._analyses: dict[str, Mapping[str, Any]] = {}
        self._own = {word: own for word in words if (own := self._own_variable(word))}
        self._attributes = {
            word: find_attribute(self._graph, word, OWN_VARIABLES) for word in words if word not in self._own
        }
        zones = (self._analyses[kind]["timezone"] for kind in ("lineage", "topics") if kind in self._analyses)
        self._zone = zone or ZoneInfo(next(zones, "UTC"))
        with ThreadPoolExecutor(len(STORED)) as pool:
            self._stored = {
                own: pool.submit(stored_variable, self._graph, own, self._analysis_of(own))
                for own in STORED.intersection(self._own.values())
            }
            self.posts = passing_posts(self._graph, where)
        if where:
            session.progress.note(f"Only posts with {filter_words(where)} are counted.")
        for analysis in self._analyses.values():
            self._keep_read(analysis)

    def variable(self, word: str) -> Variable:
        if attribute := self._attributes.get(word):
            is_taken = attribute.name in (*FIGURES, *self._own.values()) or any(
                other != attribute and other.name == attribute.name for other in self._attributes.values()
            )
            heading = str(attribute) if is_taken else attribute.name
            return attribute_variable(self._graph, self.posts, attribute, heading)
        own = self._own[word]
        if own in PERIODS:
            self._session.progress.note(f"Dates are in {self._zone.key} time.")
            return period_variable(self.posts, own, self._zone)
        if own == "slot":
            return slot_variable(self.posts, self._slots())
        variable = self._stored[own].result()
        if own == "camp":
            variable = through_authors(self.posts, variable)
        if variable.is_emotion:
            for latest in self._graph.read("emotions/latest"):
                if latest["name"] != self._analysis_of(own):
                    self._session.progress.note(
                        f"The emotions are the latest analysis's, '{latest['name']}'."
                    )
            self._keep(self.posts["node"].isin(variable.values.index), "that were not scored for emotions")
            self._session.progress.note(
                f"A row of under {FEWEST_TWEETS} scored posts or {FEWEST_AUTHORS} authors gets no shares."
            )
        elif variable.values.empty:
            self._session.progress.note(f"No post has a {own}, so all are under {NONE}.")
        return variable

    def _analysis_of(self, own: str) -> str | None:
        return self._analyses[FOUND_BY[own]]["name"] if own in FOUND_BY else None

    def _own_variable(self, word: str) -> str | None:
        """flockline's variable goes before an attribute of its name, unless no analysis gives it."""
        own = next((own for own in OWN_VARIABLES if word.casefold() in (own, f"{own}s")), None)
        if own is None:
            return None
        namesakes = called(word, loaded_attributes(self._graph))
        kind = FOUND_BY.get(own)
        if namesakes and (word.casefold() != own or (kind and not self._session.analyses(kind))):
            return None
        if namesakes:
            self._session.progress.note(f"This is flockline's {own}. For your own, write {namesakes[0]}.")
        if kind:
            self._analyses[kind] = self._analysis(kind)
        if own == "camp" and "camps" not in self._analyses["lineage"]:
            raise NotFoundError(
                f"The analysis '{self._name}' was stored without camps. Run `flockline camps --camps auto`."
            )
        return own

    def _analysis(self, kind: str) -> StoredAnalysis:
        """Beside a lineage analysis, the topics and emotions need not have its name."""
        session, name = self._session, self._name
        may_differ = kind != "lineage" and (name == DEFAULT_NAME or name in session.analyses("lineage"))
        return (may_differ and session.companion(kind, name)) or session.analysis(kind, name)

    def _keep_read(self, analysis: Mapping[str, Any]) -> None:
        """A post that an analysis never read would pass for one in which it found nothing."""
        is_read = pd.Series(True, self.posts.index)
        if analysis["kind"] == "topics":
            start, end = (analysis[edge].timestamp() for edge in ("start", "end"))
            is_read = self.posts["at"].between(start, end, inclusive="left")
        if analysis["kind"] == "lineage" and "group" in self._own.values():
            slots = self._slots()
            is_read = self.posts["at"].between(slots[0].start, slots[-1].end, inclusive="left")
            if match := analysis.get("match"):
                matching = search(self._graph, Term.parse(match), list)
                is_read &= self.posts["node"].isin([node for part in matching for node in part])
        if where := analysis.get("where"):
            is_read &= self.posts["node"].isin(passing_posts(self._graph, where)["node"])
        self._keep(is_read, f"that the {analysis['kind']} analysis '{analysis['name']}' did not read")

    def _slots(self) -> "list[StoredSlot]":
        from ..analysis.lineage.job.stored import read_slots

        return read_slots(self._graph, self._name)

    def _keep(self, is_kept: pd.Series, others: str) -> None:
        if left_out := int((~is_kept).sum()):
            self._session.progress.note(f"Posts {others}, left out: {left_out:,} of {len(is_kept):,}.")
        self.posts = self.posts[is_kept]

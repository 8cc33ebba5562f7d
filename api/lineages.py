"""Reading a lineage analysis: the ranking, lineages and events."""

import json
from collections.abc import Mapping, Sequence

import pandas as pd

from ..analysis.lineage.composition import attribute_named, author_composition, composition
from ..analysis.lineage.ranking import ranking_parameters
from ..common.errors import InputError, NotFoundError
from ..cypher import Row, query_text, row_limit
from ..cypher.frames import native
from .base import DEFAULT_NAME, WorkspaceBase, in_zone

MIXED = "mixed"
MAIN_EVENTS = ("birth", "merge", "split", "return", "death")
EVENTS = (*MAIN_EVENTS, "grow", "shrink", "continue", "first observed", "last observed")


class Lineages(WorkspaceBase):
    def rank(
        self,
        by: str = "tisci",
        weights: Mapping[str, float | str] | None = None,
        top: int | None = 20,
        name: str = DEFAULT_NAME,
        *,
        attribute: str | None = None,
        min_confidence: float | None = None,
    ) -> pd.DataFrame:
        """Dynamic communities, best first, with each feature's value and rank.

        `attribute` adds each one's composition, and allows `by="mixed"`. `min_confidence` leaves out
        those whose links recur less often; the others keep their ranks.
        """
        if by == MIXED and not attribute:
            raise InputError("--by mixed needs an attribute to be mixed in, such as --attribute party.")
        cut_later = by == MIXED or min_confidence is not None
        parameters = ranking_parameters(
            name, "tisci" if by == MIXED else by, weights, None if cut_later else top
        )
        analysis = self._analysis("lineage", name)
        _check_confidence(analysis, min_confidence)
        rows = self._graph.frame("lineage/rank", **parameters)
        if by == MIXED and attribute:
            rows = self._by_mixing(rows, attribute, name)
        if min_confidence is not None:
            rows = rows[rows["confidence"] >= min_confidence]
        rows = rows.head(row_limit(top)).reset_index(drop=True)
        return in_zone(self._with_composition(rows, rows["id"], attribute, name), analysis)

    def lineage(self, id: str, name: str = DEFAULT_NAME, *, attribute: str | None = None) -> pd.DataFrame:
        """The ancestors and descendants of a community or dynamic community, or a @user's path.

        A row is a community and the link that leads to it from `source`; a merge has a row per source.
        `focus` marks the communities of the chain that was asked for.
        """
        analysis = self._analysis("lineage", name)
        if not is_lineage_id(id):
            rows = self._graph.frame("library/user-path", analysis=name, user=self._user_id(id))
        else:
            chain = self._find(id, name)["chain"]
            first, last = (chain[0], chain[-1]) if id.startswith("d") else (id, id)
            rows = self._graph.frame("lineage/relatives", analysis=name, chain=chain, first=first, last=last)
            rows["focus"] = rows["id"].isin(chain)
        return in_zone(self._with_composition(rows, rows["id"], attribute, name), analysis)

    def events(
        self,
        id: str | None = None,
        events: Sequence[str] = (),
        top: int | None = None,
        name: str = DEFAULT_NAME,
        *,
        attribute: str | None = None,
        min_confidence: float | None = None,
    ) -> pd.DataFrame:
        """What happened, in time order: to one community or dynamic community, or to all.

        A merge or split has a row per link, and a return is a link whose `gap` is above 0.
        `top` keeps the rows that involve the most members. `attribute` adds the composition of the target,
        or for a death of the source.
        """
        wanted = [events] if isinstance(events, str) else events or MAIN_EVENTS
        if unknown := set(wanted) - {*EVENTS, "all"}:
            raise InputError(f"There is no event '{min(unknown)}'. Choose from: all, {', '.join(EVENTS)}.")
        analysis = self._analysis("lineage", name)
        _check_confidence(analysis, min_confidence)
        rows = self._graph.frame(
            "lineage/events",
            min_confidence=min_confidence,
            analysis=name,
            events=EVENTS if "all" in wanted else wanted,
            within=self._find(id, name)["communities"] if id else None,
            top=row_limit(top),
        )
        subjects = rows["target"].where(rows["target"].notna(), rows["source"])
        return in_zone(self._with_composition(rows, subjects, attribute, name), analysis)

    def browser_query(self, id: str | None = None, name: str = DEFAULT_NAME) -> str:
        """Cypher, with its values filled in, that draws a lineage: by default the top-ranked one."""
        if id:
            self._analysis("lineage", name)
            chain = self._find(id, name)["dynamic"]
        else:
            chain = next(iter(self.rank(top=1, name=name)["id"]), None)
        if chain is None:
            raise NotFoundError(
                f"{id or 'Every community'} lasted one slot only, so there is no lineage to draw. "
                "See `flockline rank`, or analyze with another --slot."
            )
        query = query_text("lineage/browser").replace("$id", _literal(chain))
        return query.replace("$analysis", _literal(name)).strip()

    def _with_composition(
        self, rows: pd.DataFrame, ids: pd.Series, attribute: str | None, name: str
    ) -> pd.DataFrame:
        if attribute is None:
            return rows
        composed = composition(self._graph, name, ids, attribute_named(self._graph, attribute))
        return rows.join(composed.loc[list(ids)].set_axis(rows.index))

    def _by_mixing(self, ranking: pd.DataFrame, attribute: str, name: str) -> pd.DataFrame:
        """Equally mixed lineages stay in the order of their scores."""
        stored = attribute_named(self._graph, attribute)
        mixed = author_composition(self._graph, name, ranking["id"].tolist(), stored)["mixed"]
        ranks = mixed.rank(method="min", ascending=False, na_option="bottom").to_numpy(int)
        return ranking.assign(rank=ranks).sort_values("rank", kind="stable")

    def _find(self, id: str, name: str) -> Row:
        """A node's `properties`, its `dynamic` id, that one's `chain`, and the `communities` it covers."""
        found = self._graph.read("lineage/find", analysis=name, id=id)
        if not found:
            raise NotFoundError(
                f"The analysis '{name}' has no community '{id}'. "
                "`flockline rank` and `flockline events` list ids, such as d0.3 and c12.3."
            )
        node = native(found[0])
        return {**node, "communities": node["chain"] if id.startswith("d") else [id]}


def is_lineage_id(id: str) -> bool:
    return id[:1] in ("c", "d") and id[1:2].isdigit()


def _check_confidence(analysis: Row, least: float | None) -> None:
    if least is None:
        return
    if not 0 <= least <= 1:
        raise InputError(f"--min-confidence is a share from 0 to 1, not {least:g}.")
    if not analysis.get("confidence"):
        raise InputError("This analysis has no confidence figures. Run `flockline analyze --confidence 20`.")


def _literal(text: str) -> str:
    """A Cypher string literal. JSON's escapes for quotes and backslashes are also Cypher's."""
    return json.dumps(text, ensure_ascii=False)

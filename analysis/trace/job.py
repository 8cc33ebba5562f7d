"""`trace`: pulls a term's uses and the communities around them, and makes the container."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
from typing_extensions import TypedDict

from ...common.errors import NotFoundError
from ...common.terms import Term
from ...cypher import Graph
from ..core.arrays import Ints
from ..core.search import in_parallel
from ..core.stored import LineageAnalysis, is_coordination
from ..core.time_range import dated_posts, range_of
from .evidence import user_names, with_posts
from .togetherness import (
    FILTERED,
    NO_ANALYSIS,
    NONE,
    OF_TEAMS,
    WINDOW,
    Memberships,
    Slots,
    Verdict,
    compared_slots,
    judge,
    pull_memberships,
    pull_slots,
    togetherness,
)
from .uses import (
    NOBODY,
    UNDATED,
    carriers,
    clock_times,
    curve,
    find_uses,
    first_originals,
    without_stray_dates,
)

FIGURES = ("tested", "share", "chance", "chance_limit", "p_value")


class Traced(TypedDict, extra_items=Any):
    """A trace. docs/reference/trace.md explains its keys, which include the counts and the test's FIGURES."""

    term: str
    kind: str
    analysis: str | None
    posts: int
    verdict: str
    together: bool | None
    finding: str
    curve: pd.DataFrame
    first_uses: pd.DataFrame
    writers: pd.DataFrame
    amplifiers: pd.DataFrame
    lineages: pd.DataFrame
    posters_in_none: pd.DataFrame
    early_carriers: pd.DataFrame
    earlier_communities: pd.DataFrame


class Trace:
    """One term in one collection. Without an `analysis` there are no lineages and no test.

    The early carriers are the first `early` accounts, of those whose first use is not before `since`.
    """

    def __init__(
        self,
        graph: Graph,
        term: Term,
        analysis: LineageAnalysis | None,
        zone: ZoneInfo,
        early: int,
        since: int | None,
    ) -> None:
        self._graph, self._term, self._zone = graph, term, zone
        self._parameters = analysis
        self._analysis = analysis["name"] if analysis else ""
        found = find_uses(graph, term)
        if found.empty:
            raise NotFoundError(
                f"No post uses the {term.kind} '{term.text}'. Check the spelling: only whole words match."
            )
        self._slots = pull_slots(graph, self._analysis) if analysis else Slots(*np.empty((2, 0), np.int64))
        dated = found["at"][found["at"] != UNDATED]
        self._uses = (
            found if self._are_in_range(dated) else without_stray_dates(found, range_of(dated_posts(graph)))
        )
        self._undated = len(found) - len(dated)
        self._carriers = carriers(self._uses)
        first = self._carriers["first"]
        wave = self._carriers[(first != UNDATED) & (first >= (-UNDATED if since is None else since))]
        self._early = self._leading(wave, [], early)
        self._before = self._slots.before(self._early["first"])
        self._use_slots = self._slots.holding(self._uses["at"])

    def container(self, top: int) -> Traced:
        uses, everyone = self._uses, self._carriers
        with ThreadPoolExecutor(1) as pool:
            # The server reads the communities meanwhile.
            judged = pool.submit(self._verdict)
            step, counts = curve(uses, self._zone)
            first_uses = self._first_uses(top)
            verdict = judged.result()
        wrote = (everyone["wrote"] > 0) | (everyone["retweeted"] > 0)
        first, last = clock_times(np.array([everyone["first"].min(), self._last_use()]), self._zone)
        test = verdict.test
        in_none = self._posters_in_none()
        container = {
            "term": self._term.text,
            "kind": self._term.kind,
            "analysis": self._analysis or None,
            "timezone": self._zone.key,
            "posts": len(uses),
            "retweets": int(uses["retweet"].sum()),
            "uncredited_retweets": int((uses["writer"] == NOBODY).sum()),
            "undated": self._undated,
            "outside_range": int((uses["at"] == UNDATED).sum()) - self._undated,
            "writer_count": int(wrote.sum()),
            "amplifier_count": int((~wrote).sum()),
            "posters_in_none_count": len(in_none) if self._analysis else None,
            "first_observed": first,
            "last_observed": last,
            "step": step,
            "verdict": verdict.verdict,
            "together": verdict.together,
            "finding": verdict.finding,
            **{name: test and getattr(test, name) for name in FIGURES},
            "curve": counts,
            "first_uses": first_uses,
            "writers": self._leading(everyone[wrote], ["retweeted", "wrote"], top),
            "amplifiers": self._leading(everyone[~wrote], ["retweets"], top).drop(
                columns=["wrote", "retweeted"]
            ),
            "lineages": self._lineages(top),
            "posters_in_none": self._leading(in_none, ["wrote", "retweets"], top),
            "early_carriers": self._early_carriers(verdict),
            "earlier_communities": self._earlier_communities(verdict, top),
        }
        return Traced(**{key: self._finished(value) for key, value in container.items()})

    def evidence(self) -> pd.DataFrame:
        """Every post that uses the term."""
        uses = self._uses
        passed_on = uses["writer"].where(uses["retweet"], NONE)
        names = user_names(self._graph, passed_on)
        homes = self._memberships.communities.reindex(self._use_communities).set_index(uses.index)
        rows = {
            "node": uses["node"],
            "original_author": passed_on.map(names["handle"].fillna(names["id"])),
            "original_at": clock_times(
                uses["written"].where(uses["retweet"] & uses["exact"], UNDATED), self._zone
            ),
            "early": uses["poster"].isin(self._early["user"]),
            "community": homes["id"],
            "dynamic": homes["lineage"].where(homes["lineage"] != homes["id"]),
        }
        return with_posts(self._graph, pd.DataFrame(rows), self._zone)

    @cached_property
    def _memberships(self) -> Memberships:
        slots = {*np.unique(self._use_slots).tolist(), *compared_slots(self._before)} - {NONE}
        return pull_memberships(self._graph, self._analysis, sorted(slots))

    @cached_property
    def _use_communities(self) -> Ints:
        return self._memberships.community_of(self._uses["poster"], self._use_slots)

    def _are_in_range(self, times: pd.Series) -> bool:
        """Saves counting the whole collection: slots hold no stray, unless a limit took it in."""
        is_limited = any(limit in (self._parameters or {}) for limit in ("since", "until"))
        return times.empty or (not is_limited and bool((self._slots.holding(times) != NONE).all()))

    def _last_use(self) -> int:
        dated = self._uses["at"][self._uses["at"] != UNDATED]
        return dated.max() if len(dated) else UNDATED

    def _verdict(self) -> Verdict:
        if not self._parameters:
            return NO_ANALYSIS
        if "match" in self._parameters or "where" in self._parameters:
            return FILTERED
        if is_coordination(self._parameters):
            return OF_TEAMS
        kinds = self._parameters["kinds"]
        slots, users = compared_slots(self._before), self._early["user"].to_numpy()
        starts, ends = self._slots.starts.tolist(), self._slots.ends.tolist()
        windows = [
            [user, starts[max(0, before - WINDOW)], ends[before - 1]]
            for user, before in zip(users.tolist(), self._before.tolist(), strict=True)
            if before
        ]
        seen = self._graph.read("trace/posted_between", rows=windows)[0]["users"]

        def mentioners(slot: int) -> Ints:
            [row] = self._graph.read("trace/mentioners", start=starts[slot], end=ends[slot], kinds=kinds)
            return np.array(row["users"], np.int64)

        return judge(
            self._before,
            len(seen),
            int(self._memberships.communities["slot"].isin(slots).sum()),
            lambda: togetherness(
                users,
                self._before,
                self._memberships,
                dict(zip(slots, in_parallel(mentioners, slots), strict=True)),
            ),
        )

    def _first_uses(self, top: int) -> pd.DataFrame:
        first = first_originals(self._uses, top)
        names = user_names(self._graph, first["writer"])
        posts = with_posts(self._graph, first[["node", "writer", "written", "retweet", "exact"]], self._zone)
        originals = posts["retweet_of"][posts["retweet"]].dropna().tolist()
        # An original can be loaded and yet be no dated use.
        [loaded] = self._graph.read("load/parents", ids=originals) if originals else [{"parents": []}]
        uses = {
            "first": posts["written"],
            "exact": posts["exact"],
            "user": posts["writer"].map(names["id"]),
            "handle": posts["writer"].map(names["handle"]),
            "collected": ~posts["retweet"]
            | posts["retweet_of"].isin(post["id"] for post in loaded["parents"]),
        }
        shown = pd.DataFrame(uses).join(posts[["text", "id", "permalink", "retweet_of"]])
        ordered = shown.sort_values(["first", "user", "id"]).head(top)
        return ordered.assign(first=clock_times(ordered["first"], self._zone)).rename(columns={"first": "at"})

    def _lineages(self, top: int) -> pd.DataFrame:
        inside = self._use_communities != NONE
        lineage, ids = pd.factorize(self._memberships.communities["lineage"])
        carried = self._uses[inside].groupby(lineage[self._use_communities[inside]])
        rows = carried.agg(
            posts=("at", "size"),
            retweets=("retweet", "sum"),
            posters=("poster", "nunique"),
            first=("at", "min"),
        )
        rows = rows.assign(id=ids[rows.index.to_numpy(np.int64)])
        return self._captioned(
            rows.sort_values(["posts", "first", "id"], ascending=[False, True, True]).head(top)
        )

    def _posters_in_none(self) -> pd.DataFrame:
        """Those with a use in some slot, and none while they wrote in a community."""
        posters, user = self._uses["poster"], self._carriers["user"]
        analysed, placed = posters[self._use_slots != NONE], posters[self._use_communities != NONE]
        return self._carriers[user.isin(analysed) & ~user.isin(placed)]

    def _early_carriers(self, verdict: Verdict) -> pd.DataFrame:
        in_company = self._early["user"].isin(verdict.test.company["user"]) if verdict.test else None
        return self._early.assign(earlier_slots=self._before, in_company=in_company)

    def _earlier_communities(self, verdict: Verdict, top: int) -> pd.DataFrame:
        company = (
            verdict.test.company if verdict.test else pd.DataFrame({"user": [], "community": []}, dtype=int)
        )
        met = company.join(self._memberships.communities, on="community").sort_values(["slot", "id"])
        met["handle"] = met["user"].map(
            self._early.set_index("user").pipe(lambda e: e["handle"].fillna(e["id"]))
        )
        rows = [
            (lineage, group["user"].nunique(), [*group["id"].unique()], sorted(group["handle"].unique()))
            for lineage, group in met.groupby("lineage")
        ]
        rows.sort(key=lambda row: (-row[1], -len(row[2]), row[0]))
        return self._captioned(pd.DataFrame(rows[:top], columns=["id", "carriers", "communities", "handles"]))

    def _leading(self, users: pd.DataFrame, most: list[str], top: int) -> pd.DataFrame:
        """The `top` users by the columns `most`, then the earliest, then by id. Only they are looked up."""
        ahead = users.loc[
            users.assign(first=-users["first"]).nlargest(top, [*most, "first"], keep="all").index
        ]
        named = ahead.join(user_names(self._graph, ahead["user"]), on="user")
        named = named.sort_values([*most, "first", "id"], ascending=[False] * len(most) + [True, True])
        return named[["id", "handle", *users.columns]].head(top)

    def _captioned(self, rows: pd.DataFrame) -> pd.DataFrame:
        captions = self._graph.frame("trace/captions", analysis=self._analysis, ids=rows["id"].tolist())
        return captions.astype({"id": object}).merge(rows.astype({"id": object}), on="id")

    def _finished(self, value: Any) -> Any:
        """A frame without node ids, and with times for seconds."""
        if not isinstance(value, pd.DataFrame):
            return value
        if "first" in value:
            value = value.assign(first=clock_times(value["first"], self._zone))
        if {"user", "first"} <= set(value):
            value = value.drop(columns="user")
        return value.reset_index(drop=True)

"""The posts that use a term, each retweet credited to its original's author and time, and their curve."""

from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pyarrow as pa

from ...common.terms import Term
from ...cypher import Graph, Row
from ..core.arrays import Ints, places, tally
from ..core.search import THREADS, in_parts, search
from ..core.slots import DAY
from ..core.time_range import TimeRange

# Later than any post, so that an undated one is never the first.
UNDATED = 2**53
NOBODY = -1

# The first step whose limit, in days, covers the uses. Then its pandas period.
STEPS = {"hour": (3, "h"), "day": (120, "D"), "week": (840, "W"), "month": (np.inf, "M")}


def find_uses(graph: Graph, term: Term) -> pd.DataFrame:
    """A row per post: `node`, `poster`, `at`, `retweet`, and the `writer` and `written` time of its words.

    Where a retweet does not say when its original was written, `written` is its own time and not `exact`.
    """
    parts = search(graph, term, lambda nodes: _arrays(graph.read("trace/uses", nodes=nodes, undated=UNDATED)))
    node, poster, at, retweets, original_at = (
        _joined(parts, column).to_numpy()
        for column in ("nodes", "posters", "times", "retweets", "original_times")
    )
    retweet = np.isin(node, retweets)
    writer, written, exact = poster.copy(), at.copy(), ~retweet
    writer[retweet] = _retweeted(graph, retweets, _joined(parts, "ids").to_pandas(), poster[retweet])
    written[retweet] = np.minimum(original_at, at[retweet])
    exact[retweet] = original_at <= at[retweet]
    columns = {"node": node, "poster": poster, "at": at, "retweet": retweet}
    return pd.DataFrame(columns | {"writer": writer, "written": written, "exact": exact}, copy=False)


def without_stray_dates(uses: pd.DataFrame, covered: TimeRange) -> pd.DataFrame:
    """A post outside the collection's range becomes undated, so that it is neither a first nor a last use."""
    is_stray = covered.excludes(uses["at"].to_numpy()) & (uses["at"] != UNDATED)
    return uses.assign(at=uses["at"].mask(is_stray, UNDATED), written=uses["written"].mask(is_stray, UNDATED))


def _retweeted(graph: Graph, nodes: Ints, ids: pd.Series, posters: Ints) -> Ints:
    """Whom each retweet passes on. One without a mention is of its poster's own post, if it names anybody."""
    users = np.sort(pd.unique(posters)).tolist()
    parts = in_parts(
        lambda some: _arrays(graph.read("trace/retweeted", nodes=some)), users, len(users) // THREADS + 1
    )
    mention = places(ids, _joined(parts, "ids").to_pandas())
    authors = np.append(_joined(parts, "authors").to_numpy(), NOBODY)[mention]
    [own] = graph.read("trace/naming_retweets", nodes=nodes[mention < 0].tolist())
    return np.where(np.isin(nodes, own["nodes"]), posters, authors)


def _arrays(rows: list[Row]) -> dict[str, pa.Array]:
    """A part's collected columns. Each is converted as it arrives, while the server reads the next."""
    return {name: pa.array(cells, _type_of(name)) for name, cells in rows[0].items()}


def _joined(parts: list[dict[str, pa.Array]], column: str) -> pa.ChunkedArray:
    return pa.chunked_array([part[column] for part in parts], _type_of(column))


def _type_of(column: str) -> pa.DataType:
    return pa.large_string() if column == "ids" else pa.int64()


def first_originals(uses: pd.DataFrame, top: int) -> pd.DataFrame:
    """The `top` earliest written posts, with ties. An original that was not collected is a retweet's row.

    Retweets that do not date their original show one only when they come before all else by its author.
    Those that name no author count as one author's, or the next known writer would pass for the first.
    """
    dated = uses[uses["written"] != UNDATED]
    if len(dated) > top:
        # Sorting only the earliest is enough where they hold `top` posts that are not retweets.
        own = dated["written"][~dated["retweet"]].nsmallest(top)
        dated = dated[dated["written"] <= own.max()] if len(own) == top else dated
    dated = dated.sort_values(["written", "retweet", "at"])
    unseen = np.where(dated["exact"], ~dated.duplicated(["writer", "written"]), ~dated.duplicated("writer"))
    return dated[~dated["retweet"] | unseen].nsmallest(top, "written", keep="all")


def carriers(uses: pd.DataFrame) -> pd.DataFrame:
    """A row per `user` who posted the term or was retweeted with it, and the time of their `first` use."""
    passed_on = uses[uses["retweet"] & (uses["writer"] != NOBODY)]
    user, everyone = pd.factorize(np.concatenate([uses["poster"], passed_on["writer"]]))
    first = np.full(len(everyone), UNDATED)
    np.minimum.at(first, user, np.concatenate([uses["at"], passed_on["written"]]))
    poster, retweet = user[: len(uses)], uses["retweet"].to_numpy()
    counts = {"wrote": poster[~retweet], "retweets": poster[retweet], "retweeted": user[len(uses) :]}
    return pd.DataFrame(
        {"user": everyone, "first": first}
        | {name: np.bincount(users, minlength=len(everyone)) for name, users in counts.items()}
    )


def clock_times(seconds: "Ints | pd.Series", zone: ZoneInfo) -> pd.DatetimeIndex:
    """Epoch seconds as times in a zone. UNDATED becomes NaT."""
    times = np.asarray(seconds, np.int64).astype("datetime64[s]")
    times[np.asarray(seconds) == UNDATED] = np.datetime64("NaT", "s")
    return pd.DatetimeIndex(times, tz="UTC").tz_convert(zone)


def curve(uses: pd.DataFrame, zone: ZoneInfo) -> tuple[str, pd.DataFrame]:
    """The step, and a row per step. A use far from the rest gets a row, but does not widen the step."""
    dated = uses[uses["at"] != UNDATED]
    if dated.empty:
        return "day", pd.DataFrame(columns=["start", "posts", "retweets", "posters", "new_posters"])
    at = dated["at"].to_numpy()
    low, high = np.quantile(at, [0.01, 0.99], method="nearest")
    reach = max(high - low, DAY)
    main = at[(low - reach <= at) & (at <= high + reach)]
    step = next(name for name, (days, _) in STEPS.items() if np.ptp(main) <= days * DAY)
    unit = STEPS[step][1]

    def periods(times: Ints) -> pd.PeriodIndex:
        return clock_times(times, zone).tz_localize(None).to_period(unit)

    first, last = periods(np.array([main.min(), main.max()]))
    ordinal = np.asarray(periods(at).astype("int64"))
    ordinals = np.union1d(pd.unique(ordinal), np.arange(first.ordinal, last.ordinal + 1))
    period = np.searchsorted(ordinals, ordinal)
    poster, active, _ = tally(pd.factorize(dated["poster"])[0], period)
    counted = {
        "posts": period,
        "retweets": period[dated["retweet"].to_numpy(bool)],
        "posters": active,
        "new_posters": active[np.diff(poster, prepend=-1) > 0],
    }
    counts = pd.DataFrame({name: np.bincount(own, minlength=len(ordinals)) for name, own in counted.items()})
    starts = pd.PeriodIndex.from_ordinals(ordinals, freq=unit).to_timestamp()
    # An hour that the clocks repeat is one row, and one that they skip has none.
    counts.insert(0, "start", starts.tz_localize(zone, np.ones(len(starts), bool), "shift_forward"))
    return step, counts.drop_duplicates("start", keep="last").reset_index(drop=True)

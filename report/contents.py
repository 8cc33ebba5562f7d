"""What many communities said, counted in one pass. For one community it is what `show` gives."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from ..analysis.lineage.categories import category_of
from ..analysis.lineage.container import RETWEET_PREFIX, TOP
from ..common.links import domain_of

QUOTES_PER_SIDE = 2


def owners(communities: pd.DataFrame, chains: pd.DataFrame, covered: list[str]) -> pd.DataFrame:
    """Pairs of `community` and `owner`: each covered community itself, and its chain if all of it is."""
    own = communities.set_index("id").loc[covered, "dynamic"].rename_axis("community").reset_index()
    whole = own["dynamic"].map(own["dynamic"].value_counts()) == own["dynamic"].map(
        dict(zip(chains["id"], chains["slots"], strict=True))
    )
    pairs = [own.assign(owner=own["dynamic"])[whole], own.assign(owner=own["community"])]
    return pd.concat(pairs).sort_index(kind="stable")[["community", "owner"]].astype(str)


def count_items(posts: pd.DataFrame, column: str, key: Callable[[str], str] = str) -> pd.DataFrame:
    """Per community and item of a space-separated column, the posts that carry it."""
    items = posts.loc[posts[column] != "", column].str.split().explode().dropna()
    items = items.map({item: key(item) for item in items.unique()}).astype(str)
    carried = items[items != ""].rename("item").rename_axis("post").reset_index().drop_duplicates()
    carried = carried.join(posts[["community", "count"]], on="post")
    return carried.groupby(["community", "item"])["count"].sum().reset_index()


def most_frequent(counts: pd.DataFrame, owned: pd.DataFrame, name: str) -> pd.DataFrame:
    totals = counts.merge(owned).groupby(["owner", "item"])["count"].sum().reset_index()
    return _best(totals).rename(columns={"item": name})


def top_lists(posts: pd.DataFrame, owned: pd.DataFrame) -> dict[str, pd.DataFrame]:
    return {
        "hashtags": most_frequent(count_items(posts, "hashtags"), owned, "hashtag"),
        "domains": most_frequent(count_items(posts, "urls", domain_of), owned, "domain"),
        "top_urls": most_frequent(count_items(posts, "urls"), owned, "url"),
        "top_tweets": _most_repeated(posts, owned),
    }


def top_categories(posts: pd.DataFrame, owned: pd.DataFrame, categories: Mapping[str, str]) -> pd.DataFrame:
    counts = count_items(posts, "urls", lambda url: category_of(domain_of(url), categories) or "")
    return most_frequent(counts, owned, "category")


def shared_members(links: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """Per link, the users of both its communities: those who wrote in both first, then the most central."""
    before = links[["source", "target"]].merge(members, left_on="source", right_on="community")
    both = before.merge(
        members, left_on=["target", "user"], right_on=["community", "user"], suffixes=("", "_to")
    )
    both["wrote"] = (both["role"] == "author").astype(int) + (both["role_to"] == "author")
    both["pagerank"] += both["pagerank_to"]
    both = both.sort_values(["wrote", "pagerank", "user"], ascending=[False, False, True])
    return both[["source", "target", "user", "role", "role_to"]]


def quotes(
    links: pd.DataFrame, members: pd.DataFrame, posts: pd.DataFrame, addressed: pd.DataFrame
) -> pd.DataFrame:
    """For each side of each link, tweets in which one of the shared members addresses another."""
    moved = shared_members(links, members)[["source", "target", "user"]].assign(
        place=lambda rows: range(len(rows))
    )
    said = posts[["community", "user", "id"]].assign(post=posts.index, wording=_wordings(posts))
    sides = pd.concat([moved.assign(community=moved[side]) for side in ("source", "target")]).merge(said)
    partners = moved.rename(columns={"user": "addressed", "place": "partner"})
    # Without such a tweet, any by a shared member will do.
    found = sides.merge(addressed, how="left").merge(partners, how="left")
    found = found.assign(alone=found["partner"].isna()).sort_values(["alone", "place", "partner", "id"])
    side = ["source", "target", "community"]
    kept = (
        found.drop_duplicates([*side, "user"])
        .drop_duplicates([*side, "wording"])
        .groupby(side)
        .head(QUOTES_PER_SIDE)
    )
    return kept[[*side, "post"]].join(posts[["id", "at", "user", "text"]], on="post").drop(columns="post")


def _wordings(posts: pd.DataFrame) -> np.ndarray:
    """A number that a text shares with its retweets."""
    return posts["text"].str.replace(RETWEET_PREFIX, "", regex=True).factorize()[0]


def _most_repeated(posts: pd.DataFrame, owned: pd.DataFrame) -> pd.DataFrame:
    """A text and its retweets count as one, shown by its earliest post."""
    posts = posts.sort_values(["at", "id"], ignore_index=True)
    copies = posts[["community", "count"]].assign(post=posts.index, wording=_wordings(posts)).merge(owned)
    totals = copies.groupby(["owner", "wording"]).agg(post=("post", "min"), count=("count", "sum"))
    top = _best(totals.reset_index().sort_values("post"))
    return (
        top[["owner", "count", "post"]]
        .join(posts[["id", "at", "user", "text"]], on="post")
        .drop(columns="post")
    )


def _best(totals: pd.DataFrame) -> pd.DataFrame:
    return totals.sort_values("count", ascending=False, kind="stable").groupby("owner").head(TOP)

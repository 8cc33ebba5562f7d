"""What a report shows of many communities: owners, kinds of source, shared members, quotes and words."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ..analysis.text.tokens import split_texts
from ..analysis.views.categories import category_of
from ..analysis.views.top_lists import count_items, most_frequent, wordings
from ..common.links import domain_of

QUOTES_PER_SIDE = 2
SEARCHED_TEXTS = 80_000


def owners(communities: pd.DataFrame, chains: pd.DataFrame, covered: list[str]) -> pd.DataFrame:
    """Pairs of `community` and `owner`: each covered community itself, and its chain if all of it is."""
    own = communities.set_index("id").loc[covered, "dynamic"].rename_axis("community").reset_index()
    whole = own["dynamic"].map(own["dynamic"].value_counts()) == own["dynamic"].map(
        dict(zip(chains["id"], chains["slots"], strict=True))
    )
    pairs = [own.assign(owner=own["dynamic"])[whole], own.assign(owner=own["community"])]
    return pd.concat(pairs).sort_index(kind="stable")[["community", "owner"]].astype(str)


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
    """For each side of each link, the `id`s of tweets in which one of the shared members addresses another.

    Their `owner` is such as `c6.1 c7.0 before`.
    """
    moved = shared_members(links, members)[["source", "target", "user"]].assign(
        place=lambda rows: range(len(rows))
    )
    said = posts[["community", "user", "id"]].assign(wording=wordings(posts))
    sides = pd.concat([moved.assign(community=moved[side]) for side in ("source", "target")]).merge(said)
    partners = moved.rename(columns={"user": "addressed", "place": "partner"})
    # Without such a tweet, any by a shared member will do.
    found = sides.merge(addressed[["id", "addressed"]], how="left").merge(partners, how="left")
    found = found.assign(alone=found["partner"].isna()).sort_values(["alone", "place", "partner", "id"])
    side = ["source", "target", "community"]
    kept = (
        found.drop_duplicates([*side, "user"])
        .drop_duplicates([*side, "wording"])
        .groupby(side)
        .head(QUOTES_PER_SIDE)
    )
    when = np.where(kept["community"] == kept["source"], " before", " after")
    return kept[["id"]].assign(owner=kept["source"].astype(str) + " " + kept["target"].astype(str) + when)


def word_counts(posts: pd.DataFrame, communities: pd.DataFrame, detailed: Sequence[str]) -> pd.DataFrame:
    """How many `posts` of an `owner` use each `word`, for the first of the `detailed` that there is time for.

    An owner is a whole chain, or a community that is in none.
    """
    owner_of = communities["dynamic"].fillna(communities["id"]).set_axis(communities["id"])
    owner = posts["community"].map(owner_of)
    texts = owner.value_counts().reindex(list(detailed)).dropna()
    texts = texts[texts <= SEARCHED_TEXTS]
    owners = texts.index[texts.cumsum() <= SEARCHED_TEXTS]
    row = owners.get_indexer(pd.Index(owner))
    posts, row = posts[row >= 0], row[row >= 0]
    if posts.empty:
        return pd.DataFrame(columns=["owner", "word", "posts"])
    tokens = split_texts(posts["text"].tolist())
    bounds = np.append(tokens.starts, len(tokens.key))
    uses = csr_array((tokens.key > 0, tokens.key.copy(), bounds), (len(tokens.starts), len(tokens.keys)))
    uses.sum_duplicates()
    copies = csr_array((posts["count"].to_numpy(), (row, tokens.text_of)), (len(owners), len(tokens.starts)))
    counts = (copies @ uses).tocoo()
    words = pd.Index(tokens.written(np.arange(len(tokens.keys))))
    return pd.DataFrame({"owner": owners[counts.row], "word": words[counts.col], "posts": counts.data})

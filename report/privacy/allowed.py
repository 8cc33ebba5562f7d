"""A pseudonymized snapshot, built anew from the fields listed here. Any other field is left out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
import pandas as pd

from ...analysis.core.arrays import by_group
from ...analysis.lineage.job.ranking import FEATURES
from ...analysis.lineage.ties import ALL_KINDS
from ...analysis.text.caption import build_caption, lasting_phrases
from ...analysis.text.words import fold
from ...analysis.views.events import PERIODS
from ...common.patterns import NO_TEXT
from ...cypher import Row
from ..colours import OTHER
from ..snapshot import Snapshot
from .allowed_extras import Words, allowed_moods, allowed_rows, allowed_topics, listed, only, parameters
from .pseudonyms import Aliases
from .usage import MIN_AUTHORS
from .vocabulary import Vocabulary

PARAMETERS = (
    *("kind", "version", "preset", "slot", "slots", "timezone", "kinds", "detector", "directed", "matcher"),
    *("threshold", "look_back", "min_members", "min_authors", "memory", "confidence", "seed"),
    *("ties", "within", "camps", "camps_wanted"),
)
SLOT = ["slot", "start", "end", "partial", "observed", "users", "mentions", "communities"]
CHAIN = [
    *("id", "rank", "score", "rank_low", "rank_high", "first_slot", "last_slot", "slots", "authors"),
    *FEATURES,
    *(f"{feature}_rank" for feature in FEATURES),
]
COMMUNITY = [
    *("id", "dynamic", "slot", "size", "authors", "tweets", "mentions", "centrality", "density", "entropy"),
    *("urls", *(f"{kind}_share" for kind in ALL_KINDS), "origin", "fate"),
]
CAMP = ["id", "size", "authors", "groups", "loyalty"]
LINK = [
    *("source", "target", "slot", "event", "gap", "shared", "similarity", "jaccard", "confidence"),
    *("event_confidence", "target_size", "returned"),
]
EVENT = [
    *("id", "kind", "slot", "start", "source", "target", "group", "chance", "volume_change"),
    *(f"{period}_{figure}" for period in PERIODS for figure in ("start", "end", "slots", "ties", "out_of")),
]
TOTALS = ("tweets", "users", "mentions")
SOURCE = ("format", "status", "records", "posts", "skipped", "rejected")


def pseudonymized(named: Snapshot, aliases: Aliases, vocabulary: Vocabulary) -> Snapshot:
    words = _words_by_group(named, vocabulary)
    communities = _communities(named.communities, words).assign(**_who(named.communities, aliases))
    chains = _chains(named.chains, communities, words).assign(**_who(named.chains, aliases))
    members, mentions = named.members, named.mentions
    # Sorted again, as the order of the real ids would tell which accounts are the oldest.
    return Snapshot(
        analysis=parameters(named.analysis, PARAMETERS),
        slots=named.slots[SLOT],
        chains=chains,
        communities=communities,
        links=named.links[LINK],
        groups=named.groups,
        events=named.events.reindex(columns=EVENT),
        members=members[["community", "role", "pagerank"]]
        .assign(user=aliases.of(members["user"]))
        .sort_values(["community", "user"]),
        users=aliases.users.sort_values("id"),
        camps=named.camps[CAMP].assign(**_leaders(named.camps, aliases)),
        camp_slots=named.camp_slots[["camp", "ties", "inside"]],
        camp_members=named.camp_members[["camp"]]
        .assign(id=aliases.of(named.camp_members["id"]))
        .sort_values("id"),
        mentions=mentions[["slot", "kind", "weight"]]
        .assign(**{end: aliases.of(mentions[end]) for end in ("source", "target")})
        .sort_values(["slot", "source", "target", "kind"]),
        detailed=named.detailed,
        tops=_tops(named.tops, words),
        categories=_categories(named.categories, vocabulary),
        attribute=named.attribute
        and ("attribute" if vocabulary.names.is_in(named.attribute) else named.attribute),
        composition=_composition(named.composition, vocabulary),
        activity=_per_slot(named),
        collection=_collection(named.collection),
        topics=named.topics and allowed_topics(named.topics, aliases, vocabulary, _caption),
        moods=named.moods and allowed_moods(named.moods),
        pseudonymized=True,
    )


def candidate_terms(named: Snapshot) -> Iterator[str]:
    for column in ("terms", "bigrams", "hashtags", "phrases"):
        yield from chain.from_iterable(named.communities[column])
    for column in ("terms", "bigrams"):
        yield from chain.from_iterable(named.chains[column])
    if named.tops:
        yield from named.tops["hashtags"]["hashtag"]
    if named.topics:
        yield from chain.from_iterable(named.topics.topics["concepts"])
        yield from chain.from_iterable(named.topics.communities["concepts"])


def candidate_domains(named: Snapshot) -> set[str]:
    return set(named.tops["domains"]["domain"]) if named.tops else set()


def _words_by_group(named: Snapshot, vocabulary: Vocabulary) -> Words:
    """A community answers to the members of its whole lineage, since a reader can follow them along it."""
    communities = named.communities
    lineage = dict(zip(communities["id"], communities["dynamic"].fillna(communities["id"]), strict=True))
    members: dict[str, set[str]] = {id: set() for id in (*lineage.values(), *named.chains["id"])}
    for community, user in zip(
        named.members["community"].tolist(), named.members["user"].tolist(), strict=True
    ):
        members[lineage[community]].add(user)
    words = {id: vocabulary.about(users) for id, users in members.items()}
    return words | {community: words[id] for community, id in lineage.items()}


def _leaders(named: pd.DataFrame, aliases: Aliases) -> dict[str, pd.Series]:
    """From the ids alone. One that a later load has replaced belongs to nobody, and is left out."""
    users = pd.Series(list(chain.from_iterable(named["leader_ids"])), dtype=str)
    row = np.repeat(np.arange(len(named)), np.fromiter(map(len, named["leader_ids"]), int))
    shown = pd.DataFrame({"leaders": aliases.names_of(users), "leader_ids": aliases.of(users)}).dropna()
    return {
        name: pd.Series(by_group(row[shown.index], shown[name].tolist(), len(named)), named.index, object)
        for name in shown.columns
    }


def _who(named: pd.DataFrame, aliases: Aliases) -> dict[str, pd.Series]:
    hubs = named["audience_id"]
    own = {"audience_id": aliases.of(hubs), "audience": aliases.names_of(hubs), "camp": named["camp"]}
    return _leaders(named, aliases) | own


def _communities(named: pd.DataFrame, words: Words) -> pd.DataFrame:
    scores = [
        [score for phrase, score in zip(phrases, own, strict=True) if phrase in words[id]]
        for id, phrases, own in zip(named["id"], named["phrases"], named["phrase_scores"], strict=True)
    ]
    allowed = named.filter(COMMUNITY).assign(
        **_word_lists(named, words),
        hashtags=only(named, "hashtags", words),
        phrases=only(named, "phrases", words),
        phrase_scores=pd.Series(scores, named.index, object),
    )
    allowed.insert(1, "name", list(map(_caption, allowed["phrases"], allowed["terms"])))
    return allowed


def _chains(named: pd.DataFrame, communities: pd.DataFrame, words: Words) -> pd.DataFrame:
    lives: defaultdict[str, list[list[tuple[str, float]]]] = defaultdict(list)
    in_time = communities.sort_values("slot", kind="stable")
    for owner, phrases, scores in in_time[["dynamic", "phrases", "phrase_scores"]].to_numpy():
        lives[owner].append(list(zip(phrases, scores, strict=True)))
    phrases = [lasting_phrases(lives[owner]) for owner in named["id"]]
    allowed = named[CHAIN].assign(**_word_lists(named, words))
    allowed.insert(1, "name", list(map(_caption, phrases, allowed["terms"])))
    return allowed


def _caption(phrases: list[str], terms: Iterable[str] = ()) -> str:
    caption = build_caption([*phrases, *terms])
    return "(words withheld)" if caption == NO_TEXT else caption


def _word_lists(named: pd.DataFrame, words: Words) -> dict[str, pd.Series]:
    return {"terms": only(named, "terms", words), "bigrams": only(named, "bigrams", words).map(_unchained)}


def _unchained(bigrams: Iterable[str]) -> list[str]:
    """Bigrams that share a word could be joined into the sentence that they came from."""
    kept, used = [], set()
    for bigram in bigrams:
        if used.isdisjoint(own := set(map(fold, bigram.split()))):
            kept.append(bigram)
            used |= own
    return kept


def _tops(named: dict[str, pd.DataFrame], words: Words) -> dict[str, pd.DataFrame]:
    if not named:
        return {}
    return {
        "hashtags": allowed_rows(named["hashtags"][["owner", "hashtag", "count"]], "owner", "hashtag", words),
        "domains": allowed_rows(named["domains"][["owner", "domain", "count"]], "owner", "domain", words),
    }


def _categories(named: pd.DataFrame, vocabulary: Vocabulary) -> pd.DataFrame:
    names = [category for category in named["category"].unique() if vocabulary.names.is_in(category)]
    return named.loc[~named["category"].isin(names), ["owner", "category", "count"]]


def _composition(named: pd.DataFrame, vocabulary: Vocabulary) -> pd.DataFrame:
    """A value is shown in a community only where five of its authors have it."""
    names = [value for value in named["value"].unique() if vocabulary.names.is_in(value)]
    shown = (named["count"] >= MIN_AUTHORS) & ~named["value"].isin(names)
    pooled = named[["owner", "count"]].assign(value=named["value"].where(shown, OTHER))
    return pooled.groupby(["owner", "value"])["count"].sum().reset_index()


def _per_slot(named: Snapshot) -> pd.DataFrame:
    """Finer counts would give away when a lone post was written."""
    if named.activity.empty:
        return named.activity
    slot = named.slots["start"].searchsorted(named.activity["start"], "right") - 1
    posts = named.activity["posts"].groupby(slot).sum()
    return pd.DataFrame({"start": named.slots["start"], "posts": posts})


def _collection(named: Row) -> Row:
    if not named:
        return {}
    return listed(named, TOTALS) | {"sources": [listed(source, SOURCE) for source in named["sources"]]}

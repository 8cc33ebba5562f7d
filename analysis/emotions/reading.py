"""What `emotions` and `show` print, from a stored analysis."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from ...common.errors import NotFoundError
from ...cypher import Graph, Row, row_limit
from ...cypher.frames import native
from ..lineage.container import Container
from ..lineage.top_lists import TOP
from . import EMOTIONS
from .influence import FACTORS
from .moods import community_moods, mood_of

SHARES = [*EMOTIONS, "mood"]


def summary(analysis: Row) -> dict[str, Any]:
    scored, emotional, *_ = analysis["tweet_counts"]
    profiled, emotional_users, *_ = analysis["user_counts"]
    built_in = "WordNet-Affect" if analysis["preset"] == "paper" else "weight table"
    return {
        "name": analysis["name"],
        "scorer": analysis.get("model", built_in),
        "tweets": scored + analysis["other_language"] + analysis["no_text"],
        "scored": scored,
        "emotional": emotional,
        "other_language": analysis["other_language"],
        "no_text": analysis["no_text"],
        **{key: native(analysis.get(key)) for key in ("window_start", "window_end")},
        "profiled_users": profiled,
        "emotional_users": emotional_users,
        **{key: analysis[key] for key in ("graph", "links", "left_out", "without_followers")},
        "community_count": analysis["communities"],
    }


def distribution(analysis: Row) -> pd.DataFrame:
    """Scored tweets and profiled users: emotional, neutral, and with each emotion."""
    table = pd.DataFrame({"emotion": ["emotional", "neutral", *EMOTIONS]})
    for unit in ("tweet", "user"):
        scored, emotional, *counts = analysis[f"{unit}_counts"]
        table[f"{unit}s"] = [emotional, scored - emotional, *counts]
        table[f"{unit}_share"] = table[f"{unit}s"] / (scored or float("nan"))
    return table


def overview(graph: Graph, analysis: Row, top: int | None) -> Container:
    scope = {"name": analysis["name"], "top": row_limit(top)}
    return {
        **summary(analysis),
        "distribution": distribution(analysis),
        "communities": graph.frame("emotions/communities", id=None, **scope),
        "users": graph.frame("emotions/influential", **scope),
    }


def community_container(graph: Graph, name: str, id: str) -> Container:
    found = graph.read("emotions/communities", name=name, id=id, top=1)
    if not found:
        raise NotFoundError(f"The analysis '{name}' has no community '{id}'. `flockline emotions` lists ids.")
    members = graph.frame("emotions/members", name=name, id=id)
    facts = {"member_count" if key == "members" else key: value for key, value in found[0].items()}
    return {**facts, "analysis": name, "top_members": members.head(TOP), "members": members}


def user_sections(graph: Graph, name: str, user: str) -> Container:
    """A user's profile, the shares and factors behind it, and their emotional communities."""
    sections: Container = {}
    for row in graph.read("emotions/user_profile", name=name, user=user):
        profile = row["profile"]
        scored, *counts = profile["counts"]
        emotions = profile.get("emotions")
        sections = {
            "profile": "no scored tweet in the window"
            if emotions is None
            else ", ".join(emotions) or "neutral",
            "influence": profile["influence"],
            "influence_rank": profile["rank"],
            "influence_factors": pd.DataFrame([{key: profile[key] for key in FACTORS if key in profile}]),
        }
        if scored:
            shares = {
                key: count / scored for key, count in zip(("emotional", *EMOTIONS), counts, strict=True)
            }
            sections["emotion_shares"] = pd.DataFrame([{"scored": scored, **shares}])
    communities = graph.frame("emotions/user_communities", name=name, user=user, top=TOP)
    return {**sections, "emotion_communities": communities}


def mood_sections(graph: Graph, analysis: str, communities: Sequence[str]) -> Container:
    """The emotion shares of slot communities taken together, and of each."""
    moods = community_moods(graph, analysis, communities)
    if moods.empty:
        return {}
    scored = int(moods["scored"].sum())
    shares = {emotion: float((moods[emotion] * moods["scored"]).sum() / scored) for emotion in EMOTIONS}
    return {"mood": mood_of(list(shares.values())), "scored": scored, **shares, "moods": moods}

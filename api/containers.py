"""`show` and `explain`, and the listings of topics and emotions."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, cast

import pandas as pd

from ..analysis.core.attributes import BUILT_IN, called, loaded_attributes
from ..analysis.core.stored import is_coordination
from ..analysis.emotions import EMOTIONS
from ..analysis.emotions.summary import EARLIER_SCORER, is_earlier
from ..analysis.views import emotions as emotion_views
from ..analysis.views import topics as topic_views
from ..analysis.views.composition import attribute_named, composition, people_composition, posts_of
from ..analysis.views.container import CommunityContainer, build_container
from ..analysis.views.emotions import EmotionsOverview, UserEmotions
from ..analysis.views.teams import TeamSections, team_sections
from ..analysis.views.top_lists import TOP
from ..analysis.views.topics import LatentContainer, TopicContainer, UserTopics
from ..analysis.views.variables import posts_by_value
from ..common.attributes import distinct_names
from ..common.errors import InputError, NotFoundError
from ..cypher import Row, row_limit
from ..cypher.frames import native
from .camps import camp_container
from .coordination import COORDINATION, are_accounts, coordination_analyses, explain_accounts
from .ids import Kind, find, first_version, kind_of, user_id
from .lineages import lineage, with_composition
from .session import DEFAULT_NAME, Session, in_zone
from .tracing import post_cascade

if TYPE_CHECKING:
    from ..analysis.views.explanation import Explanation
    from ..analysis.views.teams import PairExplanation

    class Explained(Explanation, PairExplanation):
        """What `explain` gives. What it is asked about decides which of these keys it has."""


# What a view gives, with the columns of a composition or a user's own attributes, which vary.
Sections = Mapping[str, Any]
FOUND_BY = {Kind.TOPIC: "topics", Kind.LATENT_COMMUNITY: "topics", Kind.EMOTIONAL_COMMUNITY: "emotions"}


class Shown(
    CommunityContainer,
    TeamSections,
    TopicContainer,
    LatentContainer,
    UserTopics,
    UserEmotions,
    extra_items=Any,
):
    """What `show` gives. The kind of id decides which of these keys it has."""

    groups: pd.DataFrame
    ties: pd.DataFrame
    acts_with: pd.DataFrame
    latest_tweets: pd.DataFrame
    posts_by_value: pd.DataFrame


def show(
    session: Session, id: str, name: str = DEFAULT_NAME, *, attribute: str | None = None, edges: bool = True
) -> Shown:
    """Everything about a community, group, camp, topic, latent or emotional community, post or @user.

    It gives single values, then frames. `attribute` adds who the members are by a user attribute,
    or for a post attribute the frame `posts_by_value`. A post comes with its cascade, as `trace` gives it.
    `edges=False` leaves out a community's ties, which take longest to read.

    >>> best = workspace.rank()["id"][0]
    >>> keywords = workspace.show(best)["keywords"]
    """
    kind, graph = kind_of(id), session.graph
    of_posts = called(attribute, [*loaded_attributes(graph, "post"), *BUILT_IN]) if attribute else []
    if not (attribute and of_posts) or called(attribute, loaded_attributes(graph, "user")):
        return cast(Shown, VIEWS[kind](session, id, name, attribute, edges))
    if kind is Kind.EVENT or graph.read("emotions/tweet", id=first_version(graph, id)):
        raise InputError("`attribute=` counts the posts of a group, camp, topic or user. Leave it out here.")
    container = VIEWS[kind](session, id, name, None, edges)
    if kind is Kind.POST_OR_USER:
        posts = posts_of(graph, None, user_id(graph, id))
    else:
        posts = posts_of(graph, session.analysis(FOUND_BY.get(kind, "lineage"), name), id)
    return cast(Shown, {**container, "posts_by_value": posts_by_value(graph, posts, of_posts[0])})


def explain(
    session: Session, source: str, target: str | None = None, name: str = DEFAULT_NAME
) -> "Explained":
    """The evidence for an event, or for the step between two communities: who moved, and on which tweets.

    Given two groups, it explains the strongest link between them. Given two @accounts, it gives their
    `matching_posts` in the coordination analysis, and the count `expected` by chance.

    >>> merge = workspace.events(events="merge").iloc[0]
    >>> stayed = workspace.explain(merge["source"], merge["target"])["stayed"]
    """
    from ..analysis.views.explanation import explain_event, explain_step

    if target is not None and are_accounts(source, target):
        return cast("Explained", explain_accounts(session, (source, target), name))
    analysis = session.analysis("lineage", name)
    if target is None:
        if kind_of(source) is not Kind.EVENT:
            raise InputError(
                "Name an event, such as merge-c12.3, or two communities. `flockline events` lists both."
            )
        return cast("Explained", explain_event(session.graph, analysis, source))
    if source == target:
        raise InputError(f"Name two different communities. `flockline lineage {source}` shows some.")
    sources, targets = (find(session.graph, id, name).communities for id in (source, target))
    if len(sources) > 1 or len(targets) > 1:
        links = [
            link
            for ends in ((sources, targets), (targets, sources))
            for link in session.graph.read(
                "views/explain_strongest_link", analysis=name, sources=ends[0], targets=ends[1]
            )
        ]
        if not links:
            raise NotFoundError(f"Nothing links {source} and {target}. Name two communities, such as c3.1.")
        source, target = str(links[0]["source"]), str(links[0]["target"])
    step = explain_step(session.graph, analysis, source, target)
    return cast("Explained", in_zone({**step}, analysis))


def topics(session: Session, top: int | None = 20, name: str = DEFAULT_NAME) -> pd.DataFrame:
    """Topics with their concepts, peak and a sample tweet; the one with most voices first.

    >>> concepts = workspace.topics(top=5)["concepts"]
    """
    analysis = session.analysis("topics", name)
    return in_zone(session.graph.frame("topics/list", name=name, top=row_limit(top)), analysis)


def latent_communities(session: Session, top: int | None = 20, name: str = DEFAULT_NAME) -> pd.DataFrame:
    """Latent communities, the largest first.

    >>> largest = workspace.latent_communities(top=5)
    """
    analysis = session.analysis("topics", name)
    return in_zone(session.graph.frame("topics/list_communities", name=name, top=row_limit(top)), analysis)


def emotions(session: Session, name: str = DEFAULT_NAME, top: int | None = 10) -> EmotionsOverview:
    """An analysis's counts, then frames: `languages`, `distribution`, and the top `communities` and `users`.

    >>> influential = workspace.emotions(top=5)["users"]
    """
    return emotion_views.overview(session.graph, session.analysis("emotions", name), top)


def community_container(session: Session, id: str, name: str, attribute: str | None, edges: bool) -> Sections:
    graph, analysis = session.graph, session.analysis("lineage", name)
    found = find(graph, id, name)
    node = {**found.properties, "dynamic": found.group, "camp": found.camp}
    container: dict[str, Any] = {**build_container(graph, analysis, node, found.communities, edges)}
    if is_coordination(analysis):
        container |= team_sections(graph, analysis, id)
    if attribute is not None:
        steps = container["communities"]
        container["communities"] = with_composition(session, steps, steps["id"], attribute, name)
        whole = composition(graph, analysis, [id], attribute_named(graph, attribute))
        container |= {column: whole[column].item() for column in whole.columns}
    return in_zone(container, analysis) | emotion_views.mood_sections(graph, name, found.communities)


def _topic_container(session: Session, id: str, name: str, attribute: str | None, edges: bool) -> Sections:
    analysis = session.analysis("topics", name)
    build = topic_views.topic_container if kind_of(id) is Kind.TOPIC else topic_views.community_container
    container = build(session.graph, name, id)
    if attribute is not None:
        container = {**container, **people_composition(session.graph, analysis, id, attribute)}
    return in_zone(container, analysis)


def _emotional_container(
    session: Session, id: str, name: str, attribute: str | None, edges: bool
) -> Sections:
    analysis = session.analysis("emotions", name)
    container = emotion_views.community_container(session.graph, name, id)
    if attribute is None:
        return container
    return {**container, **people_composition(session.graph, analysis, id, attribute)}


def _post_or_user(session: Session, id: str, name: str, attribute: str | None, edges: bool) -> Sections:
    if post := session.graph.read("emotions/tweet", id=first_version(session.graph, id)):
        return _post_container(session, native(post[0]), name)
    return _user_container(session, user_id(session.graph, id), name, attribute)


def _post_container(session: Session, post: Row, name: str) -> Sections:
    from ..analysis.trace.evidence import with_attributes

    container = {**_with_words(session, post)}
    if post["kind"] != "retweet":
        container |= post_cascade(session, post["id"], name, TOP)
    [attributes] = (
        with_attributes(session.graph, pd.DataFrame({"id": [post["id"]]}))
        .drop(columns="id")
        .to_dict("records")
    )
    names = distinct_names(map(str, attributes), set(container))
    return container | {names[str(key)]: value for key, value in attributes.items() if value is not None}


def _user_container(session: Session, user: str, name: str, attribute: str | None) -> Sections:
    container = native(session.graph.read("collection/user", user=user)[0])
    attributes = dict(container.pop("attributes"))
    for camp in session.graph.read("camps/of_user", analysis=name, user=user):
        container |= camp
    names = distinct_names(
        attributes, taken={*container, "ties", "acts_with", "latest_tweets", "communities"}
    )
    container |= {names[key]: value for key, value in attributes.items() if value is not None}
    container["ties"] = session.graph.frame("collection/user_ties", user=user, top=TOP)
    of_teams = coordination_analyses(session)
    if analyses := [known for known in (name, COORDINATION) if known in of_teams]:
        container["acts_with"] = session.graph.frame(
            "views/partners", user=user, analysis=analyses[0], top=TOP
        )
    container["latest_tweets"] = session.graph.frame("collection/user_tweets", user=user, top=TOP)
    if name in session.analyses("lineage"):
        path = lineage(session, user, name, attribute=attribute)
        # The mood says it in one column.
        container["communities"] = path.drop(columns=list(EMOTIONS), errors="ignore")
    if scoring := session.companion("emotions", name):
        container |= emotion_views.user_sections(session.graph, scoring["name"], user)
    if found := session.companion("topics", name):
        container |= in_zone(topic_views.user_sections(session.graph, found, user), found)
    return container


def _with_words(session: Session, tweet: Row) -> Sections:
    from ..analysis.emotions.scoring import Scoring

    emotions = tweet["emotions"]
    tweet["mood"] = "unscored" if emotions is None else ", ".join(emotions) or "neutral"
    for latest in session.graph.read("emotions/latest"):
        if is_earlier(latest):
            session.progress.note(EARLIER_SCORER)
        elif emotions:
            scoring = Scoring(latest["preset"], latest["model"])
            tweet["words"] = scoring.words_behind(tweet["text"], emotions, tweet["lang"] or "")
    return tweet


VIEWS: dict[Kind, Callable[[Session, str, str, str | None, bool], Sections]] = {
    Kind.COMMUNITY: community_container,
    Kind.GROUP: community_container,
    Kind.EVENT: lambda session, id, name, attribute, edges: explain(session, id, name=name),
    Kind.CAMP: camp_container,
    Kind.TOPIC: _topic_container,
    Kind.LATENT_COMMUNITY: _topic_container,
    Kind.EMOTIONAL_COMMUNITY: _emotional_container,
    Kind.POST_OR_USER: _post_or_user,
}

"""The camps of a lineage analysis."""

from collections.abc import Mapping
from typing import Any, Literal

from ..analysis.views.camps import Camps, camp_members, read_camps
from ..analysis.views.composition import UNLABELLED, attribute_named
from ..common.errors import InputError, NotFoundError
from .ids import Kind, community_of_event, find, kind_of, user_id
from .session import DEFAULT_NAME, Session, in_zone

MOST_CAMPS = 50


def camps(
    session: Session,
    camps: int | Literal["auto"] | None = None,
    name: str = DEFAULT_NAME,
    *,
    attribute: str | None = None,
) -> Camps:
    """The few large sides, as frames: `camps`, their `groups`, their `timeline` and their `ties`.

    `camps=3` finds and stores that many in place of those that the data suggested, also in later runs of
    this analysis. `camps="auto"` goes back. `attribute` adds a `cross_table` and the `agreement` with it.

    >>> sides = workspace.camps()["camps"]
    """
    if camps not in (None, "auto", *range(2, MOST_CAMPS + 1)):
        raise InputError(f"`camps=` takes auto or a number from 2 to {MOST_CAMPS}, not {camps}.")
    analysis = session.analysis("lineage", name)
    attribute = None if attribute is None else attribute_named(session.graph, attribute)
    if camps is not None:
        from ..analysis.lineage.job.camps import replace_camps

        with session.analysing() as graph, session.progress.step("Finding camps"):
            replace_camps(graph, session.analysis("lineage", name), None if camps == "auto" else int(camps))
        analysis = session.analysis("lineage", name)
    if "camps" not in analysis:
        raise NotFoundError(
            f"The analysis '{name}' was stored without camps. "
            "Add them with `camps='auto'`, or run `flockline analyze` again."
        )
    found = session.consistently(lambda: read_camps(session.graph, name, attribute))
    if wanted := analysis.get("camps_wanted"):
        held = "" if wanted == len(found["camps"]) else f", and {len(found['camps'])} hold together"
        session.progress.note(f"{wanted} camps were asked for{held}. With `camps='auto'` the data decides.")
    return in_zone(found, analysis)


def camp_of(session: Session, id: str, name: str = DEFAULT_NAME) -> str | None:
    """The id of the camp that a group, a community's group or a @user is in, if any.

    >>> best = workspace.rank()["id"][0]
    >>> in_the_largest = workspace.camp_of(best) == "k0"
    """
    session.analysis("lineage", name)
    id = community_of_event(session.graph, id, name)
    if kind_of(id) in (Kind.COMMUNITY, Kind.GROUP):
        return find(session.graph, id, name).camp
    rows = session.graph.read("camps/of_user", analysis=name, user=user_id(session.graph, id))
    return rows[0]["camp"] if rows else None


def camp_container(
    session: Session, id: str, name: str, attribute: str | None, edges: bool
) -> Mapping[str, Any]:
    """What `show` gives for a camp."""
    require_camp(session, id, name)
    found = in_zone(read_camps(session.graph, name), session.analysis("lineage", name))
    attribute = None if attribute is None else attribute_named(session.graph, attribute)
    members = camp_members(session.graph, name, id, attribute)
    container: dict[Any, Any] = found["camps"].drop(columns="groups").to_dict("records")[int(id[1:])]
    if attribute is not None:
        values = members.loc[members["role"] == "author", "value"]
        container["composition"] = values[values != UNLABELLED].value_counts().to_dict()
        container["unlabelled"] = float((values == UNLABELLED).mean())
        addressed = members.loc[(members["role"] == "target") & (members["value"] != UNLABELLED), "value"]
        container["addressed"] = addressed.value_counts().to_dict()
    ties = found["ties"][found["ties"]["source"] == id]
    sent = ties.pivot_table("ties", "slot", "target", aggfunc="sum", sort=False).add_prefix("to_")
    return container | {
        "groups": found["groups"][found["groups"]["camp"] == id].drop(columns="camp").reset_index(drop=True),
        "slots": found["timeline"][found["timeline"]["camp"] == id]
        .drop(columns="camp")
        .join(sent, on="slot")
        .reset_index(drop=True),
        "members": members[["id", "handle", "role"]],
    }


def require_camp(session: Session, id: str, name: str) -> None:
    if id not in (f"k{number}" for number in range(session.analysis("lineage", name).get("camps", 0))):
        raise NotFoundError(f"The analysis '{name}' has no camp '{id}'. `flockline camps` lists them.")

"""Neo4j Browser: its address, and a query to open it with."""

import json
from functools import partial

from ..analysis.core.stored import is_coordination
from ..common.errors import NotFoundError
from ..cypher.named import library
from .camps import require_camp
from .database import local_server, stop_server
from .ids import Kind, find, kind_of, named_id, user_id
from .lineages import rank
from .session import DEFAULT_NAME, Session

# Browser ends the query in its address at either of these, however it is encoded.
ADDRESS_ESCAPES = str.maketrans({"#": r"\u0023", "&": r"\u0026"})


def browser_url(session: Session, query: str = "") -> str:
    """The address of Neo4j Browser with `query` in its editor. `server_status` has the login.

    >>> url = workspace.browser_url(workspace.browser_query())
    """
    from ..analysis.lineage.job.captions import caption_earlier_analysis

    server = local_server(session)
    if server.has_store and session.graph.read("lineage/uncaptioned"):
        with session.writing():
            for row in session.graph.read("lineage/uncaptioned"):
                session.graph.atomically(partial(caption_earlier_analysis, analysis=row["name"]))
    if not server.sets_up_browser():
        session.progress.note("Restarting Neo4j, which another version of flockline started.")
        stop_server(session)
    return server.browser_url(query)


def browser_query(session: Session, id: str | None = None, name: str = DEFAULT_NAME) -> str:
    """Cypher, with its values filled in, that draws a group, community, team, event, camp or account.

    `id` may also be a label. By default it draws the lineage of the top-ranked group.

    >>> cypher = workspace.browser_query()
    """
    drawing, id = _drawing_of(session, id or _top_ranked(session, name), name)
    query = library("drawings")[drawing]
    values = query.defaults | {"analysis": name, "id": id}
    # JSON's escapes for quotes and backslashes are also Cypher's.
    return query.filled(lambda key: json.dumps(values[key], ensure_ascii=False).translate(ADDRESS_ESCAPES))


def _top_ranked(session: Session, name: str) -> str:
    for id in rank(session, top=1, name=name)["id"]:
        return id
    raise NotFoundError(
        "Every community lasted one slot only, so there is no lineage to draw. "
        "Give a community's id, or analyze with another `slot=`."
    )


def _drawing_of(session: Session, id: str, name: str) -> tuple[str, str]:
    """The drawing that suits `id`, and the id to give it. Refuses one that names nothing."""
    graph, analysis = session.graph, session.analysis("lineage", name)
    named = named_id(graph, id, name)
    if kind_of(id) is Kind.EVENT:
        return "event", id
    match kind_of(named):
        case Kind.CAMP:
            require_camp(session, named, name)
            return "camp", named
        case Kind.POST_OR_USER:
            return "user", user_id(graph, named)
        case _:
            if not find(graph, named, name).group:
                return "group", named
            return "team" if is_coordination(analysis) else "lineage", named

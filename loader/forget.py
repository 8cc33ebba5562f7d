"""Forgetting accounts and posts: out of the graph, the inventories, the results and the workspace's files.

It first stores what it is about to remove. Every later step can be repeated, so a run that was killed is
finished by the next.
"""

from collections.abc import Sequence, Set
from functools import partial

import pyarrow as pa

from ..common.errors import InputError, NotFoundError
from ..common.files import scratch_folder
from ..common.progress import Progress, first_few
from ..cypher import Graph, Row, Store
from ..cypher.tally import renewed_tally
from ..server.folder import remove
from .other_ids import ids_meant
from .posts import Account
from .summary import Removal
from .writing.attributes import find_users, redact_attributes
from .writing.bolt import clear_away, write_changes
from .writing.earlier import inventoried_state
from .writing.forgotten import Forgotten, digest
from .writing.inventory import TABLES, Inventories, parts_of, stored_posts
from .writing.stage import Stage
from .writing.stored import pull_posts, pull_stored, pull_users
from .writing.traces import blank_traces
from .writing.values import redact_values
from .writing.write import outdate

_NAMED_IN_NOTES = 5


def forget(
    store: Store,
    accounts: Sequence[Account],
    posts: Set[str],
    dry_run: bool,
    workers: int,
    progress: Progress,
) -> Removal:
    """`posts` are ids or links. The caller holds the write lock."""
    inventoried_state(store, progress)
    graph = store.graph
    forgotten, [unfinished] = Forgotten(graph), graph.read("forget/unfinished")
    known = set(forgotten.digests)
    meant = ids_meant(posts, partial(_stored_or_forgotten, graph, forgotten))
    posts = {id for ids in meant.values() for id in ids}
    users, absent = _find(graph, accounts)
    strangers = [name for name in absent if not forgotten.has(f"user {name}")]
    if strangers and len(strangers) == len(accounts) and not posts:
        raise NotFoundError(f"The collection has no user {first_few(strangers, _NAMED_IN_NOTES)}.")
    references = {*unfinished["users"], *absent, *(name for user in users for name in _references(user))}
    without_id = [name for name in (*strangers, *(user["id"] for user in users)) if name.startswith("@")]
    forgotten.add(
        map(digest, [*(f"user {name}" for name in references), *(f"holder {name}" for name in without_id)])
    )
    rejects = sorted((store.folder / "rejects").glob("*.jsonl"))

    with scratch_folder(store.folder / "staging") as folder, Stage(folder, [], workers) as stage:
        with progress.step("Finding what goes"):
            inventories = Inventories(stage, graph)
            found = _stage_removal(
                stage, graph, inventories, forgotten, references, {*posts, *unfinished["posts"]}
            )
        totals, first = stage.totals(), dict(stage.rows("SELECT later_id, first_id FROM versions"))
        stored = set(found["named"])
        absent_posts = {
            name for name, ids in meant.items() if stored.isdisjoint(first.get(id, id) for id in ids)
        }
        removal = Removal(
            names=[f"@{user['handle']}" if user["handle"] else user["id"] for user in users],
            posts=totals["gone_posts"],
            changed_posts=totals["updated"],
            ties=totals["gone_ties"],
            users=len(users),
            follows=found["follows"],
            rejects=sum(forgotten.blank_rejects(file, dry_run=True) for file in rejects),
            notes=_notes(strangers, absent_posts) + _shared_handles(graph, users),
            dry_run=dry_run,
        )
        if dry_run:
            return removal
        barred = set(stage.column("FROM barred_posts"))
        graph.write("forget/begin", users=sorted(references), posts=sorted(barred))
        if new := forgotten.digests - known:
            graph.write("forget/add_digests", digests=" ".join(sorted(new)))
        if removal.posts or removal.changed_posts or users:
            outdate(store)
        with progress.step("Blanking results and rejects"):
            texts = stage.column("SELECT text FROM stored_copies SEMI JOIN barred_posts USING (id)")
            blank_traces(graph, forgotten, references, barred, texts)
            for file in rejects:
                forgotten.blank_rejects(file)
            redact_values(stage, graph)
            redact_attributes(graph, forgotten)
            _rewrite_inventories(stage, inventories)
        write_changes(stage, graph, progress)
        graph.autocommit("forget/unlink_users", ids=sorted(references))
        clear_away(graph, sorted(references))
    # A load that was killed leaves its posts here.
    remove(*store.folder.glob("staging*"))
    renewed_tally(graph)
    graph.write("forget/end")
    return removal


def forget_revealed(store: Store, references: Sequence[str], workers: int, progress: Progress) -> None:
    """A load can show that a stored user, known only by id or by handle, is a forgotten account.

    It can also show that a stored post is a version of a forgotten tweet, and has then noted its id.
    """
    if store.graph.read("forget/unfinished")[0]["posts"]:
        removal = forget(store, [], set(), False, workers, progress)
        if removal.posts:
            progress.note(
                "Posts that you had forgotten were still stored, such as under the id of another version. "
                f"They are now gone too. Posts removed: {removal.posts:,}."
            )
    if references and (users := store.graph.read("load/stored_users", ids=references, keys={})[0]["users"]):
        removal = forget(store, [Account(user["id"]) for user in users], set(), False, workers, progress)
        progress.note(
            "These files show that an account you had forgotten was also stored under another id or handle. "
            f"It is now gone too. Posts removed: {removal.posts:,}."
        )


def _find(graph: Graph, accounts: Sequence[Account]) -> tuple[list[Row], list[str]]:
    """The stored users, and the references of the accounts that are not among them."""
    by_reference, users, absent = find_users(graph, accounts), {}, []
    for account in accounts:
        if user := by_reference.get(account.id or ""):
            users[user["id"]] = user
        elif account.handle and account.bare in by_reference:
            holders = graph.read("load/stored_users", ids=[], keys={account.bare[1:]: True})[0]["users"]
            if len(holders) > 1:
                ids = ", ".join(sorted(holder["id"] for holder in holders))
                raise InputError(
                    f"Several accounts have held @{account.handle}: {ids}. Name those to forget by their ids."
                )
            users[holders[0]["id"]] = holders[0]
        else:
            absent.append(account.bare if account.handle and ":" not in account.handle else account.id or "")
    return list(users.values()), absent


def _stored_or_forgotten(graph: Graph, forgotten: Forgotten, ids: set[str]) -> set[str]:
    stored = {post["id"] for post in graph.read("load/parents", ids=sorted(ids))[0]["parents"]}
    return stored | {id for id in ids if forgotten.has(f"post {id}")}


def _references(user: Row) -> list[str]:
    return [user["id"], *(f"@{handle.lower()}" for handle in user["handles"] or ())]


def _stage_removal(
    stage: Stage,
    graph: Graph,
    inventories: Inventories,
    forgotten: Forgotten,
    users: Set[str],
    posts: Set[str],
) -> Row:
    """Resolves the stage to the graph without `users` and `posts`. Returns the row of `forget/posts`."""
    forgotten.define_in(stage)
    stage.insert("barred_users", [{"reference": reference} for reference in users])
    stage.insert("barred_posts", [{"id": id} for id in posts])
    inventories.pull()
    inventories.pull_versions()
    posts = {*posts, *stage.column("FROM barred_versions")}
    stage.rows("INSERT INTO barred_posts FROM barred_versions EXCEPT FROM barred_posts")
    [found] = graph.read("forget/posts", users=sorted(users), posts=sorted(posts))
    naming = [
        id
        for page in (stored_posts(graph, texts=True) if users else ())
        for id, text in zip(page["ids"], page["texts"], strict=True)
        if forgotten.redacted(text) != text
    ]
    pull_posts(stage, graph, [*found["named"], *found["related"], *naming])
    stage.rows("INSERT INTO barred_posts SELECT id FROM stored_copies WHERE is_barred(poster)")
    parents = dict.fromkeys(stage.column("FROM barred_posts"), True)
    pull_posts(stage, graph, graph.read("load/children", parents=parents)[0]["ids"])
    pull_users(
        stage,
        graph,
        pa.chunked_array([stage.column("SELECT DISTINCT poster FROM stored_copies")], pa.string()),
    )
    stage.run("forgotten_keys")
    # By who posted it: the bare handle that a record gave may since have proved to be another's.
    stage.rows("CREATE VIEW posted_copies AS SELECT * REPLACE (poster AS author) FROM stored_copies")
    stage.rows("INSERT INTO barred_posts FROM forgotten_among(posted_copies)")
    stage.run("forgotten_keys")
    forgotten.add(stage.column("FROM forgotten"))
    stage.run("forget")
    pull_stored(stage, graph, inventories)
    stage.resolve()
    return found


def _rewrite_inventories(stage: Stage, inventories: Inventories) -> None:
    for table in TABLES:
        for source in stage.column(
            f"SELECT DISTINCT source FROM (FROM held_{table} EXCEPT FROM left_{table})"
        ):
            stage.set("source", source)
            parts = list(parts_of(stage, table, f"left_{table} WHERE source = getvariable('source')"))
            inventories.replace(source, table, parts)


def _shared_handles(graph: Graph, users: Sequence[Row]) -> list[str]:
    keys = {handle.lower(): True for user in users for handle in user["handles"] or ()}
    holders = graph.read("load/stored_users", ids=[], keys=keys)[0]["users"]
    ids = {user["id"] for user in users}
    others = (holder for holder in holders if holder["id"] not in ids)
    shared = sorted({handle.lower() for other in others for handle in other["handles"]} & keys.keys())
    return [
        f"Another account has also held @{handle}. That handle is blanked in every text, "
        "and records that know it by that handle alone are taken for the forgotten account's."
        for handle in shared
    ]


def _notes(strangers: Sequence[str], absent_posts: Set[str]) -> list[str]:
    later = "Later loads will leave them out."
    notes = [f"Not in the collection: {first_few(strangers, _NAMED_IN_NOTES)}. {later}"] if strangers else []
    if absent_posts:
        notes.append(
            f"Listed ids that no post in the collection has: {len(absent_posts):,}, "
            f"such as {min(absent_posts)}. Later loads will leave out the posts with these ids."
        )
    return notes

"""Forgetting accounts and posts: out of the graph, the inventories, the results and the workspace's files.

It first stores what it is about to remove. Every later step can be repeated, so a run that was killed is
finished by the next.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from pathlib import Path

import pyarrow as pa

from ..common.errors import InputError, NotFoundError
from ..common.files import scratch_folder
from ..common.progress import Progress, first_few
from ..cypher import Graph, Row, Store
from ..cypher.tally import renewed_tally
from ..server.folder import remove
from .batches import Source
from .id_lists import read_post_names
from .other_ids import PostName, is_link, meanings
from .posts import Account
from .sources import posts_of_file
from .summary import Removal
from .writing.attributes import find_users, redact_attributes
from .writing.bolt import clear_away, write_changes
from .writing.earlier import inventoried_state
from .writing.forgotten import Forgotten, digest, find_barred
from .writing.inventory import TABLES, Inventories, parts_of, stored_posts
from .writing.stage import Stage
from .writing.stored import pull_posts, pull_stored, pull_users
from .writing.traces import blank_traces
from .writing.values import redact_values
from .writing.write import outdate

_NAMED_IN_NOTES = 5


@dataclass(frozen=True)
class _Targets:
    users: Sequence[Row]
    """The stored users who go."""
    absent: Sequence[str] = ()
    """The references of accounts that go, though none is stored."""
    posts: Set[str] = frozenset()
    authors: Sequence[str] = ()
    """Users who stay, but among whose posts and retweets some may be forgotten ones."""
    command: str = "forget"
    """What to run again after a kill."""


def forget(
    store: Store,
    accounts: Sequence[Account],
    posts: Path | Set[PostName],
    dry_run: bool,
    workers: int,
    progress: Progress,
) -> Removal:
    """The caller holds the write lock."""
    sources, graph = inventoried_state(store, progress)["sources"], store.graph
    forgotten = Forgotten(graph)
    meant = _posts_meant(graph, sources, forgotten, posts)
    users, absent = _find(graph, accounts)
    strangers = [name for name in absent if not forgotten.has(f"user {name}")]
    if strangers and len(strangers) == len(accounts) and not meant:
        raise NotFoundError(f"The collection has no user {first_few(strangers, _NAMED_IN_NOTES)}.")
    without_id = [name for name in (*strangers, *(user["id"] for user in users)) if name.startswith("@")]
    forgotten.add(digest(f"holder {name}") for name in without_id)
    # Once its post is gone, only this tells what a link meant.
    forgotten.add(digest(f"post {name.text}") for name in meant if is_link(name.text))
    targets = _Targets(users, absent, {id for ids in meant.values() for id in ids})
    notes = _shared_handles(graph, users)
    removal, stored = _take_out(store, forgotten, targets, dry_run, workers, progress)
    if not dry_run:
        # A load that was killed leaves its posts here.
        remove(*store.folder.glob("staging*"))
    absent_posts = {ids[0] for ids in meant.values() if stored.isdisjoint(ids)}
    unrecorded = bool(meant) and any(source["waits"] for source in sources)
    return replace(removal, notes=[*_notes(strangers, absent_posts, unrecorded), *notes])


def forget_revealed(
    store: Store, folder: Path, sources: Sequence[Source], workers: int, progress: Progress
) -> None:
    """Before the batches in `folder` are written, which may replace what the graph says of a post.

    They can show that a stored user, known only by id or by handle, is a forgotten account, and that a stored
    post is a version of a forgotten tweet. They can also have a wording of one, which stored retweets carry.
    """
    graph = store.graph
    forgotten = Forgotten(graph)
    if not forgotten.digests:
        return
    with progress.step("Looking for what was forgotten"), Stage(folder, sources, workers) as stage:
        forgotten.define_in(stage)
        find_barred(stage, graph)
        versions = set(stage.column("FROM barred_versions WHERE NOT is_forgotten('post ' || id)"))
        users = graph.read("load/stored_users", ids=stage.column("FROM barred_users"), keys={})[0]["users"]
        stage.run("revealed_authors")
        pull_users(stage, graph, stage.table("FROM revealed_authors").column(0))
        wordings = [key for (key,) in stage.run("revealed_keys")]
        authors = stage.column("SELECT id FROM stored_users") if wordings else []
    if not (users or versions or wordings or any(graph.read("forget/unfinished")[0].values())):
        return
    inventoried_state(store, progress)
    forgotten.add(wordings)
    targets = _Targets(users, posts=versions, authors=authors, command="load")
    removal, _ = _take_out(store, forgotten, targets, False, workers, progress)
    if users:
        progress.note(
            "These files show that an account you had forgotten was also stored under another id or handle. "
            f"It is now gone too. Posts removed: {removal.posts:,}."
        )
    elif removal.posts:
        progress.note(
            "Posts that you had forgotten were still stored, such as under the id of another version. "
            f"They are now gone too. Posts removed: {removal.posts:,}."
        )


def _take_out(
    store: Store, forgotten: Forgotten, targets: _Targets, dry_run: bool, workers: int, progress: Progress
) -> tuple[Removal, set[str]]:
    """Finishes a run that was killed, too. Also returns every id of the listed posts that were stored."""
    graph, users = store.graph, targets.users
    [unfinished] = graph.read("forget/unfinished")
    references = {
        *unfinished["users"],
        *targets.absent,
        *(name for user in users for name in _references(user)),
    }
    forgotten.add(digest(f"user {name}") for name in references)
    rejects = sorted((store.folder / "rejects").glob("*.jsonl"))

    with scratch_folder(store.folder / "staging-forget") as folder, Stage(folder, [], workers) as stage:
        with progress.step("Finding what goes"):
            inventories, posts = Inventories(stage, graph), {*targets.posts, *unfinished["posts"]}
            found = _stage_removal(stage, graph, inventories, forgotten, references, posts, targets.authors)
        totals, stored = stage.totals(), set(found["named"])
        stored.update([later for later, first, _ in stage.rows("FROM versions") if first in stored])
        removal = Removal(
            names=[f"@{user['handle']}" if user["handle"] else user["id"] for user in users],
            posts=totals["gone_posts"],
            changed_posts=totals["updated"],
            ties=totals["gone_ties"],
            users=len(users),
            follows=found["follows"],
            rejects=sum(forgotten.blank_rejects(file, dry_run=True) for file in rejects),
            dry_run=dry_run,
        )
        if dry_run:
            return removal, stored
        barred = set(stage.column("FROM barred_posts"))
        graph.write("forget/begin", users=sorted(references), posts=sorted(barred), command=targets.command)
        forgotten.save(graph)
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
    renewed_tally(graph)
    graph.write("forget/end")
    return removal, stored


def _posts_meant(
    graph: Graph, sources: Sequence[Row], forgotten: Forgotten, posts: Path | Set[PostName]
) -> dict[PostName, list[str]]:
    """The ids of each. A file that was loaded stands for the posts that it gave, whatever ids they got."""
    if isinstance(posts, Path):
        if (given := posts_of_file(graph, sources, posts)) is not None:
            return {PostName(id): [id] for id in given}
        posts = read_post_names(posts)
    meant = meanings(graph, posts, lambda id: forgotten.has(f"post {id}"))
    if unclear := sorted(name.text for name, meaning in meant.items() if not any(meaning)):
        raise InputError(
            f"flockline cannot tell which post is meant by {len(unclear):,} of the listed links or ids, "
            f"such as {unclear[0][:200]}. Nothing was forgotten.\n"
            "List each such post by its id in flockline, such as reddit:t1_abc or telegram:123/45, "
            "or leave it out."
        )
    return {name: [*meaning.expected, *meaning.known] for name, meaning in meant.items()}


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


def _references(user: Row) -> list[str]:
    return [user["id"], *(f"@{handle.lower()}" for handle in user["handles"] or ())]


def _stage_removal(
    stage: Stage,
    graph: Graph,
    inventories: Inventories,
    forgotten: Forgotten,
    users: Set[str],
    posts: Set[str],
    authors: Sequence[str],
) -> Row:
    """Resolves the stage to the graph without `users` and `posts`. Returns the row of `forget/posts`."""
    forgotten.define_in(stage)
    stage.insert("barred_users", [{"reference": reference} for reference in users])
    stage.insert("barred_posts", [{"id": id} for id in posts])
    inventories.pull()
    inventories.pull_versions()
    posts = {*posts, *stage.column("FROM barred_versions")}
    stage.rows("INSERT INTO barred_posts FROM barred_versions EXCEPT FROM barred_posts")
    [found] = graph.read("forget/posts", users=sorted(users), posts=sorted(posts), authors=authors)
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


def _notes(strangers: Sequence[str], absent_posts: Set[str], unrecorded: bool) -> list[str]:
    later = "Later loads will leave them out."
    notes = [f"Not in the collection: {first_few(strangers, _NAMED_IN_NOTES)}. {later}"] if strangers else []
    if absent_posts:
        notes.append(
            f"Listed ids that no post in the collection has: {len(absent_posts):,}, "
            f"such as {min(absent_posts)}. "
            "Later loads will leave out a post only if flockline gives it exactly such an id."
        )
    if unrecorded:
        notes.append(
            "An edited tweet's other versions are only found once you load the files again "
            "that `flockline sources` marks as unrecorded. Until then they stay."
        )
    return notes

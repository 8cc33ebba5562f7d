"""Takes batches into the graph, by the importer or over Bolt, between a Source's `loading` and `complete`."""

from collections.abc import Collection, Generator, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from ...common.errors import ServerError
from ...common.progress import Progress
from ...common.workers import thread_pool
from ...cypher import Graph, Row, Store, Transaction
from ...cypher.tally import Tally, count_authors, store_tally, stored_tally
from ...server.folder import CACHE, remove
from ..batches import Source
from ..reading.parts import earlier_hash
from .attributes import restore_attributes
from .bolt import clear_away, write_changes
from .bulk import write_import_files
from .earlier import EARLIER_POSTS, inventoried_state
from .forgotten import leave_out_forgotten
from .inventory import Inventories, open_tables, parts_of_load, store_parts
from .stage import Stage
from .stored import pull_stored, pull_twins
from .values import has_values, value_changes

# Indexes first: they fill in the background, while each constraint is waited for.
_INDEXES = ("mentions_at", "tweet_at", "user_handle")
_CONSTRAINTS = ("tweet_id", "user_id", "concept_id")


def write_batches(
    store: Store, folder: Path, sources: Sequence[Source], workers: int, progress: Progress
) -> Row:
    """Returns the figures of totals.sql, or none when every source was loaded before."""
    # Files with the same bytes are one source, under the first name.
    distinct = list({source.hash: source for source in reversed(sources)}.values())[::-1]
    write = _import if store.local and store.is_empty() else _add
    totals = write(store, folder, distinct, workers, progress)
    _add_paths(store.graph, sources)
    if doubles := totals.get("possible_doubles"):
        progress.note(
            f"Posts without a usable id that may be in the collection twice: {doubles:,}. "
            "Each has the author and second of a post with an id, but another text. "
            "If one file is a copy of another, unload it."
        )
    return totals


def _add(store: Store, folder: Path, sources: Sequence[Source], workers: int, progress: Progress) -> Row:
    state = inventoried_state(store, progress)
    done = {(row["hash"], row["options"]) for row in state["sources"] if _is_whole(row)}
    sources = [source for source in sources if (source.hash, source.options) not in done]
    if not sources:
        return {}
    if store.local:
        store.local.reserve(state["posts"] + sum(source.posts for source in sources))
    with Stage(folder, sources, workers) as stage, appending(stage, store, progress) as totals:
        store.graph.write("store/resample")
        return totals


def _import(store: Store, folder: Path, sources: Sequence[Source], workers: int, progress: Progress) -> Row:
    assert store.local
    with progress.step("Resolving users and duplicates"), Stage(folder, sources, workers) as stage:
        stage.run("doubt_handles")
        stage.resolve()
        totals, tally = stage.totals(), Tally.of(stage.figures("tally"))
        arguments = write_import_files(stage, _source_rows(stage))
        without_text = stage.column("SELECT id FROM tweets WHERE text = ''")
        open_tables(stage)
        parts = list(parts_of_load(stage))
        values = has_values(stage) and value_changes(stage)
    for batch in (*folder.glob("copies-*"), *folder.glob("sightings-*")):
        batch.unlink()
    store.close()
    store.local.stop()
    store.local.reserve(totals["loaded"])
    with progress.step("Importing"):
        store.local.bulk_import(arguments)
    graph = store.graph

    def record() -> None:
        store_parts(graph, parts)
        store_tally(graph, tally)

    with thread_pool(1) as beside:
        recording = beside.submit(record)
        create_schema(graph, progress)
        recording.result()
    graph.write_batches("load/empty_texts", without_text)
    if values:
        values.write(graph, progress)
    graph.write("load/complete", hashes=[source.hash for source in sources], outgrown=[])
    return totals


@contextmanager
def appending(stage: Stage, store: Store, progress: Progress) -> Generator[Row]:
    """Writes over Bolt, and gives the figures of totals.sql. The sources are complete after the block.

    A source that was loaded under other options, or only in part, is taken back in the same pass.
    """
    stored, graph = inventoried_state(store, progress)["sources"], store.graph
    create_schema(graph, progress)
    options = {source.hash: source.options for source in stage.sources}
    again = [row for row in stored if row["hash"] in options]
    reread = {row["hash"] for row in again if row["options"] != options[row["hash"]]}
    outgrown = _outgrown(stored, stage.sources)
    replaced = reread | {row["hash"] for row in again if not _is_whole(row)}
    replaced |= {pair["unfinished"] for pair in outgrown}
    with progress.step("Resolving users and duplicates"):
        leave_out_forgotten(stage, graph, progress)
        change = Change(stage, store, stored, replaced, reread)
        totals = change.totals
        # Each of these holds a copy that this load overwrites, or an id that gives way.
        if ids := stage.column("SELECT id FROM superseded UNION SELECT id FROM twins ORDER BY id"):
            change.inventories.pull(("posts", "copies", "twins"), ids)
    for note in _notes(totals, reread=bool(reread)):
        progress.note(note)
    has_posts = any(source.posts for source in stage.sources)
    changes = bool(totals["loaded"] or totals["updated"] or (has_posts and totals["changed_users"]))
    # Read first, since `load/begin` outdates it.
    earlier_tally = stored_tally(graph) if changes else None
    graph.write("load/begin", rows=_source_rows(stage), changes=changes)
    store_parts(graph, parts_of_load(stage))
    yield totals | {"follows": change.write(progress)}

    def complete(transaction: Transaction) -> None:
        transaction.run("inventory/delete", nodes=change.inventories.nodes({*change.taken_back, *options}))
        transaction.run("load/complete", hashes=list(options), outgrown=outgrown)

    if earlier_tally:
        added = Tally.of(stage.figures("tally"))
        store_tally(graph, earlier_tally.plus(added, count_authors(graph)))
    graph.atomically(complete)
    if not has_posts:
        _add_paths(graph, stage.sources)


class Change:
    """What the graph becomes with the stage's sources, and without what the `replaced` ones gave before.

    Making one writes nothing. `stored` are the graph's sources, of which `reread` now have other options.
    """

    def __init__(
        self,
        stage: Stage,
        store: Store,
        stored: Sequence[Row],
        replaced: Collection[str],
        reread: Collection[str] = (),
    ) -> None:
        self._stage, self._store, self._order = stage, store, [row["hash"] for row in stored]
        self.inventories = Inventories(stage, store.graph)
        waiting = {row["hash"] for row in stored if row["waits"]}
        last_to_wait = waiting and waiting <= set(replaced)
        self.taken_back = {*replaced, *([EARLIER_POSTS] if last_to_wait else [])}
        overruling = [s.number for s in stage.sources if s.hash in waiting and s.hash in reread]
        stage.insert("taken_back", [{"source": source} for source in self.taken_back])
        if self.taken_back:
            self.inventories.pull()
            stage.run("take_back")
        pull_twins(stage, store.graph)
        pull_stored(stage, store.graph, self.inventories)
        if overruling and not last_to_wait:
            stage.set("overruling", overruling)
            stage.set("earlier_posts", EARLIER_POSTS)
            stage.run("overrule")
        stage.resolve()
        self.totals = stage.totals()

    def write(self, progress: Progress) -> int:
        """Returns the number of follows that it added. After a kill, the same change can be made again."""
        stage, graph = self._stage, self._store.graph
        differences = ("updated", "gone_posts", "gone_users", "gone_follows", "changed_users")
        if self.totals["gone_posts"] or (self.taken_back and any(map(self.totals.get, differences))):
            outdate(self._store)
        follows = write_changes(stage, graph, progress)
        if self.taken_back:
            with progress.step("Tidying up"):
                clear_away(graph, stage.column("FROM gone_users"))
        if self.taken_back or stage.rows("FROM withdrawn_handles LIMIT 1"):
            self.inventories.pull(["attributes"])
            restore_attributes(stage, graph, self._order)
        self.inventories.pull(["values"])
        if has_values(stage):
            self.inventories.pull(["twins"])
            value_changes(stage, self._order).write(graph, progress)
        return follows


def outdate(store: Store) -> None:
    """Before something is taken out: no analysis may keep a slot, or what it cached."""
    store.graph.write("store/touch_to_remove")
    remove(store.folder / CACHE)


def create_schema(graph: Graph, progress: Progress) -> None:
    with progress.step("Indexing"), thread_pool(len(_CONSTRAINTS)) as pool:
        # A transaction each: with several constraints in one, Neo4j waits on its own locks for ever.
        for name in _INDEXES:
            graph.write(f"load/schema/{name}")
        list(pool.map(partial(_create_constraint, graph), _CONSTRAINTS))
        graph.read("load/schema/wait")


def _create_constraint(graph: Graph, name: str) -> None:
    """Neo4j builds a constraint's index first. A kill in between leaves that index, which blocks the name."""
    try:
        graph.write(f"load/schema/{name}")
    except ServerError as error:
        if getattr(error.__cause__, "code", None) != "Neo.ClientError.Schema.IndexWithNameAlreadyExists":
            raise
        graph.write("load/schema/drop_index", name=name)
        graph.write(f"load/schema/{name}")


def _notes(totals: Row, *, reread: bool) -> Iterator[str]:
    if reread and (corrected := totals["updated"] + totals["gone_posts"]):
        yield f"Posts loaded before under other options now follow these: {corrected:,}."
    elif dropped := totals["gone_posts"] - totals["renamed"] - totals["merged_versions"]:
        yield f"Posts that only an earlier reading of these files gave were removed: {dropped:,}."
    if renamed := totals["renamed"]:
        yield f"Posts loaded before without a usable id now have their real one: {renamed:,}."
    if merged := totals["merged_versions"]:
        yield f"Posts loaded before that proved to be edits of a tweet, and now count as it: {merged:,}."


def _is_whole(stored: Row) -> bool:
    return stored["status"] == "complete" and not stored["waits"]


def _add_paths(graph: Graph, sources: Sequence[Source]) -> None:
    paths: dict[str, set[str]] = {}
    for source in sources:
        is_frame = source.input and source.input.shown_as
        paths.setdefault(source.hash, set()).add(storable(source.path if is_frame else source.path.resolve()))
    graph.write("load/add_paths", paths={hash: sorted(own) for hash, own in paths.items()})


def storable(path: Path | str) -> str:
    """A file's name may have bytes that are no text."""
    return str(path).encode(errors="replace").decode()


def _outgrown(stored: Sequence[Row], sources: Sequence[Source]) -> list[Row]:
    """The unfinished sources whose bytes are the start of one of `sources`, which so has all their posts."""
    return [
        {"unfinished": row["hash"], "grown": source.hash}
        for row in stored
        if row["status"] == "loading" and row["kind"] == "posts" and row["size"]
        for source in sources
        if source.input
        and storable(source.path.name) == row["name"]
        and source.size > row["size"]
        and earlier_hash(source.input, row["size"]) == row["hash"]
    ]


def _source_rows(stage: Stage) -> list[Row]:
    changed_from = dict(stage.run("changed_from"))
    last_parent = dict(stage.run("last_parent"))
    rows = []
    for source in stage.sources:
        times = [changed_from.get(source.number), changed_from.get(None)]
        offsets = sorted(source.offsets)
        rows.append(
            {
                "name": storable(source.path.name),
                "size": source.size,
                "hash": source.hash,
                "kind": source.kind,
                "status": "loading",
                "options": source.options,
                "format": ", ".join(sorted(source.formats)),
                "records": source.listed or source.records,
                "posts": source.posts,
                "skipped": source.skipped.total(),
                "rejected": source.rejected,
                "changed_from": min((time for time in times if time is not None), default=None),
                "last_parent": last_parent.get(source.number, "0"),
                "offsets": offsets or None,
                "offset_posts": [source.offsets[offset] for offset in offsets] or None,
            }
        )
    return rows

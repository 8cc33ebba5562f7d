"""The sources of a collection: which of them a name means, and taking them out again."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ..common.errors import InputError, NotFoundError
from ..common.files import scratch_folder
from ..common.progress import Progress, first_few
from ..cypher import Graph, Row, Store, Transaction
from ..cypher.tally import renewed_tally
from .reading.inputs import Input
from .reading.parts import earlier_hash
from .summary import Removal
from .writing.accounts import list_hash
from .writing.earlier import EARLIER_POSTS, inventoried_state
from .writing.inventory import Inventories
from .writing.stage import Stage
from .writing.write import Change, storable

ID_LENGTH = 8
_NAMED_IN_NOTES = 3


def source_id(hash: str) -> str:
    return hash[:ID_LENGTH]


def sources_of_post(graph: Graph, post: str) -> set[str]:
    """The hashes of the sources that gave a post. It may be `EARLIER_POSTS`."""
    with TemporaryDirectory(prefix="flockline-") as folder, Stage(Path(folder), [], workers=1) as stage:
        inventories = Inventories(stage, graph)
        inventories.pull(["twins", "versions"])
        ids = sorted([post, *stage.column("SELECT id FROM held_aliases WHERE real_id = ?", post)])
        inventories.pull(["posts"], ids)
        return set(stage.column("SELECT source FROM held_posts WHERE id IN ?", ids))


def posts_of_file(graph: Graph, stored: Sequence[Row], file: Path) -> set[str] | None:
    """The ids of the posts that a file gave. None if no file with its bytes was loaded as posts."""
    sources = [row for row in _with_content(stored, file) if row["kind"] == "posts"]
    if not sources:
        return None
    if sources[0]["waits"] or sources[0]["status"] != "complete":
        raise InputError(f"Nothing records all the posts that {file.name} gave. First load it again.")
    with TemporaryDirectory(prefix="flockline-") as folder, Stage(Path(folder), [], workers=1) as stage:
        Inventories(stage, graph).pull(["posts", "twins"])
        ids = "SELECT coalesce(real_id, id) FROM held_posts LEFT JOIN held_twins USING (source, id)"
        return set(stage.column(f"{ids} WHERE source = ?", sources[0]["hash"]))


def unload(store: Store, names: Sequence[str], dry_run: bool, workers: int, progress: Progress) -> Removal:
    """The caller holds the write lock. An unload that was killed is finished with this one."""
    stored = inventoried_state(store, progress)["sources"]
    named = [pair for name in names for pair in _named(stored, name)]
    # A source goes with the last of the paths that it was loaded from.
    paths = {source["hash"]: list(source["paths"]) for source, _ in named}
    for source, unloaded in named:
        paths[source["hash"]] = [path for path in paths[source["hash"]] if path not in unloaded]
    going = [row for row in stored if paths.get(row["hash"]) == [] or row["status"] == "unloading"]
    staying = [row for row in stored if row not in going]
    _refuse_unknown_posts(going, staying)
    notes = [
        f"The same content was also loaded from {first_few(left, _NAMED_IN_NOTES)}, so it stays."
        for left in paths.values()
        if left
    ]
    hashes, graph = [row["hash"] for row in going], store.graph
    with scratch_folder(store.folder / "staging") as folder, Stage(folder, [], workers) as stage:
        with progress.step("Finding what the other sources give"):
            change = Change(stage, store, stored, hashes)
        if any(row["earlier"] for row in going):
            notes += _doubts(stage, going, staying)
        ((attribute_rows,),) = stage.rows(
            """SELECT count(*) FROM (
                SELECT source, line FROM held_attributes
                UNION ALL SELECT DISTINCT source, line FROM held_values WHERE line > 0
            ) SEMI JOIN taken_back USING (source)"""
        )

        def finish(transaction: Transaction) -> None:
            transaction.run("inventory/delete", nodes=change.inventories.nodes(change.taken_back))
            transaction.run("load/delete_sources", hashes=hashes)

        if not dry_run:
            changes = {hash: {"paths": left} for hash, left in paths.items()}
            graph.write(
                "load/update_sources", changes=changes | {hash: {"status": "unloading"} for hash in hashes}
            )
            change.write(progress)
            graph.atomically(finish)
            renewed_tally(graph)
    totals = change.totals
    return Removal(
        names=[row["name"] for row in going],
        posts=totals["gone_posts"] - totals["loaded"],
        changed_posts=totals["updated"] + totals["loaded"],
        ties=max(totals["gone_ties"], 0),
        users=totals["gone_users"],
        follows=totals["gone_follows"],
        attribute_rows=attribute_rows,
        notes=notes,
        dry_run=dry_run,
    )


def _named(stored: Sequence[Row], name: str) -> list[tuple[Row, list[str]]]:
    """The sources that an id, path, folder, zip or file name means, each with those of its paths."""
    path = Path(storable(Path(name).expanduser().resolve()))

    def with_paths(source: Row, meant: list[str]) -> list[tuple[Row, list[str]]]:
        return [(source, meant)] if meant else []

    by_id = [(row, row["paths"]) for row in stored if name in (source_id(row["hash"]), row["hash"])]
    inside = [
        pair
        for row in stored
        for pair in with_paths(row, [p for p in row["paths"] if path in Path(p).parents])
    ]
    if by_id or (name and inside):
        return by_id or inside
    found = (
        [pair for row in stored for pair in with_paths(row, [p for p in row["paths"] if Path(p) == path])]
        or [(row, row["paths"]) for row in _with_content(stored, path)]
        or [
            (row, meant)
            for row in stored
            if (meant := [p for p in row["paths"] if Path(p).name == name])
            or (row["name"] == name and not row["paths"])
        ]
    )
    if not found:
        raise NotFoundError(f"Nothing was loaded from '{name}'. `flockline sources` lists what was.")
    if len({(row["kind"]) for row, _ in found}) < len(found):
        ids = first_few([source_id(row["hash"]) for row, _ in found], 10)
        raise InputError(
            f"{len(found)} different sources were loaded as '{name}': {ids}. "
            "Name each by its id. `flockline sources` describes them."
        )
    return found


def _with_content(stored: Sequence[Row], file: Path) -> list[Row]:
    """A file that was moved or renamed is still known by its bytes. Schema 1 stored no sizes."""
    with suppress(OSError):
        if file.is_file() and {size := file.stat().st_size, None} & {row["size"] for row in stored}:
            content = earlier_hash(Input(file), size)
            return [row for row in stored if row["hash"] in (content, list_hash(row["kind"], content))]
    return []


def _refuse_unknown_posts(going: Sequence[Row], staying: Sequence[Row]) -> None:
    if going and (unfinished := [row["name"] for row in staying if row["status"] == "loading"]):
        raise InputError(
            f"The load of {first_few(unfinished, _NAMED_IN_NOTES)} did not finish. "
            "Run that `flockline load` again first, or unload it too."
        )
    waiting = [row["name"] for row in going if row["waits"]]
    if waiting and any(row["waits"] for row in staying):
        raise InputError(
            f"Nothing records which posts {first_few(waiting, _NAMED_IN_NOTES)} gave. "
            "First load the files that `flockline sources` marks as unrecorded again, with the same options."
        )


def _doubts(stage: Stage, going: Sequence[Row], staying: Sequence[Row]) -> list[str]:
    waiting = [row["name"] for row in staying if row["waits"]]
    ((posts,),) = stage.rows(
        """SELECT count(*) FROM (
            SELECT id FROM held_posts WHERE source IN ? INTERSECT SELECT id FROM held_posts WHERE source = ?
        )""",
        [row["hash"] for row in going if row["earlier"]],
        EARLIER_POSTS,
    )
    if not (waiting and posts):
        return []
    return [
        f"Posts that stay for now, with their ties, users and concepts: {posts:,}. Nothing records whether "
        f"{first_few(waiting, _NAMED_IN_NOTES)} gave them too. Load every file that `flockline sources` "
        "marks as unrecorded again, and the posts that none of them has will go."
    ]

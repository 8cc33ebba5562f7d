"""A load from end to end: read every file, then write what was read."""

import hashlib
import shutil
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from ..common.errors import InputError
from ..common.progress import Progress
from ..common.zones import zone_named
from ..cypher import Store
from .accounts import read_follows, read_users
from .batches import Source
from .formats.base import ReadOptions
from .formats.table import FIELDS
from .reading.read import REJECTS, read_files
from .summary import LoadSummary
from .writing.accounts import write_follows, write_users
from .writing.write import write_batches

_FIELD_SYNONYMS = {"created_at": "time", "at": "time", "date": "time", "author_id": "user_id"}
_FIELD_SYNONYMS |= dict.fromkeys(("username", "user", "author", "screen_name"), "handle")


def read_options(columns: Mapping[str, str] | None, timezone: str | None) -> ReadOptions:
    named = {
        _FIELD_SYNONYMS.get(field.lower(), field.lower()): name for field, name in (columns or {}).items()
    }
    for field in named:
        if field not in FIELDS:
            raise InputError(
                f"--column has no field '{field}'. Write FIELD=COLUMN, with one of: {', '.join(FIELDS)}."
            )
    return ReadOptions(named, zone_named(timezone) if timezone else UTC)


def load_files(
    store: Store,
    files: Sequence[Path],
    follows: Path | None,
    users: Path | None,
    options: ReadOptions,
    workers: int,
    progress: Progress,
) -> LoadSummary:
    def report(line: int, reason: str, record: str) -> None:
        progress.note(f"Line {line} was left out: {reason}.")

    pairs = list(read_follows(follows, options, report)) if follows else []
    rows = list(read_users(users, options, report)) if users else []
    summary = LoadSummary(0, {}, 0, 0, 0, {}, 0, None, 0, 0, 0, 0, None, None)
    if files:
        summary = _load_posts(store, files, options, workers, progress)
    if pairs:
        edges = write_follows(store, pairs, progress)
        summary = replace(summary, follows=edges.added, known_follows=edges.known)
    if rows:
        table = write_users(store, rows, progress)
        summary = replace(
            summary, matched_users=table.matched, unmatched_users=table.unmatched, attributes=table.columns
        )
    return summary


def _load_posts(
    store: Store, files: Sequence[Path], options: ReadOptions, workers: int, progress: Progress
) -> LoadSummary:
    """The caller holds the write lock. Nothing is written unless every file could be read."""
    # In the workspace, which is private and, unlike /tmp, never held in memory.
    folder = store.folder / "staging"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        sources = read_files(files, options, folder, workers, progress)
        with_posts = _with_posts(sources, progress)
        rejects_file = _keep_rejects(folder / REJECTS, store.folder / "rejects")
        totals = write_batches(store, folder, with_posts, workers, progress)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    loaded = totals.get("loaded", 0)
    return LoadSummary(
        files=len(sources),
        formats=dict(sum((source.formats for source in sources), Counter()).most_common()),
        records=sum(source.records for source in sources),
        loaded=loaded,
        duplicates=sum(source.posts for source in sources) - loaded,
        skipped=dict(sum((source.skipped for source in sources), Counter())),
        rejected=sum(source.rejected for source in sources),
        rejects_file=rejects_file,
        updated=totals.get("updated", 0),
        repaired=sum(source.repaired for source in sources),
        users=totals.get("new_users", 0),
        mentions=totals.get("mentions", 0),
        earliest=_moment(totals.get("earliest")),
        latest=_moment(totals.get("latest")),
    )


def _with_posts(sources: Sequence[Source], progress: Progress) -> list[Source]:
    """A file of nothing but rejects is a mistake. An empty one, beside others, is a quiet day."""
    with_posts = [source for source in sources if source.posts]
    for source in sources:
        if source.rejected and not source.posts:
            raise InputError(
                f"{source.path} gave no posts, so nothing was loaded.\nAt {source.first_reject}."
            )
        if not with_posts:
            raise InputError(f"{source.path} holds no posts. Check that it is the right file.")
        if not source.posts:
            progress.note(f"{source.path} holds no posts.")
    return with_posts


def _keep_rejects(rejects: Path, folder: Path) -> Path | None:
    """Named by content, so that no load overwrites another's and the same load adds no file."""
    if not rejects.exists():
        return None
    with rejects.open("rb") as file:
        name = hashlib.file_digest(file, "sha256").hexdigest()[:8]
    folder.mkdir(exist_ok=True)
    return rejects.replace(folder / f"rejects-{name}.jsonl")


def _moment(seconds: int | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)

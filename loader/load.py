"""A load from end to end: read and check every file, then write what was read."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from ..common.attributes import POST_PROPERTIES, distinct_names
from ..common.errors import InputError
from ..common.files import scratch_folder
from ..common.progress import Progress, first_few
from ..cypher import Row, Store
from .accounts import read_follows, read_users
from .batches import Source
from .forget import forget_revealed
from .formats.base import ReadOptions
from .plan import Plan
from .post_attributes import PostTable, read_post_table
from .posts import POST_KINDS
from .reading.inputs import Input
from .reading.read import read_files
from .reading.rejects import REJECTS, keep_rejects, write_reject
from .sources import source_id
from .summary import LoadSummary
from .writing.accounts import list_source, write_follows, write_users
from .writing.forgotten import Forgotten
from .writing.post_table import write_post_table
from .writing.stage import Stage
from .writing.write import write_batches

_NAMED_IN_NOTES = 3


def load_files(
    store: Store, plan: Plan, options: ReadOptions, workers: int, progress: Progress
) -> LoadSummary:
    """The caller holds the write lock. Nothing is written unless every file could be read."""
    # In the workspace, which is private and, unlike /tmp, never held in memory.
    with scratch_folder(store.folder / "staging") as folder:
        reading = _Reading(plan, options, folder, workers, progress)
        with_posts = [source for source in reading.sources if source.posts]
        if plan.users and not (with_posts or plan.follows) and store.local and not store.local.has_store:
            raise InputError(f"There are no users in {store.folder} to describe. Load the posts first.")
        if plan.post_table and not with_posts and store.is_empty():
            raise InputError(
                f"There are no posts in {store.folder} for `posts=` to add columns to. "
                "Load them first, with `flockline load PATH`."
            )
        if not store.is_empty():
            forget_revealed(store, folder, with_posts, workers, progress)
        totals = write_batches(store, folder, with_posts, workers, progress) if with_posts else {}
        summary = reading.summary(totals)
        for file in plan.follows:
            source = list_source("follows", file, str(options))
            edges = write_follows(store, read_follows(file, options), progress, source)
            summary = replace(
                summary,
                follows=summary.follows + edges.added,
                known_follows=summary.known_follows + edges.known,
            )
        if plan.users:
            source = list_source("users", plan.users, str(options))
            table = write_users(store, read_users(plan.users, options), progress, source)
            summary = replace(
                summary,
                users=max(summary.users - table.merged, 0),
                matched_users=table.matched,
                unmatched_users=table.unmatched,
                attributes=table.columns,
            )
            _reject_unmatched(folder, plan.users, "user", table.unmatched)
        if plan.post_table and reading.post_table:
            source = list_source("post attributes", plan.post_table, str(options))
            written = write_post_table(store, reading.post_table, source, progress)
            summary = replace(
                summary,
                matched_posts=len(reading.post_table.ids) - len(written.unmatched),
                unmatched_posts=written.unmatched,
                post_attributes=reading.kept | written.columns,
            )
            _reject_unmatched(folder, plan.post_table, "post", written.unmatched)
        if (folder / REJECTS).stat().st_size:
            Forgotten(store.graph).blank_rejects(folder / REJECTS)
        return replace(summary, rejects_file=keep_rejects(folder / REJECTS, store.folder / "rejects"))


def _reject_unmatched(folder: Path, file: Input, what: str, rows: Sequence[tuple[int, str]]) -> None:
    with (folder / REJECTS).open("a", encoding="utf-8") as rejects:
        for line, name in rows:
            write_reject(rejects, file.path, line, f"no such {what} is in the collection", name)


def try_files(plan: Plan, options: ReadOptions, workers: int, progress: Progress) -> LoadSummary:
    """A dry run, which needs no workspace."""
    with tempfile.TemporaryDirectory(prefix="flockline-") as name:
        reading, totals = _Reading(plan, options, Path(name), workers, progress), {}
        if with_posts := [source for source in reading.sources if source.posts]:
            with (
                progress.step("Resolving users and duplicates"),
                Stage(Path(name), with_posts, workers) as stage,
            ):
                stage.run("doubt_handles")
                stage.resolve()
                totals = stage.totals()
        attributes = {column: column for column in reading.attributes}
        return replace(reading.summary(totals), follows=reading.pairs, attributes=attributes, dry_run=True)


class _Reading:
    """Reads the posts into `folder`. Follows and users are only checked, and read again to be written."""

    def __init__(
        self, plan: Plan, options: ReadOptions, folder: Path, workers: int, progress: Progress
    ) -> None:
        self._rejects, self._rejected_rows = folder / REJECTS, 0
        self.attributes: dict[str, str] = {}
        with self._rejects.open("a", encoding="utf-8") as rejects:
            self.pairs = sum(
                1 for file in plan.follows for _ in self._checked(read_follows, file, options, rejects)
            )
            for _, _, values in self._checked(read_users, plan.users, options, rejects) if plan.users else ():
                self.attributes |= values
            self.post_table: PostTable | None = None
            if file := plan.post_table:
                self.post_table = read_post_table(
                    file, options.encoding, partial(self._reject, rejects, file)
                )
        sources = read_files(plan.posts, options, folder, workers, progress)
        _check_sources(sources, plan, has_accounts=bool(self.pairs or plan.users or plan.post_table))
        self.kept = _kept_columns(sources, options)
        for note in _notes(sources, plan, options):
            progress.note(note)
        self.sources = [source for source in sources if not source.not_posts]

    def _reject(self, rejects: TextIO, file: Input, line: int, reason: str, record: Any) -> None:
        self._rejected_rows += 1
        write_reject(rejects, file.path, line, reason, record)

    def _checked(self, read: Any, file: Input, options: ReadOptions, rejects: TextIO) -> Iterator[Any]:
        first_reject, any_row = "", False

        def reject(line: int, reason: str, record: Any) -> None:
            nonlocal first_reject
            first_reject = first_reject or f"\nAt line {line}: {reason}."
            self._reject(rejects, file, line, reason, record)

        for row in read(file, options, reject):
            any_row = True
            yield row
        # An archive has its list of followers even when that is empty.
        if not any_row and (first_reject or file.path.suffix != ".js"):
            raise InputError(f"{file.path} gave no accounts, so nothing was loaded.{first_reject}")

    def summary(self, totals: Row) -> LoadSummary:
        every, loaded = Source(0, Path()), totals.get("loaded", 0)
        table = self.post_table
        for source in self.sources:
            every.add(source)
        with self._rejects.open(encoding="utf-8") as file:
            rejects = list(map(json.loads, islice(file, _NAMED_IN_NOTES)))
        return LoadSummary(
            files=len(self.sources),
            formats=dict(every.formats.most_common()),
            records=every.records,
            loaded=loaded,
            duplicates=every.posts - loaded,
            skipped=dict(every.skipped),
            rejected=every.rejected,
            rejects_file=None,
            updated=totals.get("updated", 0),
            repaired=every.repaired,
            users=totals.get("new_users", 0),
            mentions=totals.get("mentions", 0),
            earliest=_moment(totals.get("earliest")),
            latest=_moment(totals.get("latest")),
            kinds={name: every.kinds[kind] for kind, name in enumerate(POST_KINDS)},
            undated=every.undated,
            rounded=every.rounded,
            columns=every.columns,
            first_rejects=[f"{Path(r['file']).name}, line {r['line']}: {r['reason']}" for r in rejects],
            rejected_rows=self._rejected_rows,
            post_attributes=self.kept | distinct_names(table.values if table else (), POST_PROPERTIES),
            sources=[source_id(source.hash) for source in self.sources if source.posts],
            rounded_posts=table.rounded if table else 0,
        )


def _kept_columns(sources: Sequence[Source], options: ReadOptions) -> dict[str, str]:
    """Each with its property. One that is empty everywhere is a slip of the pen."""
    kept = distinct_names(options.keep, POST_PROPERTIES)
    for column, name in kept.items():
        if not any(source.kept[name] for source in sources):
            raise InputError(
                f"No post in these files has a value in a column '{column}', so nothing was loaded. "
                "Give `keep=` a column's name, or a JSON key such as user.location."
            )
    return kept


def _check_sources(sources: Sequence[Source], plan: Plan, has_accounts: bool) -> None:
    """A file of nothing but rejects is a mistake. An empty one, beside others, is a quiet day."""
    for source, input in zip(sources, plan.posts, strict=True):
        if source.not_posts and input.named:
            raise InputError(f"{source.path}: {source.not_posts}.")
        if source.rejected and not (source.posts or source.not_posts):
            raise InputError(
                f"{source.path} gave no posts, so nothing was loaded.\nAt {source.first_reject}."
            )
    if sources and not any(source.posts for source in sources) and (not has_accounts or plan.posts[0].named):
        source = next((source for source in sources if source.not_posts), sources[0])
        if source.not_posts:
            raise InputError(f"None of the files holds posts.\n{source.path}: {source.not_posts}.")
        found = ", ".join(f"{count:,} {what}" for what, count in source.skipped.items())
        only = f", only {found}" if found else ""
        raise InputError(f"{source.path} holds no posts{only}. Check that it is the right file.")


def _notes(sources: Sequence[Source], plan: Plan, options: ReadOptions) -> Iterator[str]:
    others = [source for source in sources if source.not_posts]
    for source in others[:_NAMED_IN_NOTES]:
        yield f"Left out {source.path.name}, which is not posts: {source.not_posts}."
    if any(source.path.suffix in (".csv", ".tsv", ".xlsx") for source in others):
        yield "A follow list is loaded with `follows=FILE`, and a table of users with `users=FILE`."
    if rest := [file.path for file in (*others[_NAMED_IN_NOTES:], *plan.left_out)]:
        yield f"Not posts, so left out: {_some(rest)}."
    if plan.excluded:
        yield f"Excluded {_some([file.path for file in plan.excluded])}."
    if empty := [source.path for source in sources if not (source.posts or source.not_posts)]:
        yield f"No posts are in {_some(empty)}."
    for source in sources:
        for sheet, reason in source.unread_sheets.items():
            yield f"Left out the sheet '{sheet}' of {source.path.name}: {reason}."
    yield from sorted({note for source in sources for note in source.notes})
    if not options.encoding and (guessed := [s.path for s in sources if s.posts and s.encoding == "cp1252"]):
        yield f"Read as Windows-1252: {_some(guessed)}. For another code page, name its `encoding=`."


def _some(paths: Sequence[Path]) -> str:
    return first_few([path.name for path in paths], _NAMED_IN_NOTES)


def _moment(seconds: int | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)

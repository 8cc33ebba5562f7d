"""Results for people who have no database: the report, the alluvial diagram and the exports."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..analysis.core.stored import EmotionsAnalysis
from ..common.errors import InputError
from ..common.files import output_file, output_folder
from ..cypher import Graph, Row
from ..cypher.frames import native
from .session import ANALYZE_COMMANDS, DEFAULT_NAME, PathName, Session

if TYPE_CHECKING:
    from ..report.alluvial import Alluvial
    from ..report.selection import Selection
    from ..report.snapshot import Snapshot

KeepNamed = PathName | Iterable[str] | None


def alluvial(
    session: Session,
    top: int | None = None,
    *,
    attribute: str | None = None,
    pseudonymize: bool = False,
    keep_named: KeepNamed = None,
    name: str = DEFAULT_NAME,
) -> "Alluvial":
    """The alluvial diagram of the `top` groups, by default 20 and those of the strongest events.

    A notebook shows it, and `save` writes it as SVG, PDF or PNG.

    >>> diagram = workspace.alluvial(top=10)
    """
    from ..report import pull
    from ..report.alluvial import draw_alluvial

    public = _public_figures(pseudonymize, keep_named)

    def read(graph: Graph, analysis: Row) -> "tuple[Snapshot, Selection]":
        snapshot, chosen = pull.pull_top(graph, analysis, top)
        snapshot = pull.with_attribute(graph, snapshot, attribute)
        return (snapshot if public is None else pull.with_people(graph, snapshot)), chosen

    snapshot, chosen = _for_readers(session, name, read, public)
    return draw_alluvial(snapshot, chosen).figure()


def report(
    session: Session,
    path: PathName = "flockline-report.html",
    *,
    top: int | None = None,
    attribute: str | None = None,
    categories: PathName | None = None,
    pseudonymize: bool = False,
    keep_named: KeepNamed = None,
    name: str = DEFAULT_NAME,
    force: bool = False,
) -> Path:
    """Write one HTML file that works offline, and return its path.

    A .svg, .pdf or .png name gives the diagram alone.
    The options are those of `flockline report`. `keep_named` is a file of handles, or a list of them.
    Only with `force` does it replace a file that is not an earlier report.

    >>> page = workspace.report("for-review.html", pseudonymize=True)
    """
    from ..analysis.views.categories import read_categories
    from ..report import pull
    from ..report.files import DIAGRAMS, PAGE
    from ..report.page import write_page
    from ..report.pull_page import with_page

    kind = DIAGRAMS.get(Path(path).suffix.lower(), PAGE)
    target = output_file(path, kind, force)
    if kind is not PAGE:
        alluvial(
            session, top, attribute=attribute, pseudonymize=pseudonymize, keep_named=keep_named, name=name
        ).save(target, force=force)
        return target
    public = _public_figures(pseudonymize, keep_named)
    domains = read_categories(Path(categories).expanduser()) if categories else None

    def read(graph: Graph, analysis: Row) -> "tuple[Snapshot, Selection]":
        snapshot, chosen = pull.pull_top(graph, analysis, top)
        snapshot = pull.with_attribute(graph, snapshot, attribute)
        topics, emotions = native(session.companion("topics", name)), _latest_scoring(session)
        return with_page(graph, snapshot, chosen, domains, topics, emotions, quoting=public is None), chosen

    snapshot, chosen = _for_readers(session, name, read, public)
    with session.progress.step("Writing the report"):
        write_page(snapshot, chosen, target)
    return target


def export(
    session: Session,
    format: str,
    path: PathName,
    *,
    pseudonymize: bool = False,
    keep_named: KeepNamed = None,
    name: str = DEFAULT_NAME,
    force: bool = False,
) -> Path:
    """Write a `gexf`, `graphml` or `json` file, or a folder of `csv` tables, and return its path.

    Only with `force` does it replace anything but an earlier export in that format.

    >>> file = workspace.export("gexf", "mentions.gexf")
    """
    from ..report import pull
    from ..report.attributes import attribute_headings, with_attributes
    from ..report.exports import WRITERS
    from ..report.files import file_exports, table_exports

    if format not in WRITERS:
        raise InputError(f"Cannot export '{format}'. Choose from: {', '.join(WRITERS)}.")
    headings = attribute_headings(session.graph)
    if format == "csv":
        target = output_folder(path, table_exports(headings), force)
    else:
        target = output_file(path, file_exports(headings)[format], force)
    public = _public_figures(pseudonymize, keep_named)

    def read(graph: Graph, analysis: Row) -> "tuple[Snapshot, Selection]":
        snapshot, everything = pull.pull_all(graph, analysis)
        snapshot = with_attributes(graph, snapshot)
        snapshot = pull.with_people(graph, snapshot)
        if format == "json":
            snapshot = pull.with_contents(
                snapshot, everything, pull.detailed_posts(graph, snapshot, everything)
            )
        return snapshot, everything

    if headings and public is not None:
        session.progress.note("Attributes are left out, since a user's values can tell who they are.")
    snapshot, _ = _for_readers(session, name, read, public)
    with session.progress.step("Writing the export"):
        WRITERS[format](snapshot, target)
    return target


def _latest_scoring(session: Session) -> EmotionsAnalysis | None:
    """The emotions analysis whose scores the posts hold. No other agrees with the communities' shares."""
    analyses = session.analyses("emotions")
    for latest in session.graph.read("emotions/latest"):
        if latest["name"] in analyses:
            return native(session.analysis("emotions", latest["name"]))
    if analyses:
        session.progress.note(
            "The report leaves out emotions, as the analysis that scored the posts last was deleted. "
            "Run `flockline analyze emotions` to have them."
        )
    return None


def _for_readers(
    session: Session,
    name: str,
    read: "Callable[[Graph, Row], tuple[Snapshot, Selection]]",
    public: list[str] | None,
) -> "tuple[Snapshot, Selection]":
    """What `read` pulls, pseudonymized if that was asked for, and with its outdated analyses marked."""
    from ..report.privacy.job import pseudonymize
    from ..report.privacy.posts import read_written

    def pulled() -> "tuple[Snapshot, Selection]":
        graph, lineage = session.graph, native(session.analysis("lineage", name))
        with ThreadPoolExecutor(2) as pool:
            written = None if public is None else pool.submit(read_written, graph, pool)
            with session.progress.step("Reading the analysis"):
                snapshot, chosen = read(graph, lineage)
            analyses = [part.analysis for part in (snapshot, snapshot.topics, snapshot.moods) if part]
            outdated = tuple(analysis["kind"] for analysis in analyses if session.is_outdated(analysis))
            if written and public is not None:
                _refuse_names_of_the_removed(session, analyses)
                posts = written.result()
                snapshot = pseudonymize(graph, snapshot, posts, session.path, public, session.progress)
        return replace(snapshot, outdated=outdated), chosen

    return session.consistently(pulled)


def _refuse_names_of_the_removed(session: Session, analyses: Iterable[Row]) -> None:
    """Names are withheld by looking at the users, so a caption could keep those of users who have gone."""
    removed_in = session.store.state()["removed_in"]
    if kinds := [analysis["kind"] for analysis in analyses if analysis["revision"] < removed_in]:
        commands = " and ".join(f"`flockline {ANALYZE_COMMANDS[kind]}`" for kind in kinds)
        raise InputError(
            f"Posts were taken out since the analysis, so `pseudonymize=True` could miss a name. "
            f"Run {commands} again."
        )


def _public_figures(pseudonymize: bool, keep_named: KeepNamed) -> list[str] | None:
    """The accounts that stay named. None when all of them do."""
    from ..report.privacy.pseudonyms import read_public_figures

    if not pseudonymize:
        if keep_named is not None:
            raise InputError("`keep_named=` only makes exceptions to `pseudonymize=True`. Give that as well.")
        return None
    if isinstance(keep_named, str | os.PathLike):
        return read_public_figures(Path(keep_named).expanduser())
    return list(keep_named or ())

"""Tables of the analyst's own columns, by post id."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..common.attributes import EVIDENCE_COLUMNS
from ..common.tables import unguarded
from .accounts import Reject, padded, table_rows
from .formats.cells import label_in, plain_name
from .id_lists import ID_COLUMNS, ROUNDED, id_column, permalink_column, post_name
from .other_ids import PostName
from .reading.delimited import SEPARATORS
from .reading.framing import framing_of
from .reading.inputs import Input, single_input
from .reading.read import naming_file
from .reading.table_rows import checked_rows

# The post has its own text, and a second copy would outlive `forget`.
_TEXT_COLUMNS = ("text", "fulltext")


@dataclass
class PostTable:
    """The usable rows, column by column. An empty cell is ''."""

    values: dict[str, list[str]]
    lines: list[int] = field(default_factory=list)
    ids: list[PostName] = field(default_factory=list)
    rounded: int = 0
    """Rows that were rejected for a rounded id."""


def read_post_table(path: Path | Input, encoding: str | None, reject: Reject) -> PostTable:
    input = single_input(path)
    with naming_file(input):
        rows = table_rows(input, framing_of(input, encoding), _is_header, SEPARATORS)
        _, header, _ = next(rows, (0, [], None))
        if (id_at := id_column(header)) is None:
            raise ValueError("there is no column of post ids. Call one `id`")
        link_at, names = permalink_column(header), _attribute_columns(header, id_at)
        table = PostTable({name: [] for name in names.values()})
        for line, cells, problem in checked_rows(padded(rows, header), header, {id_at: None}):
            try:
                if problem:
                    raise ValueError(problem)
                table.ids.append(post_name(cells[id_at], "" if link_at is None else cells[link_at]))
            except ValueError as error:
                table.rounded += str(error) == ROUNDED
                reject(line, str(error), cells)
                continue
            table.lines.append(line)
            for at, name in names.items():
                table.values[name].append(label_in(unguarded(cells[at])))
        if not table.ids:
            cause = "a spreadsheet rounded its ids" if table.rounded else "no row has a post's id"
            raise ValueError(f"{cause}. Give the exact ids, saved as text, or a `permalink` column")
    return table


def _is_header(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and id_column(cells) is not None


def _attribute_columns(header: Sequence[str], id_at: int) -> dict[int, str]:
    """By position. A file of evidence that somebody has coded gives only what they added."""
    evidence = set()
    if {"permalink", "quote_of"} <= set(header):
        evidence = set(header[: header.index("quote_of") + 1]) & EVIDENCE_COLUMNS
        evidence |= {name for name in header if name.startswith("user.")}
    names = {
        at: label_in(name)
        for at, name in enumerate(header)
        if at != id_at
        and name.strip()
        and not name.startswith("Unnamed: ")
        and plain_name(name) not in (*ID_COLUMNS, *_TEXT_COLUMNS)
        and name not in evidence
    }
    if not names:
        raise ValueError("it has no column of your own. Add one for each attribute, such as `stance`")
    if len(set(names.values())) < len(names):
        raise ValueError("two columns have one name. Rename one of them")
    return names

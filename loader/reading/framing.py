"""How a file holds its records, told from its first bytes."""

import io
import re
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from ..posts import NotPosts
from .delimited import as_text
from .inputs import ZIP, Input

_HEAD_BYTES = 1 << 20
# An X archive's files are scripts that assign one array.
SCRIPT_OPENING = re.compile(r"\s*(?:window\.YTD\.(\w+)\.part\d+|Grailbird\.data\.tweets_\w+)\s*=\s*")
_JSON_OPENING = re.compile(r"""\s*(?:\{\s*["'}]|\[\s*[\[{\]]|[\[{]\s*$)""")
# A failed download saves the server's error page under the data's name.
_WEB_PAGE = re.compile(
    r"\s*<(?:!doctype\b|!--|\?xml\b|(?:html|head|body|meta|script|div)[\s>])", re.IGNORECASE
)
# What people save with JSON that they copy from a chat or a manual. A sentence may come before a fence.
_BEFORE_JSON = {
    "inside a Markdown fence. Delete the fence's lines and any text around them": re.compile(
        r"(?:.*\n)?[ \t]*(?:```|~~~)[`~]*[ \t]*\w*"
    ),
    "after a comment, which JSON does not allow. Delete the comment": re.compile(
        r"(?:\s*+(?:(?://|#).*+|/\*(?s:.*?)\*/))++"
    ),
}
_TOP_LINES = 50
_UNREAD = {
    (0, b"\xd0\xcf\x11\xe0"): "an Office file of the old kind. Save it as .xlsx or as CSV",
    (257, b"ustar"): "a tar archive. Unpack it, and load the folder",
}


@dataclass(frozen=True)
class Framing:
    kind: Literal["json lines", "json", "CSV", "xlsx", "Parquet"]
    encoding: str = "utf-8"
    # Which part of an X archive the file is.
    archive_part: str | None = None


def framing_of(input: Input, encoding: str | None) -> Framing:
    """`encoding` is the user's. Raises NotPosts for a file that nothing here reads."""
    head = input.head(_HEAD_BYTES)
    if head.startswith(ZIP):
        return Framing("xlsx")
    if head.startswith(b"PAR1\x15"):
        return Framing("Parquet")
    for (position, magic), what in _UNREAD.items():
        if head.startswith(magic, position):
            raise NotPosts(f"it is {what}")
    if not encoding and (framing := _json_framing(head, "utf-8")):
        return framing
    encoding = encoding or input.encoding()
    if not encoding:
        raise NotPosts("it is not text, Parquet or a workbook. If it is text, name its `encoding=`")
    return _json_framing(head, encoding) or Framing("CSV", encoding)


def _json_framing(head: bytes, encoding: str) -> Framing | None:
    top = (line.lstrip("\ufeff").rstrip() for line in as_text(io.BytesIO(head), encoding))
    top_lines = list(islice(filter(None, top), _TOP_LINES))
    lines = top_lines[:3]
    if _WEB_PAGE.match("\n".join(lines)):
        raise NotPosts("it is a web page or XML")
    if script := SCRIPT_OPENING.match("\n".join(lines)):
        return Framing("json", encoding, script[1])
    whole = [line for line in lines if line.startswith('{"') and line.endswith("}")]
    if whole and not lines[0].lstrip().startswith("["):
        return Framing("json lines", encoding)
    if _JSON_OPENING.match("\n".join(lines)):
        return Framing("json", encoding)
    opening = "\n".join(top_lines)
    for where, pattern in _BEFORE_JSON.items():
        if (before := pattern.match(opening)) and _JSON_OPENING.match(opening, before.end()):
            raise NotPosts(f"it is JSON {where}")
    return None

"""Puts the page together."""

import base64
import gzip
import hashlib
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

from markupsafe import Markup

from ...common.files import whole_file
from ..alluvial import draw_alluvial
from ..clock import slot_ends, slot_names
from ..selection import Selection
from ..snapshot import Snapshot
from ..templates import ASSETS, template
from .data import page_data
from .findings import headline
from .methods import methods

MAX_BYTES = 9_500_000
# For the template's own text, and for each row of its table of files.
FRAME_BYTES = 100_000
SOURCE_BYTES = 350
SCRIPTS = (
    *("elements", "data", "address", "charts", "panel", "network", "container", "evidence", "events"),
    *(
        "findings",
        "alluvial",
        "ranking",
        "heatmap",
        "activity",
        "topics",
        "emotions",
        "person",
        "search",
        "main",
    ),
)


def write_page(snapshot: Snapshot, chosen: Selection, path: Path) -> None:
    library = (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8").encode()
    with ThreadPoolExecutor(1) as pool:
        compressed = pool.submit(gzip.compress, library, 6, mtime=0)
        drawing = draw_alluvial(snapshot, chosen)
        diagram = drawing.rendered("alluvial.html")
    packed = base64.b64encode(compressed.result()).decode()
    script = '"use strict";\n' + _joined(ASSETS / "scripts" / f"{name}.js" for name in SCRIPTS)
    used = sum(len(part.encode()) for part in (diagram, packed, script))
    used += FRAME_BYTES + SOURCE_BYTES * len(snapshot.collection["sources"])
    page = template("page.html").render(
        snapshot=snapshot,
        start=slot_names(snapshot)[0],
        end=slot_ends(snapshot)[-1],
        headline=headline(snapshot),
        methods=methods(snapshot),
        diagram=Markup(diagram),
        data=Markup(page_data(snapshot, chosen, drawing.palette, MAX_BYTES - used)),
        library=Markup(packed),
        style=Markup(_joined(sorted((ASSETS / "styles").glob("*.css")))),
        script=Markup(script),
        script_hashes=Markup(" ".join(map(_policy_hash, (script.encode(), library)))),
    )
    with whole_file(path) as draft:
        draft.write_bytes(page.encode())


def _joined(paths: Iterable[Path]) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _policy_hash(script: bytes) -> str:
    """The page's policy lets only these exact scripts run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script).digest()).decode()}'"

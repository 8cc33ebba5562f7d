"""The mention graph over time, as GEXF. SQL writes the nodes and edges, of which there may be millions."""

from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pandas as pd
import pyarrow as pa

from ..common.files import whole_file
from ..common.tables import plain
from .clock import lasts_days, local
from .containers import leader_names, present_users
from .snapshot import Snapshot
from .templates import ASSETS, template
from .xml_text import BATCH_ROWS, escaped, escaped_column, joined


def write_gexf(snapshot: Snapshot, path: Path) -> None:
    opening = template("graph.gexf").render(
        teams=snapshot.has_teams,
        outdated=bool(snapshot.outdated),
        time_format="date" if lasts_days(snapshot) else "dateTime",
        attribute_names=list(map(escaped, snapshot.attributes.columns)),
    )
    with whole_file(path) as draft, draft.open("wb") as file:
        file.write(opening.encode())
        file.writelines(_elements(snapshot))
        file.write(b"</graph>\n</gexf>\n")


def _elements(snapshot: Snapshot) -> Iterator[bytes]:
    with TemporaryDirectory() as spill, duckdb.connect(config={"temp_directory": spill}) as database:
        database.execute("SET enable_progress_bar = false")
        for name, table in _tables(snapshot).items():
            database.register(name, pa.Table.from_pandas(table, preserve_index=False))
        for kind in ("nodes", "edges"):
            query = (ASSETS / "gexf" / f"{kind}.sql").read_text(encoding="utf-8")
            yield f"<{kind}>\n".encode()
            for batch in database.sql(query, params={"spans": _spans(snapshot)}).to_arrow_reader(BATCH_ROWS):
                yield joined(batch[0])
            yield f"</{kind}>\n".encode()


def _tables(snapshot: Snapshot) -> dict[str, pd.DataFrame]:
    """What the queries read, with all text escaped for XML."""
    communities = snapshot.communities.assign(
        leaders=snapshot.communities["id"].map(leader_names(snapshot.communities))
    )
    by_user = snapshot.attributes.rename_axis(index="user", columns="name")
    attributes = pd.DataFrame({"value": by_user.stack()}).reset_index()
    texts_and_numbers = {
        "users": (present_users(snapshot), ["id", "handle", "name", "camp"], []),
        "attributes": (attributes, ["user", "name", "value"], []),
        "communities": (communities, ["id", "dynamic", "name", "leaders"], ["slot"]),
        "members": (snapshot.members, ["user", "community", "role"], ["pagerank"]),
        "mentions": (snapshot.mentions, ["source", "target"], ["slot", "weight"]),
    }
    return {
        name: table[numbers].assign(**{column: escaped_column(table[column]) for column in texts})
        for name, (table, texts, numbers) in texts_and_numbers.items()
    }


def _spans(snapshot: Snapshot) -> list[str]:
    """Each slot's attributes. GEXF's intervals include their end, so each stops short of the next."""
    written = (lambda moment: moment.date().isoformat()) if lasts_days(snapshot) else plain
    starts = local(snapshot.slots["start"], snapshot)
    ends = local(snapshot.slots["end"] - timedelta(seconds=1), snapshot)
    return [f'start="{written(start)}" end="{written(end)}"' for start, end in zip(starts, ends, strict=True)]

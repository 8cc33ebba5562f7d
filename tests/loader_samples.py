"""Synthetic records, and a graph as plain values."""

import json
import re
from datetime import UTC, datetime

from flockline.common.progress import SILENT
from flockline.loader.batches import BatchWriter, Source
from flockline.loader.writing.inventory import unpacked
from flockline.loader.writing.write import write_batches


def user(id, handle, **more):
    return {"id_str": str(id), "screen_name": handle, **more}


def v1(id, author, day, text, mentions=(), **more):
    at = datetime(2020, 10, day, 12, tzinfo=UTC).strftime("%a %b %d %H:%M:%S +0000 %Y")
    entities = {"user_mentions": list(mentions)}
    return {"id_str": str(id), "user": author, "created_at": at, "text": text, "entities": entities, **more}


def write_lines(path, *records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def write_csv(path, *rows):
    path.write_text("\n".join(["id,username,created_at,text", *rows]) + "\n", encoding="utf-8", newline="")
    return path


def write_posts(workspace, folder, *sources):
    """Lists of posts straight into the writing side, as one load. Returns their ids in `sources`."""
    folder = folder / str(len(list(folder.iterdir())))
    folder.mkdir()
    files = [Source(number, folder, hash=f"{folder.name}-{number}") for number in range(len(sources))]
    for source, posts in zip(files, sources, strict=True):
        writer = BatchWriter(folder, f"{source.number}-0", source)
        for post in posts:
            writer.add(post)
        writer.flush()
    write_batches(workspace.session.store, folder, files, 1, SILENT)
    return [source.hash for source in files]


def rows(workspace, query):
    return list(
        workspace.session.store.graph.run_text(query, {}).astype(object).itertuples(index=False, name=None)
    )


def snapshot(workspace):
    """Every post, user, concept and edge, with all their properties."""
    nodes = "MATCH (n:User|Tweet|Concept) RETURN labels(n), properties(n)"
    edges = "MATCH (a)-[r]->(b) RETURN a.id, type(r), b.id, properties(r)"
    return sorted(
        json.dumps([sorted(v) if isinstance(v, list) else v for v in row], sort_keys=True, default=str)
        for row in rows(workspace, nodes) + rows(workspace, edges)
    )


def traces(workspace, pattern):
    """Every match in the graph, its inventories and the workspace's own files."""
    everything = "MATCH (n) RETURN properties(n) UNION ALL MATCH ()-[n]->() RETURN properties(n)"
    texts = []
    for (properties,) in rows(workspace, everything):
        if "rows" in properties:
            properties |= {
                "rows": unpacked(properties | {"rows": bytes.fromhex(properties["rows"])}).to_pylist()
            }
        texts.append(json.dumps(properties, default=str))
    files = (file for folder in ("cache", "rejects") for file in (workspace.path / folder).rglob("*"))
    texts += [file.read_text(errors="replace") for file in files if file.is_file()]
    return [text[:300] for text in texts if re.search(pattern, text, re.IGNORECASE)]


def empty(workspace):
    workspace.session.store.graph.run_text("MATCH (n) DETACH DELETE n", {}, write=True)

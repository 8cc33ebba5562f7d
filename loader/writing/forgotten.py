"""What `forget` has removed, so that no load brings it back. The graph keeps only digests, of these keys:

user 12, user @ann      an account's id, and each of its handles where a record gives no id
holder @ann             a handle whose id was unknown, so whichever id a post shows with it
post 34                 a post's id, or a link by which it was named
said AUTHOR TIME TEXT   the same post under another id
retweet OPENING         a retweet of it that does not name its id
"""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import pyarrow as pa

from ...common.files import whole_file
from ...common.patterns import TWITTER_SITE
from ...common.progress import Progress, first_few
from ...cypher import Graph
from ..text import TWITTER_MENTION
from .stage import Stage
from .stored import pull_users

BLANK = "***"
# How a handle is written in a text or a link. `u/` is Reddit's way.
_OPENINGS = rf"(?<![A-Za-z0-9_])@|{TWITTER_SITE}|bsky\.app/profile/|\bu/"
_NAMED = re.compile(rf"({_OPENINGS})([\w.@-]*\w)", re.IGNORECASE)
_TWITTER_HANDLE = re.compile(r"[A-Za-z0-9_]++(?!@|[\w-]*\.[a-z])")
_TOKENS = (re.compile(r"\w+"), re.compile(r"\w[\w.@:/-]*\w"))
# The graph may know these accounts under other handles, and then they are not the forgotten ones.
_UNDATED_HOLDERS = """SELECT DISTINCT "user" FROM read_handles
    WHERE until = 0 AND NOT is_bare("user") AND is_forgotten('holder ' || as_bare("user", handle))"""
_NAMED_IN_NOTES = 20


def digest(key: str) -> str:
    """The same as in forgotten.sql."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()[:16]


class Forgotten:
    def __init__(self, graph: Graph) -> None:
        self.digests = {one for row in graph.read("forget/digests") for one in row["digests"].split()}
        self._saved = set(self.digests)
        self.has = lru_cache(1 << 18)(lambda key: digest(key) in self.digests)

    def add(self, digests: Iterable[str]) -> None:
        self.digests.update(digests)
        self.has.cache_clear()

    def save(self, graph: Graph) -> None:
        if new := self.digests - self._saved:
            graph.write("forget/add_digests", digests=" ".join(sorted(new)))
            self._saved |= new

    def redacted(self, text: str) -> str:
        """`@ann` becomes `@***`, and so does the handle in a link to her."""

        def blank(named: re.Match[str]) -> str:
            opening, name = named.groups()
            short = _TWITTER_HANDLE.match(name)
            for handle in (name, short and short[0]):
                if handle and self.has(f"user @{handle.lower()}"):
                    return opening + BLANK + name[len(handle) :]
            return named[0]

        def blank_mention(mention: re.Match[str]) -> str:
            return f"@{BLANK}" if self.has(f"user @{mention[1].lower()}") else mention[0]

        if not self.digests or ("@" not in text and "/" not in text):
            return text
        # First whatever the loader reads as a mention, then links and the handles of other platforms.
        return _NAMED.sub(blank, TWITTER_MENTION.sub(blank_mention, text))

    def redacted_cells(self, cells: str) -> str:
        """Takes a row of a users table, as JSON."""
        return json.dumps({name: self.redacted(value) for name, value in json.loads(cells).items()})

    def without_forgotten(self, addressed: str) -> str:
        """Takes a copy's `addressed`, as batches.py describes it."""
        return "\t".join(claim for claim in addressed.split("\t") if not self.has(f"user {claim[2:]}"))

    def define_in(self, stage: Stage) -> None:
        stage.rows("CREATE TABLE forgotten (digest VARCHAR)")
        stage.insert_columns("forgotten", pa.table({"digest": pa.array(self.digests, pa.string())}))
        stage.define("redacted", self.redacted)
        stage.define("redacted_cells", self.redacted_cells)
        stage.define("without_forgotten", self.without_forgotten)
        stage.run("forgotten")

    def blank_rejects(self, file: Path, *, dry_run: bool = False) -> int:
        """Empties the rejected records that name somebody or something forgotten, and counts them."""
        if not self.digests:
            return 0
        rejects = list(map(json.loads, file.read_text(encoding="utf-8").splitlines()))
        naming = [reject for reject in rejects if self._is_named_in(f"{reject['reason']} {reject['record']}")]
        if naming and not dry_run:
            for reject in naming:
                reject |= {"reason": BLANK, "record": BLANK}
            with whole_file(file) as draft:
                draft.write_text("".join(json.dumps(reject) + "\n" for reject in rejects), encoding="utf-8")
        return len(naming)

    def _is_named_in(self, record: str) -> bool:
        # In raw JSON a line break runs into the next word.
        record = record.replace("\\n", " ")
        return any(
            self.has(key)
            for pattern in _TOKENS
            for token in set(pattern.findall(record))
            for key in (f"user {token}", f"user @{token.lower()}", f"post {token}")
        )


def find_barred(stage: Stage, graph: Graph) -> None:
    """Fills `barred_users` and `barred_posts`, in a stage that knows what was forgotten."""
    pull_users(stage, graph, stage.table(_UNDATED_HOLDERS).column(0))
    stage.run("doubt_handles")
    stage.run("bar")


def leave_out_forgotten(stage: Stage, graph: Graph, progress: Progress) -> None:
    """The posts that are left out count as skipped.

    Forgetting is for good, so only posts can show that another id or handle is a forgotten account's.
    """
    forgotten = Forgotten(graph)
    if not forgotten.digests:
        return
    forgotten.define_in(stage)
    find_barred(stage, graph)
    has_posts = any(source.posts for source in stage.sources)
    left_out = dict(stage.run("leave_out"))
    for source in stage.sources:
        if count := left_out.get(source.number):
            source.posts -= count
            source.skipped["forgotten posts"] += count
    if has_posts:
        forgotten.add(stage.column("FROM learned"))
        forgotten.save(graph)
    else:
        _note_tied_users(stage, graph, progress)
    stage.rows("CREATE TABLE allowed_copies AS FROM censored(file_copies)")
    stage.rows("CREATE OR REPLACE VIEW file_copies AS FROM allowed_copies")


def _note_tied_users(stage: Stage, graph: Graph, progress: Progress) -> None:
    is_listed = dict(stage.run("tied_references"))
    stored = graph.read("load/stored_users", ids=list(is_listed), keys={})[0]["users"]
    if tied := {user["id"] for user in stored} | {name for name, listed in is_listed.items() if listed}:
        progress.note(
            f"Users whom this list ties to a forgotten account: {first_few(sorted(tied), _NAMED_IN_NOTES)}. "
            "They stay, since a list has no dates and a handle can change hands. "
            "Forget them too if they are that account."
        )

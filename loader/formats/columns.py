"""Which column of a table fills which field: its name proposes, and its values decide.

What the user names is taken as it is. For example, `author_id` is the author's id by its name, but holds
handles if its values are names, and `in_reply_to` may hold posts, handles or flags.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import PurePath

from ..posts import PLAIN, NotPosts, Refused
from ..text import post_in
from .cells import id_in, is_code, is_rounded, may_be_handle, plain_name
from .hidden_authors import REMOVED
from .layouts import (
    EDGE_LIST,
    FIELDS,
    GENERAL,
    REDDIT,
    YOUTUBE,
    candidates,
    fields_of,
    format_of,
    is_named,
    name_pattern,
)
from .reference_columns import FLAG, HANDLE, POST, USER_ID, References
from .row_clock import fits_id
from .row_links import KINDS, PARENTS
from .sample import Sample, is_long_number, is_prose, time_in

FILE_NAME = "FILENAME"
_ROLES = {"retweet": "{retweet}", "reply": "{reply}|reply", "quote": "{quote}", "parent": "{parent}"}
_PARENTS = PARENTS | {"parent": "parent_of"}
# Columns that are named for somebody other than the author, or for a time other than the post's.
_OF_OTHERS = (
    r"\w*({retweet}|repl|quote|parent|mention|target|original|thread|query|search|tag)\w*|to({user}\w*)?"
)
_OF_OTHER_TIMES = (
    r"\w*({user}|join|collect|scrap|crawl|harvest|fetch|retriev|updat|edit|index|insert|added)\w*"
)
_OF_PROFILES = r"{user}?_(description|bio|statuses_count)"
_NO_PARENT = r"\w*(root|thread|conversation|count|by|cid|original|history)\w*|link_id|retweeted"
# The archives of before 2018 repeat their tweets in a table that names no author.
_OF_OLD_ARCHIVES = "retweeted_status_timestamp"
_NO_TEXT = r"\w*(description|bio|title|location|place|name|source|summary|reason)\w*"
# Beside a post, such a column counts what the post has or got, and is no tie's weight.
_COUNT_OF_POST = r"\w*(retweet|repl|mention|interaction|link|{post})\w*(?<!weight)(?<!weights)(?<!strength)"
_COMPARED_TIMES = 100
_REDDIT_ID = re.compile(r"t[13]_[a-z0-9]+")
_YOUTUBE_ID = re.compile(r"Ug[\w-]{18,24}(?:\.[\w-]+)?")
_DISPLAY_NAMES = (
    "seems to hold display names: mentions cannot reach them, and two accounts that share one would merge"
)
_AROUND_HANDLE = re.compile(r"^(?:tweets|posts)[_ -]|^@|[_ -](?:tweets|posts|timeline)$", re.IGNORECASE)


class Columns:
    """The reading of one table. Raises ValueError or Refused where there is none that can be trusted."""

    def __init__(self, header: Sequence[str], sample: Sample, named: Mapping[str, str], file: str) -> None:
        self.header, self.sample, self.format = header, sample, _format_of(header, sample)
        self.at: dict[str, int] = {}
        # The author of every row, where the user gives one.
        self.author: str | None = None
        self.author_in_link = self.time_in_id = False
        self._spaced: set[str] = set()
        self._named, self._candidates = named, candidates(header, self.format)

        absent = list(self._take_named(file))
        self._take_by_name()
        if not self.is_edge_list:
            self.at.pop("weight", None)
        if self.format == EDGE_LIST:
            self._judge_ends()
            self._judge_time()
            self._judge_kind()
        elif self.format == YOUTUBE and "user_id" not in self.at:
            self._judge_author()
        # What a known tool puts in its columns is known.
        elif self.format == GENERAL:
            self._judge_text()
            self._judge_link()
            self._judge_time()
            self._judge_author()
            self._judge_kind()
            self._judge_references()
        if self._may_take("handle"):
            self.author_in_link = any(sample.are_post_links(self.at.get(field)) for field in ("id", "link"))
        self._check_needs(absent)
        if self.format in (GENERAL, EDGE_LIST):
            self._check_kinds()

    @property
    def is_edge_list(self) -> bool:
        return "target" in self.at or "target_id" in self.at

    def shown(self) -> dict[str, str]:
        """The column behind each field, in the words of `columns=`."""
        shown = {field: self.header[self.at[field]] for field in FIELDS if field in self.at}
        if self.time_in_id:
            shown["time"] = self.header[self.at.get("id", self.at.get("link", 0))]
        return shown | ({"handle": f"@{self.author}"} if self.author else {})

    def notes(self) -> Iterator[str]:
        """What the user should know about the graph that this reading gives."""
        has_handles = self.author or self.author_in_link or self.at.keys() & {"handle", "mention_ids"}
        if self.is_edge_list:
            yield "In an edge list, the rows of one post count as duplicates. Each target keeps its tie."
        elif not has_handles and self.sample.mentioned(self.at.get("text")):
            yield (
                "The authors have only ids and the texts have handles, so no mention can reach an author "
                "unless a table of user_id and handle joins them, in `users=`."
            )

    def check_name(self, name: str) -> None:
        """Takes a handle with a space. In a table sorted by author, the first rows may have shown none."""
        if self.format in (GENERAL, YOUTUBE) and "handle" in self.at and "handle" not in self._named:
            self._spaced.add(name)
            if len(self._spaced) >= 5:
                column = self.header[self.at["handle"]]
                raise Refused(
                    f"'{column}' {_DISPLAY_NAMES}.\nTo go on, add `columns={{'handle': '{column}'}}`"
                )

    def check_weight(self, cell: str) -> None:
        """A tie is one post at one time. Making many of a row would invent posts, and their times."""
        if _is_weight(cell):
            raise Refused(
                f"the column '{self.header[self.at['weight']]}' gives a tie the weight {cell[:20]}, "
                "but flockline counts each row as one tie.\n"
                "Load a row for each single tie, with its own time. "
                "Or, to count every row once whatever its weight, add `columns={'weight': ''}`"
            )

    def _take_named(self, file: str) -> Iterator[str]:
        """Yields the names that are no columns."""
        plain = [plain_name(name[:200]) or None for name in self.header]
        for field, name in self._named.items():
            if name in self.header and name:
                self.at[field] = self.header.index(name)
            elif field == "handle" and name.startswith("@"):
                self.author = name[1:]
            elif plain_name(name) in plain:
                self.at[field] = plain.index(plain_name(name))
            elif field == "handle" and name == FILE_NAME:
                stem = re.sub(
                    r"(\.(csv|tsv|txt|xlsx|parquet|n?d?jsonl?|gz|zst|bz2|xz))+$", "", PurePath(file).name
                )
                self.author = _AROUND_HANDLE.sub("", stem)
            elif name:
                yield name

    def _take_by_name(self) -> None:
        for field in FIELDS:
            free = [at for at in self._candidates[field] if at not in self.at.values()]
            if field == "weight" and self._are_rows_posts():
                free = [at for at in free if not is_named(self.header[at], _COUNT_OF_POST)]
            if free and field not in self._named:
                self.at[field] = (
                    next((at for at in free if self._fits(field, at)), free[0]) if free[1:] else free[0]
                )

    def _are_rows_posts(self) -> bool:
        """A bare `id` may only number the rows of summed ties."""
        at = self.at.get("id")
        is_posts_id = at is not None and name_pattern("{post}").match(plain_name(self.header[at]))
        return bool(is_posts_id) or "text" in self.at or self.sample.mostly(at, is_long_number)

    def _fits(self, field: str, at: int) -> bool:
        """Chooses among several columns with a fitting name."""
        sample = self.sample
        if field == "time":
            return sample.mostly(at, time_in)
        if field == "id":
            return self._are_own_ids(at)
        if field == "link":
            return sample.are_post_links(at)
        if field == "weight":
            return sample.share(at, _is_weight) > 0
        if field == "text":
            # In a table of comments, the text of the post that they answer repeats.
            distinct = [len(set(sample.values(other))) for other in (at, *self._candidates["text"])]
            return distinct[0] > max(distinct) / 2
        if field == "handle" and sample.are_display_names(at):
            return False
        return field not in ("handle", "user_id") or bool(sample.values(at))

    def _unused(self, but: str = "") -> list[int]:
        """The columns that fill no field, but for those with such a name."""
        used = set(self.at.values())
        return [at for at, name in enumerate(self.header) if at not in used and not is_named(name, but)]

    def _may_take(self, field: str) -> bool:
        return field not in self.at and field not in self._named

    def _move(self, field: str, other: str) -> None:
        at = self.at.pop(field)
        if self._may_take(other):
            self.at[other] = at

    def _judge_text(self) -> None:
        if self._may_take("text") and not self._is_of_profiles():
            likely = [
                at for at in self._prose(but=_NO_TEXT) if self.sample.share(at, re.compile("[@#]|://").search)
            ]
            if len(likely) == 1:
                self.at["text"] = likely[0]
        # A `text` beside `full_text` is the whole text only if it goes on from the same words.
        if (at := self.at.get("long_text")) is not None and "long_text" not in self._named:
            pairs = zip(self.sample.cells(self.at.get("text")), self.sample.cells(at), strict=True)
            differs = any(len(long) > len(text) and long[:20] != text[:20] for text, long in pairs)
            if is_named(self.header[at], "text") and (differs or "text" in self._named):
                del self.at["long_text"]

    def _prose(self, but: str) -> list[int]:
        return [at for at in self._unused(but) if self.sample.mostly(at, is_prose)]

    def _is_of_profiles(self) -> bool:
        return any(is_named(name, _OF_PROFILES) for name in self.header)

    def _are_own_ids(self, at: int) -> bool:
        """In a table of comments, `post_id` is what they comment on."""
        posts = set(zip(self.sample.cells(at), self.sample.cells(self._first("text")), strict=True))
        ids = {id for id, _ in posts if id}
        return len(ids) > len(posts) / 2

    def _first(self, field: str) -> int | None:
        return self.at.get(field, next(iter(self._candidates[field]), None))

    def _judge_link(self) -> None:
        """A column of addresses, each of another post, holds the rows' own."""
        sample = self.sample
        if "link" in self._named or sample.are_post_links(self.at.get("link")):
            return
        for at in self._unused(but=_OF_OTHERS):
            if sample.are_post_links(at) and sample.is_full(at) and self._are_own_ids(at):
                self.at["link"] = at
                return

    def _judge_time(self) -> None:
        sample, at = self.sample, self.at.get("time")
        # Billionths of a second are as long as ids, so the name or the id's own column must agree.
        if at is not None and sample.mostly(at, is_long_number):
            is_id = is_named(self.header[at], r"\w*id(_str)?")
            if is_id or sample.cells(at) == sample.cells(self.at.get("id")):
                self.at.setdefault("id", self.at.pop("time"))
                self.time_in_id = True
        if self._may_take("time") and not self.time_in_id:
            dated = [at for at in self._unused(but=f"{_OF_OTHER_TIMES}|{_OF_OTHERS}") if self._are_dates(at)]
            if len(dated) == 1:
                self.at["time"] = dated[0]
            else:
                self.time_in_id = self._has_tweet_ids()

    def _are_dates(self, at: int) -> bool:
        """A bare number is no sign of a time."""
        return self.sample.share(at, lambda cell: not re.fullmatch(r"[\d.,]+", cell) and time_in(cell)) > 0.9

    def are_tweets(self) -> bool:
        """Whether the rows' times show that the ids are tweets'. Without any times, the names must."""
        rows = zip(self.sample.cells(self.at.get("time")), self.sample.cells(self.at.get("id")), strict=True)
        fits = list(islice((fit for row in rows if (fit := fits_id(*row)) is not None), _COMPARED_TIMES))
        return self.time_in_id or (sum(fits) > 0.9 * len(fits) if fits else self._has_tweet_ids())

    def _has_tweet_ids(self) -> bool:
        """Other platforms' ids are as long, and carry their times in other ways."""
        sample, at = self.sample, self.at.get("id")
        if sample.mostly(self.at.get("link"), lambda cell: is_long_number((post_in(cell) or ("",))[0] or "")):
            return True
        # A bare `id` may also be the author's.
        return at is not None and "tweet" in self.header[at].lower() and sample.mostly(at, is_long_number)

    def _judge_author(self) -> None:
        sample = self.sample
        if self.author or "handle" in self._named:
            return
        if "handle" in self.at and sample.are_display_names(self.at["handle"]):
            name = self.at.pop("name", None)
            self._move("handle", "name")
            if name is not None and sample.values(name) and not sample.are_display_names(name):
                self.at["handle"] = name
        self._find_handles()
        are_names = sample.mostly(
            self.at.get("user_id"), lambda cell: may_be_handle(cell) and not is_code(cell)
        )
        if are_names and "handle" not in self.at and "user_id" not in self._named:
            self._move("user_id", "handle")
        if self._may_take("handle") and self._may_take("user_id") and "name" not in self._named:
            self._judge_lone_name(self.at.get("name"))

    def _judge_lone_name(self, at: int | None) -> None:
        """Among a few dozen display names, some would have a space."""
        if self.sample.share(at, lambda cell: cell.lstrip("-").isdecimal()) == 1:
            self._move("name", "user_id")
        elif len(set(self.sample.values(at))) >= 20 and self.sample.share(at, may_be_handle) == 1:
            self._move("name", "handle")

    def _find_handles(self) -> None:
        """The column in which the texts' @names are found, if the one with the name has hardly any."""
        sample, text = self.sample, self.at.get("text")
        reached, mentioned = sample.reached(self.at.get("handle"), text), len(sample.mentioned(text))
        # No other column could reach five times as many.
        if "handle" in self.at and mentioned < max(2, 5 * reached):
            return
        own = [
            self.at[field] for field in ("user_id", "name") if field in self.at and field not in self._named
        ]
        unused = self._unused(but=_OF_OTHERS)
        others = [at for at in own + unused if self._may_be_handles(at)]
        own += [at for at in unused if is_named(self.header[at], r"{user}\w*")]
        if not others:
            return
        best = max(others, key=lambda at: sample.reached(at, text))
        # A few matches may be chance, as when `@5` is a time of day and 5 is an id.
        needed = max(1 if best in own and "handle" not in self.at else 2, 5 * reached, min(5, mentioned / 10))
        if sample.reached(best, text) < needed:
            marked = [at for at in others if sample.mostly(at, lambda cell: cell[0] == "@")]
            if "handle" in self.at or len(marked) != 1:
                return
            best = marked[0]
        self.at = {field: at for field, at in self.at.items() if at != best} | {"handle": best}

    def _may_be_handles(self, at: int) -> bool:
        """Texts also mention the account that was searched for, which a column may name."""
        sample, author = self.sample, self.at.get("handle", self.at.get("user_id"))
        return (
            sample.is_full(at)
            and (author is None or sample.go_together(at, author))
            and (at == self.at.get("user_id") or not sample.are_display_names(at))
            and sample.self_mentions(at, self.at.get("text")) <= 0.2
        )

    def _judge_ends(self) -> None:
        """Both ends of an edge list are ids if all are numbers, as in a follow list."""
        for handle, id in (("handle", "user_id"), ("target", "target_id")):
            if id in self.at and self._may_take(handle) and id not in self._named:
                self._move(id, handle)
        lone = [pair for pair in (("handle", "user_id"), ("target", "target_id")) if self._may_take(pair[1])]
        ends = [self.at.get(handle) for handle, _ in lone if handle not in self._named]
        if len(ends) == len(lone) and all(self.sample.share(at, _is_account_id) == 1 for at in ends):
            for handle, id in lone:
                self._move(handle, id)

    def _judge_references(self) -> None:
        """Sorts the columns about a retweeted, answered or quoted post by what they hold."""
        self._take_originals()
        references = References(self.header, self.sample, self.at)
        for role, word in _ROLES.items():
            fields = {
                POST: _PARENTS[role],
                HANDLE: f"{role}_handle",
                USER_ID: f"{role}_user_id",
                FLAG: f"is_{role}",
            }
            is_open = [
                part for part, field in fields.items() if field in self.at and field not in self._named
            ]
            parts: dict[int, str | None] = {self.at.pop(fields[part]): part for part in is_open}
            for at in self._unused(but=_NO_PARENT):
                if is_named(self.header[at], rf"({word})\w*"):
                    parts.setdefault(at, None)
            for at, by_name in parts.items():
                field = fields.get(references.part_in(at, word, by_name) or "", "")
                if field in FIELDS and self._may_take(field):
                    self.at[field] = at
        if self._may_take("reply_to") and self._may_take("parent_of"):
            for at in filter(references.are_parents, self._unused(but=_NO_PARENT)):
                self.at.setdefault("parent_of", at)

    def _take_originals(self) -> None:
        """`original_author` is whom a marked retweet retweets. If never empty, it may be the author."""
        for at in self._unused() if self.at.keys() & {"kind", "is_retweet"} else ():
            name = plain_name(self.header[at][:200])
            if name.startswith("original") and not self.sample.is_full(at):
                for field in filter(self._may_take, fields_of(name.replace("original", "parent"))):
                    self.at[field] = at

    def _judge_kind(self) -> None:
        """Under any name, a column of words such as `retweet` and `reply` holds kinds."""
        if "kind" in self._named or self._has_kinds(self.at.get("kind")):
            return
        for at in self._unused():
            is_likely = is_named(self.header[at], r"\w*(type|kind|action|interaction|category)")
            if (
                is_likely
                and self._has_kinds(at)
                and self.sample.mostly(at, lambda cell: plain_name(cell) in KINDS)
            ):
                self.at["kind"] = at
                return

    def _has_kinds(self, at: int | None) -> bool:
        return self.sample.share(at, lambda cell: KINDS.get(plain_name(cell[:50]), PLAIN) != PLAIN) > 0

    def _check_kinds(self) -> None:
        """An unknown word may mean a retweet. One or two rows with such a word are rejected instead."""
        at = self.at.get("kind")
        unknown = [cell for cell in self.sample.values(at) if plain_name(cell[:50]) not in KINDS]
        if at is not None and len(unknown) > self.sample.size / 100:
            words = ", ".join(f"'{word[:30]}'" for word in list(dict.fromkeys(unknown))[:5])
            raise Refused(
                f"the column '{self.header[at]}' has kinds of post that are not known: {words}.\n"
                "Write tweet, retweet, reply or quote, or leave it unread with `columns={'kind': ''}`"
            )

    def _check_needs(self, absent: Sequence[str]) -> None:
        has_author = bool(self.author or self.author_in_link or self.at.keys() & {"handle", "user_id"})
        has_time = "time" in self.at or self.time_in_id
        has_text = "text" in self.at or self.is_edge_list
        is_dated = bool(self._candidates["time"] or self._named.get("time"))
        may_be_posts = "text" in self.at or (is_dated and has_author and not self._is_of_profiles())
        is_archive = any(is_named(name, _OF_OLD_ARCHIVES) for name in self.header)
        error = ValueError if may_be_posts and not is_archive else NotPosts
        if absent:
            names = " or ".join(f"'{name}'" for name in absent)
            raise error(f"no column {names} among {self._listed()}. Check `columns=`")
        needs = {"text": has_text, "time": has_time, "handle": has_author}
        if missing := [field for field, is_met in needs.items() if not is_met]:
            raise error(self._advice(missing))
        authors = [cell for field in ("handle", "user_id") for cell in self.sample.cells(self.at.get(field))]
        if set(filter(None, authors)) == {"REDACTED"}:
            raise Refused(REMOVED)

    def _advice(self, missing: Sequence[str]) -> str:
        """Everything that is missing, each with the flag that names the likeliest column."""
        sample, unused, name = self.sample, self._unused(), self.at.get("name")
        likely = {
            "text": self._prose(but=_OF_PROFILES),
            "time": [at for at in unused if self._are_dates(at)]
            or [at for at in [self.at.get("id")] if sample.mostly(at, is_long_number)],
            "handle": [
                at for at in unused if sample.reached(at, self.at.get("text")) and self._may_be_handles(at)
            ]
            if name is None
            else [name],
        }
        names = {field: self.header[likely[field][0]] if likely[field] else "NAME" for field in missing}
        flags = " ".join(f"`columns={{'{field}': '{name}'}}`" for field, name in names.items())
        lacks = " and ".join(f"no {field} column" for field in missing)
        advice = f"{lacks} among {self._listed()}.\nName {'them' if missing[1:] else 'it'} with {flags}"
        if "time" in missing and likely["time"] == [self.at.get("id")]:
            advice += ".\nThe id gives the right time only if these are tweets"
        if "text" in missing and not likely["text"]:
            advice += ".\nAn edge list needs no text, but `columns={'target': 'NAME'}`"
        if "handle" in missing and name is not None:
            advice += f".\n'{self.header[name]}' {_DISPLAY_NAMES}"
        elif "handle" in missing:
            advice += (
                ".\nIf one account wrote every post, give it with `columns={'handle': '@NAME'}`, "
                f"or take it from each file's name with `columns={{'handle': '{FILE_NAME}'}}`"
            )
        return advice

    def _listed(self) -> str:
        names = list(dict.fromkeys(" ".join(name[:30].split()) for name in self.header[:100]))
        return ", ".join(names[:12]) + (", ..." if len(names) > 12 else "")


def _format_of(header: Sequence[str], sample: Sample) -> str:
    """Scripts name their columns freely, but the ids of Reddit's and YouTube's comments give them away."""
    format = format_of(header)
    for at, name in enumerate(header if format == GENERAL else ()):
        if is_named(name, "parent(_comment)?(_id)?") and sample.mostly(at, _REDDIT_ID.fullmatch):
            return REDDIT
        if is_named(name, "c?id") and sample.mostly(at, _YOUTUBE_ID.fullmatch):
            return YOUTUBE
    return format


def _is_weight(cell: str) -> bool:
    """Any number but 1."""
    return bool(re.fullmatch(r"[-+]?[\d.,]+([eE][-+]?\d+)?", cell)) and not re.fullmatch(
        r"1([.,]0{1,2}|\.0*)?", cell
    )


def _is_account_id(cell: str) -> bool:
    return is_rounded(cell) or cell.startswith("did:") or (cell[0] != "x" and (id_in(cell) or "").isdecimal())

"""Keyed pseudonyms, and the accounts that keep their names."""

import hmac
import re
import secrets
from collections.abc import Collection, Iterable
from pathlib import Path

import pandas as pd
from filelock import FileLock

from ...common.errors import InputError
from ...common.files import whole_file
from ...server.folder import make_workspace_folder
from ..containers import looked_up

KEY_FILE = "pseudonym.key"
KEY_BYTES = 32
# Consonants spell no word and make no number, so a pseudonym is never somebody's handle or id.
LETTERS = "bcdfghjkmnpqrstv"
LENGTH = 12
_TO_LETTERS = str.maketrans("0123456789abcdef", LETTERS)


def workspace_key(folder: Path) -> bytes:
    """Made on first use. Whoever has it can test a guess at who a pseudonym is."""
    path = folder / KEY_FILE
    make_workspace_folder(folder)
    # Two first reports at once must not make two keys.
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            with whole_file(path) as draft:
                draft.touch(mode=0o600)
                draft.write_bytes(secrets.token_bytes(KEY_BYTES))
    key = path.read_bytes()
    if len(key) != KEY_BYTES:
        raise InputError(f"{path} is damaged. Restore it, or delete it to get new pseudonyms.")
    return key


def pseudonym(key: bytes, user: str) -> str:
    return "user-" + hmac.digest(key, user.encode(), "sha256").hex()[:LENGTH].translate(_TO_LETTERS)


class Aliases:
    """What to call the `users`. The `public` ones keep their names. An id that is no user's gives NaN."""

    def __init__(self, key: bytes, users: pd.DataFrame, public: Collection[str]) -> None:
        self._ids, is_public = users["id"], users["id"].isin(public)
        pseudonyms = pd.Series([pseudonym(key, user) for user in self._ids.tolist()], users.index, str)
        kept = {column: users[column].where(is_public, "") for column in ("handle", "name")}
        self.users = pd.DataFrame({"id": pseudonyms, **kept})
        """As they may be published, but still in the order of their real ids."""
        self._names = ("@" + kept["handle"]).where(kept["handle"] != "", pseudonyms)

    def of(self, ids: pd.Series) -> pd.Series:
        """The pseudonyms."""
        return looked_up(ids, self._ids, self.users["id"])

    def names_of(self, ids: pd.Series) -> pd.Series:
        """A public figure's @handle, and anybody else's pseudonym."""
        return looked_up(ids, self._ids, self._names)


def read_public_figures(path: Path) -> list[str]:
    """The first field of each line: a handle, with or without its @, or a user's id. # starts a comment."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8, one handle to a line.") from None
    fields = (re.split(r"[\s,;#]", line.strip())[0].strip("\"'") for line in text.splitlines())
    return [field for field in fields if field]


def find_public_figures(users: pd.DataFrame, wanted: Iterable[str]) -> tuple[set[str], list[str]]:
    """The ids of the accounts that `wanted` names, and the entries that name none, or several."""
    if not (wanted := list(wanted)):
        return set(), []
    keys = users["handle"].str.lower()
    single = ~keys.duplicated(keep=False)
    by_handle, ids = dict(zip(keys[single], users.loc[single, "id"], strict=True)), set(users["id"])
    found = {
        entry: entry if entry in ids else by_handle.get(entry.removeprefix("@").lower()) for entry in wanted
    }
    return {user for user in found.values() if user}, [entry for entry, user in found.items() if not user]

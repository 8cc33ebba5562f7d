"""Which accounts a word could be the name of."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...analysis.text.words import UNSPACED

# Inside a hashtag or domain nothing need mark where a name starts, but short names turn up by chance.
EMBEDDED_LETTERS = 8
# The shortest piece of a longer word that is taken for part of a name, as "cruz" is in "tedcruz".
PIECE_LETTERS = 4
PIECE_SYLLABLES = 2
_WORD = re.compile(r"[^\W_]+")
_ASCII_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]|[0-9])|(?<=[0-9])(?=[A-Za-z])")
# Han and Hangul have a character for each syllable.
_SYLLABLES = re.compile("[\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003134f]")


class Account(NamedTuple):
    id: str
    names: Sequence[str]
    """Its handles, and its display name."""
    mentions: int = 0
    """Sent and received."""
    public: bool = False


class Names:
    """The names of a collection's accounts. An account is known by its place in `accounts`."""

    def __init__(self, accounts: Sequence[Account]) -> None:
        self.accounts = accounts
        self.places = {account.id: at for at, account in enumerate(accounts)}
        self.public = {at for at, account in enumerate(accounts) if account.public}
        self.holders: defaultdict[str, list[int]] = defaultdict(list)
        """For each word of a name: the accounts that have it."""
        self.unsplit: dict[int, str] = {}
        """By account: names such as "tedcruz", in which nothing marks where a word starts."""
        self._whole: set[str] = set()
        self._public_pairs: set[tuple[str, str]] = set()
        for at, account in enumerate(accounts):
            held = set()
            for name in filter(None, account.names):
                words = parts(name)
                held.update(words if name.isascii() else _with_pieces(words))
                if name.islower() or not name.isascii():
                    self.unsplit[at] = " ".join([self.unsplit.get(at, ""), *words])
                if account.public:
                    self._public_pairs.update(pairwise(words))
                else:
                    self._whole.add("".join(words))
            for word in held:
                self.holders[word].append(at)

    def mentions(self, accounts: Iterable[int]) -> list[int]:
        """One more than each account has, so that accounts without any weigh the same."""
        return [self.accounts[at].mentions + 1 for at in accounts]

    def is_public(self, word: str) -> bool:
        """Whether public figures have half the mentions of all the accounts with this word in their name."""
        holders = self.holders.get(word, [])
        public = self.public and self.public.intersection(holders)
        return bool(public) and 2 * sum(self.mentions(public)) >= sum(self.mentions(holders))

    def private_parts(self, text: str) -> list[str]:
        """The words of a text that could be part of a name, other than a public figure's."""
        words = parts(text)
        public = {word for pair in pairwise(words) if pair in self._public_pairs for word in pair}
        return [word for word in words if could_be_a_name(word) and word not in public]

    def is_in(self, text: str) -> bool:
        """Whether a handle or display name is in it, whatever its case, accents, spaces and punctuation."""
        words = parts(text)
        runs = {"".join(words[start:end]) for end in range(len(words) + 1) for start in range(end)}
        for word in words:
            if UNSPACED.search(word):
                runs.update(_substrings(word, PIECE_SYLLABLES))
            elif text.startswith("#") or "." in text:
                runs.update(_substrings(word, EMBEDDED_LETTERS))
        return not all(map(self.is_public, self._whole & runs))


def parts(text: str) -> list[str]:
    """The words of a name, handle or hashtag, in lower case and without accents."""
    if text.isascii():
        return [word.lower() for word in _ASCII_WORD.findall(text)]
    letters = unicodedata.normalize("NFKD", text)
    text = "".join(letter for letter in letters if unicodedata.category(letter)[0] != "M")
    # NFKD takes Hangul syllables apart.
    return _WORD.findall(_CAMEL_CASE.sub(" ", unicodedata.normalize("NFC", text)).casefold())


def is_caseless(word: str) -> bool:
    return word.lower() == word.upper()


def shortest_piece(word: str) -> int:
    return PIECE_SYLLABLES if _SYLLABLES.match(word) else PIECE_LETTERS


def pieces(word: str) -> set[str]:
    """The word, and what may be a name inside it. Korean and Arabic join particles to a name."""
    return {word, *_substrings(word, shortest_piece(word))}


def could_be_a_name(word: str) -> bool:
    return word.isalpha() and len(word) >= (2 if is_caseless(word) else 3)


def _with_pieces(words: list[str]) -> Iterator[str]:
    """In a script without spaces, a term may be any piece of a name."""
    for word in words:
        yield word
        if UNSPACED.search(word):
            width = shortest_piece(word)
            yield from (word[at : at + width] for at in range(len(word) - width + 1))


def _substrings(word: str, least: int) -> Iterator[str]:
    return (word[start:end] for end in range(len(word) + 1) for start in range(end - least + 1))

"""Which terms and domains may be published: anywhere, and in the description of a given group."""

from collections.abc import Collection, Iterable
from functools import cache

import numpy as np

from ...analysis.text.stopwords import stop_languages
from .names import Names, is_caseless, pieces, shortest_piece
from .usage import LEADING_SHARE, MIN_AUTHORS, Posts, Usage, Use, leading

# A name that fewer authors wrote may be the mark of one account.
LOCAL_AUTHORS = 20
# A word is in accounts' names by chance if many authors wrote it, ten for each mention of those accounts.
AUTHORS_PER_MENTION = 10
MANY_AUTHORS = 50
ENGLISH = 1


class Vocabulary:
    """Judges the given `terms` and `domains`. The numbers in `posts` are places in `names.accounts`."""

    def __init__(
        self, names: Names, posts: Posts, terms: Iterable[str], domains: Collection[str] = ()
    ) -> None:
        self.names = names
        self._usage = Usage(posts, sorted(set(terms)))
        self._is_public = cache(self.names.is_public)
        self._is_surname = cache(self._is_rare_name)
        self._author_count = cache(self._usage.author_count)
        self._is_ordinary = cache(self._usage.is_ordinary)
        self._companions = cache(self._usage.companions)
        self._domains = self._usage.domains(domains) if domains else {}
        self.uses: dict[str, Use | None] = {}
        """The terms and domains that many people wrote, and that hold no account's name."""
        self.clues: dict[str, set[str]] = {}
        """For each of them: the words that would give away a member who has one in their name."""
        for term, use in (self._usage.terms | self._domains).items():
            words = self._words(term)
            if not self.names.is_in(term) and not any(map(self._is_surname, words)):
                self.uses[term] = use
                self.clues[term] = self._clues(term, words) if use else set()

    def about(self, users: Iterable[str]) -> "GroupVocabulary":
        return GroupVocabulary(self, set(map(self.names.places.__getitem__, users)))

    def is_by_chance(self, word: str, other_holders: Iterable[int] = ()) -> bool:
        """As "Supreme" is in names: hundreds write it, and hardly anybody addresses @MISupremeCourt."""
        mentions = sum(self.names.mentions({*self.names.holders.get(word, ()), *other_holders}))
        return self._author_count(word) >= max(MANY_AUTHORS, AUTHORS_PER_MENTION * mentions)

    def _words(self, term: str) -> set[str]:
        words = self.names.private_parts(term.rpartition(".")[0] if term in self._domains else term)
        inner = {piece for word in words if is_caseless(word) for piece in pieces(word)}
        return {word for word in inner.union(words) if not self._is_public(word)}

    def _is_rare_name(self, word: str) -> bool:
        holders = self.names.holders.get(word, [])
        return 0 < len(holders) < MIN_AUTHORS and not (self._is_ordinary(word) or self.is_by_chance(word))

    def _clues(self, term: str, words: set[str]) -> set[str]:
        clues = {word for word in words if not _is_stop_word(word)}
        clues.update([other for word in clues for other in self._companions(word)])
        if term.islower() and (term.startswith("#") or term in self._domains):
            # Nothing marks the words of "#cruzmustgo".
            ends = (piece for word in words for piece in pieces(word) if piece in _ends(word, len(piece)))
            clues.update(piece for piece in ends if not self._is_ordinary(piece))
        return {clue for clue in clues if not self._is_public(clue)}


class GroupVocabulary:
    """`term in group`: whether the term may be published, and points at none of the group's members."""

    def __init__(self, vocabulary: Vocabulary, members: set[int]) -> None:
        self._vocabulary, self._names = vocabulary, vocabulary.names
        self._private, self._public = members - self._names.public, members & self._names.public
        self._unsplit = {at: self._names.unsplit[at] for at in self._private if at in self._names.unsplit}
        self._all_unsplit = "".join(self._unsplit.values())
        self._verdicts: dict[str, bool] = {}

    def __contains__(self, term: object) -> bool:
        if not isinstance(term, str) or term not in self._vocabulary.uses:
            return False
        if term not in self._verdicts:
            self._verdicts[term] = not self._points_at_a_member(term)
        return self._verdicts[term]

    def _points_at_a_member(self, term: str) -> bool:
        use = self._vocabulary.uses[term]
        if not use or not self._private:
            return False
        return (
            not self._private.isdisjoint(use.leaders)
            or self._is_local_to_a_few(use)
            or any(map(self._singles_out, self._vocabulary.clues[term]))
        )

    def _is_local_to_a_few(self, use: Use) -> bool:
        """As is the town, the seat or the nickname of one member."""
        if len(use.authors) >= LOCAL_AUTHORS:
            return False
        authors = use.authors.tolist()
        return self._public.isdisjoint(authors) and len(self._private.intersection(authors)) < MIN_AUTHORS

    def _singles_out(self, word: str) -> bool:
        """Whether the word is in the name of a few members, or of many of whom one stands out."""
        holders = self._private.intersection(self._names.holders.get(word, ()))
        if len(word) >= shortest_piece(word) and word in self._all_unsplit:
            holders.update(at for at, name in self._unsplit.items() if word in name)
        if not holders or self._vocabulary.is_by_chance(word, holders):
            return False
        if len(holders) < MIN_AUTHORS:
            return True
        mentions = self._names.mentions(holders)
        return len(leading(np.array(mentions), LEADING_SHARE * sum(mentions))) > 0


def _is_stop_word(word: str) -> bool:
    return bool(stop_languages().get(word, 0) & ENGLISH)


def _ends(word: str, letters: int) -> tuple[str, str]:
    return word[:letters], word[-letters:]

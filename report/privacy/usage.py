"""Who wrote each term and linked to each domain, and to whom."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from ...analysis.core.arrays import Flags, Ints, encode
from ...common.links import domain_of
from .concordance import Concordance, Lists, Occurrences, without_repeats
from .names import could_be_a_name, is_caseless, parts

MIN_AUTHORS = 5
# The words of a text that a few people pasted would lead a reader to it. This many copies make it a slogan.
SLOGAN_COPIES = 50
# An account stands out when it has this share of a term's posts, and this many times the fifth account's.
LEADING_SHARE = 1 / 3
LEAD = 3
# A group addresses its hub whatever the subject, so being addressed takes a larger share.
ADDRESSED_SHARE = 2 / 3
# Shorter phrases are no quotation, even where somebody's whole tweet is the same.
QUOTATION_WORDS = 3
LOWER_CASE_SHARE = 0.05


@dataclass(frozen=True)
class Posts:
    """The posts that are not retweets. Accounts are given by number."""

    authors: Ints
    texts: Concordance
    links: tuple[Ints, Sequence[str]]
    """Pairs of an author and an address."""
    addressed: tuple[Ints, Ints]
    """Pairs of a post's place and an account that it mentions."""


@dataclass(frozen=True)
class Use:
    """How a term or domain was used, if it could be a name."""

    authors: Ints
    leaders: frozenset[int]
    """The accounts that stand out as its author, or as the one addressed."""


class Usage:
    """Finds those of `terms` that five authors wrote, in enough texts, and that are no whole post."""

    def __init__(self, posts: Posts, terms: Sequence[str]) -> None:
        self._texts, self._links = posts.texts, posts.links
        text_of, count = posts.texts.text_of, len(posts.texts.copies)
        self._authors = Lists(text_of, posts.authors, count)
        self._addressed = Lists(text_of[posts.addressed[0]], posts.addressed[1], count)
        self.terms: dict[str, Use | None] = {}
        """None for words that are written in lower case, as names are not."""
        for found in self._texts.find(terms):
            texts = Lists(found.term, self._texts.text[found.start], len(found.terms))
            is_lower = self._is_mostly_lower_case(found)
            for at in np.flatnonzero(self._is_common(texts, found.words)).tolist():
                term = found.terms[at]
                is_no_name = is_lower[at] and term.islower() and term[0] not in "#$"
                self.terms[term] = None if is_no_name else self._use(texts[at])

    def domains(self, candidates: Collection[str]) -> dict[str, Use]:
        """Those that five authors linked to."""
        authors, addresses = self._links
        # Without their paths, few links are left to parse.
        sites, site = encode("/".join(url.split("/", 3)[:3]) for url in addresses)
        domains, domain = encode(map(domain_of, sites))
        linkers = Lists(domain[site], authors, len(domains), distinct=False)
        found = {name: linkers[at] for at, name in enumerate(domains) if name in candidates}
        uses = {
            name: Use(without_repeats(own), _leaders(own, LEADING_SHARE * len(own)))
            for name, own in found.items()
        }
        return {name: use for name, use in uses.items() if len(use.authors) >= MIN_AUTHORS}

    def is_ordinary(self, word: str) -> bool:
        """Whether people also write the word in lower case, as they seldom do a surname."""
        if is_caseless(word) or not self._texts.has_capitals:
            return False
        is_capital = self._texts.is_capital[self._texts.places_of(word)]
        return int((~is_capital).sum()) >= max(MIN_AUTHORS, LOWER_CASE_SHARE * len(is_capital))

    def author_count(self, word: str) -> int:
        authors = self._authors.of(self._texts.text[self._texts.places_of(word)])
        return len(without_repeats(np.sort(authors)))

    def companions(self, word: str) -> list[str]:
        """The other names that often stand next to a name, as "Ilhan" does to "Omar"."""
        texts = self._texts
        places = texts.places_of(word)
        beside = np.concatenate([places - 1, places + 1])
        keys, counts = np.unique(texts.key[beside[texts.is_capital[beside]]], return_counts=True)
        usual = keys[counts >= max(2, LEADING_SHARE * len(places))].tolist()
        words = (word for key in usual for word in parts(texts.keys[key]))
        return [word for word in words if could_be_a_name(word) and not self.is_ordinary(word)]

    def _is_common(self, texts: Lists, words: int) -> Flags:
        """Per term, from the `texts` that have it."""
        term, text, terms = texts.owners, texts.values, len(texts.sizes)
        authors = Lists(np.repeat(term, self._authors.sizes[text]), self._authors.of(text), terms)
        is_slogan = np.bincount(term, self._texts.copies[text], terms) >= SLOGAN_COPIES
        is_common = (authors.sizes >= MIN_AUTHORS) & ((texts.sizes >= MIN_AUTHORS) | is_slogan)
        if words >= QUOTATION_WORDS:
            is_common[term[self._texts.words_in[text] == words]] = False
        return is_common

    def _is_mostly_lower_case(self, found: Occurrences) -> Flags:
        """Per term. Nothing is, where all texts were put into lower case."""
        terms, is_capital = len(found.terms), self._texts.is_capital
        capitals = [np.bincount(found.term, is_capital[found.start + at], terms) for at in range(found.words)]
        uses = np.bincount(found.term, minlength=terms)
        return (2 * np.max(capitals, axis=0) < uses) & self._texts.has_capitals

    def _use(self, texts: Ints) -> Use:
        wrote = np.sort(self._authors.of(texts))
        addressed = _leaders(self._addressed.of(texts), ADDRESSED_SHARE * len(texts))
        return Use(without_repeats(wrote), _leaders(wrote, LEADING_SHARE * len(wrote)) | addressed)


def leading(counts: Ints, least: float) -> Ints:
    """The places of the counts that reach `least` and stand out from the rest."""
    fifth = np.sort(counts)[-MIN_AUTHORS] if len(counts) >= MIN_AUTHORS else 0
    return np.flatnonzero(counts >= max(least, LEAD * fifth))


def _leaders(accounts: Ints, least: float) -> frozenset[int]:
    if len(accounts) < least:
        return frozenset()
    accounts, counts = np.unique(accounts, return_counts=True)
    return frozenset(accounts[leading(counts, least)].tolist())

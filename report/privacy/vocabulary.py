"""Which terms and domains may be published: those that many people wrote, and that name no account."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from ...analysis.text.arrays import Ints, encode, ranges, tally
from ...analysis.text.tokens import Tokens, tokenize
from ...analysis.text.words import UNSPACED
from ...common.links import domain_of

MIN_AUTHORS = 5
# Shorter phrases are no quotation, even where somebody's whole tweet is the same.
QUOTATION_WORDS = 3
LOWER_CASE_SHARE = 0.05
# Inside a hashtag or domain nothing need mark where a name starts, but short names turn up by chance.
EMBEDDED_LETTERS = 8
_WORD = re.compile(r"[^\W_]+")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z]|[0-9])|(?<=[0-9])(?=[A-Za-z])")


class Vocabulary:
    """`authors`, `texts` and `urls` have one entry per post that is not a retweet.

    `accounts` has the handles and display names of each user who must not be named, and `public`
    those of the users who may be.
    """

    def __init__(
        self,
        authors: Sequence[str],
        texts: Sequence[str],
        urls: Sequence[Sequence[str]],
        accounts: Iterable[Sequence[str]],
        public: Iterable[str] = (),
    ) -> None:
        self._authors, self._texts, self._urls = encode(authors)[1], texts, urls
        self._names: set[str] = set()
        holders: Counter[str] = Counter()
        for names in accounts:
            parts = [_parts(name) for name in names if name]
            self._names.update("".join(name) for name in parts)
            holders.update({part for name in parts for part in name if len(part) > 2 and part.isalpha()})
        self._rare_parts = {part for part, count in holders.items() if count < MIN_AUTHORS}
        self._rare_parts -= {part for name in public for part in _parts(name)}

    def terms(self, candidates: Iterable[str]) -> set[str]:
        """Those that five authors wrote, in five different texts, and that are no name and no whole tweet."""
        terms = sorted(set(candidates))
        if not terms or not self._texts:
            return set()
        tokens = tokenize([*self._texts, *terms], [""] * (len(self._texts) + len(terms)))
        written, wanted = np.split(tokens.text_of, [len(self._texts)])
        surnames = self._rare_parts - _ordinary_words(tokens)
        return {
            term
            for term, common in zip(terms, _common(tokens, written, self._authors, wanted), strict=True)
            if common and not self.names_somebody(term) and surnames.isdisjoint(_parts(term))
        }

    def domains(self, candidates: Iterable[str]) -> set[str]:
        return {
            domain
            for domain in set(candidates)
            if self._domain_authors[domain] >= MIN_AUTHORS
            and not self.names_somebody(domain)
            and self._rare_parts.isdisjoint(_parts(domain)[:-1])
        }

    def names_somebody(self, text: str) -> bool:
        """Whether a handle or display name is in it, whatever its case, accents, spaces and punctuation."""
        parts = _parts(text)
        runs = {"".join(parts[start:end]) for end in range(len(parts) + 1) for start in range(end)}
        for part in parts:
            least = 2 if UNSPACED.search(part) else EMBEDDED_LETTERS
            if text.startswith("#") or "." in text or least == 2:
                runs |= {part[start:end] for end in range(len(part) + 1) for start in range(end - least + 1)}
        return not self._names.isdisjoint(runs)

    @cached_property
    def _domain_authors(self) -> Counter[str]:
        used = {
            (url, author)
            for author, urls in zip(self._authors.tolist(), self._urls, strict=True)
            for url in urls
        }
        return Counter(domain for domain, _ in {(domain_of(url), author) for url, author in used})


def _parts(text: str) -> list[str]:
    """The words of a name, handle or hashtag, in lower case and without accents."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text)
        text = "".join(letter for letter in letters if unicodedata.category(letter)[0] != "M")
    return _WORD.findall(_CAMEL_CASE.sub(" ", text).casefold())


def _ordinary_words(tokens: Tokens) -> set[str]:
    """Words that people also write in lower case, as they seldom do a surname."""
    uses = np.bincount(tokens.key)
    lower = np.bincount(tokens.key, ~tokens.is_capital[tokens.spelling])
    ordinary = (lower >= MIN_AUTHORS) & (lower >= LOWER_CASE_SHARE * uses) & ~tokens.is_tag
    return {part for key in np.flatnonzero(ordinary).tolist() for part in _parts(tokens.keys[key])}


def _common(tokens: Tokens, written: Ints, authors: Ints, wanted: Ints) -> list[bool]:
    """For each of the texts `wanted`: whether its words stand together in enough of the texts `written`."""
    text_of_pair, author_of_pair, _ = tally(written, authors)
    texts, first_pair, pair_counts = np.unique(text_of_pair, return_index=True, return_counts=True)
    position = tokens.positions(texts)
    owner = np.repeat(np.arange(len(texts)), tokens.lengths[texts])
    words_in = np.bincount(owner, tokens.key[position] > 0, len(texts))
    # Without its closing break.
    phrases = [tokens.key[tokens.starts[at] :][: tokens.lengths[at] - 1] for at in wanted.tolist()]

    order = np.argsort(tokens.key[position], kind="stable")
    bounds = np.searchsorted(tokens.key[position][order], np.arange(len(tokens.keys) + 1))
    common = []
    for phrase in phrases:
        if not len(phrase) or not phrase.all():
            common.append(False)
            continue
        rarest = int(np.argmin(bounds[phrase + 1] - bounds[phrase]))
        uses = order[bounds[phrase[rarest]] : bounds[phrase[rarest] + 1]]
        for offset, key in enumerate(phrase.tolist()):
            uses = uses[tokens.key.take(position[uses] + offset - rarest, mode="clip") == key]
        found = np.unique(owner[uses])
        whole_tweet = len(phrase) >= QUOTATION_WORDS and (words_in[found] == len(phrase)).any()
        voices = np.unique(author_of_pair[ranges(first_pair[found], pair_counts[found])])
        common.append(min(len(found), len(voices)) >= MIN_AUTHORS and not whole_tweet)
    return common

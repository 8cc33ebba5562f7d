"""Many texts as one array of tokens. Python looks at each distinct string once; numpy does the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ..core.arrays import Flags, Ints, as_strings, commonest, encode, encode_sorted, ranges, split_at_spaces
from .stopwords import BLAND, BROAD, LANGUAGES, language_index, stop_languages
from .words import BREAK, fold, own_text, split_chunks

# A text is taken for English when this share of its words are English stop words.
ENGLISH_SHARE = 0.25
ENOUGH_STOP_WORDS = 3
UNKNOWN = -1
NOT_LATIN = "\u0370"


@dataclass(frozen=True)
class Split:
    """Distinct texts end to end, each closed by a BREAK. BREAK is key 0 and spelling 0."""

    text_of: Ints  # per input text: which distinct text it is; copies share the first one's number
    exact_of: Ints  # the same, where only the very same text is a copy
    texts: pa.Array  # the distinct ones, sorted and without a retweet prefix
    starts: Ints  # per distinct text
    lengths: Ints
    key: Ints  # per token: its place in `keys`
    spelling: Ints  # per token: its place in `spellings`
    keys: list[str]  # folded and sorted
    spellings: list[str]  # sorted
    initial: NDArray[np.str_]  # per key: its first character
    is_tag: Flags  # per key
    key_of: Ints  # per spelling
    is_capital: Flags  # per spelling

    @cached_property
    def usual(self) -> Ints:
        """Per key: its commonest spelling inside a sentence."""
        spelling, key_of = self.spelling, self.key_of
        # A capital after a break may only open a sentence, so it settles nothing but ties.
        weight = np.bincount(spelling, np.where(np.roll(spelling, 1) > 0, 1, 2.0**-10), len(key_of))
        order = np.lexsort((np.arange(len(key_of)), weight))
        rank = np.zeros(len(self.keys), np.int64)
        np.maximum.at(rank, key_of[order], np.arange(len(order)))
        return order[rank]

    def positions(self, texts: Ints) -> Ints:
        return ranges(self.starts[texts], self.lengths[texts])

    def written(self, keys: Ints) -> list[str]:
        return [self.spellings[at] for at in self.usual[keys].tolist()]


@dataclass(frozen=True)
class Tokens(Split):
    """With what depends on the texts' languages."""

    language: Ints  # per distinct text: its place in LANGUAGES, or UNKNOWN where it is too short to tell
    is_word: Flags  # per token: neither a stop word, number, hashtag, single letter nor BREAK
    is_bland: Flags  # per key
    is_broad: Flags  # per key


def split_texts(texts: Sequence[str] | pa.Array) -> Split:
    """For callers that need no stop words. The order of the input changes no number."""
    distinct, exact_of = _distinct_own_texts(as_strings(texts))
    spellings, spelling, bounds = _split(distinct)
    keys, key_of = encode_sorted(map(fold, spellings))
    key, initial = key_of[spelling], np.array(keys, "U1")
    return Split(
        text_of=_first_copies(key, bounds)[exact_of],
        exact_of=exact_of,
        texts=distinct,
        starts=bounds[:-1],
        lengths=np.diff(bounds),
        key=key,
        spelling=spelling,
        keys=keys,
        spellings=spellings,
        initial=initial,
        is_tag=np.isin(initial, ("#", "$")),
        key_of=key_of,
        is_capital=np.strings.isupper(np.array(spellings, "U1")),
    )


def tokenize(texts: Sequence[str], langs: Sequence[str]) -> Tokens:
    """Tokenise texts in their languages ('' when unknown). The order of the input changes no number."""
    split = split_texts(texts)
    key, keys, initial = split.key, split.keys, split.initial
    text = np.repeat(np.arange(len(split.texts)), split.lengths)

    stop_in = np.fromiter(map(stop_languages().get, keys, repeat(0)), np.int64)
    is_long = np.fromiter(map(len, keys), np.int64) > 1
    # Many lists hold digits and single letters, which tell no language.
    clue = (is_long & ~np.fromiter(map(str.isdigit, keys), np.bool_))[key]
    language = _languages(langs, split.exact_of, text[clue], stop_in[key[clue]], len(split.texts))
    # A text too short to tell is most likely in the language of the others.
    likeliest = np.where(
        language == UNKNOWN, np.bincount(language[language >= 0], minlength=1).argmax(), language
    )
    # English counts everywhere: it is mixed into every language's tweets, and short ones are mislabelled.
    stopped = stop_in[key] & (1 << likeliest | 1)[text] != 0
    # A stop word in another script is no word of a short English text.
    stopped |= ((stop_in != 0) & (initial >= NOT_LATIN))[key] & ((language == UNKNOWN) & (likeliest == 0))[
        text
    ]

    # One Han or Hangul character can be a word.
    wordlike = (is_long | (initial >= "\u3400")) & ~split.is_tag
    numbers = np.flatnonzero(np.strings.isdigit(initial))
    wordlike[numbers] = [_is_more_than_a_number(keys[at]) for at in numbers.tolist()]
    return Tokens(
        **vars(split),
        language=language,
        is_word=wordlike[key] & ~stopped,
        is_bland=np.fromiter(map(BLAND.__contains__, keys), np.bool_),
        is_broad=np.fromiter(map(BROAD.__contains__, keys), np.bool_),
    )


def count_terms(texts: Sequence[str], langs: Sequence[str]) -> dict[str, int]:
    """How often each word and hashtag occurs, by its usual spelling. Repeated texts count once."""
    tokens = tokenize(texts, langs)
    position = tokens.positions(np.unique(tokens.text_of))
    key = tokens.key[position]
    keys, counts = np.unique(key[tokens.is_word[position] | tokens.is_tag[key]], return_counts=True)
    return dict(zip(tokens.written(keys), counts.tolist(), strict=True))


def _distinct_own_texts(texts: pa.Array) -> tuple[pa.Array, Ints]:
    """What `own_text` leaves of the texts, sorted, and each text's place among those."""
    may_be_retweet = pc.call_function("starts_with", [texts], pc.MatchSubstringOptions("RT @"))
    retweets = texts.filter(may_be_retweet).dictionary_encode()
    repeated = as_strings(map(own_text, retweets.dictionary.to_pylist())).take(retweets.indices)
    own = pc.call_function("replace_with_mask", [texts, may_be_retweet, repeated])
    ranks = pc.call_function("rank", [own], pc.RankOptions(tiebreaker="dense"))
    places = np.asarray(ranks, np.int64) - 1
    sample = np.empty(places.max(initial=-1) + 1, np.int64)
    sample[places] = np.arange(len(places))
    return own.take(sample), places


def _split(texts: pa.Array) -> tuple[list[str], Ints, Ints]:
    """The spellings, each token's spelling, and where each text starts, with the end of the last."""
    # A line's end is a break, and so is the text's.
    closed = pc.call_function("binary_join_element_wise", [texts, *as_strings([".", " "])])
    chunks, chunk, text = split_at_spaces(closed)
    spellings, pieces = encode_sorted([BREAK, "\n", *split_chunks(chunks)])
    is_end = pieces[1:] == pieces[1]
    ends = np.flatnonzero(is_end)
    tokens = pa.LargeListArray.from_arrays(ends - np.arange(len(ends)), pieces[1:][~is_end]).take(chunk)
    first_chunks = np.searchsorted(text, np.arange(len(texts) + 1))
    return spellings, tokens.values.to_numpy(), tokens.offsets.to_numpy()[first_chunks]


def _is_more_than_a_number(word: str) -> bool:
    return word[-1].isalpha() and not word.endswith(("st", "nd", "rd", "th", "am", "pm"))


def _languages(langs: Sequence[str], text_of: Ints, text: Ints, stop_in: Ints, texts: int) -> Ints:
    """Per distinct text, the language that its tweets give, else the one whose stop words it uses most."""
    codes, code_of = encode(langs)
    given = np.array([language_index(code) for code in codes], np.int64)[code_of]
    language, votes = commonest(text_of[given >= 0], given[given >= 0], texts)
    most = np.bincount(text, stop_in & 1, texts)
    doubtful = (votes == 0) & (most < ENGLISH_SHARE * np.bincount(text, minlength=texts))
    rows = doubtful[text] & (stop_in > 0)
    text, stop_in = text[rows], stop_in[rows]
    for index in range(1, len(LANGUAGES)):
        hits = np.bincount(text[stop_in & (1 << index) != 0], minlength=texts)
        language[hits > most] = index
        most = np.maximum(most, hits)
    return np.where((votes > 0) | (most >= ENOUGH_STOP_WORDS), language, UNKNOWN)


def _first_copies(key: Ints, bounds: Ints) -> Ints:
    """Per text, the first that differs from it only in case, punctuation, links and mentions."""
    is_break = key == 0
    words = key.astype(np.int32)[~is_break]
    offsets = (bounds - np.searchsorted(np.flatnonzero(is_break), bounds)) * words.itemsize
    # As bytes, the texts' keys can be hashed without a step of Python.
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(words)]
    wording = pa.Array.from_buffers(pa.large_binary(), len(bounds) - 1, buffers).dictionary_encode().indices
    return np.unique(wording, return_index=True)[1][wording]

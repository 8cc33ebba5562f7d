"""What the default scorer sees in a text: its words, their pieces, and their runs of letters.

A batch's distinct words are read once each; numpy does the rest.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from zlib import crc32

import numpy as np
from scipy import sparse
from sentencepiece import SentencePieceProcessor

from ..core.arrays import Flags, Ints, encode, ranges, split_at_spaces
from ..text.language_codes import ENGLISH
from ..text.words import MARKS, NOT_PROSE, own_text
from .tokens import EMOJI, EMOTICONS, ENDS_NEGATION, FACES, NEGATORS, negated_tokens

# Runs of letters and pairs of words are hashed into this many bits.
HASH_BITS = 18
RUN_LENGTHS = {"zh": (1, 2)}
USUAL_RUN_LENGTHS = (2, 3, 4, 5)
SHORTEST_TEXT = 4
# The words that deny what follows them. Hindi's follow what they deny, and Chinese has no spaces.
NEGATORS_BY_LANGUAGE = {
    ENGLISH: NEGATORS | {word.replace("'", "") for word in NEGATORS},
    **{
        language: frozenset(words.split())
        for languages, words in {
            "bg mk ru sr uk": "не ни нет без ні немає никогда ніколи",
            "ca es gl": "no non nunca jamás ni sin sense",
            "cs hr pl sk sl": "ne nie nije nisam není nejsem bez",
            "da no sv": "inte ikke aldrig aldri ingen inget inga ej",
            "de": "nicht nie niemals kein keine keinen keinem keiner ohne",
            "fr": "pas jamais aucun aucune sans",
            "it": "non mai senza nessun nessuna",
            "nl": "niet nooit geen zonder",
            "pt": "não nao nunca nem sem",
            "ro": "nu nici niciodată fără",
        }.items()
        for language in languages.split()
    },
}

_TOKEN = re.compile(
    rf"[^\W_]++(?:(?:['*]++(?=\w)|[{MARKS}]++)[^\W_]*+)*+|\n|(?:{FACES})(?!\w)|[{EMOJI}!?,;:«]|\.\.?|\(\(?|\)\)?"
)
_HASHTAG = re.compile(rf"#([\w{MARKS}]+)")
_WORD_START = re.compile(r"(?<=[^\W\d_])(?=[A-Z][a-z])|(?<=[a-z])(?=[A-Z])")
_STRETCH = re.compile(r"([^\n])\1\1+")
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class Reading:
    """Texts end to end, as terms. A term is a word, an emoji or a mark, either plain or negated."""

    words: list[str]  # per term
    negated: Flags  # per term
    pieces: sparse.csr_array  # per term: its pieces. Those of negated terms follow the whole vocabulary
    term: Ints  # per token
    text: Ints  # per token
    uses: sparse.csr_array  # per text: its terms, each worth the text's `scale`
    scale: np.ndarray  # per text: 1 / √(its number of pieces)

    def pairs(self) -> Ints:
        """The tokens that the next one follows within the same text."""
        return np.flatnonzero(self.text[:-1] == self.text[1:])


def read(texts: Sequence[str], language: str, splitter: SentencePieceProcessor) -> Reading:
    words, word, text = split_words(texts)
    negators = NEGATORS_BY_LANGUAGE.get(language, ())
    negates = np.array([word in negators for word in words], bool)
    stops = np.array([not word[0].isalnum() or word in ENDS_NEGATION for word in words], bool)
    marked = 2 * word + negated_tokens(negates[word], stops[word], text)
    occurs = np.bincount(marked) > 0
    terms, term = np.flatnonzero(occurs), (np.cumsum(occurs) - 1)[marked]
    words, negated = [words[at] for at in (terms // 2).tolist()], terms % 2 == 1

    split = splitter.encode(words, num_threads=1)
    sizes = np.fromiter(map(len, split), np.int64, len(split))
    piece = np.fromiter(chain.from_iterable(split), np.int64) + len(splitter) * np.repeat(negated, sizes)
    pieces = _rows(np.ones(len(piece)), piece, sizes, 2 * len(splitter))
    scale = np.maximum(np.bincount(text, sizes[term], len(texts)), SHORTEST_TEXT) ** -0.5
    uses = _rows(scale[text], term, np.bincount(text, minlength=len(texts)), len(words))
    return Reading(words, negated, pieces, term, text, uses, scale)


def split_words(texts: Sequence[str]) -> tuple[list[str], Ints, Ints]:
    """The distinct words, and for each token its place among them and its text.

    Links and handles go, `#SoSad` is read as words, and a stretched letter is cut to two.
    """
    chunks, chunk, text = split_at_spaces(map(own_text, texts))
    # With a chunk on each line, every pattern runs once.
    prose = _HASHTAG.sub(_tag_words, NOT_PROSE.sub(" ", "\n".join(["", *chunks, ""])).replace("’", "'"))
    joined = _STRETCH.sub(r"\1\1", unicodedata.normalize("NFKC", prose).lower())
    words, found = encode(_TOKEN.findall(joined))
    ends = np.flatnonzero(found == 0)
    sizes = (np.diff(ends) - 1)[chunk]
    word = found[ranges(ends[chunk] + 1, sizes)] - 1
    return [EMOTICONS.get(word) or word for word in words[1:]], word, np.repeat(text, sizes)


def hashed(reading: Reading, language: str) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Per term, its runs of letters, with a space at each end. Per text, its pairs of words."""
    spelled = "".join([f" {word} " for word in reading.words])
    letters = np.frombuffer(spelled.encode("utf-32-le"), np.uint32).astype(np.uint64)
    sizes = np.fromiter(map(len, reading.words), np.int64, len(reading.words)) + 2
    left = np.repeat(np.cumsum(sizes), sizes) - np.arange(len(letters))
    lengths = RUN_LENGTHS.get(language, USUAL_RUN_LENGTHS)
    # Negated terms start from another number, and so have weights of their own.
    state, runs = np.repeat(reading.negated, sizes).astype(np.uint64) << np.uint64(32), []
    for length in range(1, max(lengths) + 1):
        state = (state + np.roll(letters, 1 - length)) * _MIXER
        if length in lengths:
            runs.append(_bucket(state))
    fits = left[:, None] >= np.array(lengths)
    counts = np.maximum(sizes[:, None] - np.array(lengths) + 1, 0).sum(axis=1)
    by_term = _rows(np.ones(counts.sum()), np.column_stack(runs)[fits], counts, 1 << HASH_BITS)

    whole = np.array([crc32(word.encode()) for word in reading.words], np.uint64) + reading.negated
    first = reading.pairs()
    pair = _bucket((whole[reading.term[first]] * _MIXER + whole[reading.term[first + 1]]) * _MIXER)
    text = reading.text[first]
    by_text = _rows(
        reading.scale[text], pair, np.bincount(text, minlength=len(reading.scale)), 1 << HASH_BITS
    )
    return by_term, by_text


def _tag_words(tag: re.Match[str]) -> str:
    """People put the feeling in a short hashtag, so it counts twice. Longer ones are mostly slogans."""
    words = _WORD_START.sub(" ", tag[1])
    return f" , {words}" * (2 if words.count(" ") < 2 else 1) + " , "


def _bucket(hashes: np.ndarray) -> Ints:
    return (hashes >> np.uint64(64 - HASH_BITS)).astype(np.int64)


def _rows(values: np.ndarray, columns: Ints, sizes: Ints, width: int) -> sparse.csr_array:
    """Entries keep their order, so a text's sums do not depend on the other texts of its batch."""
    bounds = np.append(0, np.cumsum(sizes))
    return sparse.csr_array((values.astype(np.float32), columns, bounds), (len(sizes), width))

"""The default scorer: one set of weights for many languages.

For each emotion, with n a text's number of pieces (at least 4):

    score = bias + (Σ pieces + Σ runs of letters + Σ pairs of words + Σ cues) / √n + the highest piece's peak

Above 0, the text carries the emotion, unless it is faint beside another.

The pieces' weights are shared by all languages. A language with labelled texts also has weights of its own,
for runs of letters and pairs of words. Cues are emoji, faces and English words that name an emotion.
`training/` fits all of these.

>>> shipped_weights().carries(["Ich habe solche Angst"], "de")[0].tolist()
[False, False, True, False, False, False]
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from scipy import sparse
from sentencepiece import SentencePieceProcessor

from ..core.arrays import Flags, Floats, Ints
from ..text.language_codes import ENGLISH
from . import DATA, EMOTIONS
from .features import Reading, hashed, read

WEIGHTS_FILE = DATA / "weights.npz"
SIX = len(EMOTIONS)
# The key of the bias for languages without labelled texts.
OTHER = "other"


class Cues:
    """Weights for exact words and pairs of words: six when plain, then six when negated."""

    def __init__(self, terms: Sequence[str], weights: Floats) -> None:
        self._places = {term: place for place, term in enumerate(terms)}
        # The last line answers for what is no cue.
        self._weights = np.vstack([weights, np.zeros(2 * SIX)]).reshape(-1, 2, SIX).astype(np.float32)
        pairs = [term.split() for term in terms if " " in term]
        self._in_pairs = {word for pair in pairs for word in pair}

    def weigh(self, reading: Reading, language: str) -> tuple[Floats, Ints, Floats]:
        """Each term's weights, then the tokens that start a pair, and that pair's weights."""
        words = reading.words
        if language != ENGLISH:
            words = ["" if word[0].isalnum() else word for word in words]
        side = reading.negated.astype(np.int64)
        in_pair = np.array([word in self._in_pairs for word in words], bool)[reading.term]
        first = reading.pairs()
        first = first[in_pair[first] & in_pair[first + 1]]
        pairs, pair_of = np.unique(reading.term[first] << 32 | reading.term[first + 1], return_inverse=True)
        named = [f"{words[pair >> 32]} {words[pair & 0xFFFFFFFF]}" for pair in pairs.tolist()]
        return self._look_up(words, side), first, self._look_up(named, side[pairs >> 32])[pair_of]

    def sums(self, reading: Reading, language: str) -> Floats:
        by_term, first, by_pair = self.weigh(reading, language)
        sums, text = reading.uses @ by_term, reading.text[first]
        np.add.at(sums, text, by_pair * reading.scale[text, None])
        return sums

    def _look_up(self, terms: Sequence[str], side: Ints) -> np.ndarray:
        return self._weights[np.array([self._places.get(term, -1) for term in terms], np.int64), side]


@dataclass(frozen=True)
class Weights:
    splitter: SentencePieceProcessor
    pieces: Floats
    """Per piece, plain and then negated: six weights that add up, and six peaks."""
    own: Mapping[str, Floats]
    """Per language and hash: six weights."""
    cues: Cues
    biases: Mapping[str, Floats]
    bars: Mapping[str, float]

    def carries(self, texts: Sequence[str], language: str) -> Flags:
        reading = read(texts, language, self.splitter)
        scores = piece_scores(reading, self.pieces) + self.cues.sums(reading, language)
        if language in self.own:
            runs, pairs = hashed(reading, language)
            scores += reading.uses @ (runs @ self.own[language]) + pairs @ self.own[language]
        key = language if language in self.own else OTHER
        return carried(scores + self.biases[key], self.bars[key])

    def evidence(self, text: str, language: str) -> tuple[list[str], Floats]:
        """A pair's weight goes to its first word."""
        reading = read([text], language, self.splitter)
        by_term, first, by_pair = self.cues.weigh(reading, language)
        weights = (by_term + (reading.pieces @ self.pieces)[:, :SIX])[reading.term]
        weights[first] += by_pair
        if language in self.own:
            runs, pairs = hashed(reading, language)
            weights += (runs @ self.own[language])[reading.term]
            weights[:-1] += self.own[language][pairs.indices]
        weights *= reading.scale
        if len(weights):
            peaks = _highest(reading.pieces, self.pieces[:, SIX:])[reading.term]
            weights[peaks.argmax(axis=0), range(SIX)] += peaks.max(axis=0) - np.median(peaks, axis=0)
        words = np.where(reading.negated, "(not) " + pd.Index(reading.words, dtype=object), reading.words)
        return words[reading.term].tolist(), weights


def carried(scores: Floats, bar: float) -> Flags:
    """An emotion must score above 0, and above the share `bar` of the text's highest score."""
    return scores > bar * scores.max(axis=1, keepdims=True, initial=0)


def piece_scores(reading: Reading, weights: Floats) -> Floats:
    peaks = _highest(reading.uses, _highest(reading.pieces, weights[:, SIX:]))
    return reading.uses @ (reading.pieces @ weights)[:, :SIX] + peaks


def _highest(members: sparse.csr_array, values: Floats) -> np.ndarray:
    """For each row of `members`, the highest of its columns' `values`, or 0 if it has none."""
    highest, filled = np.zeros((members.shape[0], SIX), np.float32), np.diff(members.indptr) > 0
    highest[filled] = np.maximum.reduceat(values[members.indices], members.indptr[:-1][filled])
    return highest


@cache
def shipped_weights() -> Weights:
    with np.load(WEIGHTS_FILE) as stored:
        unit, keys = np.float32(stored["unit"]), [*stored["fitted"].tolist(), OTHER]
        return Weights(
            splitter=SentencePieceProcessor(model_proto=stored["splitter"].tobytes()),
            pieces=stored["pieces"] * unit,
            own={str(language): stored[f"own_{language}"] * unit for language in stored["fitted"]},
            cues=Cues(stored["cue_terms"].tolist(), stored["cue_weights"]),
            biases=dict(zip(keys, stored["biases"], strict=True)),
            bars=dict(zip(keys, stored["bars"].tolist(), strict=True)),
        )

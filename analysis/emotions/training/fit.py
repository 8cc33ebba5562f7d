"""Fits the default scorer's weights, and measures each language on texts that were held out.

1. A network gives the pieces their weights, from all languages at once (network.py).
2. A ridge regression gives each labelled language its own weights.
3. Both are fitted again without each quarter of the texts, and the biases are chosen on those quarters.
4. The network is fitted again without each language, which shows what a language without labels can expect.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sentencepiece import SentencePieceProcessor
from sklearn.linear_model import Ridge

from ...core.arrays import Floats, Ints
from ...text.language_codes import ENGLISH
from .. import EMOTIONS
from ..features import Reading, hashed, read
from ..languages import ESTIMATED, MEASURED
from ..weights import SIX, Cues, piece_scores
from . import biases, corpora, lexicons
from .network import fit_network
from .pieces import lower_case_pieces

FOLDS = 4
# In place of a fold, for texts that are never measured: an example, and a plain post, which only its own
# language's regression is fitted to.
EXAMPLE, PLAIN = -1, -2
# A label below 0 lets a few plain posts outweigh the network. It is lower where no labelled text is plain.
PLAIN_LABEL, SOLE_PLAIN_LABEL = -0.3, -0.6
RIDGE_PENALTY = 2.0
# The regression predicts 0 or 1. This brings it to the network's log odds.
OWN_EMPHASIS = 20.0
# English's own weights are learned from Reddit alone, so they count for less.
ENGLISH_TRUST = 0.5
NEUTRAL_COPIES = 3
FAINT_CUE = 1.5
# The shipped pieces are the mean of the folds' networks and this many that saw every text.
SEEDS = 2
# Languages that are left out together, to save time. No two of a group are of one branch.
LEFT_OUT = (("ar", "de", "es", "ru"), ("hi", "pt", "sv", "uk"), ("ro", "zh"))
# The labelled languages of a branch, and its further ones, which the multilingual MiniLM was aligned on too.
RELATIVES = {
    ("es", "pt", "ro"): ("ca", "fr", "gl", "it"),
    ("de", "sv"): ("da", "nl", "no"),
    ("ru", "uk"): ("bg", "cs", "hr", "mk", "pl", "sk", "sl", "sr"),
}
# Further languages are scored only if their relatives, left out, reach this mean F1.
LEAST_F1 = 0.4
# Raters saw disgust in 3% of one language's texts and 33% of another's, mostly as a second word for anger.
# A language without labels follows the sparing ones.
DISGUST, MOST_DISGUST = EMOTIONS.index("disgust"), 0.08
# The file holds weights as whole numbers of this unit.
UNIT = 0.05


@dataclass(frozen=True)
class Corpus:
    reading: Reading
    labels: np.ndarray
    fold: Ints

    def measured(self, rows: Floats) -> Floats:
        return rows[self.fold >= 0]


def fit_weights(folder: Path) -> tuple[dict[str, Any], pd.DataFrame]:
    """The arrays of the weights file, and each language's F1."""
    (model, vectors), (cue_terms, cue_weights) = lower_case_pieces(), lexicons.cue_weights()
    splitter, cues = SentencePieceProcessor(model_proto=model), Cues(cue_terms, cue_weights)
    training = training_corpora(folder, splitter, cues)
    by_fold = [
        fit_pieces(vectors, training.values(), without_fold=fold, seed=SEEDS + fold) for fold in range(FOLDS)
    ]
    whole = [fit_pieces(vectors, training.values(), seed=seed) for seed in range(SEEDS)]
    pieces = np.mean([*whole, *by_fold], axis=0)

    arrays: dict[str, Any] = {"pieces": _packed(pieces)}
    bias, bars, accuracies = {}, [], []
    for language, corpus in training.items():
        own, held_out = fit_language(language, corpus, by_fold, pieces)
        scores = corpus.measured(held_out + cues.sums(corpus.reading, language))
        labels = corpus.measured(corpus.labels)
        if language == ENGLISH:
            tweets = read(corpora.tweebank(folder, "dev"), ENGLISH, splitter)
            ordinary = piece_scores(tweets, pieces) + own_features(tweets, ENGLISH) @ own
            bias[language] = biases.for_shares(ordinary + cues.sums(tweets, ENGLISH), biases.ENGLISH_SHARES)
            # English is tuned for tweets, and Reddit's raters mostly chose one label.
            bar = 0.0
        else:
            bias[language], bar = biases.with_best_bar(scores, labels)
        arrays[f"own_{language}"] = _packed(own)
        bars.append(bar)
        accuracies.append((language, biases.macro_f1(scores + bias[language], labels, bar), MEASURED))

    other_bias, left_out = leave_languages_out(vectors, training, pieces, cues)
    print("F1 when left out:", ", ".join(f"{language} {f1:.2f}" for language, f1 in left_out.items()))
    for relatives, further in RELATIVES.items():
        if (f1 := np.mean([left_out[language] for language in relatives])) >= LEAST_F1:
            accuracies += [(language, f1, ESTIMATED) for language in further]
    arrays |= {"splitter": np.frombuffer(model, np.uint8), "cue_terms": cue_terms, "cue_weights": cue_weights}
    arrays |= {"unit": UNIT, "bars": [*bars, 0], "fitted": list(bias), "biases": [*bias.values(), other_bias]}
    return arrays, pd.DataFrame(accuracies, columns=["language", "f1", "basis"])


def fit_language(
    language: str, corpus: Corpus, by_fold: Sequence[Floats], pieces: Floats
) -> tuple[Floats, Floats]:
    """Its own weights, and each text's scores from a fit that did not see it."""
    features = own_features(corpus.reading, language)
    trust = ENGLISH_TRUST if language == ENGLISH else 1
    own = trust * fit_own(features, corpus.labels)
    level = corpus.measured(piece_scores(corpus.reading, pieces) + features @ own).mean(axis=0)
    held_out = np.zeros_like(corpus.labels)
    for fold, weights in enumerate(by_fold):
        rest = np.flatnonzero(corpus.fold != fold)
        without = trust * fit_own(features[rest], corpus.labels[rest])
        scores = piece_scores(corpus.reading, weights) + features @ without
        # No fit keeps its intercept, so each is brought to the level of the last.
        scores += level - corpus.measured(scores).mean(axis=0)
        held_out[corpus.fold == fold] = scores[corpus.fold == fold]
    return own, held_out


def leave_languages_out(
    vectors: Floats, training: Mapping[str, Corpus], pieces: Floats, cues: Cues
) -> tuple[Floats, dict[str, float]]:
    """The biases for a language without labels, and each language's F1 when it is treated as one.

    The biases mark each emotion as often as the related languages' labels do. The best F1 would mark more.
    """
    english = training[ENGLISH].reading
    level = piece_scores(english, pieces).mean(axis=0)
    scores, labels = {}, {}
    for group in LEFT_OUT:
        weights = fit_pieces(vectors, [corpus for name, corpus in training.items() if name not in group])
        shift = level - piece_scores(english, weights).mean(axis=0)
        for language in group:
            corpus = training[language]
            found = piece_scores(corpus.reading, weights) + cues.sums(corpus.reading, language) + shift
            scores[language], labels[language] = corpus.measured(found), corpus.measured(corpus.labels)

    def bias_without(language: str | None) -> Floats:
        others = [name for relatives in RELATIVES for name in relatives if name != language]
        shares = np.vstack([labels[name] for name in others]).mean(axis=0)
        shares[DISGUST] = min(shares[DISGUST], MOST_DISGUST)
        return biases.for_shares(np.vstack([scores[name] for name in others]), shares)

    f1 = {name: biases.macro_f1(scores[name] + bias_without(name), labels[name]) for name in scores}
    return bias_without(None), f1


def training_corpora(folder: Path, splitter: SentencePieceProcessor, cues: Cues) -> dict[str, Corpus]:
    labelled = {language: corpora.brighter(folder, language, "train") for language in corpora.BRIGHTER}
    texts, labels = corpora.goemotions(folder, "train")
    labelled[ENGLISH] = texts, corpora.as_ekman(labels)
    examples, plain_posts = lexicons.examples(), lexicons.plain_posts()
    # Reddit has no headlines or adverts. Ordinary tweets without a cue stand in for them, as neutral.
    tweets = np.array(corpora.tweebank(folder, "train"), object)
    plain = tweets[cues.sums(read(tweets.tolist(), ENGLISH, splitter), ENGLISH).max(axis=1) < FAINT_CUE]
    examples[ENGLISH] += [(tweet, np.zeros(SIX)) for tweet in plain] * NEUTRAL_COPIES
    found = {}
    for language, (texts, labels) in labelled.items():
        added, added_labels = zip(*examples[language], strict=True)
        posts = plain_posts.get(language, [])
        folds = np.random.default_rng(0).integers(0, FOLDS, len(texts))
        plain_label = SOLE_PLAIN_LABEL if labels.any(axis=1).mean() > 0.99 else PLAIN_LABEL
        found[language] = Corpus(
            read([*texts, *added, *posts], language, splitter),
            np.vstack([labels, added_labels, np.full((len(posts), SIX), plain_label)]).astype(np.float32),
            np.append(folds, [EXAMPLE] * len(added) + [PLAIN] * len(posts)),
        )
    return found


def fit_pieces(
    vectors: Floats, training: Iterable[Corpus], without_fold: int | None = None, seed: int = 0
) -> Floats:
    pieces, labels, corpus = [], [], []
    for number, one in enumerate(training):
        uses = one.reading.uses @ one.reading.pieces
        rows = np.flatnonzero((one.fold != without_fold) & (one.fold != PLAIN) & (np.diff(uses.indptr) > 0))
        pieces.append(uses[rows])
        labels.append(one.labels[rows])
        corpus += [number] * len(rows)
    stacked = sparse.csr_array(sparse.vstack(pieces))
    return fit_network(vectors, stacked, np.vstack(labels), np.array(corpus), seed).weights(vectors)


def own_features(reading: Reading, language: str) -> sparse.csr_array:
    runs, pairs = hashed(reading, language)
    return sparse.csr_array(reading.uses @ runs + pairs)


def fit_own(features: sparse.csr_array, labels: Floats) -> np.ndarray:
    """A feature is scaled up where it is rare, and where it leans to or from the emotion.

    The second is the log-count ratio of Wang and Manning's NBSVM (2012).
    """
    occurs, squares = (features > 0).astype(np.float32), features.power(2).mean(axis=0)
    texts = occurs.sum(axis=0)
    seen = np.flatnonzero(texts)
    weights, used = np.zeros((features.shape[1], SIX), np.float32), features[:, seen]
    for emotion, label in enumerate(labels.T):
        usual = (label > 0).mean()
        share = (occurs.T @ (label > 0) + 3 * usual) / (texts + 3)
        leaning = np.abs(np.log(share / (1 - share) * (1 - usual) / usual))
        scale = (np.log(len(label) / (1 + texts)) + 1) * (1 + 2 * leaning)
        scale = (scale / np.sqrt(squares @ scale**2))[seen].astype(np.float32)
        model = Ridge(RIDGE_PENALTY, solver="sparse_cg", tol=1e-2).fit(used.multiply(scale).tocsr(), label)
        weights[seen, emotion] = OWN_EMPHASIS * model.coef_ * scale
    return weights


def _packed(weights: Floats) -> np.ndarray:
    return np.round(weights / UNIT).astype(np.int16)

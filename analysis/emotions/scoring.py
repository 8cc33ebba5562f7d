"""Choosing a scorer, and giving it only the texts whose language it can read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, Self

import numpy as np
import pandas as pd

from ...common.errors import InputError
from ..core.arrays import Flags, Floats, Ints, encode, encode_sorted
from ..text.language import languages_of
from ..text.language_codes import ENGLISH, language_code
from ..text.words import NOT_PROSE, own_text
from . import BLANK, EMOTIONS, FOREIGN
from .languages import default_languages
from .tokens import EMOJI, EMOTICONS

PRESETS = ("default", "paper")
EVERY_LANGUAGE = "all"
WORDS_SHOWN = 5
# Of the heaviest word's weight.
LEAST_SHOWN = 0.35

_SYMBOL = re.compile(rf"[{EMOJI}]|#[A-Za-z]|" + "|".join(map(re.escape, EMOTICONS)))


class Scorer(Protocol):
    def carries(self, texts: Sequence[str], language: str) -> Flags:
        """A row per text, and a column per emotion."""
        ...

    def evidence(self, text: str, language: str) -> tuple[list[str], Floats]:
        """The text's terms, and how far each one pushes it towards each emotion."""
        ...


@dataclass(frozen=True)
class Scoring:
    preset: str = "default"
    model: str | None = None
    languages: Sequence[str] | None = None
    """Those that the `model` knows. None is the scorer's own: English, unless it is the default."""

    @classmethod
    def parse(cls, preset: str, model: str | Path | None, languages: str | Sequence[str] | None) -> Self:
        if preset not in PRESETS:
            raise InputError(f"`preset=` must be {' or '.join(PRESETS)}, not '{preset}'.")
        if languages and not model:
            raise InputError("The built-in scorers have their own languages. `languages=` needs a `model=`.")
        given = languages if isinstance(languages, str) else ",".join(languages or ())
        codes = sorted({language_code(code) or code.strip().lower() for code in given.split(",")} - {""})
        if model and (folder := Path(model).expanduser()).is_dir():
            model = folder.resolve()
        return cls(preset, str(model) if model else None, codes or None)

    @property
    def is_default(self) -> bool:
        return not self.model and self.preset == "default"

    def reads(self, language: str) -> bool:
        known = self.languages or (default_languages() if self.is_default else [ENGLISH])
        return language in known or EVERY_LANGUAGE in known

    def scorer(self) -> Scorer:
        from .affect import shipped_words
        from .model import load_model
        from .weights import shipped_weights

        if self.model:
            return load_model(self.model)
        return shipped_words() if self.preset == "paper" else shipped_weights()

    def score(self, texts: Sequence[str], langs: Sequence[str] | None = None) -> Ints:
        """Each text's emotions as bits, else FOREIGN or BLANK. `langs` are the export's, '' where unknown."""
        return self.score_in(texts, post_languages(texts, langs))

    def score_in(self, texts: Sequence[str], languages: Sequence[str]) -> Ints:
        """The same, for `languages` that `post_languages` gave."""
        codes, code_of = encode(languages)
        bits = np.array([FOREIGN if code else BLANK for code in codes], np.int64)[code_of]
        for number, code in enumerate(codes):
            if code and self.reads(code):
                posts = np.flatnonzero(code_of == number)
                # A model's sums depend a little on the order of its texts.
                distinct, which = (encode_sorted if self.model else encode)(
                    map(texts.__getitem__, posts.tolist())
                )
                bits[posts] = as_bits(self.scorer().carries(distinct, code))[which]
        return bits

    def words_behind(self, text: str, emotions: Sequence[str], lang: str = "") -> pd.DataFrame:
        """For each of `emotions`, the terms that did most to give it to `text`."""
        words, weights = self.scorer().evidence(text, post_languages([text], [lang])[0])
        totals = pd.DataFrame(weights, index=words, columns=list(EMOTIONS)).groupby(level=0).sum()
        rows = [
            (emotion, word, weight)
            for emotion in emotions
            for word, weight in totals[emotion].nlargest(WORDS_SHOWN).items()
            if weight > 0 and weight >= totals[emotion].max() * LEAST_SHOWN
        ]
        return pd.DataFrame(rows, columns=["emotion", "word", "weight"])


def post_languages(texts: Sequence[str], langs: Sequence[str] | None) -> list[str]:
    """Each post's language, or '' when it has nothing to read. Emoji or hashtags alone count as English."""
    return [
        language or (ENGLISH if _SYMBOL.search(NOT_PROSE.sub(" ", own_text(text))) else "")
        for text, language in zip(texts, languages_of(texts, langs).tolist(), strict=True)
    ]


def as_bits(flags: Flags) -> Ints:
    return flags @ (1 << np.arange(len(EMOTIONS)))


def as_flags(bits: Ints) -> Flags:
    """A column per emotion. An unscored tweet has none."""
    return (np.maximum(bits, 0)[:, None] >> np.arange(len(EMOTIONS)) & 1).astype(bool)

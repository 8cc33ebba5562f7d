"""Which language a text is in.

The model is py3langid's: naive Bayes on runs of bytes, for 139 languages (Lui and Baldwin 2012). Its evidence
adds up, so each distinct word is weighed once and a text is the sum of its words. That is several times
faster than asking py3langid about each text.

>>> languages_of(["Das ist nicht mein Tag", "So sad", "😢 https://t.co/x"], ["", "en-GB", "und"]).tolist()
['de', 'en', '']
"""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from py3langid.langid import MODEL_FILE, LanguageIdentifier
from scipy import sparse

from ..core.arrays import encode, split_at_spaces
from .language_codes import ALIASES, ENGLISH, language_code
from .words import NOT_PROSE, own_text

# A few words fit many languages, so those that more people post in get a head start, in units of log odds.
HEAD_STARTS = {
    ENGLISH: 18,
    **dict.fromkeys(("ar", "de", "es", "fr", "hi", "id", "it", "ja", "pt", "ru", "tr", "zh"), 12),
    **dict.fromkeys(("fa", "ko", "nl", "pl", "ro", "sv", "th", "tl", "uk", "ur", "vi"), 10),
    **dict.fromkeys(("bg", "bn", "ca", "cs", "da", "el", "fi", "gl", "he", "hr", "hu", "mk"), 6),
    **dict.fromkeys(("mr", "ms", "ne", "no", "sk", "sl", "sr", "sw", "ta"), 6),
}
# Only a script without spaces has longer words, and their start is enough.
MOST_BYTES = 120
BATCH_TEXTS = 50_000
_NOT_WORDS = re.compile(rf"{NOT_PROSE.pattern}|#\w+")
# The model does not know Arabic in Latin letters, which writes 3, 7 and 9 for sounds that Latin lacks.
_ARABIZI = re.compile(
    r"[379][a-z]{2,}(?<!3rd|[79]th|[379][ap]m|7up)|[a-z]+[379][a-z]*[aeiou][a-z]*|[a-z]+[aeiou][379][a-z]+"
)
# Common Moroccan words without such a digit, which are words of no other language.
ARABIZI_WORDS = frozenset(
    "bghit bikhir bzaf bzaaf chwiya diyal dyali dyalek dyalk hadchi kanbghik khouya khti kifach kolchi "  # noqa: SIM905
    "koulchi makayn makaynch mezyan mzyan tbarkelah tbarklah wakha walakin zwina".split()
)
ARABIZI_WEIGHT = 100
_STRETCH = re.compile(r"([^\n])\1\1+")
_LETTER = re.compile(r"[^\W\d_]")


def languages_of(texts: Sequence[str], given: Sequence[str] | None = None) -> NDArray[np.object_]:
    """Per text, a code such as `de`: the one `given` by its export, else its words', else '' for no words."""
    labels, label_of = encode([""] * len(texts) if given is None else given)
    found = np.array([language_code(label) for label in labels], object)[label_of]
    unknown = np.flatnonzero(found == "")
    distinct, text_of = encode(own_text(texts[at]) for at in unknown.tolist())
    batches = [distinct[start : start + BATCH_TEXTS] for start in range(0, len(distinct), BATCH_TEXTS)]
    if batches:
        found[unknown] = np.concatenate([_model().identify(batch) for batch in batches])[text_of]
    return found


class _Model:
    def __init__(self) -> None:
        model = LanguageIdentifier.from_model_file(MODEL_FILE)
        kept = [at for at, name in enumerate(model.nb_classes) if name != "zxx"]
        names = [model.nb_classes[at] for at in kept]
        self._codes = np.array([ALIASES.get(name, name) for name in names], object)
        self._head_starts = np.array([HEAD_STARTS.get(name, 0) for name in names], np.float32)
        self._weights = np.ascontiguousarray(model.nb_ptc[:, kept], np.float32)
        # An automaton finds the runs of bytes: each state has a row of moves, and the run that it ends or -1.
        self._moves = np.asarray(model.tk_nextmove).reshape(-1, 256)
        self._row, self._run = np.asarray(model.tk_row), np.asarray(model.tk_output)

    def identify(self, texts: Sequence[str]) -> NDArray[np.object_]:
        chunks, chunk, text = split_at_spaces(texts)
        # Links, handles, hashtags, numbers and emoji tell no language.
        words, word_of = encode(_NOT_WORDS.sub("", "\n".join(chunks)).lower().split("\n"))
        is_word = np.fromiter(map(bool, map(_LETTER.search, words)), bool)[word_of[chunk]]
        word, text = word_of[chunk][is_word], text[is_word]
        lengths = np.bincount(text, minlength=len(texts))
        # Built row by row, a text's sum runs in the order of its own words, whatever the other texts are.
        uses = sparse.csr_array(
            (np.ones(len(word), np.float32), word, np.append(0, np.cumsum(lengths))), (len(texts), len(words))
        )
        # A stretched letter would pass for Finnish or Mongolian, which double theirs.
        by_word = self._runs(_STRETCH.sub(r"\1", "\n".join(words)).split("\n")) @ self._weights
        arabizi = [
            at
            for at, word in enumerate(words)
            if word in ARABIZI_WORDS or (not word.isalpha() and _ARABIZI.fullmatch(word))
        ]
        by_word[np.ix_(arabizi, np.flatnonzero(self._codes == "ar").tolist())] += ARABIZI_WEIGHT
        scores = uses @ by_word + self._head_starts
        return np.where(lengths > 0, self._codes[scores.argmax(axis=1)], "")

    def _runs(self, words: Sequence[str]) -> sparse.csr_array:
        """Per word, the runs of bytes in it that the model knows. All words take each step together."""
        encoded = [f" {word} ".encode()[:MOST_BYTES] for word in words]
        sizes = np.fromiter(map(len, encoded), np.int64, len(words))
        data, bounds = np.frombuffer(b"".join(encoded), np.uint8), np.append(0, np.cumsum(sizes))
        runs, at, ends, state = np.empty(len(data), np.int64), bounds[:-1], bounds[1:], np.zeros_like(sizes)
        while len(at):
            state = self._moves[self._row[state], data[at]]
            runs[at] = self._run[state]
            more = at + 1 < ends
            at, ends, state = at[more] + 1, ends[more], state[more]
        known = (runs >= 0).astype(np.float32)
        return sparse.csr_array((known, runs.clip(0), bounds), (len(words), len(self._weights)))


_model = cache(_Model)

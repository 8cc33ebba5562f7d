"""What is known before training: word lists and model-labelled examples."""

# pyright: reportMissingImports=false

import tomllib
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...core.arrays import Floats
from ...text.language_codes import ENGLISH
from .. import EMOTIONS
from . import corpora

# What a cue of full strength adds. Reddit comments alone would undervalue it.
CUE_WEIGHT = 30.0
# Words for anger lie close to words for fear, which would otherwise mark "furious" as fearful too.
ANGER_AGAINST_FEAR = -0.15
# The part of a happy cue that, negated, goes to each of these: "not funny".
DISPLEASED = {"anger": 0.35, "sadness": 0.35}
PLAIN_COPIES = 3
HANDFULS, HANDFUL_WORDS = 300, 8
AFFECT_CATEGORIES = {
    **dict.fromkeys(("Joy", "Levity", "Enthusiasm", "Love", "Pride", "Gratitude"), "happiness"),
    **dict.fromkeys(("Sadness", "Despair"), "sadness"),
    **dict.fromkeys(("Fear", "Anxiety"), "fear"),
    **dict.fromkeys(("Surprise", "Daze"), "surprise"),
    "Dislike": "anger",
}
# This edition files anger and disgust together, under Dislike. These stems tell the second.
DISGUST_STEMS = (
    *("disgust", "repuls", "repel", "repugn", "revolt", "revuls", "nause", "sick", "queasy", "yucky", "foul"),
    *("loathsome", "loathly", "vile", "noisome", "distaste", "abhorrent", "detestabl", "abominabl", "odious"),
    *("obscene", "hideous", "horrid", "offensive", "wicked"),
)


def inflections(lemma: str, part_of_speech: str | None = None) -> list[str]:
    from lemminflect import getAllInflections

    forms = getAllInflections(lemma, part_of_speech).values()
    return sorted({lemma, *(form for spellings in forms for form in spellings if form.isalpha())})


def affect_forms(folder: Path) -> pd.DataFrame:
    """WordNet-Affect's single words in every inflection, each with its Ekman emotion."""
    rows = set()
    for term, part_of_speech, category, polarity in corpora.wordnet_affect(folder).to_numpy():
        emotion = AFFECT_CATEGORIES.get(category)
        # Fear also holds reverence and thrill, which are not negative.
        if not emotion or not term.isalpha() or (emotion == "fear" and polarity != "Negative"):
            continue
        if emotion == "anger" and term.startswith(DISGUST_STEMS):
            emotion = "disgust"
        rows.update((form, emotion) for form in inflections(term.lower(), part_of_speech))
    return pd.DataFrame(sorted(rows), columns=["form", "emotion"])


def cues() -> dict[str, Floats]:
    """The model-labelled cues and their inflections, with six strengths from 0 to 1."""
    listed: dict[str, Floats] = {}
    for group in _listed("cues.toml")["groups"]:
        strengths = np.array([group["strengths"].get(emotion, 0) / 3 for emotion in EMOTIONS])
        for cue in group["words"].split():
            term = cue.replace("_", " ") if len(cue) > 3 else cue
            listed[term] = np.maximum(listed.get(term, 0), strengths)
    inherited: dict[str, Floats] = {}
    for term, strengths in listed.items():
        for form in inflections(term) if term.isalpha() else ():
            inherited[form] = np.maximum(inherited.get(form, 0), strengths)
    return inherited | listed


def cue_weights() -> tuple[list[str], Floats]:
    """The cues, with six weights for each when it is plain and six when it is negated."""
    listed = cues()
    strengths = np.array(list(listed.values()))
    pleased = strengths[:, EMOTIONS.index("happiness")]
    negated = np.outer(pleased * (pleased > 0.5), [DISPLEASED.get(emotion, 0) for emotion in EMOTIONS])
    # The power keeps a mere leaning from marking a tweet by itself.
    plain = strengths**1.5
    anger, fear = EMOTIONS.index("anger"), EMOTIONS.index("fear")
    plain[(strengths[:, anger] == 1) & (strengths[:, fear] == 0), fear] = ANGER_AGAINST_FEAR
    return list(listed), np.hstack([plain, negated]) * CUE_WEIGHT


def examples() -> dict[str, list[tuple[str, Floats]]]:
    """Per language, model-labelled words and phrases with their labels. English has its strongest cues."""
    listed = _listed("examples.toml")
    strong = {term: strengths for term, strengths in cues().items() if strengths.max() == 1}
    listed[ENGLISH] = {"negator": "not"} | {
        emotion: ", ".join(term for term, strengths in strong.items() if strengths[at] == 1)
        for at, emotion in enumerate(EMOTIONS)
    }
    found = {}
    for language, groups in listed.items():
        texts = [(text, emotion) for emotion in EMOTIONS for text in groups[emotion].split(", ")]
        # Raters often give "not scared" the label fear, so denials are taught apart.
        denied = [text for text, emotion in texts if text.isalpha() and emotion != "surprise"]
        texts += [(f"{groups['negator']} {text}", "") for text in denied if "negator" in groups]
        found[language] = [(text, (np.array(EMOTIONS) == emotion) * 1.0) for text, emotion in texts]
    return found


def plain_posts() -> dict[str, list[str]]:
    """Per language, posts without an emotion: written ones, and random handfuls of what the news is about."""
    posts = {language: text.splitlines() * PLAIN_COPIES for language, text in _listed("plain.toml").items()}
    for language, words in _listed("subjects.toml").items():
        handfuls = np.random.default_rng(0).choice(words.split(), (HANDFULS, HANDFUL_WORDS))
        posts[language] += [" ".join(handful) for handful in handfuls]
    return posts


def _listed(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))

"""Emotions of tweets and users, influence, and emotional communities."""

# Ekman's six. A set of them is one byte, whose bit i is EMOTIONS[i].
EMOTIONS = ("anger", "disgust", "fear", "happiness", "sadness", "surprise")
UNSCORED = -1


def names_of(bits: int) -> list[str]:
    return [emotion for place, emotion in enumerate(EMOTIONS) if bits >> place & 1]

"""What a word is."""

import re
import unicodedata
from itertools import chain

# Stands for punctuation, links, mentions and emoji: no phrase runs across it.
BREAK = ""

# Python's \w leaves out combining marks, which would cut most Indic and vowelled Arabic words apart.
_MARKS = "".join(
    mark for mark in map(chr, chain(range(0x300, 0x3100), range(0xA600, 0xAC00)))
    if unicodedata.category(mark)[0] == "M"
)  # fmt: skip
_HAN = "\u3005\u3400-\u9fff\U00020000-\U0003134f"
_HIRAGANA = "\u3041-\u309f"
_KATAKANA = "\u30a1-\u30fa\u30fc"
_SOUTHEAST_ASIAN = "\u0e01-\u0e4e\u0e81-\u0ece\u1000-\u103f\u1780-\u17d3"
_LETTER = rf"[^\W_{_HAN}{_HIRAGANA}{_KATAKANA}{_SOUTHEAST_ASIAN}]"
_RUN = rf"{_LETTER}++(?:[{_MARKS}\u200c\u200d]++{_LETTER}*+)*+"
_TOKEN = re.compile(
    rf"""(?:https?:|www\.)\S* | [A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)*?\.(?:com|org|net|gov|edu|[a-z]{{2,}}(?=/))\b\S*
    | [\w.+-]*@[A-Za-z0-9_]+(?:[.@-][A-Za-z0-9_]+)*(?:'s)? | &\w+; | w/o?
    | (?i:[cdjlmnst]|qu|[dns]?[ae]ll)'(?=[^\W\d_]{{3}})
    | ( \n | [\#$](?=\d*[^\W\d])[\w{_MARKS}]+ | (?:[A-Za-z]\.){{2,}} | \d+(?:[.,:/]\d+)+\w*
      | {_RUN}(?:(?:[-&]|'(?![sS]\b)){_RUN})*
      | [{_HAN}]+ | [{_KATAKANA}]+ | [{_SOUTHEAST_ASIAN}]+ ) (?:'[sS]\b)?
    | [{_HIRAGANA}]+ | \S""",
    re.VERBOSE,
)
UNSPACED = re.compile(f"[{_HAN}{_SOUTHEAST_ASIAN}]")
_HAN_CHARACTER = re.compile(f"[{_HAN}]")
_CLUSTER = re.compile(f".[{_MARKS}]*")
_RETWEET = re.compile(r"RT @[\w.@-]+:? ")
# Greek drops its accents in capitals; casefold() leaves a dot behind Turkish İ.
_FOLDS = str.maketrans("άέήίόύώ", "αεηιουω", "\u0307")


def fold(word: str) -> str:
    """The key under which spellings of a word count as one."""
    return word.lower() if word.isascii() else word.casefold().translate(_FOLDS)


def own_text(text: str) -> str:
    """A text without its retweet prefix, and without the broken last word of a truncated one."""
    if prefix := _RETWEET.match(text):
        text = text[prefix.end() :]
        if text.endswith("…") and not UNSPACED.search(text):
            return text.rpartition(" ")[0]
    return text


def split_chunks(chunks: list[str]) -> list[str]:
    """The words, hashtags and BREAKs of space-free strings, with a newline after each string's."""
    joined = "\n".join(
        chunk if chunk.isascii() else unicodedata.normalize("NFKC", chunk).replace("’", "'")
        for chunk in [*chunks, ""]
    )
    tokens = _TOKEN.findall(joined)
    if UNSPACED.search(joined):
        return [piece for token in tokens for piece in (_pieces(token) if UNSPACED.match(token) else [token])]
    return tokens


def _pieces(run: str) -> list[str]:
    """Overlapping pieces stand in for the words of a script without spaces, as in search engines."""
    width = 2 if _HAN_CHARACTER.match(run) else 4
    clusters = _CLUSTER.findall(run)
    return ["".join(clusters[at : at + width]) for at in range(max(1, len(clusters) - width + 1))]


def join_words(words: list[str]) -> str:
    """Adjacent words as people wrote them; overlapping pieces become one run again."""
    phrase = words[0]
    for word in words[1:]:
        if UNSPACED.match(word) and phrase.endswith(overlap := "".join(_CLUSTER.findall(word)[:-1])):
            phrase += word[len(overlap) :]
        else:
            phrase += " " + word
    return phrase

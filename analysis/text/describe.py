"""The text features of a slot's communities, and of a chain of them, as node properties."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...common.patterns import QUOTE
from ..core.arrays import Floats, Ints, best, by_group, distinct_pairs, encode, tally
from .caption import MAX_PHRASES, build_caption, lasting_phrases, quotation
from .phrases import Corpus, gather, top_phrases
from .tokens import Tokens, tokenize
from .words import fold, join_words

TOP_TERMS = 10
TOP_BIGRAMS = 5
TOP_HASHTAGS = 5
# A post is quoted as a caption only if at least this many authors share it.
FEWEST_SHARERS = 3
SCORE_DIGITS = 3

Columns = dict[str, list[Any]]


def describe_communities(
    community: NDArray[np.integer],
    authors: NDArray[np.integer],
    texts: Sequence[str],
    langs: Sequence[str],
    urls: Sequence[Sequence[str]],
    count: int,
) -> list[dict[str, Any]]:
    """The properties of communities 0 to count - 1, from one entry per tweet of one slot."""
    group = np.asarray(community, np.int64)
    tokens = tokenize(texts, langs)
    corpus = gather(tokens, group)
    words = tokens.is_word[corpus.position]
    owner, position = corpus.owner[corpus.row[words]], corpus.position[words]
    voices = np.unique(authors, return_inverse=True)[1]
    columns = {
        **_words(tokens, owner, position, count),
        **_bigrams(tokens, owner, position, count),
        **_ranked("phrase", *top_phrases(tokens, corpus, voices), count),
        "hashtags": _hashtags(tokens, corpus, count),
        "urls": _distinct_urls(group, urls, count),
    }
    quotations = _quotations(tokens, corpus, group, voices)
    columns["name"] = [quotations.get(at) or build_caption(own) for at, own in enumerate(columns["phrases"])]
    return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]


def describe_chain(descriptions: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """A dynamic community's caption, keywords and bigrams, from its communities' in order of time."""
    terms, term_scores = _summed(descriptions, "term", TOP_TERMS)
    bigrams, bigram_scores = _summed(descriptions, "bigram", TOP_BIGRAMS)
    return {
        "name": _chain_caption(descriptions),
        "terms": terms,
        "term_scores": term_scores,
        "bigrams": bigrams,
        "bigram_scores": bigram_scores,
    }


def _chain_caption(descriptions: Sequence[Mapping[str, Any]]) -> str:
    [(name, communities)] = Counter(node.get("name", "") for node in descriptions).most_common(1)
    if name.startswith(QUOTE) and communities > len(descriptions) / 2:
        return name
    phrases = [list(zip(node["phrases"], node["phrase_scores"], strict=True)) for node in descriptions]
    return build_caption(lasting_phrases(phrases))


def _quotations(tokens: Tokens, corpus: Corpus, community: Ints, authors: Ints) -> dict[int, str]:
    """For each community in which one text makes up most of the posts, and comes from most of the authors."""
    posts = np.bincount(corpus.row_of)
    rows = np.flatnonzero((2 * posts > np.bincount(community)[corpus.owner]) & (posts >= FEWEST_SHARERS))
    asked = np.isin(community, corpus.owner[rows])
    sharers = np.bincount(tally(corpus.row_of[asked], authors[asked])[0])[rows]
    all_authors = np.bincount(tally(community[asked], authors[asked])[0])[corpus.owner[rows]]
    rows = rows[(2 * sharers > all_authors) & (sharers >= FEWEST_SHARERS)]
    # The phrases of a very short post say all that it does.
    rows = rows[np.bincount(corpus.row, minlength=len(posts))[rows] > MAX_PHRASES]
    texts = zip(corpus.owner[rows].tolist(), corpus.text[rows].tolist(), strict=True)
    return {owner: quotation(tokens.texts[text].as_py()) for owner, text in texts}


def _summed(
    descriptions: Sequence[Mapping[str, Any]], kind: str, limit: int
) -> tuple[list[str], list[float]]:
    entries = [
        entry for node in descriptions for entry in zip(node[f"{kind}_scores"], node[f"{kind}s"], strict=True)
    ]
    totals: Counter[str] = Counter()
    written: dict[str, str] = {}
    for score, term in sorted(entries, key=lambda entry: (-entry[0], entry[1])):
        totals[written.setdefault(fold(term), term)] += score
    top = totals.most_common(limit)
    return [term for term, _ in top], [round(score, SCORE_DIGITS) for _, score in top]


def _words(tokens: Tokens, owner: Ints, position: Ints, count: int) -> Columns:
    owner, key, uses = tally(owner, tokens.key[position])
    score = _tf_idf(owner, key, uses) * ~tokens.is_bland[key]
    top = _top(owner, score, TOP_TERMS)
    return {
        "entropy": _entropy(owner, uses, count),
        **_ranked("term", owner[top], tokens.written(key[top]), score[top], count),
    }


def _bigrams(tokens: Tokens, owner: Ints, position: Ints, count: int) -> Columns:
    opens = tokens.is_word[position + 1]
    position = position[opens]
    lefts, rights, pair = distinct_pairs(tokens.key[position], tokens.key[position + 1])
    owner, bigram, uses = tally(owner[opens], pair)
    left, right = lefts[bigram], rights[bigram]
    score = _tf_idf(owner, bigram, uses) * ~(tokens.is_bland[left] & tokens.is_bland[right])
    top = _top(owner, score, TOP_BIGRAMS)
    written = [
        join_words([*words])
        for words in zip(tokens.written(left[top]), tokens.written(right[top]), strict=True)
    ]
    return {
        "bigram_entropy": _entropy(owner, uses, count),
        **_ranked("bigram", owner[top], written, score[top], count),
    }


def _hashtags(tokens: Tokens, corpus: Corpus, count: int) -> list[list[str]]:
    """The hashtags in most tweets, retweets included."""
    key = tokens.key[corpus.position]
    tagged = (tokens.initial == "#")[key]
    row, key, _ = tally(corpus.row[tagged], key[tagged])
    copies = np.bincount(corpus.row_of)[row]
    owner, key, tweets = tally(np.repeat(corpus.owner[row], copies), np.repeat(key, copies))
    top = best(owner, tweets, TOP_HASHTAGS)
    return by_group(owner[top], tokens.written(key[top]), count)


def _distinct_urls(community: Ints, urls: Sequence[Sequence[str]], count: int) -> list[int]:
    owner = np.repeat(community, np.fromiter(map(len, urls), np.int64))
    return np.bincount(tally(owner, encode(chain.from_iterable(urls))[1])[0], minlength=count).tolist()


def _entropy(owner: Ints, uses: Ints, count: int) -> list[float]:
    total = np.bincount(owner, uses, count)[owner]
    return np.bincount(owner, uses / total * np.log2(total / uses), count).astype(float).tolist()


def _tf_idf(owner: Ints, term: Ints, uses: Ints) -> Floats:
    """Smoothed, so that the only community of a slot still has keywords."""
    documents = np.count_nonzero(np.bincount(owner))
    return np.log((1 + documents) / np.bincount(term)[term]) * uses.astype(float)


def _top(owner: Ints, score: Floats, limit: int) -> Ints:
    top = best(owner, score, limit)
    return top[score[top] > 0]


def _ranked(kind: str, owner: Ints, terms: list[str], scores: Floats, count: int) -> Columns:
    return {
        f"{kind}s": by_group(owner, terms, count),
        f"{kind}_scores": by_group(owner, scores.round(SCORE_DIGITS).tolist(), count),
    }

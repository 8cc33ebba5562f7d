"""The phrases that say what each community talks about: its best words, grown into what surrounds them."""

import numpy as np

from .arrays import Floats, Ints, best, commonest, ranges, tally
from .tokens import Tokens
from .words import UNSPACED, join_words

SEEDS = 12
MAX_WORDS = 4
MAX_PIECES = 10
NAME_BONUS = 2.0


def top_phrases(tokens: Tokens, community: Ints, authors: Ints, count: int) -> tuple[Ints, list[str], Floats]:
    """Community, phrase and score, by community and best first, from each tweet's community and author."""
    owner, text, _ = tally(community, tokens.text_of)
    position = tokens.positions(text)
    row = np.repeat(np.arange(len(text)), tokens.lengths[text])
    key = tokens.key[position]
    telling = (tokens.is_word[position] | tokens.is_tag[key]) & ~tokens.is_bland[key]
    position, row, key = position[telling], row[telling], key[telling]

    term_owner, term_key, score = _score_terms(tokens, community, authors, owner, text, row, key, count)
    seeds = np.sort(best(term_owner, score, SEEDS))
    wanted = np.append(term_owner[seeds] << 32 | term_key[seeds], np.iinfo(np.int64).max)
    used = owner[row] << 32 | key
    seed = np.searchsorted(wanted, used)
    found = wanted[seed] == used
    phrases = _grow(tokens, seed[found], position[found], len(seeds))
    order = best(term_owner[seeds], score[seeds], SEEDS)
    return term_owner[seeds][order], [phrases[at] for at in order.tolist()], score[seeds][order]


def _score_terms(
    tokens: Tokens, community: Ints, authors: Ints, owner: Ints, text: Ints, row: Ints, key: Ints, count: int
) -> tuple[Ints, Ints, Floats]:
    row, key, _ = tally(row, key)
    term_owner, term_key, texts = tally(owner[row], key)

    voice_of = np.unique(community << 32 | authors, return_inverse=True)[1]
    voice, said, _ = tally(voice_of, np.searchsorted(owner << 32 | text, community << 32 | tokens.text_of))
    voice_owner = np.zeros(len(voice), np.int64)
    voice_owner[voice] = owner[said]
    sizes = np.bincount(row, minlength=len(text))
    voice, voice_key, _ = tally(
        np.repeat(voice, sizes[said]), key[ranges((np.cumsum(sizes) - sizes)[said], sizes[said])]
    )
    voices = tally(voice_owner[voice], voice_key)[2]

    few, many = np.minimum(texts, voices), np.maximum(texts, voices)
    support = few - 0.8 + 0.3 * np.log(many / few)
    in_slot = np.bincount(key)[term_key]
    size = np.bincount(owner, minlength=count)[term_owner]
    lift = (texts / size) / ((in_slot - texts + 2) / (len(text) - size + 100))
    named = tokens.is_capital[tokens.usual[term_key]] | tokens.is_tag[term_key]
    return term_owner, term_key, support * np.log1p(lift) * np.where(named, NAME_BONUS, 1)


def _grow(tokens: Tokens, seed: Ints, position: Ints, seeds: int) -> list[str]:
    """Extend each seed by the neighbour that most of its uses have, for as long as there is one."""
    spelling = np.where(np.roll(tokens.key, 1) > 0, tokens.spelling, tokens.usual[tokens.key])
    capital = tokens.is_capital[spelling]
    first = position.copy()
    length = np.ones(seeds, np.int64)
    seed_key = np.zeros(seeds, np.int64)
    seed_key[seed] = tokens.key[position]
    limit = np.array(
        [MAX_PIECES if UNSPACED.match(tokens.keys[at]) else MAX_WORDS for at in seed_key.tolist()]
    )
    growing = ~tokens.is_tag[seed_key]
    while growing.any():
        rows = np.flatnonzero(growing[seed])
        uses = np.bincount(seed[rows], minlength=seeds)
        last = first[rows] + length[seed[rows]] - 1
        inner = np.concatenate([last, first[rows]])
        outer = np.concatenate([last + 1, first[rows] - 1])
        leftward = np.repeat([0, 1], len(rows))
        rows = np.tile(rows, 2)
        joins = tokens.is_word[outer]
        rows, inner, outer, leftward = rows[joins], inner[joins], outer[joins], leftward[joins]
        option = tokens.key[outer] * 2 + leftward
        choice, votes = commonest(seed[rows], option, seeds)
        agrees = option == choice[seed[rows]]
        name = 2 * np.bincount(seed[rows], agrees & capital[inner] & capital[outer], seeds) > votes
        growing = np.where(name, 5 * votes >= 2 * uses, (votes >= 2) & (2 * votes > uses))
        kept = ~growing[seed]
        kept[rows[agrees]] = True
        first -= (growing * (choice & 1))[seed]
        seed, first = seed[kept], first[kept]
        length += growing
        growing &= length < limit
    starts = np.cumsum(length) - length
    spelled, _ = commonest(
        ranges(starts[seed], length[seed]), spelling[ranges(first, length[seed])], int(length.sum())
    )
    words = [tokens.spellings[at] for at in spelled.tolist()]
    return [join_words(words[at : at + n]) for at, n in zip(starts.tolist(), length.tolist(), strict=True)]

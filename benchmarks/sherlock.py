"""A seeded collection of full-size API v1.1 tweets, shaped like the Sherlock set of the TISCI paper.

14 days, 48% of tweets with mentions, one user per five tweets, hubs with audiences, lasting groups and
many one-off pairs. One JSON-lines file a day, about 2.7 kB a tweet.

    python benchmarks/sherlock.py FOLDER --tweets 1000000
"""

import argparse
import gzip
import json
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from itertools import product
from pathlib import Path

import numpy as np

DAYS = 14
DAY = 86_400
START = int(datetime(2014, 1, 1, tzinfo=UTC).timestamp())
SNOWFLAKE_EPOCH_MS = 1288834974657
TWEETS_PER_USER = 5
WITH_MENTIONS = 0.48
# Of the tweets with mentions: to a hub, inside a lasting group, or between two strangers.
TIES = (0.35, 0.40, 0.25)
RETWEET, REPLY, MENTION = range(3)
KIND_SHARES = ((0.75, 0.10, 0.15), (0.35, 0.40, 0.25), (0.35, 0.35, 0.30))
WORDS = 14
COMMON = """the a to i and is of in it you that for this on was so my just with not but have be what all at we
love new watch tonight episode good best wait great happy sad amazing hate scared wow think know"""
COMMON_WORDS = COMMON.split()
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]

USER = (
    '{"id":%d,"id_str":"%d","name":"Account %d","screen_name":"user%d","location":"Somewhere","url":null,'
    '"description":"An invented account in a synthetic collection. Watches television, reads the news and '
    'talks about both.","protected":false,"verified":false,"followers_count":%d,"friends_count":%d,'
    '"listed_count":3,"favourites_count":412,"statuses_count":5210,"created_at":"Tue Mar 03 10:00:00 +0000 '
    '2009","utc_offset":null,"time_zone":null,"geo_enabled":false,"lang":"en","contributors_enabled":false,'
    '"is_translator":false,"profile_background_color":"C0DEED","profile_background_image_url":"http://img.'
    'example.com/themes/theme1/bg.png","profile_background_image_url_https":"https://img.example.com/themes/'
    'theme1/bg.png","profile_background_tile":false,"profile_link_color":"0084B4","profile_sidebar_border_'
    'color":"C0DEED","profile_sidebar_fill_color":"DDEEF6","profile_text_color":"333333","profile_use_'
    'background_image":true,"profile_image_url":"http://img.example.com/profile_images/378800000/avatar_'
    'normal.jpeg","profile_image_url_https":"https://img.example.com/profile_images/378800000/avatar_normal.'
    'jpeg","default_profile":true,"default_profile_image":false,"following":null,"follow_request_sent":null,'
    '"notifications":null}'
)
TWEET = (
    '{"created_at":"%s","id":%d,"id_str":"%d","text":%s,"source":"<a href=\\"https://app.example.com/download'
    '\\" rel=\\"nofollow\\">An app for a phone</a>","truncated":false,"in_reply_to_status_id":null,'
    '"in_reply_to_status_id_str":null,%s,"user":%s,"geo":null,"coordinates":null,"place":null,'
    '"contributors":null,%s"is_quote_status":false,"quote_count":0,"reply_count":0,"retweet_count":%d,'
    '"favorite_count":%d,"entities":{"hashtags":[%s],"urls":[%s],"user_mentions":[%s],"symbols":[]},'
    '"favorited":false,"retweeted":false,"possibly_sensitive":false,"filter_level":"low","lang":"en",'
    '"timestamp_ms":"%d000"}'
)
NO_REPLY = '"in_reply_to_user_id":null,"in_reply_to_user_id_str":null,"in_reply_to_screen_name":null'
IN_REPLY = '"in_reply_to_user_id":%d,"in_reply_to_user_id_str":"%d","in_reply_to_screen_name":"user%d"'
NAMED = '{"screen_name":"user%d","name":"Account %d","id":%d,"id_str":"%d","indices":[0,12]}'
TAGGED = '{"text":"%s","indices":[40,52]}'
LINKED = '{"url":"https://t.co/%010d","expanded_url":"%s","display_url":"example.com/…","indices":[60,83]}'
FIRST_USER_ID = 10_000_000

# A post's text, hashtag entities and link entities.
Wording = tuple[str, str, str]


class Population:
    """Who talks to whom. Users are numbered: hubs first, then the members of groups, then the rest."""

    def __init__(self, tweets: int, random: np.random.Generator) -> None:
        self.random = random
        # A few more than wanted, since the least active never appear.
        self.users = max(200, int(1.06 * tweets / TWEETS_PER_USER))
        self.hubs = max(3, self.users // 1500)
        sizes = np.minimum(5 + (6 * random.pareto(1.6, self.users)).astype(int), 300)
        self.sizes = sizes[: max(2, np.searchsorted(np.cumsum(sizes), self.users // 8))]
        self.firsts = self.hubs + np.cumsum(self.sizes) - self.sizes

    def day(self, count: int) -> tuple[np.ndarray, ...]:
        """Each tweet's author, target (-1 for none), kind of mention and subject."""
        random = self.random
        tie = np.where(random.random(count) < WITH_MENTIONS, random.choice(3, count, p=TIES), -1)
        author = self._skewed(self.users, count, 1.8)
        target = np.where(tie == 2, random.integers(self.users, size=count), -1)
        subject = self._skewed(self.hubs, count, 2)

        to_hub = tie == 0
        target[to_hub] = subject[to_hub]
        # A hub's audience is every user whose number leaves its remainder.
        author[to_hub] = author[to_hub] // self.hubs * self.hubs + subject[to_hub]

        inside = np.flatnonzero(tie == 1)
        weights = self.sizes * (random.random(len(self.sizes)) < 0.7) + 1e-9
        group = random.choice(len(self.sizes), len(inside), p=weights / weights.sum())
        for column, skew in ((author, 1.5), (target, 2.5)):
            column[inside] = self.firsts[group] + self._skewed(self.sizes[group], len(inside), skew)
        subject[inside] = self.hubs + group

        target[target == author] += 1
        bounds = np.cumsum(KIND_SHARES, axis=1)[tie]
        return author, target, (random.random((count, 1)) > bounds[:, :2]).sum(axis=1), subject

    def _skewed(self, limit: int | np.ndarray, count: int, skew: float) -> np.ndarray:
        return (limit * self.random.random(count) ** skew).astype(int)


class Writer:
    def __init__(self, random: np.random.Generator) -> None:
        self.random = random
        self.words = ["".join(parts) for parts in product(SYLLABLES, repeat=3)]
        random.shuffle(self.words)
        self.serial = 0
        self.latest: dict[int, tuple[Wording, str]] = {}

    def day(self, day: int, columns: tuple[np.ndarray, ...]) -> Iterator[str]:
        count = len(columns[0])
        # A day gets busier towards its evening.
        seconds = np.sort((self.random.random(count) ** 0.7 * DAY).astype(int)) + START + day * DAY
        ranks = (50_000 ** self.random.random((count, WORDS))).astype(int)
        draws = self.random.random((count, 4))
        self.latest.clear()
        for at, author, target, kind, subject, *chance in zip(
            *(column.tolist() for column in (seconds, *columns, ranks, draws)), strict=True
        ):
            yield self._tweet(at, author, target, kind, self._wording(at, subject, *chance))

    def _wording(self, at: int, subject: int, ranks: list[int], draws: list[float]) -> Wording:
        words = [COMMON_WORDS[rank % len(COMMON_WORDS)] if rank < 200 else self.words[rank] for rank in ranks]
        words[2] = self.words[50_000 + (subject * 8 + ranks[2] % 8) % 250_000]
        # A story runs for a few hours, with a name and two hashtags of its own.
        story = 310_000 + 4 * ((at - START) // 14_400 * 6 + ranks[0] % 6)
        tags = ["Sherlock"] * (draws[0] < 0.7) + [self.words[1000 + ranks[1]]] * (draws[1] < 0.3)
        if draws[2] < 0.15:
            words[5:7] = self.words[story].title(), self.words[story + 1].title()
            tags += self.words[story + 2 : story + 4]
        links = ""
        if draws[3] < 0.2:
            words.append(f"https://t.co/{ranks[3]:010d}")
            links = LINKED % (ranks[3], f"https://site{ranks[4] % 300}.example.com/{subject}/{ranks[3]}")
        text = " ".join(words + [f"#{tag}" for tag in tags]) + " 🔎" * (ranks[5] % 20 == 0)
        return text, ",".join(TAGGED % tag for tag in tags), links

    def _tweet(self, at: int, author: int, target: int, kind: int, wording: Wording) -> str:
        if target < 0:
            self.latest[author] = (wording, self._record(at, author, wording))
            return self.latest[author][1]
        user = FIRST_USER_ID + target
        named = NAMED % (target, target, user, user)
        if kind == RETWEET:
            # Some originals were not collected, and hubs post anew every so often.
            if target not in self.latest or self.serial % 10 == 0:
                self.latest[target] = (wording, self._record(at - 60, target, wording))
            (text, *entities), original = self.latest[target]
            wording = (f"RT @user{target}: {text}"[:140], *entities)
            return self._record(at, author, wording, named, embedded=f'"retweeted_status":{original},')
        text, *entities = wording
        if kind == REPLY:
            reply = IN_REPLY % (user, user, target)
            return self._record(at, author, (f"@user{target} {text}", *entities), named, reply)
        return self._record(at, author, (f"{text} @user{target}", *entities), named)

    def _record(
        self,
        at: int,
        author: int,
        wording: Wording,
        named: str = "",
        reply: str = NO_REPLY,
        embedded: str = "",
    ) -> str:
        self.serial += 1
        id = (at * 1000 - SNOWFLAKE_EPOCH_MS) << 22 | self.serial % 2**22
        user = FIRST_USER_ID + author
        profile = USER % (user, user, author, author, 40 + 2_000_000 // (1 + author), 50 + author % 400)
        text, tags, links = wording
        content = (json.dumps(text), reply, profile, embedded, self.serial % 5, self.serial % 7)
        return TWEET % (_clock(at), id, id, *content, tags, links, named, at)


@lru_cache(128)
def _clock(at: int) -> str:
    return datetime.fromtimestamp(at, UTC).strftime("%a %b %d %H:%M:%S +0000 %Y")


def write_collection(folder: Path, tweets: int, seed: int = 1, *, compress: bool = False) -> list[Path]:
    random = np.random.default_rng(seed)
    population, writer = Population(tweets, random), Writer(random)
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"day-{day + 1:02}.jsonl{'.gz' * compress}" for day in range(DAYS)]
    for day, path in enumerate(paths):
        count = tweets // DAYS + (day < tweets % DAYS)
        with gzip.open(path, "wb", 1) if compress else path.open("wb") as file:
            file.writelines(f"{line}\n".encode() for line in writer.day(day, population.day(count)))
    return paths


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tweets", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--gzip", action="store_true")
    arguments = parser.parse_args()
    write_collection(arguments.folder, arguments.tweets, arguments.seed, compress=arguments.gzip)

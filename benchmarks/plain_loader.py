"""The baseline for loading: json, and UNWIND/MERGE over Bolt in batches, into an empty Neo4j.

It writes users, tweets, hashtags and mentions from v1.1 JSON lines. The server is the one that
`flockline db start` started in WORKSPACE.

    python benchmarks/plain_loader.py FOLDER WORKSPACE
"""

import json
import sys
from itertools import islice
from pathlib import Path

import neo4j

from flockline.server.local import LocalServer

BATCH = 10_000
SCHEMA = [
    *(f"CREATE CONSTRAINT FOR (n:{label}) REQUIRE n.id IS UNIQUE" for label in ("User", "Tweet", "Concept")),
    "CREATE INDEX FOR (n:Tweet) ON (n.at)",
    "CREATE INDEX FOR ()-[m:MENTIONS]-() ON (m.at)",
]
WRITE = """
UNWIND $rows AS row
MERGE (author:User {id: row.author.id}) SET author += row.author
MERGE (tweet:Tweet {id: row.id})
SET tweet += row.properties, tweet.at = datetime({epochMillis: row.at})
MERGE (author)-[:POSTED]->(tweet)
FOREACH (tag IN row.tags | MERGE (concept:Concept {id: toLower(tag)}) MERGE (tweet)-[:ABOUT]->(concept))
FOREACH (id IN row.targets |
  MERGE (target:User {id: id})
  MERGE (author)-[mention:MENTIONS {tweet: row.id}]->(target) SET mention.at = tweet.at)
"""


def row_of(line: bytes) -> dict:
    tweet = json.loads(line)
    user, entities = tweet["user"], tweet["entities"]
    return {
        "id": tweet["id_str"],
        "at": int(tweet["timestamp_ms"]),
        "author": {"id": user["id_str"], "handle": user["screen_name"], "followers": user["followers_count"]},
        "properties": {key: tweet[key] for key in ("text", "lang", "retweet_count", "favorite_count")},
        "tags": [tag["text"] for tag in entities["hashtags"]],
        "targets": [target["id_str"] for target in entities["user_mentions"]],
    }


def main(folder: Path, workspace: Path) -> None:
    address = LocalServer(workspace).start()
    with neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver:
        for statement in SCHEMA:
            driver.execute_query(statement)
        for path in sorted(folder.iterdir()):
            with path.open("rb") as lines:
                while rows := [row_of(line) for line in islice(lines, BATCH)]:
                    driver.execute_query(WRITE, rows=rows)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

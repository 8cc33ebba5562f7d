"""How fast each kind of file is read: the same tweets, as one file per kind, through `load --dry-run`.

python benchmarks/formats.py --tweets 300000
"""

import argparse
import json
import tempfile
from pathlib import Path

import duckdb
from meter import Meter
from sherlock import write_collection
from speed import FLOCKLINE

ISO = "strftime(make_timestamp_ms(timestamp_ms::BIGINT), '%Y-%m-%dT%H:%M:%S.000Z')"
TABLE = f"""SELECT id_str AS id, "user".id_str AS user_id, "user".screen_name AS username,
    {ISO} AS created_at, text, lang, favorite_count AS likes FROM tweets"""
V2 = f"""SELECT
    {{'id': id_str, 'author_id': "user".id_str, 'created_at': {ISO}, 'text': text, 'entities': {{
        'mentions': [{{'id': m.id_str, 'username': m.screen_name}} FOR m IN entities.user_mentions]
    }}, 'lang': lang}} AS data,
    {{'users': [{{'id': "user".id_str, 'username': "user".screen_name, 'name': "user".name}}]}} AS includes
FROM tweets"""
FILES = {
    "v1.jsonl": ("FROM tweets", "FORMAT json"),
    "v1.jsonl.gz": ("FROM tweets", "FORMAT json, COMPRESSION gzip"),
    "v1-array.json": ("FROM tweets", "FORMAT json, ARRAY"),
    "v2.jsonl": (V2, "FORMAT json"),
    "table.csv": (TABLE, "FORMAT csv"),
    "table.parquet": (TABLE, "FORMAT parquet"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--tweets", type=int, default=300_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, duckdb.connect() as database:
        days = write_collection(Path(scratch, "days"), arguments.tweets, seed=3)
        database.read_json(list(map(str, days))).create_view("tweets")
        print(f"{'':<16}{'wall s':>9}{'CPU s':>9}{'tweets/s':>10}")
        for name, (query, options) in FILES.items():
            file = Path(scratch, name)
            database.execute(f"COPY ({query}) TO ? ({options})", [str(file)])
            cost = Meter().run([FLOCKLINE, "load", file, "--dry-run", "--format", "json"])
            rate = json.loads(cost.output)[0]["loaded"] / cost.wall
            print(f"{name:<16}{cost.wall:9.2f}{cost.cpu:9.1f}{rate:10.0f}", flush=True)
            file.unlink()


if __name__ == "__main__":
    main()

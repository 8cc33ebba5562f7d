"""Tables as spreadsheets, scripts and people save them."""

import csv
import io
from datetime import datetime

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from loader_reading_tools import read
from loader_samples import user, v1, write_csv, write_lines

from flockline.common.errors import InputError
from flockline.loader.reading.frames import save_frame
from flockline.loader.times import parse_time

# Made on 1 October 2020 at noon UTC.
ID = 1311636981150646279
HEADER = ["id", "user_id", "username", "created_at", "text", "likes"]
ROWS = [
    [ID, 819992522109894658, "Ann", datetime(2020, 10, 1, 12), 'Café “x”, "y";\n@bob \\ |', 1500],
    [7, 2, "NA", datetime(2020, 10, 13, 12), "NA", None],
]


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


CLEAN = as_csv([HEADER, *ROWS])


@pytest.fixture
def table(tmp_path):
    def read_content(content, **options):
        (tmp_path / "t").write_bytes(content.encode() if isinstance(content, str) else content)
        return read(tmp_path / "t", **options)

    return read_content


@pytest.mark.parametrize(
    "content",
    [
        *(as_csv([HEADER, *ROWS], delimiter=separator) for separator in "\t;|"),
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        as_csv([HEADER, *ROWS], lineterminator="\r", quoting=csv.QUOTE_ALL),
        as_csv([[name.upper().replace("_", " ") for name in HEADER], [], ROWS[0], [""] * 6, ROWS[1]]),
        "sep=;\nTweets, users, and more, 2020;;\n\n" + as_csv([HEADER, *ROWS], delimiter=";"),
        as_csv([HEADER, ROWS[0], HEADER, ROWS[1]]),
        *(CLEAN.replace("1500", count) for count in ('"1,500"', "1.5E+03", "1.5K", "1500.0")),
        CLEAN.replace(str(ID), f'"=""{ID}"""').replace("Ann", "\u200e@Ann\0"),
    ],
    ids=range(15),
)
def test_other_ways_to_save_give_the_same_posts(table, content):
    clean = table(CLEAN)
    assert (clean.column("text"), clean.column("likes")) == ([ROWS[0][4], "NA"], [1500, None])
    found = table(content)
    assert (found.copies, found.rejects) == (clean.copies, [])


def test_the_encoding_holds_after_much_ascii_and_can_be_named(table):
    top = "user,date,text\n" + f"a,2020-10-01,{'x' * 5000}\n" * 300 + "a,2020-10-01,"
    for encoding in ("utf-8", "cp1252"):
        assert table(f"{top}naïve".encode(encoding)).column("text")[-1] == "naïve"
    assert table(f"{top}да".encode("cp1251"), encoding="windows-1251").column("text")[-1] == "да"
    damaged = table(f"{top}é\na,2020-10-01,".encode() + b"\xff")
    assert (damaged.column("text")[-2:], damaged.source.repaired) == (["é", "\ufffd"], 1)


def test_a_workbook_is_read_sheet_by_sheet(table):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Archive")
    for row in [["My tweets"], [], HEADER, [str(ID), str(ROWS[0][1]), *ROWS[0][2:]], ROWS[1]]:
        sheet.append(row)
    book.save(file := io.BytesIO())
    found = table(file.getvalue())
    assert (found.copies, list(found.source.unread_sheets)) == (table(CLEAN).copies, ["Sheet"])


def test_parquet_and_frames_keep_ids_whole(table, tmp_path):
    frame = pd.DataFrame(ROWS, columns=HEADER)
    assert frame["likes"].dtype == float
    assert table(frame.to_parquet()).copies == table(CLEAN).copies
    assert read(save_frame(frame.set_index("id"), tmp_path / "f")).copies == table(CLEAN).copies
    frame["in_reply_to_status_id"] = pd.array([ID + 2, None], dtype="Int64")
    assert read(save_frame(frame, tmp_path / "f")).column("reply_to") == [str(ID + 2), None]
    floats = read(save_frame(frame.astype({"id": float, "user_id": float}), tmp_path / "f"))
    assert (floats.column("id")[0][:5], floats.column("author"), floats.source.rounded) == (
        "post-",
        ["@ann", "2"],
        1,
    )


def test_nested_parquet_and_frames_are_read_as_json(tmp_path):
    tweets = [v1(1, user(1, "Ann"), 1, "hi", [user(2, "Bob")]), v1(2, user(2, "Bob"), 2, "ho", lang="en")]
    pq.write_table(pa.Table.from_struct_array(pa.array(tweets)), tmp_path / "t")
    for input in (tmp_path / "t", save_frame(pd.read_parquet(tmp_path / "t"), tmp_path / "f")):
        found = read(input)
        assert found.links == [("tweet", {"2": "mention"}), ("tweet", {})]
        assert found.source.formats == {"Twitter API v1.1": 2}


@pytest.mark.parametrize(
    "rounded", ["1.31164E+18", "1,31164E+18", "1311637024568250000", "1.311637024568246e+18"]
)
def test_rounded_ids_merge_nothing(table, rounded):
    rows = [[rounded, rounded, name, "2020-10-01 12:00", name, 0] for name in ("ann", "bob")]
    found = table(as_csv([HEADER, *rows]))
    assert (len(set(found.column("id"))), found.column("author")) == (2, ["@ann", "@bob"])
    assert table(as_csv([HEADER, *rows[::-1]])).column("id") == found.column("id")[::-1]


def test_a_frame_that_pandas_read_from_json_keeps_exact_ids(tmp_path):
    reply = {"in_reply_to_status_id_str": str(ID), "in_reply_to_screen_name": "Ann"}
    tweets = [
        v1(ID + n, user(n + 1, f"u{n}"), 1, "hi", **more) | {"id": ID + n}
        for n, more in enumerate([{}, reply])
    ]
    found = read(save_frame(pd.read_json(write_lines(tmp_path / "t", *tweets), lines=True), tmp_path / "f"))
    assert (found.column("id"), found.column("reply_to")) == ([str(ID), str(ID + 1)], [None, None])
    assert found.links[1] == ("reply", {"@ann": "reply"})


def test_a_real_id_may_end_in_zeros(table):
    ids = [str(id) for id in (1311637024568250000, ID, ID + 4096)]
    found = table(
        as_csv([HEADER, *([id, 819992522109894000, "ann", "2020-10-01 12:00", "hi", 0] for id in ids)])
    )
    assert (found.column("id"), set(found.column("author"))) == (ids, {"819992522109894000"})


@pytest.mark.parametrize(
    "written",
    [
        "2020-10-31T20:05:00+02:00",
        "2020/10/31 6:05 PM",
        "31.10.2020 18:05",
        "10/31/20 6:05:00 p.m.",
        "6:05 PM · Oct 31, 2020",
        "31 October 2020 19:05 CET",
        "Sat, 31 Oct 2020 14:05:00 -0400",
        "Sat Oct 31 2020 20:05:00 GMT+0200 (Eastern European Time)",
        "Sat Oct 31 11:05:00 PDT 2020",
        "1604167500000",
        "44135.753472222",
    ],
)
def test_times(written):
    assert parse_time(written)[0] == 1604167500


@pytest.mark.parametrize(
    "written",
    ["Oct 2020", "Oct 31", "18:05", "3h", "2020-10-31 18:05 IST", "01/02/2020", "2020", "202010311805"],
)
def test_no_time_is_guessed(written):
    with pytest.raises(ValueError, match="is not like"):
        parse_time(written)


@pytest.mark.parametrize(
    ("id", "written"),
    [(ID, "2020-10-01 17:30:00"), (ID, "2020-10-01T12:00:00+01:00"), (ID, "1/10/20 08:00"),
     (ID, "10/1/20 14:00"), (ID, "2020-10-01"), ("1.31164E+18", "01/10/2020 12:00")],
)  # fmt: skip
def test_an_id_settles_zone_and_order(tmp_path, id, written):
    assert read(write_csv(tmp_path / "t", f"{id},ann,{written},hi")).times == ["2020-10-01 12:00:00"]


def test_another_row_or_the_option_settles_the_order(tmp_path):
    def days(*dates, **options):
        path = write_csv(tmp_path / "t", *(f"{n},ann,{date} 12:00,hi" for n, date in enumerate(dates)))
        return [time[:10] for time in read(path, **options).times]

    assert days("01/02/2020", "13/02/2020") == ["2020-02-01", "2020-02-13"]
    assert days("01/02/2020", "01/13/2020") == ["2020-01-02", "2020-01-13"]
    assert days("01/02/2020", date_order="mdy") == ["2020-01-02"]
    assert days("01.02.2020", "02/02/2020") == ["2020-02-01", "2020-02-02"]
    for others in ([], ["13/02/2020", "02/14/2020"]):
        with pytest.raises(InputError, match=r"(?s)01/02/2020.*`date_order='dmy'`"):
            days("01/02/2020", *others)


def test_a_broken_row_takes_no_other_with_it(tmp_path):
    rows = [
        '1,a,2020-10-01,"open',
        "2,a,2020-10-01,fine",
        "3,a,soon,x",
        "4,a,2020-10-01,a,b",
        "5,a,2020-10-01,fine",
    ]
    found = read(write_csv(tmp_path / "t", *rows))
    assert (found.column("id"), [line for line, _ in found.rejects]) == (["2", "5"], [2, 4, 5])


@pytest.mark.parametrize(
    "cell",
    [
        "Washington, D.C.|Café Nero",
        "Washington, D.C.; Café Nero",
        "Washington,_D.C. Café_Nero",
        "['Washington, D.C.', 'Café Nero']",
        '[{"title": "Washington, D.C."}, {"title": "Caf\\u00e9 Nero"}]',
        "https://en.wikipedia.org/wiki/Washington,_D.C.,http://dbpedia.org/resource/Caf%C3%A9_Nero",
    ],
)
def test_wikipedia_entities(table, cell):
    content = as_csv([["user", "date", "text", "about"], ["a", "2020-10-01", "#x", cell]])
    tags = table(content, columns={"entities": "about"}).column("tags")
    assert tags == [["#x", "entity:Café Nero", "entity:Washington, D.C."]]


@pytest.mark.parametrize(
    ("date", "time"),
    [("2020-10-01", "2:30 PM"), ("2020-10-01", "2020-10-01 14:30:00"), ("2020-10-01T00:00:00", "14:30:00")],
)
def test_the_time_of_day_may_have_its_own_column(table, date, time):
    assert table(f"user,date,time,text\na,{date},{time},hi\n").times == ["2020-10-01 14:30:00"]


@pytest.mark.parametrize(
    "cell",
    [
        "[{'username': 'bob', 'id': 2, 'entities': {'mentions': [{'username': 'in_the_bio'}]}}]",
        "[User(username='bob', id=2, created=datetime.datetime(2020, 1, 1))]",
    ],
)
def test_mentions_as_objects(table, cell):
    content = as_csv([["user", "date", "text", "mentions"], ["a", "2020-10-01", "hi", cell]])
    assert table(content).links == [("tweet", {"2": "mention"})]

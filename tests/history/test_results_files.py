"""Results files as people really save them."""

import csv
import io
import json
from datetime import date, datetime
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.history.formats.hints import Hints
from games.history.formats.report import ImportReport
from games.history.formats.results.collector import Known
from games.history.formats.results.reader import MAX_BYTES, read_results
from games.history.formats.results.spreadsheets import sheets

SAMPLES = Path(__file__).parent / "results"
EXPECTED = [json.loads(line) for line in (SAMPLES / "expected.jsonl").read_text().splitlines()]
SHEETS = ["places.csv", "scores.csv", "rows.csv"]
TODAY = date(2026, 6, 1)


def read(data, known=("ada", "bo", "cy", "dev", "zoë"), **hints):
    data = data.encode() if isinstance(data, str) else data
    report, club = ImportReport(), Known(known)
    found = read_results(io.BytesIO(data), Hints(**hints), TODAY, report, club)
    return SimpleNamespace(plays=found, problems=report.faults + report.blockers, **vars(report))


def plays(data, **hints):
    reading = read(data, **hints)
    assert reading.problems == []
    return [
        {"date": str(p.day), "game": p.game, "ranks": dict(zip(p.names, p.ranks, strict=True))}
        for p in reading.plays
    ]


def ranks(data, **hints):
    return [play["ranks"] for play in plays(data, **hints)]


def rows_of(name):
    return list(csv.reader((SAMPLES / name).read_text().splitlines()))


def saved(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def workbook(**rows_by_title):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in rows_by_title.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def with_dates(rows, write):
    return [rows[0], *([write(datetime.fromisoformat(row[0])), *row[1:]] for row in rows[1:])]


def with_cells(rows, change):
    return [rows[0], *([change(cell) for cell in row] for row in rows[1:])]


WAYS = {
    "clean": saved,
    "semicolons in Windows-1252": lambda rows: saved(rows, "cp1252", delimiter=";"),
    "tabs in UTF-16": lambda rows: saved(rows, "utf-16", delimiter="\t"),
    "marked and quoted": lambda rows: saved(rows, "utf-8-sig", quoting=csv.QUOTE_ALL),
    "old Mac": lambda rows: saved(rows, lineterminator="\r"),
    "titled": lambda rows: saved([["Oak Street; 2026"], ["Date", "1 May 2026"], [], *rows]),
    "padded": lambda rows: saved([[*r, "", ""] for row in rows for r in (row, [""] * len(row))]),
    "indented": lambda rows: saved([["", *(f" {cell}\xa0" for cell in row)] for row in rows]),
    "reversed columns": lambda rows: saved([row[::-1] for row in rows]),
    "header again, and a total": lambda rows: saved([*rows[:4], rows[0], *rows[4:], ["Total", 5]]),
    "fenced": lambda rows: b"```csv\n" + saved(rows) + b"```\n",
    "ruled": lambda rows: saved([rows[0], ["---"] * len(rows[0]), *rows[1:]], delimiter="|"),
    "numbered by a program": lambda rows: saved([[n or "", *row] for n, row in enumerate(rows)]),
    "full-width": lambda rows: saved(
        [rows[0], [{"1": "１"}.get(c, c) for c in rows[1]], *rows[2:]]
    ),
    "decimals": lambda rows: saved(with_cells(rows, lambda c: f"{c}.0" if c.isdigit() else c)),
    "exponents": lambda rows: saved(with_cells(rows, lambda c: {"104": "1.04E+02"}.get(c, c))),
    "decomposed": lambda rows: saved(rows).decode().replace("ë", "e\u0308"),
    "workbook": lambda rows: workbook(
        About=[["Kept by the club"]],
        Results=with_dates(with_cells(rows, lambda c: float(c) if c.isdigit() else c), lambda d: d),
    ),
    **{
        form: lambda rows, form=form: saved(with_dates(rows, lambda day: day.strftime(form)))
        for form in (
            *("%d/%m/%Y", "%-m/%-d/%y", "%d.%m.%Y", "%d %b %Y", "%B %-d, %Y", "%d-%b-%y"),
            *("%A %-dth %B %Y", "%Y/%m/%d 19:30", "%-m/%-d/%Y 7:30 PM", "%Y-%m-%dT23:30:00-05:00"),
        )
    },
}


@pytest.mark.parametrize("name", SHEETS)
def test_every_way_of_saving_a_sheet_gives_the_same_plays(name):
    found = {way: plays(save(rows_of(name))) for way, save in WAYS.items()}
    assert found == dict.fromkeys(WAYS, EXPECTED)


def test_headings_and_names_in_any_case_and_wording():
    rows = rows_of("places.csv")
    rows[0] = ["DATE ", "game", "Winner", "2nd place", "Third", "4"]
    rows[1][1:4] = ["GAZUMP", "ADA", " bo"]
    rows[2][1], rows[3][3] = "jazzy_gops", "Ada & Dev"
    assert plays(saved(rows)) == EXPECTED


def test_a_bg_stats_export_and_what_it_skips():
    data = (SAMPLES / "bgstats.json").read_bytes()
    assert plays(data) == plays(data.decode().encode("utf-16")) == EXPECTED
    reading = read(data)
    assert reading.plays[1].scores == [88, 41, 104]
    assert reading.skipped_at == {
        "another game (Cribbage)": ["Play 3"],
        "marked as ignored": ["Play 5"],
        "no outcome": ["Play 8"],
    }


def test_two_people_of_one_name_stay_two_and_several_winners_share_first_place():
    export = json.loads((SAMPLES / "bgstats.json").read_text())
    export["players"][3]["name"] = "ada"
    for seat in export["plays"][3]["playerScores"]:
        seat |= {"rank": 0, "score": "0", "winner": seat["playerRefId"] in (2, 3)}
    assert ranks(json.dumps(export))[2] == {"Ada": 1, "ada (2)": 3, "Bo": 1, "Zoë": 3}
    assert "two players" in read(json.dumps(export)).warnings[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Date,Winner,Players\n2026-03-14,Bo,Ada / Bo / Cy", [{"Ada": 2, "Bo": 1, "Cy": 2}]),
        ("Date,Ada,Bo,Cy,Winner\n2026-03-14,1+2,0,-,Bo", [{"Ada": 2, "Bo": 1}]),
        ("Date,Ada,Bo,Host\n2026-03-14,1,0,Cy\n2026-03-15,,,Cy", [{"Ada": 2, "Bo": 1}]),
        ("Date,Play,Player,Won\n2026-03-14,1,Ada,no\n,,Bo,yes", [{"Ada": 2, "Bo": 1}]),
        (
            "Date,Play,Name,Rank\n46095,1,Ada,=1\n46096,1,Ada,2nd\n46095,1,Bo,T1\n46096,1,Bo,1st",
            [{"Ada": 1, "Bo": 1}, {"Ada": 2, "Bo": 1}],
        ),
    ],
)
def test_other_sheets_that_clubs_keep(text, expected):
    assert ranks(text, game="Gazump") == expected


def test_the_order_of_day_and_month_comes_from_the_file_or_else_its_owner():
    text = "Date,Game,1st,2nd\n03/04/2026,Gazump,Ada,Bo\n"
    assert read(text).remedies == ["dates"]
    assert plays(text, dates="day-first")[0]["date"] == "2026-04-03"
    assert plays(text, dates="month-first")[0]["date"] == "2026-03-04"
    assert plays(f"{text}3/14/26,Gazump,Bo,Ada", dates="day-first")[0]["date"] == "2026-03-04"


PLACES, SCORES = "Date,Game,1st,2nd,3rd\n", "Date,Game,Ada,Bo,Notes\n"


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (f"{PLACES}14/03/2026,Gazump,A,B\n03/14/2026,Gazump,A,B", "write all the dates one way"),
        (f"{PLACES}\n2026-02-30,Gazump,A,B", "Row 3: “2026-02-30” is not a date"),
        (f"{PLACES}14 Mar,Gazump,A,B", "Row 2: “14 Mar” has no year"),
        (f"{PLACES}26-03-14,Gazump,A,B", "Row 2: “26-03-14” may start with its year"),
        (f"{PLACES}2062-03-14,Gazump,A,B", "Row 2: 2062-03-14 is in the future"),
        (f"{PLACES},Gazump,A,B\n46095,Gazump,A,B", "Row 2: It has no date"),
        (f"{PLACES}2026-03-14,Gazmup,A,B", "Is “Gazmup” Gazump, or another game?"),
        (f"{PLACES}2026-03-14,,A,B", "Row 2: It names no game"),
        (f"{PLACES}2026-03-14,Gazump,Ada,ADA", "Row 2: “Ada” is there twice"),
        (f"{PLACES}2026-03-14,Gazump,,A,B", "Row 2: The places have a gap"),
        (f"{PLACES}2026-03-14,Jazzy Gops,A,B", "Row 2: Jazzy Gops takes exactly 3 players, not 2"),
        (f"{PLACES}2026-03-14,Gazump,A,B,C,D", "Row 2: “D” is in a column with no heading"),
        (f"{PLACES}2026-03-14,Gazump,A,bot:strong", "Row 2: Names that begin with"),
        (f"{SCORES}46095,Gazump,0,2\n46095,Gazump,1O,2", "Row 3: “1O” is not a score"),
        (
            f"{SCORES}46095,Gazump,0,2\n46095,Gazump,1.000,2",
            "Row 3: “1.000” may be a decimal or thousands",
        ),
        (f'{SCORES}2026-03-14,Gazump,1,2,"oops\n2026-03-15,Gazump,1,2', "Row 2: a quotation mark"),
        ("Date,1st,2nd\n2026-03-14,A,B", "There is no Game column"),
        ("Date,Play,Game,Player,Score\n46095,1,Gazump,A,1\n46095,1,Gazump,B,", "does not say who"),
        ("Who\nAda", "No header was found"),
        (PLACES, "holds no plays"),
        ('{"format": "cardclub-match/1"}', "an archive of matches"),
        ('{"plays": [', "The JSON is damaged"),
        ('{"plays": ' + "[" * 33 + "]" * 33 + "}", "nested more than 32 deep"),
        ("[" * 200_000, "nested more than 32 deep"),
        (PLACES + "x" * (sheets.MAX_LINE + 1), "Row 2: a line can have at most"),
        (b"\xd0\xcf\x11\xe0", "save it as xlsx or CSV"),
        (b"PK\x03\x04 and no more", "is damaged"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_what_is_wrong_or_ambiguous_is_refused_with_its_row(data, fault):
    assert fault in read(data).problems[0]


def test_a_file_that_is_too_large_is_refused_unread():
    assert "at most 32 MiB" in read(b"x" * (MAX_BYTES + 1)).problems[0]


def assert_plays_or_a_clear_refusal(data):
    reading = read(data)
    assert reading.plays or reading.blockers
    assert all(text.endswith((".", "?")) and text.encode() for text in reading.problems)
    assert all(min(play.ranks) == 1 for play in reading.plays)


WORDS = sorted({cell for name in SHEETS for row in rows_of(name) for cell in row})
CELLS = st.sampled_from([*WORDS, "Winner", "Players", "3/4/26", "²", "٣", '"', "#"]) | st.text(
    max_size=6
)
JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text() | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)
FILES = [
    *((SAMPLES / n).read_bytes() for n in [*SHEETS, "bgstats.json"]),
    workbook(A=rows_of("rows.csv")),
]


@settings(max_examples=300)
@given(
    st.sampled_from(SHEETS),
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), CELLS), max_size=5),
)
@pytest.mark.slow
def test_no_change_to_a_cell_causes_a_traceback(name, changes):
    rows = rows_of(name)
    for row, column, cell in changes:
        rows[row][column] = cell
    assert_plays_or_a_clear_refusal("\n".join(map(",".join, rows)))


@settings(max_examples=300)
@given(st.sampled_from(FILES), st.floats(0, 1), st.integers(0, 40), st.binary(max_size=8))
@pytest.mark.slow
def test_no_change_to_the_bytes_causes_a_traceback(data, share, length, new):
    at = int(share * len(data))
    assert_plays_or_a_clear_refusal(data[:at] + new + data[at + length :])


@settings(max_examples=300)
@given(st.randoms(use_true_random=False), JSON)
def test_no_change_to_an_export_causes_a_traceback(rng, value):
    export = holder = json.loads((SAMPLES / "bgstats.json").read_text())
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not isinstance(holder[key], dict | list) or rng.random() < 0.1:
            break
        holder = holder[key]
    holder[key] = value
    assert_plays_or_a_clear_refusal(json.dumps(export))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("name", ["Åsa", "Łukasz"])
def test_a_row_in_another_encoding_is_named_and_no_name_is_misspelt(encoding, name):
    start = f"Date,Game,1st,2nd\n2026-03-14,Gazump,Zoë,{name}\n".encode(encoding)
    reading = read(start + "2026-03-15,Gazump,Zoë,Bo\n".encode("cp1252"))
    assert reading.plays == []
    assert reading.blockers == [
        "Line 3 is not text in the same encoding as the rest: save the file as UTF-8."
    ]

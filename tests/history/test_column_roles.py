"""Every column has a role: proposed where that is sure, and otherwise asked for."""

import io
import json
from random import Random

import openpyxl
import pytest

from games.history.formats.results.spreadsheets.roles import all_roles, role_named
from tests.history.test_results_files import EXPECTED, SAMPLES, plays, ranks, read, rows_of, saved

CASES = [json.loads(line) for line in (SAMPLES / "cases/expected.jsonl").read_text().splitlines()]
DAY = "2026-03-14"
IN_ORDER, LEVEL_BEHIND = {"Ada": 1, "Bo": 2, "Dev": 3}, {"Ada": 1, "Bo": 2, "Dev": 2}


def sheet(header, *rows, game="Jazzy Gops"):
    return "\n".join([f"Date,Game,{header}", *(f"{DAY},{game},{row}" for row in rows)])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_kind_of_file_is_read_right_or_refused_by_name(case):
    data = (SAMPLES / "cases" / case["file"]).read_bytes()
    if "or_names" in case and (problems := read(data).problems):
        assert case["or_names"] in problems[0]
    else:
        assert plays(data) == case["plays"]


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("Winner,Runner-up,Last place", "Ada,Bo,Dev", IN_ORDER),
        ("Place 1,Place 2,Place 3", "Ada,Bo,Dev", IN_ORDER),
        ("Players,Winner,Loser", "Dev + Bo + Ada,Ada,Dev", IN_ORDER),
        ("Players,1st,2nd", "Dev vs Bo vs Ada,Ada,Bo", IN_ORDER),
        ("1st,2nd,3rd,Last", "Ada,Bo,Dev,Dev", IN_ORDER),
        ("1st,2nd,3rd", "Ada 104,Bo 88,Dev -3", IN_ORDER),
        ("1st,2nd,3rd", "Ada: 104 pts,Bo [88],Dev - 61", IN_ORDER),
        ("Players", '"Bo (88,5), Ada (87+17), Dev (61)"', IN_ORDER),
        ("Players,Scores", "Bo/Ada/Dev,88/104/61", IN_ORDER),
        ("Ada,Bo,Dev", '"104,5","104,25",61', IN_ORDER),
        ("Ada,Bo,Dev", "1st,2nd,3rd", IN_ORDER),
        ("Ada,Bo,Dev,Rounds,Location", "104,88,61,9,The Oak", IN_ORDER),
        ("Ada's score,Bo's score,Dev's score", "104,88,61", IN_ORDER),
        ("Ada,Bo,Dev,Result", "104,104,61,Ada", IN_ORDER),
        ("P1,P1 score,P2,P2 score,P3,P3 score", "Bo,88,Ada,104,Dev,61", IN_ORDER),
        ("Player,Score,Player,Score,Player,Score", "Bo,88,Ada,104,Dev,61", IN_ORDER),
        ("Name 1,Place 1,Name 2,Place 2,Name 3,Place 3", "Bo,2,Ada,1,Dev,3", IN_ORDER),
        ("Winner,Winner's score,Loser 1,Loser 2", "Ada,104,Bo,Dev", LEVEL_BEHIND),
        ("Player A,Player B,Player C,Won by", "Bo,Ada,Dev,Player 2", LEVEL_BEHIND),
        ("Ada,Bo,Dev", "W,L,L", LEVEL_BEHIND),
        ("Ada,Bo,Cy,Dev,Winner", "x,Y,N,✓,Ada won", LEVEL_BEHIND),
        ("Ada,Bo,Cy,Dev", "104,88,absent,61", IN_ORDER),
        ("1st,2nd,3rd,4th,5th", "Ada,Bo,Dev,none,?", IN_ORDER),
        ("1st,2nd,Dealer", "Ada,Bo = Dev,Bo", LEVEL_BEHIND),
        ("Players,Winner", "Ada+Bo+Dev,Tie: Ada & Bo", {"Ada": 1, "Bo": 1, "Dev": 3}),
        ("Ada,Bo,Dev,Winner", "104,104,61,Drawn", {"Ada": 1, "Bo": 1, "Dev": 3}),
        ("Players,Winner", "Ada+Bo+Tie,Tie", {"Ada": 2, "Bo": 2, "Tie": 1}),
        ("1st,2nd,3rd", "Guest 1,Guest 2,Dev", {"Guest 1": 1, "Guest 2": 2, "Dev": 3}),
        *(
            ("Players,Winner", f"Ada;Bo;Dev,{word}", {"Ada": 1, "Bo": 1, "Dev": 1})
            for word in ("Tie", "DRAW", "tied", "a draw", "(tie)", "=", "Tie game", "All")
        ),
    ],
)
def test_usual_layouts_need_no_question(header, row, expected):
    assert ranks(sheet(header, row)) == [expected]


@pytest.mark.parametrize(
    ("text", "named", "answer"),
    [
        (sheet("1st,2nd,Tagged along", "Ada,Bo,Dev"), "Tagged along", "others"),
        (sheet("Ada,Bo,Dev,Snacks", "104,88,61,Crisps"), "Snacks", "ignore"),
        (sheet("Ada,Bo,Dev,Dauer", "0,2,4,31", game="Gazump"), "Dauer", "ignore"),
        (sheet("Ada,Bo,Dev,Rounds played", "0,2,4,5", game="Gazump"), "Rounds played", "ignore"),
        (sheet("Ada,Bo,Dev,Bonus points", "0,2,4,5", game="Gazump"), "Bonus points", "ignore"),
        (sheet("Ada,Bo,Dev,Ada so far", "0,2,4,5", game="Gazump"), "Ada so far", "ignore"),
        (sheet("Ada,Bo,Dev,Day", "0,2,4,5", game="Gazump"), "Day", "ignore"),
        (sheet("1st,2nd,Host", "Ada,Bo,Dev"), "Host", "others"),
        (sheet("1st,,3rd", "Ada,Bo,Dev"), "Column 4", "place 2"),
        (sheet("Player,VP", "Ada,104", "Bo,88", "Dev,61"), "VP", "score"),
        (sheet("1st,2nd,3rd,Score", "Ada,Bo,Dev,104-88-61"), "Score", "ignore"),
    ],
)
def test_a_column_that_is_unsure_is_asked_about_by_name(text, named, answer):
    reading = read(text)
    assert (reading.plays, len(reading.remedies)) == ([], 1)
    assert f"“{named}”" in reading.blockers[0]
    assert {"heading": named, "role": None}.items() <= next(
        column for column in reading.columns if column["heading"] == named
    ).items()
    assert ranks(text, columns={named.upper(): answer}) == [IN_ORDER]


@pytest.mark.parametrize("heading", ["num_turns", "Summe", "Ed", "Ed's score"])
def test_a_heading_is_a_person_only_if_the_club_knows_it_or_is_told(heading):
    text = sheet(f"Ada,Bo,Dev,{heading}", "0,2,4,6", game="Gazump")
    reading, with_them = read(text), [IN_ORDER | {heading.removesuffix("'s score"): 4}]
    assert (reading.plays, reading.remedies) == ([], ["new_players"])
    assert f"no player called “{heading}”" in reading.blockers[0]
    assert ranks(text, new_players=True) == ranks(text, columns={heading: "person"}) == with_them
    assert ranks(text, new_players=True, columns={heading: "ignore"}) == [IN_ORDER]


def test_a_word_for_one_heading_makes_no_person_of_another():
    text = sheet("Ed,Flo,num_turns", "0,2,4", game="Gazump")
    assert "“Flo” or “num_turns”" in read(text, columns={"Ed": "score"}).blockers[0]


def test_a_member_whose_name_is_a_usual_heading_is_still_read():
    text = sheet("Ada,Gold,Season", "0,2,4", game="Gazump")
    assert ranks(text, known=("ada", "gold", "season")) == [{"Ada": 1, "Gold": 2, "Season": 3}]


@pytest.mark.parametrize(
    ("foot", "skipped", "faults"), [(",,80,102,70", 1, 0), (",,40,51,35", 1, 0), (",,7,9,0", 0, 1)]
)
def test_bare_numbers_at_the_foot_are_never_a_play(foot, skipped, faults):
    reading = read(sheet("Ada,Bo,Dev", "50,41,30", "30,61,40") + f"\n{foot}")
    assert (len(reading.plays), len(reading.skipped), reading.fault_count) == (2, skipped, faults)


@pytest.mark.parametrize(("gap", "times"), [("", (19, 19, 20, 20)), ("\n", (19,) * 4)])
def test_another_time_or_an_empty_row_starts_another_play(gap, times):
    seats = zip(times, ("Ada,0", f"Bo,8{gap}", "Cy,2", "Dev,5"), strict=True)
    text = sheet("Time,Player,Score", *(f"{at}:00,{seat}" for at, seat in seats), game="Gazump")
    assert ranks(text) == [{"Ada": 1, "Bo": 2}, {"Cy": 1, "Dev": 2}]


@pytest.mark.parametrize(
    ("header", "rows", "warning"),
    [
        ("Winner,2nd,3rd", ["Ada,Bo,Cy"], None),
        ("1st,2nd,3rd", ["Ada,,Cy"], "The places have a gap"),
        ("Ada,Bo,Loser", ["0,6,Ada"], "against their places"),
        ("Winner,Others,Notes", ["Ada,Bo,Cy,close"], "more cells than the header"),
        ("Winner,Others", ["Ada,Bo Cy", "Bo,Cy"], "“Bo Cy” is read as one more player"),
    ],
)
def test_what_is_read_but_looks_odd_gets_a_warning(header, rows, warning):
    warnings = read(sheet(header, *rows, game="Gazump")).warnings
    assert [warning in each for each in warnings] == [True] * bool(warning)


def test_headings_in_another_language_can_be_given_their_roles():
    text = f"Datum;Spiel;Sieger;Rest\n{DAY};Gazump;Ada;Bo"
    assert [column["role"] for column in read(text).columns] == ["date", "game", None, "others"]
    assert ranks(text, columns={"Sieger": "winner"}) == [{"Ada": 1, "Bo": 2}]
    assert (
        "No column has the heading “Seiger”" in read(text, columns={"Seiger": "winner"}).blockers[1]
    )


def test_every_role_is_found_by_its_own_name():
    assert [role_named(str(role).upper()) for role in all_roles()] == all_roles()


@pytest.mark.parametrize(
    ("header", "row", "fault"),
    [
        ("Players,Winner", "Ada & Bo,Adda", "“Adda” is not among those who played"),
        ("Ada,Bo,Winner", "0,2,Dev", "“Dev” is not among those who played"),
        ("Ada,Bo,Winner", "0,2,Draw", "called a draw, but one player is ahead"),
        ("Player 1,Place 1,Player 2,Place 2,Winner", "Ada,1,Bo,2,Bo", "the places put Ada ahead"),
        ("1st,2nd,3rd", "Ada,Bo*,Dev", "“Bo*” is more than a name"),
        ("Winner,Others", "Ada,everyone else", "is more than a name"),
        ("Ada,Bo,Winner", "W,W,Bo", "“Ada” is marked as winning"),
        ("Player 1,Others,Winner", "Ada,Bo,Adda", "“Adda” is not among those who played"),
        ("1st,2nd,3rd", "Ada,Bo (tie),Dev (tie)", "marks a tie"),
        ("Player 1,Score 1,Player 2,Score 2", "Ada,0,,3", "“Player 2” names nobody"),
    ],
)
def test_a_row_that_contradicts_itself_is_a_fault(header, row, fault):
    assert fault in read(sheet(header, row, game="Gazump")).faults[0]


def test_a_decimal_score_settles_its_rank_and_is_not_kept():
    (play,) = read(sheet("Ada,Bo,Dev", "104.5,104.0,61")).plays
    assert (play.ranks, play.scores) == ([1, 2, 3], [None, 104, 61])


def test_places_that_disagree_with_scores_stand_with_a_warning_unless_a_download_gave_them():
    text = sheet("Player,Score,Place,Cardclub id", "Ada,5,1,{0}", "Bo,2,2,{0}", game="Gazump")
    assert ranks(text.format("")) == [{"Ada": 1, "Bo": 2}]
    assert read(text.format("")).warnings == [
        "Row 2: Ada (5) is placed above Bo (2), though in Gazump the lower score is better."
    ]
    assert read(text.format("x1")).warnings == []


def test_a_file_of_other_games_alone_is_a_failure():
    assert "holds no plays" in read(sheet("1st,2nd", "Ada,Bo", game="Cribbage")).blockers[0]


def test_rows_with_no_play_column_are_cut_where_each_play_is_whole():
    rows = [[date, *rest] for date, _, *rest in rows_of("rows.csv")]
    assert plays(saved(rows)) == EXPECTED
    rng = Random(1)
    for _ in range(100):
        tables = [rng.sample("ABCDEFGHIJ", rng.randint(2, 5)) for _ in range(rng.randint(1, 5))]
        expected = [{name: place for place, name in enumerate(each, 1)} for each in tables]
        lines = (f"{name},{place}" for each in expected for name, place in each.items())
        assert ranks(sheet("Player,Place", *lines, game="Gazump")) == expected


def test_rows_that_can_be_cut_in_two_ways_are_refused():
    text = sheet("Player,Score", "Ada,0", "Bo,2", "Cy,5", "Ada,3", "Bo,0", game="Gazump")
    assert "Nothing says where each play ends" in read(text).faults[0]


@pytest.mark.parametrize(("column", "slip"), [(0, "soon"), (4, "many")])
def test_a_bad_row_takes_the_rest_of_its_play_with_it(column, slip):
    rows = rows_of("rows.csv")
    rows[3][column] = slip
    reading = read(saved(rows))
    assert (len(reading.plays), reading.plays[0].game) == (4, "jazzy_gops")
    assert slip in reading.faults[0]


def test_rows_after_the_hundredth_fault_are_still_read():
    reading = read(sheet("1st,2nd", *["Ada,Ada"] * 150, "Ada,Bo", game="Gazump"))
    assert (reading.fault_count, len(reading.faults), len(reading.plays)) == (150, 101, 1)


def workbook(rows, *merges):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for merge in merges:
        book.active.merge_cells(merge)
    book.save(file)
    return file.getvalue()


def test_a_formula_with_no_saved_value_is_worked_out_or_named():
    def with_score(formula):
        header, first = ["Date", "Game", "Ada", "Bo", "Dev"], [DAY, "Gazump", 0, 4, 5]
        return workbook([header, first, [DAY, "Gazump", 0, 2, formula]])

    assert ranks(with_score("=1+2"))[1] == IN_ORDER
    assert "Row 3: “=SUM(F3:G3)” is a formula" in read(with_score("=SUM(F3:G3)")).faults[0]


def test_a_merged_cell_stands_in_each_of_its_rows():
    rows = [["Date", "Game", "Player", "Place"], [DAY, "Gazump", "Ada", 1]]
    rows += [[None, None, "Bo", 2], [None, None, "Dev"], [None, None, "Ed", 4]]
    assert ranks(workbook(rows, "A2:A5", "B2:B5", "D3:D4")) == [LEVEL_BEHIND | {"Ed": 4}]

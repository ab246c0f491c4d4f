"""Where a sheet can be read in two ways, or leaves something out, its owner is asked."""

import pytest

from tests.history.test_column_roles import IN_ORDER, LEVEL_BEHIND, SAMPLES, sheet
from tests.history.test_results_files import EXPECTED, plays, ranks, read, rows_of, saved, workbook

REVERSED = {"Ada": 3, "Bo": 2, "Dev": 1}


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Ada,Bo,Dev", ["3,1,0"]),
        ("Ada,Bo,Dev", ["3,2,1", "1,3,2"]),
        ("Ada,Bo,Dev", ["10,6,0", "0,10,6", "6,0,10", "5,5,0"]),
        ("Ada,Bo,Dev", ["25,18,15"]),
        ("Ada,Bo,Dev,Winner", ["3,1,0,Ada"]),
        ("Player,Points", ["Ada,3", "Bo,1", "Dev,0"]),
        ("Player,Points,Place", ["Ada,3,1", "Bo,1,2", "Dev,0,3"]),
        ("1st,2nd,3rd", ["Ada (3),Bo (1),Dev (0)"]),
    ],
)
def test_numbers_that_may_be_points_are_asked_about_and_never_kept_as_cards_left(header, rows):
    text = sheet(header, *rows, game="Gazump")
    asked = read(text)
    assert (asked.plays, asked.remedies, "points" in asked.blockers[0]) == ([], ["numbers"], True)
    first = read(text, numbers="points").plays[0]
    assert (first.ranks, first.scores) == ([1, 2, 3], [None] * 3)


def test_each_answer_about_numbers_gives_its_own_ranks():
    text = sheet("Ada,Bo,Dev", "3,2,1", game="Gazump") + "\n2026-03-15,Jazzy Gops,104,88,61"
    found = {each: ranks(text, numbers=each) for each in ("points", "places", "scores")}
    assert found == {
        "points": [IN_ORDER, IN_ORDER],
        "places": [REVERSED, IN_ORDER],
        "scores": [REVERSED, IN_ORDER],
    }
    assert read(text, numbers="points").plays[1].scores == [104, 88, 61]
    assert ranks(sheet("Ada,Bo,Dev", "1,0,0", game="Gazump"), numbers="points") == [LEVEL_BEHIND]


def test_a_role_answers_whether_numbers_are_places_or_scores():
    text = sheet("Ada,Bo,Dev", "1,2,3")
    assert "scores or places?" in read(text).blockers[0]
    assert ranks(text, columns={"Bo": "place"}) == ranks(text, numbers="places") == [IN_ORDER]
    assert ranks(text, columns={"Bo": "score"}) == [REVERSED]


@pytest.mark.parametrize(
    "rows", [["0,2,5", "4,0,1", "0,2,5", "3,3,0"], ["0,1,3,Ada", "3,0,1,Bo", "1,3,0,Dev"]]
)
def test_cards_left_need_no_question(rows):
    assert len(ranks(sheet("Ada,Bo,Dev,Winner", *rows, game="Gazump"))) == len(rows)


@pytest.mark.parametrize(
    ("given", "expected"),
    [("1.5,1.5,3,4", [1, 1, 3, 4]), ("2,2,2,4", [1, 1, 1, 4]), ('1,"2,5","2,5",4', [1, 2, 2, 4])],
)
def test_places_can_be_the_mean_of_those_that_are_shared(given, expected):
    text = sheet("Ada,Bo,Cy,Dev", given, game="Gazump")
    assert read(text, numbers="places").plays[0].ranks == expected
    assert read(text, columns={"Ada": "place"}).plays[0].ranks == expected


def test_half_a_place_that_nobody_shares_is_a_fault():
    assert (
        "2.5 is shared by two" in read(sheet("Player,Place", "Ada,1", "Bo,2.5", "Dev,3")).faults[0]
    )


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Red,Red score,Blue,Blue score,Green,Green score", "Bo,88,Ada,104,Dev,61"),
        ("North name,East name,West name,North place,East place,West place", "Bo,Ada,Dev,2,1,3"),
    ],
)
def test_seats_can_have_names(header, row):
    assert ranks(sheet(header, row)) == [IN_ORDER]


@pytest.mark.parametrize("name", ["places.csv", "scores.csv", "rows.csv"])
def test_a_sheet_with_no_dates_is_filed_under_the_day_that_its_owner_names(name):
    data = saved([row[1:] for row in rows_of(name)])
    assert read(data).remedies == ["day"]
    assert plays(data, day="2026-01-31") == [play | {"date": "2026-01-31"} for play in EXPECTED]


def test_an_undated_row_that_adds_up_by_chance_is_a_play():
    text = "Ada,Bo\n0,2\n0,4\n0,6\n5,0"
    assert len(plays(text, game="gazump", day="2026-01-31")) == 4
    assert ranks("Winner,Loser\nAda,Bo", game="gazump", day="2026-01-31") == [{"Ada": 1, "Bo": 2}]


@pytest.mark.parametrize(
    ("written", "year", "expected"),
    [
        (["14 Mar", "Sat 21st March", "Apr 4"], 2026, ["2026-03-14", "2026-03-21", "2026-04-04"]),
        (["20/12", "27/12", "3/1"], 2025, ["2025-12-20", "2025-12-27", "2026-01-03"]),
        (["1/3", "12/27", "12/20"], 2026, ["2026-01-03", "2025-12-27", "2025-12-20"]),
        (["29.2.", "7.3.", "21.11."], 2024, ["2024-02-29", "2024-03-07", "2024-11-21"]),
    ],
)
def test_dates_with_no_year_run_on_from_that_of_the_first(written, year, expected):
    text = "Date,Game,1st,2nd\n" + "".join(f"{day},Gazump,Ada,Bo\n" for day in written)
    assert read(text).remedies == ["year"]
    assert [play["date"] for play in plays(text, year=year)] == expected


def test_a_game_that_is_nearly_ours_is_asked_about():
    text = (SAMPLES / "places.csv").read_text().replace("Jazzy Gops", "Gops")
    asked = read(text)
    assert (asked.blockers, asked.near_games) == (
        ["Is “Gops” Jazzy Gops, or another game?"],
        ["Gops"],
    )
    assert (
        plays(text, spellings={"GOPS": "jazzy_gops"}) == plays(text, game="jazzy_gops") == EXPECTED
    )
    assert len(plays(text, spellings={"Gops": "ignore"})) == 3


@pytest.mark.parametrize("corner", ["", "Player", "Date"])
def test_names_down_the_side_with_dates_across_the_top(corner):
    turned = [list(column) for column in zip(*rows_of("scores.csv"), strict=True)]
    turned[0][0] = corner
    totalled = [[*turned[0], "Total"], turned[1], *([*row, 9] for row in turned[2:6])]
    for rows in (turned, totalled, [["Oak Street"], [], *turned], [["", *row] for row in turned]):
        assert plays(saved(rows, delimiter=";")) == plays(workbook(Results=rows)) == EXPECTED
    turned[2][3] = "1O"
    assert read(saved(turned)).faults[0].startswith("Column 4: “1O” is not a score")

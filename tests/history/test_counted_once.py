"""However a game reaches the club, and however often, it is counted once, as it was played."""

import json
from itertools import permutations

import pytest
from django.core.management import CommandError

from analytics.analyses.catch_up import catch_up_fully, rebuild_figures
from games.clubs.services.clubs import found_club
from games.history.services.importing import storing
from games.models import Import, Match, MatchEvent
from games.rules.record import verdict
from tests.figures.helpers import all_figures
from tests.history.helpers import SHEET, after_work, board, download, result, upload
from tests.history.test_identity import enter, undo
from tests.people import ok, problem
from tests.records import as_lines, season_of, simulated

pytestmark = [pytest.mark.django_db, pytest.mark.slow, pytest.mark.about_the_database]

RECORDS = [*season_of("gazump", 4), *season_of("jazzy_gops", 2)]
SCORES = "Date,Game,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\n"
GOPS = "2026-03-14,Jazzy Gops,Ada,104,Berly,88,Cy,61\n"
PLACES = "2026-03-14,Gazump,Ada,Berly\n"


def as_sheet(records, *, with_scores=True):
    rows = ["Date,Play,Game,Player,Place,Score"]
    for n, record in enumerate(records):
        end = verdict(record)
        for name, rank, score in zip(record["players"], end["ranks"], end["scores"], strict=True):
            day, score = record["finished_at"][:10], score if with_scores else ""
            rows.append(f"{day},{n},{record['game']},{name},{rank},{score}")
    return "\n".join(rows)


FILES = {
    "places": ("import_results", as_sheet(RECORDS, with_scores=False)),
    "scores": ("import_results", as_sheet(RECORDS)),
    "archive": ("import_archive", as_lines(RECORDS)),
    "with ids": ("import_archive", as_lines(r | {"id": n} for n, r in enumerate(RECORDS))),
}


def state(club):
    """Each match's day, moves and lines."""
    return sorted(
        (
            (match.day, match.game, match.events.count()),
            sorted((seat.name, seat.rank, seat.score) for seat in match.seat_list),
        )
        for match in club.matches.all()
    )


@pytest.mark.parametrize(("first", "second"), list(permutations(FILES, 2)))
def test_two_files_of_the_same_games_give_the_fuller_and_undo_to_the_first(
    run, club, first, second
):
    run(*FILES[first])
    before = state(club)
    assert run(*FILES[second]).startswith("Added to oak: 0. Already there: 6.")
    has_moves = "import_archive" in (FILES[first][0], FILES[second][0])
    assert [bool(moves) for (*_, moves), _ in state(club)] == [has_moves] * 6
    assert all(score is not None for _, lines in state(club) for *_, score in lines)
    for later in club.imports.order_by("pk")[1:]:
        undo(later)
    assert state(club) == before


def test_a_completed_match_has_the_figures_of_one_that_came_whole(run, club, ada):
    run(*FILES["archive"])
    whole = all_figures(ada)
    undo(club.imports.get())
    run(*FILES["places"])
    bare = all_figures(ada)
    assert run(*FILES["archive"]).endswith("Completed: 6.")
    assert all_figures(ada) == whole != bare
    match = club.matches.first()
    assert verdict(ada.read(f"/matches/{match.public_id}/record/"))["ok"]
    ada.get(f"/matches/{match.public_id}/review/")
    undo(club.imports.latest("pk"))
    catch_up_fully()
    assert (all_figures(ada), MatchEvent.objects.exists()) == (bare, False)
    assert problem(ada.get(f"/matches/{match.public_id}/review/")) == (409, "no_review")


@pytest.mark.parametrize("order", list(permutations(["scores", "archive"])))
@pytest.mark.parametrize("undone", [0, 1])
def test_undoing_either_of_two_files_leaves_what_the_other_alone_gives(run, club, order, undone):
    run(*FILES[order[1 - undone]])
    alone = state(club)
    undo(club.imports.get())
    for name in order:
        run(*FILES[name])
    undo(club.imports.order_by("pk")[1 + undone])
    assert state(club) == alone


def test_another_clubs_results_and_then_its_archive_give_the_moves(run, ada):
    run(*FILES["with ids"])
    elm = found_club(ada.player, "elm", "Elm Road")
    run("import_results", download(ada, "/clubs/oak/results.csv"), slug="elm")
    run("import_archive", archive := download(ada, "/clubs/oak/archive/"), slug="elm")
    assert download(ada, "/clubs/elm/archive/") == archive
    assert elm.matches.count() == 6


def test_a_result_entered_by_hand_is_completed_and_outlasts_the_undoing(run, club, ada):
    record = simulated("gazump", ["ada", "bo"], finished_at="2026-03-14T20:00Z")
    ranks = verdict(record)["ranks"]
    path = f"/matches/{enter(ada, *sorted(['ada', 'bo'], reverse=ranks == [2, 1]))}/"
    run("import_archive", as_lines([record]))
    assert (ada.read(path)["at_table"], club.matches.count()) == (False, 1)
    assert ada.browser.get(path).status_code == 200
    undo(club.imports.get())
    assert ada.read(path)["at_table"]


def test_matches_that_only_share_an_id_are_all_kept_and_known_again(run, club):
    files = [as_lines([record | {"id": "1"}]) for record in RECORDS[:3]]
    table = {"table_result": {"ranks": [1, 2]}, "events": [], "players": ["Ed", "Flo"]}
    files.append(as_lines([RECORDS[3] | table | {"id": "1"}]))
    assert [run("import_archive", file)[14] for file in (*files, "".join(files))] == list("11110")
    assert club.matches.count() == 4


def test_a_file_holds_a_match_twice_unless_it_gives_each_an_id(run):
    one, two = RECORDS[:2]
    joined = [one, one | {"id": "a"}, two | {"id": "b"}, two | {"id": "c"}, one]
    assert "Added to oak: 3." in run("import_archive", as_lines(joined))


def test_two_games_with_one_result_and_other_moves_stay_two(run):
    alike = {}
    for seed in range(30):
        record = simulated("gazump", ["ada", "bo"], seed, finished_at="2026-03-14T20:00Z")
        alike.setdefault(str(verdict(record)["scores"]), []).append(record)
    for record in max(alike.values(), key=len)[:2]:
        assert "Added to oak: 1" in run("import_archive", as_lines([record]))


@pytest.mark.parametrize("when", [None, "2024-01-02T00:30Z"])
def test_a_record_with_no_date_or_from_after_midnight_is_asked_about(run, when):
    run("import_results", as_sheet(RECORDS[:1]))
    with pytest.raises(CommandError, match="mended form"):
        run("import_archive", as_lines([RECORDS[0] | {"finished_at": when}]))


def test_a_result_that_is_entered_while_a_file_is_stored_is_not_doubled(
    run, club, ada, monkeypatch
):
    real = storing.Storer.store_batch

    def entering_first(*arguments):
        enter(ada, "Ada", "Berly")
        return real(*arguments)

    monkeypatch.setattr(storing.Storer, "store_batch", entering_first)
    assert run("import_results", SHEET + PLACES) == "Added to oak: 0. Already there: 1."


@pytest.mark.parametrize(
    ("header", "row", "slip", "mended"),
    [
        (SCORES, GOPS, "Berly", "Beryl"),
        (SCORES, GOPS, "Berly", "Dev"),
        (SCORES, GOPS, "88", "86"),
        (SCORES, GOPS, "61", "161"),
        (SCORES, GOPS, "104,Berly,88", "88,Berly,104"),
        (SHEET, PLACES, "Berly", "Beryl"),
        (SHEET, PLACES, "Ada,Berly", "Berly,Ada"),
        (SHEET, PLACES, "Berly", "Berly / Cy"),
        (SHEET, PLACES + "2026-03-21,Gazump,Bo,Cy", "Berly", "Dev"),
        (SHEET, PLACES + "2026-03-21,Gazump,Bo,Cy", "2026-03-14", "2025-03-14"),
    ],
)
def test_a_mended_row_is_a_question_and_each_answer_is_remembered(
    run, club, header, row, slip, mended
):
    old, new = header + row, header + row.replace(slip, mended)
    run("import_results", new)
    as_mended = state(club)
    undo(club.imports.get())
    run("import_results", old)
    as_it_was = state(club)
    with pytest.raises(CommandError, match=r"(?s)--similar.*The club has: .*The file has: "):
        run("import_results", new)
    both = sorted(as_it_was + [each for each in as_mended if each not in as_it_was], key=str)
    for answer, expected in (("replace", as_mended), ("skip", as_it_was), ("add", both)):
        run("import_results", new, f"--similar={answer}")
        for text in (new, old):
            assert "Added to oak: 0" in run("import_results", text)
        assert sorted(state(club), key=str) == sorted(expected, key=str)
        for later in club.imports.filter(stage="stored").order_by("pk")[1:]:
            undo(later)
        assert state(club) == as_it_was


@pytest.mark.parametrize(
    "other",
    [
        SHEET + "2026-03-14,Gazump,Ada,Dev",
        SHEET + "2026-03-15,Gazump,Ada,Berly",
        SCORES + "2026-03-14,Jazzy Gops,Ada,31,Berly,112,Cy,70",
    ],
)
def test_another_game_among_the_same_people_is_no_question(run, other):
    for text in (SHEET + PLACES, SCORES + GOPS, other):
        assert "Added to oak: 1" in run("import_results", text)


def test_a_replaced_slip_leaves_no_guest_until_that_is_undone(run, club, ada):
    run("import_results", SHEET + PLACES)
    run("import_results", SHEET + PLACES.replace("Berly", "Beryl"), "--similar=replace")
    assert [guest.username for guest in club.guests.all()] == ["Beryl"]
    undo(club.imports.latest("pk"))
    catch_up_fully()
    kept = all_figures(ada)
    rebuild_figures()
    assert ([guest.username for guest in club.guests.all()], all_figures(ada)) == (["Berly"], kept)


def test_a_sheet_never_replaces_moves(run, club):
    run("import_archive", as_lines(RECORDS[:1]))
    before = state(club)
    run("import_results", as_sheet(RECORDS[:1]).replace(",ada,", ",adda,"), "--similar=replace")
    assert state(club) == before


def test_an_undated_sheet_under_another_day_is_asked_about(run):
    text = "Game,1st,2nd\nGazump,Ada,Bo"
    assert [run("import_results", text, "--day=2026-03-14")[14] for _ in "12"] == ["1", "0"]
    with pytest.raises(CommandError, match="mended form"):
        run("import_results", text, "--day=2026-03-21")


def test_the_page_and_the_api_answer_for_each_pair_as_it_was_shown(run, club, ada):
    rows = [f"2026-03-{day},Gazump,Ada,Berly\n" for day in (14, 21)]
    run("import_results", SHEET + "".join(rows))
    path = upload(ada, SHEET + "".join(rows).replace("Berly", "Beryl"))
    assert "2 plays look like mended forms" in after_work(ada, path)
    first, second = ada.read(path)["preview"]["similar"]
    assert (first["stored"], first["given"]) == (
        "14 Mar 2026, Gazump: 1. ada, 2. Berly",
        "14 Mar 2026, Gazump: 1. Ada, 2. Beryl",
    )
    assert problem(ada.post(f"{path}store/")) == (409, "import_not_ready")
    assert "1 play looks" in after_work(ada, path, **{f"pair_{first['id']}": "replace"})
    ada.request("PATCH", path, {"answers": {second["id"]: "add"}})
    assert "It replaces 1" in after_work(ada, path)

    ok(ada.put(f"/matches/{first['match']}/result/", result("ada", "Berry")))
    assert "2. Berry" in after_work(ada, path, store="all")
    assert Match.objects.count() == 2
    ada.request("PATCH", path, {"similar": "skip"})
    after_work(ada, path)
    ada.post(f"{path}store/")
    after_work(ada, path)
    assert sorted(board(ada))[:3] == [("Berly", 1, 0), ("Berry", 1, 0), ("Beryl", 1, 0)]


def export(*players, day):
    """Ada beats each of them. Each is a name and a uuid."""
    people = [{"id": n, "name": p, "uuid": u} for n, (p, u) in enumerate([("Ada", "a"), *players])]
    seats = [[{"playerRefId": 0, "winner": True}, {"playerRefId": p["id"]}] for p in people[1:]]
    plays = [
        {"uuid": f"{day}{p['uuid']}", "gameRefId": 1, "playDate": day, "playerScores": own}
        for p, own in zip(people[1:], seats, strict=True)
    ]
    return json.dumps({"games": [{"id": 1, "name": "Gazump"}], "players": people, "plays": plays})


def test_a_bg_stats_player_is_known_by_their_uuid(run, club, ada):
    elder, younger = ("Sam", "s1"), ("Sam", "s2")
    run("import_results", export(younger, day="2026-03-01"))
    run("import_results", export(elder, day="2026-03-02"))
    run("import_results", export(elder, younger, day="2026-03-03"))
    run("import_results", export(("Samantha", "s2"), day="2026-03-04"))
    assert sorted(board(ada))[:2] == [("Sam", 3, 0), ("Sam (2)", 2, 0)]
    ok(ada.post("/clubs/oak/guests/Sam (2)/merge/", {"into": "bo"}))
    run("import_results", export(elder, day="2026-03-05"))
    assert ("bo", 3, 0) in board(ada)
    for each in Import.objects.all():
        undo(each)
    run("import_results", export(("Sam", "s3"), day="2026-03-06"))
    assert board(ada)[1] == ("Sam", 1, 0)

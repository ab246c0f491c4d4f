"""A result keeps its identity, its day and its players, whatever happens to the club."""

import io
import json
from datetime import datetime
from itertools import permutations
from random import Random

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.clubs.services.clubs import found_club
from games.history.formats.pairing import Pairing
from games.membership.services.account_deletion import erase_player
from games.models import Import, ImportedMatch, Match
from tests.history.helpers import EVENING, SHEET, board, download, result
from tests.history.test_results_files import plays
from tests.people import ok, problem

pytestmark = pytest.mark.django_db

REVERSED = "2026-03-14,Gazump,Di,Ada\n"
LATER = "2026-03-21,Gazump,Ada,Ed\n"
WINTER = {"name": "Winter", "first_day": "2026-01-01", "last_day": "2026-03-14"}


def enter(person, *names, **more):
    return ok(person.post("/clubs/oak/results/", result(*names, **more)))["id"]


def rezone(person, zone):
    ok(person.request("PATCH", "/clubs/oak/", {"time_zone": zone}))


def undo(found):
    call_command("undo_import", found.public_id, stdout=io.StringIO())


def test_an_old_sheet_adds_nothing_after_a_merge_a_closed_account_and_a_new_zone(run, ada, cy):
    sheet = f"{SHEET}{EVENING}2026-03-14,Gazump,Cy,Ada\n"
    run("import_results", sheet)
    ok(ada.post("/clubs/oak/guests/Di/merge/", {"into": "bo"}))
    erase_player(cy.player)
    rezone(ada, "Pacific/Kiritimati")
    for text in (sheet, sheet.replace("Di", "Bo")):
        assert run("import_results", text) == "Added to oak: 0. Already there: 2."


def test_results_from_before_imports_remembered_their_rows_are_still_known(run, ada, cy):
    sheet = f"{SHEET}2026-03-14,Gazump,O’Neil,Cy\n"
    run("import_results", sheet)
    ImportedMatch.objects.all().delete()
    # The id that 1.0.0 gives this row.
    assert Match.objects.get().record_id == "table:23b67159e7abdb94d110739d.1"
    erase_player(cy.player)
    assert "Added to oak: 0" in run("import_results", sheet)


@pytest.mark.parametrize("rows", [(EVENING, REVERSED), (REVERSED, EVENING)])
def test_a_corrected_result_does_not_hide_a_second_game_with_its_old_outcome(run, ada, rows):
    run("import_results", SHEET + EVENING)
    ok(ada.put(f"/matches/{Match.objects.get().public_id}/result/", result("Di", "Ada")))
    for added in (1, 0):
        assert f"Added to oak: {added}" in run("import_results", SHEET + "".join(rows))
    assert sorted(board(ada)) == [("Di", 2, 1), ("ada", 2, 1)]


def test_a_slip_that_was_only_typed_hides_nothing_once_it_is_corrected(run, ada):
    ok(ada.put(f"/matches/{enter(ada, 'Ada', 'Di')}/result/", result("Di", "Ada")))
    assert "Added to oak: 1" in run("import_results", SHEET + EVENING, "--similar=add")


def test_pairing_finds_as_many_pairs_as_any_way_could():
    rng = Random(1)
    for _ in range(300):
        wanted = {n: rng.sample("abcde", 2) for n in range(4)}
        offered = {name: set(rng.sample("abcde", rng.randint(1, 2))) for name in "WXYZ"}
        pairs = Pairing(wanted, offered).pairs()
        assert all(offered[name] & set(wanted[n]) for n, name in pairs.items())
        assert len(set(pairs.values())) == max(
            sum(bool(offered[name] & set(wanted[n])) for n, name in enumerate(order))
            for order in permutations(offered)
        )


def test_a_downloaded_row_that_was_edited_is_asked_about(run, ada):
    enter(ada, "Ada", "Di")
    edited = download(ada, "/clubs/oak/results.csv").replace(b",Di,", b",Ed,")
    with pytest.raises(CommandError, match="looks like a mended form"):
        run("import_results", edited)
    run("import_results", edited, "--similar=replace")
    assert board(ada) == [("ada", 1, 1), ("Ed", 1, 0)]


def test_undoing_an_older_import_leaves_what_a_newer_one_also_held(run, ada):
    enter(ada, "Ada", "Ed", date="2026-03-21")
    run("import_results", SHEET + EVENING + REVERSED)
    run("import_results", SHEET + EVENING * 2 + LATER, "--similar=add")
    older, newer = Import.objects.order_by("pk")
    undo(older)
    assert sorted(board(ada)) == [("Di", 2, 0), ("Ed", 1, 0), ("ada", 3, 3)]
    undo(newer)
    assert sorted(board(ada)) == [("Ed", 1, 0), ("ada", 1, 1)]


def test_a_mended_file_that_adds_nothing_keeps_its_results_but_a_repeat_does_not(run, ada):
    for _ in range(2):
        run("import_results", SHEET + EVENING + LATER)
    run("import_results", SHEET + EVENING)
    undo(Import.objects.earliest("pk"))
    assert sorted(board(ada)) == [("Di", 1, 0), ("ada", 1, 1)]


def test_scores_and_an_apps_ids_tell_two_games_with_one_outcome_apart(run, club):
    def export(**losing_scores):
        found = [
            {"uuid": uuid, "gameRefId": 1, "playDate": "2026-03-14"}
            | {"playerScores": [{"playerRefId": 1, "score": 0}, {"playerRefId": 2, "score": score}]}
            for uuid, score in losing_scores.items()
        ]
        players = [{"id": 1, "name": "Ada"}, {"id": 2, "name": "Bo"}]
        return json.dumps(
            {"games": [{"id": 1, "name": "Gazump"}], "players": players, "plays": found}
        )

    files = [export(a=8), export(b=3), export(c=3), export(a=8, b=3, c=3)]
    files.append("Date,Game,Ada,Bo\n" + "".join(f"2026-03-14,Gazump,0,{n}\n" for n in (4, 3, 3, 8)))
    assert [run("import_results", file)[14] for file in files] == list("11011")
    assert sorted(club.matches.values_list("seats__score", flat=True))[4:] == [3, 3, 4, 8]


def test_a_result_entered_after_midnight_follows_the_rest_of_its_evening(club, ada, time):
    for hours in (20, 5):
        time.passes(hours=hours)
        enter(ada, "ada", "bo", date="2025-03-01")
    first, second = Match.objects.order_by("pk")
    assert (first.finished_at < second.finished_at, first.day) == (True, second.day)


def test_a_removed_member_keeps_their_name(run, club, ada):
    enter(ada, "ada", "bo")
    assert ada.request("DELETE", "/clubs/oak/members/bo/").status_code == 204
    enter(ada, "ada", "Bo", date="2026-03-15")
    run("import_results", f"{SHEET}2026-03-16,Gazump,Ada,BO")
    assert (board(ada)[1], club.guests.count()) == (("bo", 3, 0), 0)


def test_a_guest_made_by_a_typo_goes_with_its_correction_or_can_be_deleted(club, ada):
    path = f"/matches/{enter(ada, 'ada', 'Boo')}/result/"
    assert problem(ada.request("DELETE", "/clubs/oak/guests/Boo/")) == (409, "has_results")
    ok(ada.put(path, result("ada", "bo")))
    assert not club.guests.exists()
    club.guests.create(username="Left over")
    assert ada.request("DELETE", "/clubs/oak/guests/left over/").status_code == 204
    assert problem(ada.request("DELETE", "/clubs/oak/guests/bo/")) == (404, "not_found")


@pytest.mark.parametrize("first", ["Pacific/Kiritimati", "UTC"])
def test_a_new_time_zone_moves_no_result_from_its_day_its_order_or_its_season(run, ada, first):
    rezone(ada, first)
    ok(ada.post("/clubs/oak/seasons/", WINTER))
    times = ("14 00:10", "14 00:20", "14 23:40", "14 23:50", "15 00:05")
    run("import_results", SHEET + "".join(f"2026-03-{at},Gazump,Ada,P{at[-2:]}\n" for at in times))
    before = download(ada, "/clubs/oak/results.csv")
    for zone in ("Pacific/Pago_Pago", "Asia/Tokyo", "Pacific/Kiritimati"):
        rezone(ada, zone)
        assert download(ada, "/clubs/oak/results.csv") == before
        board(ada)
        season = ada.read("/clubs/oak/leaderboard/?game=gazump&season=Winter")["results"]
        assert season[0]["wins"] == 4
        own = ada.read("/matches/?club=oak&player=ada&first_day=2026-03-15")["results"]
        assert len(own) == 1


def test_todays_result_is_never_in_the_future_and_follows_earlier_ones(run, ada, time):
    time.passes(hours=9)
    enter(ada, "ada", "bo", date="2025-03-01")
    time.passes(minutes=1)
    run("import_results", f"{SHEET}2025-03-01,Gazump,Ada,Di\n2025-03-01 21:00,Gazump,Ada,Ed")
    ends = list(Match.objects.order_by("pk").values_list("finished_at", flat=True))
    assert ends == sorted(set(ends))
    assert (ends[0], ends[-1]) == (datetime.fromisoformat("2025-03-01T09:00Z"), timezone.now())


def test_an_archive_carries_seasons_and_days_to_another_time_zone(run, ada, outsider):
    ok(ada.post("/clubs/oak/seasons/", WINTER))
    ok(
        ada.post(
            "/clubs/oak/seasons/",
            {"name": "Later", "first_day": "2030-01-01", "last_day": "2030-02-01"},
        )
    )
    run("import_results", SHEET + EVENING + LATER)
    archive = download(ada, "/clubs/oak/archive/")
    assert [json.loads(line)["format"] for line in archive.splitlines()] == ["cardclub-match/1"] * 2
    elm = found_club(outsider.player, "elm", "Elm Road", time_zone="Pacific/Kiritimati")
    for _ in range(2):
        run("import_archive", archive, slug="elm")
    assert [season.name for season in elm.seasons.all()] == ["Later", "Winter"]
    assert [str(match.day) for match in elm.matches.order_by("pk")] == ["2026-03-14", "2026-03-21"]
    assert len(outsider.read("/clubs/elm/leaderboard/?game=gazump&season=Winter")["results"]) == 2
    undo(elm.imports.get())
    assert not elm.seasons.exists()


def test_a_name_that_xml_cannot_hold_comes_back_from_a_workbook(club, ada):
    names = ["A\uffffB", "_x0041_"]
    enter(ada, *names)
    book = download(ada, "/clubs/oak/results.xlsx")
    assert openpyxl.load_workbook(io.BytesIO(book)).active.max_row == 3
    assert plays(book)[0]["ranks"] == dict(zip(names, (1, 2), strict=True))

"""Table results, uploads, downloads and undoing."""

import io
import json
import re

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from analytics.analyses.catch_up import catch_up_fully, rebuild_figures
from games.clubs.services.clubs import found_club
from games.history.formats import sources
from games.history.formats.hints import Hints
from games.history.services import merging
from games.history.services.importing import imports, previews, storing, uploads
from games.lib import spreadsheets
from games.membership.services import members
from games.models import Club, Import, Match
from games.rules.record import verdict
from tests.figures.helpers import all_figures, table
from tests.history.helpers import EVENING, SHEET, after_work, board, download, result, upload
from tests.history.test_results_files import EXPECTED, SAMPLES, plays
from tests.people import Person, ok, problem, start_match
from tests.records import as_lines, season_of, simulated, store

pytestmark = pytest.mark.django_db


def test_a_dry_run_needs_no_club_and_counts_what_it_skips():
    printed, said = io.StringIO(), io.StringIO()
    file = SAMPLES / "bgstats.json"
    call_command("import_results", file, "--dry-run", "--json", stdout=printed, stderr=said)
    assert printed.getvalue() == (SAMPLES / "expected.jsonl").read_text()
    assert len(re.findall("Skipped 1", said.getvalue())) == 3


def test_the_same_plays_in_any_shape_are_added_once(run):
    said = [
        run("import_results", (SAMPLES / name).read_text())
        for name in ("bgstats.json", "places.csv", "rows.csv", "scores.csv")
    ]
    assert [each.partition(" Completed")[0] for each in said] == [
        "Added to oak: 5. Already there: 0.",
        *["Added to oak: 0. Already there: 5."] * 3,
    ]


def test_a_longer_file_adds_what_is_new_and_two_equal_plays_stay_two(run, ada):
    run("import_results", SHEET + EVENING * 2)
    assert run("import_results", SHEET + EVENING * 3) == "Added to oak: 1. Already there: 2."
    assert board(ada) == [("ada", 3, 3), ("Di", 3, 0)]
    assert table(ada, "cards", "gazump")[0]["dealt"] == 0


def test_one_bad_row_stores_nothing(run, club):
    with pytest.raises(CommandError, match="Row 3: “soon” is not a date"):
        run("import_results", f"{SHEET}{EVENING}soon,Gazump,Ada,Ed")
    assert not any([Match.objects.exists(), club.guests.exists(), Import.objects.exists()])


def test_a_result_counts_on_its_date_in_the_clubs_time_zone(club, ada):
    Club.objects.update(time_zone="Pacific/Kiritimati")
    for body in (result("bo", "ada", date="2026-03-15"), result("ada", "bo")):
        for _ in range(2):
            match = ok(ada.post("/clubs/oak/results/", body, **{"Idempotency-Key": body["date"]}))
    assert (match["at_table"], match["result"]) == (True, {"scores": [None] * 2, "ranks": [1, 2]})
    assert match["finished_at"].startswith("2026-03-13T22:00")
    assert board(ada) == [("bo", 2, 1), ("ada", 2, 1)]
    assert problem(ada.get(f"/matches/{match['id']}/review/")) == (409, "no_review")


def test_a_correction_replaces_the_result_and_no_import_brings_either_back(run, ada):
    run("import_results", SHEET + EVENING)
    path = f"/matches/{Match.objects.get().public_id}/result/"
    ok(ada.put(path, result("Di", "Ada")))
    assert board(ada) == [("Di", 1, 1), ("ada", 1, 0)]
    for row in (EVENING, "2026-03-14,Gazump,Di,Ada"):
        assert "Added to oak: 0" in run("import_results", SHEET + row)
    ok(ada.put(path, result("cy", "bo", "ada", game="jazzy_gops")))
    assert (board(ada), board(ada, "jazzy_gops")[0]) == ([], ("cy", 1, 1))
    assert problem(ada.put(path, result("ada", "ADA"))) == (400, "malformed")


def test_a_match_with_moves_cannot_be_corrected(club, ada):
    store(club, [simulated("gazump", ["ada", "bo"])])
    path = f"/matches/{Match.objects.get().public_id}/result/"
    assert problem(ada.put(path, result("ada", "bo"))) == (409, "has_moves")


def test_the_form_enters_a_result_once_and_corrects_it(club, ada):
    form = {"game": "gazump", "day": "2026-03-14", "key": "k", "name_1": "bo", "name_3": "Di"}
    browser = ada.browser
    assert "does not say who won" in browser.post("/clubs/oak/results/", form).text
    scored = {**form, "score_1": 3, "score_3": 0}
    (path,) = {browser.post("/clubs/oak/results/", scored).url for _ in range(2)}
    assert board(ada) == [("Di", 1, 1), ("bo", 1, 0)]
    assert 'value="Di"' in browser.get(f"{path}correct/").text
    assert (
        "Played at a table"
        in browser.post(f"{path}correct/", {**scored, "score_3": 5}, follow=True).text
    )
    assert board(ada)[0] == ("bo", 1, 1)


def without_ids(figures):
    """Whether someone is a guest belongs to the installation."""
    text = json.dumps(figures).replace(" (guest)", "")
    return re.sub(r'"guest": \w+', "", text)


@pytest.mark.slow
def test_an_archive_carries_the_figures_to_an_empty_club(run, club, ada, bo, outsider):
    store(club, [*season_of("gazump", 60), *season_of("jazzy_gops", 4)])
    run("import_results", SHEET + EVENING * 2)
    namesake = Person.signed_up("di")
    members.join_club(namesake.player, "oak", club.invite_code)
    match_id, _ = start_match("gazump", [ada, namesake], club="oak")
    ok(ada.act(match_id, "resign"))
    ok(ada.post(f"/matches/{Match.objects.first().public_id}/void/", {"reason": "A misdeal"}))
    store(
        club,
        [
            simulated("gazump", ["ada", "bot:strong"]),
            simulated("gazump", ["ada", "bo"], rated=False),
        ],
    )
    start_match("gazump", [ada, bo], club="oak")

    printed = io.StringIO()
    call_command("export_archive", "--club", "oak", stdout=printed)
    archive = printed.getvalue()
    assert download(bo, "/clubs/oak/archive/").decode() == archive
    assert all(verdict(json.loads(line))["ranks"] for line in archive.splitlines())
    assert "Added to oak: 0. Already there: 69." in run("import_archive", archive)

    found_club(outsider.player, "elm", "Elm Road")
    run("import_archive", archive, slug="elm")
    assert without_ids(all_figures(outsider, "elm")) == without_ids(all_figures(ada, "oak"))
    assert download(outsider, "/clubs/elm/archive/").decode() == archive


def test_a_name_like_a_formula_stays_text_and_comes_back(club, ada):
    names = ["=1+1", "@x;+y", "-z", "{=1}", "<r>x</r>", "mailto:a"]
    ok(ada.post("/clubs/oak/results/", result(*names)))
    text, book = (download(ada, f"/clubs/oak/results.{kind}") for kind in ("csv", "xlsx"))
    assert all(name in text.decode() for name in (",'=1+1,", ",'@x;'+y,", ",'-z,"))
    column = openpyxl.load_workbook(io.BytesIO(book)).active["D"][1:]
    assert {(cell.value, cell.data_type) for cell in column} == {(name, "s") for name in names}
    for data in (text, book):
        assert plays(data)[0]["ranks"] == dict(zip(names, range(1, 7), strict=True))


def test_a_workbook_that_would_lose_rows_is_refused(club, ada, monkeypatch):
    monkeypatch.setattr(spreadsheets, "XLSX_ROWS", 2)
    ok(ada.post("/clubs/oak/results/", result("ada", "bo")))
    assert problem(ada.get("/clubs/oak/results.xlsx")) == (413, "too_large")


def test_a_download_of_results_leaves_out_those_that_do_not_count(club, ada):
    apart = [{"id": "counts"}, {"rated": False}, {"void_reason": "A misdeal"}]
    store(club, [simulated("gazump", ["ada", "bo"], n, **keys) for n, keys in enumerate(apart)])
    store(club, [simulated("gazump", ["ada", "bot:random"])])
    _, *rows = download(ada, "/clubs/oak/results.csv").decode().splitlines()
    assert [row.rpartition(",")[2] for row in rows] == ["counts", "counts"]


def test_an_upload_is_previewed_stored_and_undone_as_a_whole(club, ada):
    store(club, season_of("gazump", 8, ["ada", "bo", "Dev"]))
    catch_up_fully()
    before = all_figures(ada, "oak")
    path = upload(ada, (SAMPLES / "bgstats.json").read_bytes())
    assert "Being checked" in ada.browser.get(path).text
    preview = after_work(ada, path)
    told = ("5 new", "Members: ada, bo", "Guests already: Dev", "New guests: Zoë", "Cribbage")
    assert all(text in preview for text in told)
    assert Match.objects.count() == 8

    assert f"{len(EXPECTED)} matches were added" in after_work(ada, path, store="all")
    assert not Import.objects.get().parts.exists()
    catch_up_fully()
    assert all_figures(ada, "oak") != before

    ada.browser.post(f"{path}undo/", {"sure": ""})
    assert "is undone" in after_work(ada, path)
    catch_up_fully()
    assert all_figures(ada, "oak") == before
    assert [guest.username for guest in club.guests.all()] == ["Dev"]
    rebuild_figures()
    assert all_figures(ada, "oak") == before


def test_an_upload_with_open_questions_is_settled_on_the_page(club, ada, as_if_committed):
    path = upload(ada, "Date,1st,2nd\n03/04/2026,Ada,Bo")
    assert "no Game column" in after_work(ada, path)
    assert "no Game column" in after_work(ada, path, store="good")
    assert "3 Apr 2026, Gazump" in after_work(ada, path, game="gazump", dates="day-first")
    file = Import.objects.get().parts
    ada.browser.post(path, {"discard": "yes"})
    assert not any([Import.objects.exists(), file.exists(), Match.objects.exists()])


def test_bad_records_are_named_and_skipped_only_when_told(run, club, ada):
    records = season_of("gazump", 3)
    records[1]["events"][1]["dice"] = [7, 7]
    path = upload(ada, json.dumps(records[:2], indent=1))
    assert re.search(r"Line \d{3,}, event 1: The dice", after_work(ada, path))
    after_work(ada, path, store="all")
    assert not Match.objects.exists()
    assert "1 match was added" in after_work(ada, path, store="good")
    assert "Added to oak: 1. Already there: 1." in run(
        "import_archive", as_lines(records), "--skip-bad"
    )

    call_command("undo_import", Import.objects.last().public_id, stdout=io.StringIO())
    assert Match.objects.count() == 1


def test_an_import_whose_worker_died_is_finished_by_the_next(club, ada, time, monkeypatch):
    path = upload(ada, as_lines(season_of("gazump", storing.BATCH_SIZE + 5)))
    after_work(ada, path)
    real = storing.Storer.store_batch

    def store_one_batch_and_die(*arguments):
        real(*arguments)
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(storing.Storer, "store_batch", store_one_batch_and_die)
        with pytest.raises(SystemExit):
            after_work(ada, path, store="all")
    assert "Being stored" in after_work(ada, path)
    time.passes(seconds=10)
    assert f"{storing.BATCH_SIZE + 5} matches were added" in after_work(ada, path)


def test_an_upload_past_the_limit_is_refused_by_its_stated_size(club, ada):
    size = str(uploads.MAX_UPLOAD_BYTES + 1)
    assert ada.browser.post("/clubs/oak/imports/", CONTENT_LENGTH=size).status_code == 413


def test_an_upload_that_nobody_confirms_is_forgotten(club, ada, time):
    after_work(ada, upload(ada, SHEET + EVENING))
    time.passes(days=2)
    uploads.delete_old_uploads()
    assert not Import.objects.exists()


def preview_of(club, name, content, tmp_path):
    (file := tmp_path / name).write_bytes(content)
    reader = imports.match_reader(club, file, sources.is_archive(file), Hints())
    return previews.preview_import(club, reader, Hints())[0]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_download_that_is_imported_again_adds_nothing(club, ada, tmp_path, kind):
    store(club, [*season_of("gazump", 3), simulated("gazump", ["ada", "bo"], id="=1+1")])
    ok(ada.post("/clubs/oak/results/", result("ada", "Di")))
    preview = preview_of(club, "again", download(ada, f"/clubs/oak/results.{kind}"), tmp_path)
    assert (preview.faults, preview.new, preview.already_there) == ([], 0, 5)


def test_rows_copied_with_their_id_are_refused_and_not_passed_over(run):
    sheet = "Date,Game,1st,2nd,Cardclub id\n2026-03-14,Gazump,A,B,x1\n2026-03-15,Gazump,B,A,x1"
    with pytest.raises(CommandError, match="Row 3: Its Cardclub id is row 2's too"):
        run("import_results", sheet)


@pytest.mark.parametrize("batch_size", [1, 3, 25])
def test_what_is_new_does_not_depend_on_where_a_batch_ends(club, tmp_path, monkeypatch, batch_size):
    monkeypatch.setattr(storing, "BATCH_SIZE", batch_size)
    twins = [simulated("gazump", ["ada", "bo"], seed, other_id="same") for seed in (1, 2)]
    records = [*twins, *season_of("gazump", 3) * 2]
    assert preview_of(club, "twice", as_lines(records).encode(), tmp_path).new == 5
    assert store(club, records) == 5


def test_a_control_character_in_a_file_does_not_reach_its_preview(club, ada):
    export = {"players": [], "games": [{"id": 1, "name": "Ca\0tan"}], "plays": [{"gameRefId": 1}]}
    found = uploads.create_upload(
        ada.player, "oak", "plays.json", io.BytesIO(json.dumps(export).encode())
    )
    assert imports.process_next_import()
    found.refresh_from_db()
    assert found.preview["skipped"] == {"another game (Ca\N{REPLACEMENT CHARACTER}tan)": 1}


def test_a_key_that_is_used_again_with_other_scores_is_refused(club, ada):
    def send(score):
        players = [{"name": "ada", "score": 0}, {"name": "bo", "score": score}]
        body = {**result(), "players": players}
        return ada.post("/clubs/oak/results/", body, **{"Idempotency-Key": "once"})

    assert ok(send(3))["id"] == ok(send(3))["id"]
    assert problem(send(5)) == (409, "idempotency_key_reused")


def test_a_correction_cannot_seat_a_former_member_under_two_names(club, ada, bo):
    ok(ada.post("/clubs/oak/results/", result("ada", "Bob")))
    match_id = ok(ada.post("/clubs/oak/results/", result("ada", "bo")))["id"]
    merging.merge_guest(ada.player, "oak", "Bob", "bo", "add")
    members.remove_member(bo.player, "oak", "bo")
    refused = ada.put(f"/matches/{match_id}/result/", result("ada", "bo", "Bob"))
    assert problem(refused) == (400, "malformed")


def test_the_command_undoes_only_what_was_stored_and_logs_it_once(run, club, ada):
    waiting = uploads.create_upload(
        ada.player, "oak", "a.csv", io.BytesIO((SHEET + EVENING).encode())
    )
    imports.process_next_import()
    with pytest.raises(CommandError, match="nothing to undo"):
        call_command("undo_import", waiting.public_id)
    run("import_results", SHEET + EVENING)
    for _ in range(2):
        call_command("undo_import", club.imports.latest("pk").public_id, stdout=io.StringIO())
    assert (club.matches.count(), club.log.filter(action="import_undone").count()) == (0, 1)

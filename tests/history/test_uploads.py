"""An upload's preview, its roles and its bad rows: on the page, by the API and by the command."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from games.history.services.importing import imports, uploads
from games.models import Match
from tests.history.helpers import EVENING, SHEET, after_work, board, upload
from tests.people import ok, problem

pytestmark = pytest.mark.django_db

UNSURE = "Date,Game,Adda,Bo,Laps\n2026-03-14,Gazump,0,2,31\nsoon,Gazump,4,0,26\n"


def test_the_page_asks_about_a_column_and_skips_bad_rows_on_request(club, ada):
    path = upload(ada, UNSURE)
    asked = after_work(ada, path)
    assert "no player called “Adda” or “Laps”" in asked
    assert "Store" not in asked
    preview = after_work(ada, path, is_column_2="on", people="")
    told = (
        "1. Adda (0), 2. Bo (2)",
        "Store “Adda” as the club’s ada",
        "Row 3: “soon” is not a date",
    )
    assert all(text in preview for text in told)
    assert "--" not in asked + preview
    after_work(ada, path, is_column_2="on", store="all")
    assert not Match.objects.exists()
    assert "1 match was added" in after_work(ada, path, is_column_2="on", store="good")
    assert [guest.username for guest in club.guests.all()] == ["Adda"]


def test_a_role_that_is_changed_is_previewed_before_anything_is_stored(club, ada):
    path = upload(ada, SHEET + EVENING)
    after_work(ada, path)
    preview = after_work(ada, path, column_2="place 2", column_3="place 1", store="all")
    assert "1. Di, 2. Ada" in preview
    assert not Match.objects.exists()


def test_a_near_match_is_answered_on_the_page_and_a_stored_import_keeps_no_names(club, ada):
    path = upload(ada, f"{SHEET}2026-03-14,Gazump,Adda,Bo\n2026-03-14,Gazump,Cy,Cy")
    assert "“Cy” is there twice" in after_work(ada, path)
    assert "Adda (now ada)" in after_work(ada, path, alias_0="on")
    assert "Cy" not in after_work(ada, path, alias_0="on", store="good")
    assert board(ada)[0] == ("ada", 1, 1)


def test_the_command_takes_roles_and_names_its_flags(run, ada):
    with pytest.raises(CommandError, match=r"(?s)--column.*“Laps”"):
        run("import_results", UNSURE, "--skip-bad")
    with pytest.raises(CommandError, match=r"(?s)--skip-bad.*Row 3"):
        run("import_results", UNSURE, "--column", "Laps=ignore", "--new-players")
    with pytest.raises(CommandError, match="“skip” is not a role"):
        run("import_results", UNSURE, "--column", "Laps=skip")
    flags = ("--column=laps=ignore", "--new-players", "--skip-bad")
    assert "Added to oak: 1" in run("import_results", UNSURE, *flags)
    assert board(ada) == [("Adda", 1, 1), ("bo", 1, 0)]


def test_a_file_with_no_good_row_fails_even_if_bad_ones_are_skipped(tmp_path):
    (file := tmp_path / "bad.csv").write_text(f"{SHEET}soon,Gazump,Ada,Bo")
    with pytest.raises(CommandError, match="holds no plays"):
        call_command("import_results", file, "--dry-run", "--skip-bad", stderr=io.StringIO())


def test_the_api_uploads_previews_stores_and_undoes(club, ada):
    def after(reply):
        assert reply.status_code in (201, 202), reply.content
        while imports.process_next_import():
            pass
        return ada.read(path)

    login = {"Authorization": f"Bearer {ada.token}"}
    file = SimpleUploadedFile("old.csv", UNSURE.encode())
    reply = ada.http.post("/api/v1/clubs/oak/imports/", {"file": file}, headers=login)
    path = f"/clubs/oak/imports/{ok(reply)['id']}/"
    preview = after(reply)["preview"]
    laps = {"heading": "Laps", "role": None, "examples": ["31", "26"], "is_new_name": True}
    assert preview["columns"][4] == laps
    assert problem(ada.post(f"{path}store/", {"skip_bad": True})) == (409, "import_not_ready")
    assert problem(ada.request("PATCH", path, {"columns": {"Laps": "x"}})) == (400, "malformed")

    preview = after(
        ada.request("PATCH", path, {"columns": {"Laps": "ignore"}, "new_players": True})
    )["preview"]
    assert (preview["new"], preview["near_matches"]) == (1, {"Adda": "ada"})
    assert problem(ada.post(f"{path}store/")) == (409, "import_not_ready")
    for _ in range(2):
        stored = after(ada.post(f"{path}store/", {"skip_bad": True}))
    assert (stored["stage"], stored["added"], stored["preview"]["columns"]) == ("stored", 1, [])
    assert after(ada.post(f"{path}undo/"))["stage"] == "undone"
    assert not Match.objects.exists()


def test_the_api_refuses_an_upload_by_its_stated_size(club, ada):
    size = str(uploads.MAX_UPLOAD_BYTES + 1)
    reply = ada.browser.post("/api/v1/clubs/oak/imports/", CONTENT_LENGTH=size)
    assert problem(reply) == (413, "too_large")


def test_a_name_that_the_club_has_is_not_taken_for_a_list_or_a_score(run, club, ada):
    for name in ("Ada (2)", "Li & Co"):
        club.guests.create(username=name)
    run("import_results", f"{SHEET}2026-03-14,Gazump,Ada (2),Li & Co")
    assert board(ada) == [("Ada (2)", 1, 1), ("Li & Co", 1, 0)]

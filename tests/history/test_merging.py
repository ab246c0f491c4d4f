"""Merges and aliases take effect only when they are meant, and double no game."""

import pytest
from django.core.management import CommandError

from tests.history.helpers import SHEET, after_work, board, upload
from tests.history.test_counted_once import RECORDS, as_sheet
from tests.history.test_identity import enter, undo
from tests.people import Person, ok, problem
from tests.records import as_lines

pytestmark = pytest.mark.django_db

MERGE = "/clubs/oak/guests/Zed/merge/"
BY_ZED, BY_BO = (f"{SHEET}2026-03-14,Gazump,Ada,{name}\n" for name in ("Zed", "Bo"))


@pytest.mark.parametrize(("answer", "played"), [("add", 2), ("skip", 1), ("replace", 1)])
def test_a_merge_asks_about_games_that_then_coincide(run, club, ada, answer, played):
    for text in (BY_ZED, BY_BO):
        run("import_results", text)
    assert problem(ada.post(MERGE, {"into": "bo"})) == (409, "similar_results")
    (pair,) = ada.read(f"{MERGE}?into=bo")["results"]
    assert (pair["stored"][-5:], pair["given"][-6:]) == ("2. bo", "2. Zed")
    ok(ada.post(MERGE, {"into": "bo", "answers": {pair["id"]: answer}}))
    assert "Added to oak: 0" in run("import_results", BY_ZED)
    assert board(ada)[1] == ("bo", played, 0)
    for each, left in zip(club.imports.order_by("pk"), (1, 0), strict=True):
        undo(each)
        assert club.matches.count() == left


def test_the_page_asks_too_and_the_copy_with_moves_is_the_one_that_stays(run, club, ada, bo):
    record = RECORDS[0] | {"players": ["Zed", *"PQRS"][: len(RECORDS[0]["players"])]}
    run("import_archive", as_lines([record]))
    run("import_results", as_sheet([record]).replace("Zed", "bo"), "--similar=add")
    path = f"/clubs/oak/guests/{club.guests.get(username='Zed').public_id}/merge/"
    form = {"into": bo.player.public_id}
    asked = ada.browser.post(path, form)
    assert "Nothing is merged yet" in asked.text
    ada.browser.post(path, form | dict.fromkeys(asked.context["form"].pairs, "skip"))
    match = club.matches.get()
    assert (match.is_offline_result, match.seat_list[0].player) == (False, bo.player)


def test_a_double_that_was_talked_about_is_voided_and_not_removed(club, ada):
    spare, _ = enter(ada, "ada", "Zed"), enter(ada, "ada", "bo")
    ok(ada.post(f"/matches/{spare}/messages/", {"text": "Good game"}))
    ok(ada.post(MERGE, {"into": "bo", "similar": "skip"}))
    assert (board(ada)[1], bool(ada.match(spare)["void_reason"])) == (("bo", 1, 0), True)


def test_an_alias_takes_effect_when_its_file_is_stored_and_can_be_removed(run, club, ada):
    for last_step in ("discard", "store"):
        after_work(ada, path := upload(ada, BY_BO.replace("Bo", "Boo")))
        assert "Boo (now bo)" in after_work(ada, path, alias_0="on")
        assert not club.guests.exists()
        ada.browser.post(path, {"alias_0": "on", last_step: "all"})
    after_work(ada, path)
    (alias,) = ada.read("/clubs/oak/aliases/")["results"]
    assert "ada made “Boo” another name for bo." in ada.browser.get("/clubs/oak/log/").text
    assert (alias["name"], alias["player"]["username"]) == ("Boo", "bo")
    assert "Boo</bdi> means <bdi>bo" in ada.browser.get("/clubs/oak/aliases/").text
    ada.browser.post("/clubs/oak/aliases/", {"remove": alias["id"]})
    assert problem(ada.request("DELETE", "/clubs/oak/aliases/Boo/")) == (404, "not_found")
    run("import_results", f"{SHEET}2026-03-21,Gazump,Ada,Boo")
    assert sorted(board(ada))[::2] == [("Boo", 1, 0), ("bo", 1, 0)]


def test_a_name_that_replaces_a_slip_is_not_offered_as_an_alias_of_the_slip(run, club, ada):
    run("import_results", f"{SHEET}2026-03-14,Gazump,Ada,Berly")
    path = upload(ada, f"{SHEET}2026-03-14,Gazump,Ada,Beryl")
    assert "Store “Beryl” as the club’s Berly" in after_work(ada, path)
    assert "as the club’s" not in after_work(ada, path, similar="replace")


def test_a_guest_is_offered_nobody_they_played_and_leaves_no_alias_of_one_name(run, club, ada):
    run("import_results", f"{SHEET}2026-03-14,Gazump,Ada,Di")
    di = Person.signed_up("di").joins(club).player
    path = f"/clubs/oak/guests/{club.guests.get().public_id}/merge/"
    page = ada.browser.get(path).text
    assert (di.public_id in page, ada.player.public_id in page) == (True, False)
    merged = ada.browser.post(path, {"into": di.public_id}, follow=True)
    assert "The results of the guest Di now belong to di." in merged.text
    assert ada.read("/clubs/oak/aliases/")["results"] == []


def test_two_who_play_each_other_in_a_file_are_never_made_one(run, club, ada):
    text = f"{SHEET}2026-03-14,Gazump,Ada,Boo\n2026-03-21,Gazump,Bo,Boo"
    path = upload(ada, text)
    assert "as the club’s" not in after_work(ada, path)
    ada.request("PATCH", path, {"aliases": {"Boo": "bo"}})
    assert "Boo and bo play each other" in after_work(ada, path)
    assert problem(ada.post(f"{path}store/", {"skip_bad": True})) == (409, "import_not_ready")
    ada.request("PATCH", path, {"aliases": {"Boo": None}})
    assert "2 new" in after_work(ada, path)
    with pytest.raises(CommandError, match="play each other"):
        run("import_results", text, "--alias=Boo=bo", "--skip-bad")
    assert not club.guests.exists()

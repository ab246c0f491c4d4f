import io

import pytest
from django.core.management import CommandError, call_command

from games.clubs.services.clubs import found_club
from games.models import Match, Player
from games.rules.record import Record
from tests.people import play_to_the_end, start_match
from tests.records import CASES, as_lines, season_of, simulated, store

pytestmark = pytest.mark.django_db


@pytest.fixture
def run_import(club, tmp_path):
    def run(records, slug="oak"):
        file, printed = tmp_path / "archive.jsonl", io.StringIO()
        file.write_text(as_lines(records))
        call_command("import_archive", file, "--club", slug, stdout=printed)
        return printed.getvalue().strip()

    return run


def test_a_stored_match_gives_back_its_record(run_import, ada):
    record = simulated(
        "jazzy_gops", ["ada", "bo", "Di"], id="m1", finished_at="2024-03-01T21:00+01:00"
    )
    run_import([record])
    match = Match.objects.get()
    served = ada.read(f"/matches/{match.public_id}/record/")
    assert (served["id"], served["finished_at"]) == ("m1", "2024-03-01T20:00:00+00:00")
    assert list(Record.parse(served).steps()) == list(Record.parse(record).steps())
    assert ada.match(match.public_id)["result"]["ranks"] == match.position.ranks


def test_a_name_is_the_member_of_that_name_or_else_a_guest(club, ada, outsider):
    store(
        club, [simulated("gazump", [" ADA", "outsider"]), simulated("gazump", ["Outsider", "bo"])]
    )
    guest = club.guests.get()
    assert (guest.username, guest.has_usable_password(), guest.seats.count()) == (
        "outsider",
        False,
        2,
    )
    assert (ada.player.seats.count(), outsider.player.seats.count()) == (1, 0)


def test_a_guest_does_not_take_a_name_from_those_who_sign_up(club, anonymous):
    store(club, [simulated("gazump", ["ada", "di"])])
    credentials = {"username": "di", "password": "thirteen diamonds"}
    assert anonymous.post("/players/", credentials).status_code == 201
    assert anonymous.post("/tokens/", credentials).status_code == 201


def test_importing_again_adds_only_what_is_new(run_import):
    records = season_of("gazump", 30)
    run_import(records[:28])
    noted = [{**record, "note": "typed again"} for record in records]
    assert run_import(noted + records[-1:]) == (
        "Added to oak: 2. Already there: 29. Skipped as unfinished: 0."
    )


def test_a_club_knows_its_own_match_and_another_club_takes_it(club, ada, bo):
    match_id, seated = start_match("gazump", [ada, bo], club="oak")
    play_to_the_end(match_id, seated)
    record = ada.read(f"/matches/{match_id}/record/")
    assert store(club, [record]) == 0
    elm = found_club(ada.player, "elm", "Elm Road")
    store(elm, [record])
    assert ada.read(f"/matches/{elm.matches.get().public_id}/record/") == record


def test_undated_matches_finish_in_the_order_of_the_file(club):
    ids = [f"m{-number}" for number in range(30)]
    store(club, [simulated("gazump", ["ada", "bo"], id=each) for each in ids])
    finishes = dict(Match.objects.values_list("finished_at", "record_id"))
    assert [finishes[moment] for moment in sorted(finishes)] == ids


def test_unfinished_records_are_skipped_and_counted(run_import):
    legal = [case for case in CASES[:47] if case["expect"]["ok"]]
    unfinished = sum(case["expect"]["ranks"] is None for case in legal)
    assert run_import(legal).endswith(f"Skipped as unfinished: {unfinished}.")
    assert Match.objects.count() == len(legal) - unfinished > 0


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"events": [{"type": "roll", "seat": 0, "dice": [1, 2]}]}, "Line 31, event 0: The cards"),
        ({"players": ["di", "DI"]}, "Line 31: One name is in two seats"),
        ({"players": ["di", "a\0b"]}, "Line 31: A name cannot hold"),
        ({"finished_at": "last week"}, "Line 31: “finished_at” must be"),
        ({"finished_at": "2999-01-01"}, "Line 31: “finished_at” is in the future"),
        ({"id": ["x"]}, "Line 31: The id must be"),
        ({"rated": "no"}, "Line 31: “rated” must be"),
    ],
)
def test_one_bad_record_is_named_and_nothing_is_stored(run_import, change, told):
    with pytest.raises(CommandError, match=told):
        run_import([*season_of("gazump", 30), simulated("gazump", ["di", "ed"]) | change])
    assert not Match.objects.exists()
    assert not Player.objects.exclude(guest_of=None).exists()


def test_the_club_must_exist(run_import):
    with pytest.raises(CommandError, match="No club has the slug elm"):
        run_import([], slug="elm")

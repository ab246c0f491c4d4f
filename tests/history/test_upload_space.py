"""Uploads have a cap for the whole server, and nobody can keep it all."""

import io
from contextlib import suppress

import pytest
from django.db import connection

from games.clubs.services.clubs import found_club
from games.errors import Refusal
from games.history.services.importing import imports, upload_space, uploads
from games.models import Import, Player, UploadPart
from tests.concurrency.threads import at_the_same_instant
from tests.history.helpers import EVENING, SHEET
from tests.people import problem

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def small_cap(monkeypatch):
    monkeypatch.setattr(upload_space, "MAX_HELD_BYTES", 1000)
    monkeypatch.setattr("games.lib.queue._enqueue", lambda task: None)


@pytest.fixture
def on_disk():
    return lambda: sorted(len(part.content) for part in UploadPart.objects.all())


def stranger(name):
    """Returns how they upload to a club of their own."""
    player = Player.objects.create(username=name)
    found_club(player, name, name)
    return lambda size: uploads.create_upload(player, name, "big.csv", io.BytesIO(b"x" * size))


def own_upload(ada, text=SHEET + EVENING):
    return uploads.create_upload(ada.player, "oak", "old.csv", io.BytesIO(text.encode()))


def test_strangers_hold_no_more_than_the_cap_and_a_club_still_gets_in(club, ada, on_disk):
    for number in range(4):
        stranger(f"stranger{number}")(250)
    with pytest.raises(Refusal, match="no room"):
        stranger("another")(250)
    assert on_disk() == [250] * 4
    own = own_upload(ada)
    assert on_disk() == [len(SHEET + EVENING), 250, 250, 250]
    (alert,) = Player.objects.get(username="stranger0").alerts.all()
    assert "big.csv was discarded" in alert.text
    with pytest.raises(Refusal, match="no room"):
        stranger("greedy")(1000)
    assert (Import.objects.count(), own.parts.exists()) == (4, True)


def test_many_small_uploads_of_one_stranger_count_together(club, ada, on_disk):
    upload = stranger("stranger")
    for _ in range(5):
        upload(200)
    own_upload(ada, "x" * 400)
    assert on_disk() == [200, 200, 200, 400]


def test_after_an_hour_an_upload_gives_way_to_any_unless_it_is_being_stored(time, club, ada):
    storing, _ = stranger("first")(100), stranger("second")(300)
    Import.objects.filter(pk=storing.pk).update(stage=Import.Stage.STORING)
    with pytest.raises(Refusal, match="no room"):
        own_upload(ada, "x" * 900)
    time.passes_unseen(minutes=61)
    with pytest.raises(Refusal, match="no room"):
        own_upload(ada, "x" * 901)
    own = own_upload(ada, "x" * 900)
    assert set(Import.objects.all()) == {storing, own}


def test_a_small_disk_lowers_the_cap_and_refuses_to_store(club, ada, monkeypatch):
    monkeypatch.setattr(upload_space, "_room_in_the_database", lambda: 100)
    with pytest.raises(Refusal, match="no room"):
        own_upload(ada, "x" * 200)
    store = f"/clubs/oak/imports/{own_upload(ada).public_id}/store/"
    imports.process_next_import()
    assert problem(ada.post(store)) == (503, "unavailable")
    monkeypatch.setattr(upload_space, "_room_in_the_database", lambda: 10_000)
    assert ada.post(store).status_code == 202


def test_uploads_at_one_instant_do_not_pass_the_cap_together(on_disk):
    def trying(upload):
        def attempt():
            with suppress(Refusal):
                upload(400)

        return attempt

    at_the_same_instant(*(trying(stranger(f"stranger{number}")) for number in range(6)))
    assert on_disk() == [400, 400]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL's disk is not known.")
def test_the_room_that_a_discarded_upload_left_in_the_file_counts(club, ada, monkeypatch, on_disk):
    monkeypatch.setattr(upload_space, "MAX_HELD_BYTES", 1 << 30)
    uploads.discard_upload(ada.player, "oak", own_upload(ada, "x" * (3 << 20)).public_id)
    assert on_disk() == []
    monkeypatch.setattr(upload_space, "spare_bytes", lambda: 0)
    own_upload(ada, "x" * (1 << 20))
    assert on_disk() == [1 << 20]

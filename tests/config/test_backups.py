"""Taking, keeping and restoring backups. tests/install moves one between the databases."""

import errno
import io
import json
import threading
import zipfile
from contextlib import suppress
from functools import partial

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from config.backups import dump, retention, storage
from config.db import migrations
from config.db.upgrade import upgrade_database
from config.environment import backup_storage
from games.membership.services import profiles
from games.models import Match, MatchEvent, Player
from tests.concurrency.threads import at_the_same_instant
from tests.figures.helpers import analysed
from tests.history.helpers import after_work, upload
from tests.pages import words
from tests.people import PASSWORD, ok, play_to_the_end, start_match
from tests.records import ONE_DEAL, season_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def own_folders(settings, tmp_path):
    settings.SECRET_KEY_FILE = tmp_path / "key"
    settings.STORAGES = settings.STORAGES | {"backups": backup_storage(tmp_path / "backups")}


@pytest.fixture(params=["a folder", "another storage"])
def any_storage(request, settings, own_folders):
    if request.param != "a folder":
        elsewhere = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
        settings.STORAGES = settings.STORAGES | {"backups": elsewhere}


@pytest.fixture
def backup(tmp_path, club, ada, bo):
    start_match("gazump", [ada, bo], club="oak")
    call_command("backup", tmp_path / "club.zip")
    return tmp_path / "club.zip"


@pytest.fixture
def prepared():
    upgrade_database()


def everything():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_models()}


def empty_the_database():
    call_command("flush", interactive=False)


def rewritten(backup, change):
    with zipfile.ZipFile(backup) as old:
        files = {name: old.read(name) for name in old.namelist()}
    change(files)
    with zipfile.ZipFile(backup, "w") as new:
        for name, content in files.items():
            new.writestr(name, content)
    return backup


def test_a_restored_backup_has_every_row_and_plays_on(
    prepared, club, ada, bo, cy, tmp_path, settings
):
    analysed(club, season_of("gazump", 3, names=("ada", "Žofie \\N", "李\t'明\"")))
    ok(ada.put("/me/vacation/", {"days": 3}))
    match_id, seated = start_match("jazzy_gops", [ada, bo, cy], club="oak", options=ONE_DEAL)
    ok(bo.move(match_id, {"turn": 0, "type": "bid", "card": "K"}))
    browser, before = ada.browser, everything()
    call_command("backup", file := tmp_path / "club.zip")
    assert file.stat().st_mode & 0o777 == 0o600
    empty_the_database()
    call_command("restore", file)
    assert everything() == before
    assert settings.SECRET_KEY_FILE.read_text() == settings.SECRET_KEY
    assert browser.get("/account/").status_code == 200
    assert play_to_the_end(match_id, seated)["status"] == "finished"
    assert profiles.register_player("new", PASSWORD).pk > cy.player.pk


def test_a_move_during_a_backup_is_neither_held_up_nor_half_copied(ada, bo, monkeypatch):
    match_id, (first, _) = start_match("gazump", [ada, bo])
    write_table, moved = dump._write_table, []

    def move():
        moved.append(first.move(match_id, {"turn": 0, "type": "roll"}).status_code)
        connection.close()

    def with_a_move_after_the_first_table(*arguments):
        written = write_table(*arguments)
        if not moved:
            (mover := threading.Thread(target=move)).start()
            mover.join()
        return written

    monkeypatch.setattr(dump, "_write_table", with_a_move_after_the_first_table)
    assert dump.write_stream(io.BytesIO())["tables"]["games_matchevent"]["rows"] == 1
    assert (moved, MatchEvent.objects.count() > 1) == ([201], True)


def test_restore_never_overwrites_data(backup, ada):
    before = everything()
    with pytest.raises(CommandError, match="never overwrites"):
        call_command("restore", backup)
    assert everything() == before


def from_the_future(files):
    manifest = json.loads(files["manifest.json"])
    manifest["migrations"].append(["games", "9999_later"])
    files["manifest.json"] = json.dumps(manifest)


def with_manifest(files, **changes):
    files["manifest.json"] = json.dumps(json.loads(files["manifest.json"]) | changes)


def test_a_damaged_or_foreign_backup_restores_nothing(backup, settings):
    whole = backup.read_bytes()
    # The flag that says that the last file is encrypted.
    entry = whole.rindex(b"PK\1\2") + 8
    damages = [
        (lambda: backup.write_bytes(whole[:-100]), "not a whole backup"),
        (lambda: backup.write_text("Date,Game"), "not a whole backup"),
        (lambda: rewritten(backup, lambda files: files.pop("games_seat.jsonl")), "not a whole"),
        (lambda: rewritten(backup, lambda f: f.update({"games_token.jsonl": b""})), "not a whole"),
        (lambda: backup.write_bytes(whole[:entry] + b"\1" + whole[entry + 1 :]), "not a whole"),
        (lambda: rewritten(backup, partial(with_manifest, secret_key=7)), "not a whole"),
        (lambda: rewritten(backup, partial(with_manifest, migrations=[])), "not a whole"),
        (lambda: rewritten(backup, from_the_future), "newer Cardclub"),
    ]
    empty_the_database()
    for damage, message in damages:
        backup.write_bytes(whole)
        damage()
        with pytest.raises(CommandError, match=message):
            call_command("restore", backup)
        assert not Player.objects.exists()
        assert not settings.SECRET_KEY_FILE.exists()


def test_backup_replaces_an_older_backup_and_no_other_file(backup, tmp_path):
    call_command("backup", backup)
    (other := tmp_path / "notes.txt").write_text("Mine")
    for file, message in ((other, "not a backup"), (tmp_path / "no" / "x", "cannot be written")):
        with pytest.raises(CommandError, match=message):
            call_command("backup", file)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["club.zip", "notes.txt"]


def test_a_week_of_daily_backups_is_kept_and_none_of_an_empty_database(time, ada, any_storage):
    for _ in range(9):
        retention.back_up_for_today()
        time.passes_unseen(days=1)
    empty_the_database()
    retention.back_up_for_today()
    kept = sorted(storage.names())
    assert storage.manifest_of(kept[0])["tables"]["games_player"]["rows"] == 1
    assert kept == [f"daily-2025-03-0{day}.zip" for day in range(3, 10)]


def test_two_workers_take_one_daily_backup_between_them(ada, settings, monkeypatch):
    written = []
    monkeypatch.setattr(storage, "write_file", lambda f: written.append(dump.write_file(f)))
    at_the_same_instant(retention.back_up_for_today, retention.back_up_for_today)
    assert len(written) == len(storage.names()) == 1


def test_a_backup_that_fails_stops_an_upgrade_or_is_told_to_the_operator(operator, monkeypatch):
    def with_no_room(stream):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(dump, "write_stream", with_no_room)
    with pytest.raises(CommandError, match="No space left"), retention.backed_up_for_upgrade():
        pytest.fail("It went on to migrate.")
    retention.back_up_for_today()
    assert "backup failed" in words(operator.get("/").text)


def test_the_backup_from_before_an_upgrade_outlasts_every_try_at_it(time, settings, monkeypatch):
    def upgrade(schema, *, fails=False):
        """Returns the days of the backups that there then are."""
        time.passes_unseen(days=1)
        manifest = json.dumps({"secret_key": settings.SECRET_KEY, "migrations": [schema]})

        def write_file(file):
            with zipfile.ZipFile(file, "w") as backup:
                backup.writestr("manifest.json", manifest)

        monkeypatch.setattr(storage, "write_file", write_file)
        with suppress(ArithmeticError), retention.backed_up_for_upgrade():
            if fails:
                raise ArithmeticError
        return sorted(int(name.split("-")[4]) for name in storage.names())

    monkeypatch.setattr(retention, "has_data", lambda: True)
    assert [upgrade(schema) for schema in "abcd"][-1] == [3, 4, 5]
    # It fails at once, and the older release runs on. Then it fails half way, at each restart.
    assert upgrade("e", fails=True) == [3, 4, 5, 6]
    assert upgrade("e", fails=True) == [3, 4, 5, 6, 7]
    assert [upgrade("f", fails=True) for _ in range(9)][-1] == [3, 4, 5, 6, 7, 8, 16]
    assert upgrade("f") == [5, 7, 17]


@pytest.mark.slow
def test_a_backup_from_before_an_upgrade_restores_after_it(ada, bo, tmp_path):
    finished = play_to_the_end(*start_match("gazump", [ada, bo]))
    match_id, seated = start_match("gazump", [ada, bo])
    call_command("migrate", "games", "0001", verbosity=0)
    upgrade_database()
    (older,) = tmp_path.glob("backups/before-upgrade-*.zip")
    assert "games_usage.jsonl" not in zipfile.ZipFile(older).namelist()
    empty_the_database()
    call_command("restore", older)
    assert migrations.applied() == migrations.known()
    assert ada.read("/matches/?status=finished")["results"] == [ada.match(finished["id"])]
    play_to_the_end(match_id, seated)
    assert Match.objects.get(public_id=match_id).is_over


def test_an_older_release_does_not_open_a_newer_database(monkeypatch):
    applied = migrations.applied()
    monkeypatch.setattr(migrations, "applied", lambda: applied | {("games", "9999_later")})
    with pytest.raises(CommandError, match="newer Cardclub"):
        upgrade_database()


def test_another_installations_backup_and_secret_key_are_never_lost(backup, settings, tmp_path):
    own_key, settings.SECRET_KEY = settings.SECRET_KEY, "another installation's"
    settings.SECRET_KEY_FILE.write_text(settings.SECRET_KEY)
    with pytest.raises(CommandError, match="not a backup of this installation"):
        call_command("backup", backup)
    empty_the_database()
    if connection.vendor == "postgresql":
        settings.SQLITE_FILE = backup
        with pytest.raises(CommandError, match="belongs to another installation"):
            call_command("restore", backup)
        settings.SQLITE_FILE = tmp_path / "absent"
    call_command("restore", backup)
    keys = [file.read_text() for file in sorted(tmp_path.glob("key*"))]
    assert keys == [own_key, "another installation's"]


def test_a_host_with_the_wrong_key_takes_no_backup_until_it_is_told_to_take_over(ada, settings):
    settings.SECRET_KEY_IS_GIVEN = True
    upgrade_database()
    settings.SECRET_KEY = "another host's"
    for command in (["prepare"], ["backup", "-"], ["health"]):
        with pytest.raises(CommandError, match="CARDCLUB_SECRET_KEY is not this database's"):
            call_command(*command)
    call_command("prepare", "--new-key")
    call_command("prepare")


def test_an_older_database_is_held_to_the_key_in_its_folder(ada, settings):
    settings.SECRET_KEY_FILE.write_text("the key that it has had")
    settings.SECRET_KEY_IS_GIVEN = True
    with pytest.raises(CommandError, match="not this database's"):
        upgrade_database()


def test_a_backup_is_not_restored_under_another_given_key(backup, settings):
    empty_the_database()
    settings.SECRET_KEY, settings.SECRET_KEY_IS_GIVEN = "another host's", True
    with pytest.raises(CommandError, match="not this backup's key"):
        call_command("restore", backup)
    assert not Player.objects.exists()


def test_an_upload_that_a_backup_left_out_says_why_it_stopped(club, ada, tmp_path):
    path = upload(ada, "Date,Game,1st,2nd\n2026-03-14,Gazump,Ada,Bo\n")
    call_command("backup", tmp_path / "club.zip")
    empty_the_database()
    call_command("restore", tmp_path / "club.zip")
    assert "Its file is gone" in after_work(ada, path)

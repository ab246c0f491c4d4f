"""The migrations that change rows, on rows as an older release left them."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.migrations import RunPython
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from config.db.migrations import migrate_forward
from games.models import (
    Assignment,
    Change,
    Channel,
    Club,
    Match,
    Membership,
    Notice,
    Player,
    Removal,
    Seat,
)
from tests.history.helpers import after_work, result, upload
from tests.people import PASSWORD, Person, can_log_in, follow, ok, start_match
from tests.receivers import subscription
from tests.records import store, table_results
from tests.tournaments.events import cup, join, league

pytestmark = pytest.mark.django_db


def migrate(name):
    for operation in import_module(f"games.migrations.{name}").Migration.operations:
        if isinstance(operation, RunPython):
            operation.code(apps, None)


ONE_FORM = "0016_logins_names_and_previews"


def test_of_two_names_that_differ_in_their_apostrophes_the_curly_one_gains_a_number():
    long = "x" * 38
    names = ["D’Arcy", "O'Neil", "O’Neil", "O'Neil 2", f"{long}'s", f"{long}’s"]
    people = [Person.signed_up(f"player{number}") for number in range(len(names))]
    for person, name in zip(people, names, strict=True):
        Player.objects.filter(pk=person.player.pk).update(username=name, name_key=name.lower())
    migrate("0006_existing_clubs_and_names")
    migrate(ONE_FORM)
    now = [person.read("/me/")["username"] for person in people]
    assert now == ["D’Arcy", "O'Neil", "O’Neil 3", "O'Neil 2", f"{long}'s", f"{long} 2"]
    assert all(can_log_in(name, PASSWORD) for name in ("D'Arcy", "O'Neil 3"))
    told = [[alert["text"] for alert in each.read("/me/alerts/")["results"]] for each in people]
    assert list(map(len, told)) == [0, 0, 1, 0, 0, 1]
    assert "O’Neil 3" in told[2][0]


def test_a_guest_gains_a_number_only_while_their_twin_is_in_the_club(club):
    for number, name in enumerate(["O'Neil", "O’Neil", "D’Arcy"]):
        guest = Player.objects.create(username=f"guest{number}", guest_of=club)
        Player.objects.filter(pk=guest.pk).update(username=name, name_key=name.lower())
    migrate(ONE_FORM)
    assert list(club.guests.order_by("pk").values_list("username", "name_key")) == [
        ("O'Neil", "o'neil"),
        ("O’Neil 2", "o'neil 2"),
        ("D’Arcy", "d'arcy"),
    ]


def test_a_login_that_names_the_first_releases_backend_goes_on(ada):
    browser = ada.browser
    session = browser.session
    session["_auth_user_backend"] = "games.services.logins.LimitedBackend"
    session.save()
    Session.objects.create(session_key="x", session_data="unsigned", expire_date=timezone.now())
    assert browser.get("/account/").status_code == 302
    migrate(ONE_FORM)
    assert browser.get("/account/").status_code == 200


def test_an_older_preview_that_still_waits_can_be_read_and_answered(club, ada):
    path = upload(ada, "Date,Game,1st,2nd\n2026-03-14,Gazump,Ada,Bo\n")
    after_work(ada, path)
    found = club.imports.get()
    for column in found.preview["columns"]:
        del column["is_new_name"]
    found.save()
    migrate(ONE_FORM)
    columns = ada.read(f"/clubs/oak/imports/{found.public_id}/")["preview"]["columns"]
    assert [column["is_new_name"] for column in columns] == [False] * 4
    assert ada.browser.get(path).status_code == 200


def test_older_clubs_and_programs_go_on_as_they_were(club, ada):
    Membership.objects.update(role="member")
    for medium in ("json", "slack"):
        ok(ada.post("/me/channels/", {"url": "https://chat.test/", "format": medium}))
    Channel.objects.update(muted=[])
    migrate("0006_existing_clubs_and_names")
    assert not Club.objects.get().members_report
    assert [each.muted for each in Channel.objects.order_by("pk")] == [["flagged"], []]
    assert Membership.objects.get(role="organiser").player == ada.player


def test_older_json_webhooks_hear_of_no_newer_kind(club, ada):
    for medium in ("json", "slack"):
        ok(ada.post("/me/channels/", {"url": "https://chat.test/", "format": medium}))
    ok(ada.put("/clubs/oak/webhook/", {"url": "https://chat.test/"}))
    Channel.objects.update(muted=[])
    migrate("0008_new_notices_muted_for_programs")
    migrate("0009_alerts_and_confirmed_addresses")
    migrate("0013_changed_results_muted_for_programs")
    migrate("0021_existing_channels_and_bot_wins")
    migrate("0023_existing_lobbies_and_rematches")
    assert all("digest" in each.muted for each in Channel.objects.all())
    own, slack, clubs = (each.kinds for each in Channel.objects.order_by("pk"))
    assert own == ["invitation", "your_turn", "deadline_near", "match_over", "flagged"]
    assert ({"mention", "alert", "result_changed"} <= set(slack), clubs) == (
        True,
        ["invitation", "match_over"],
    )


def test_past_wins_against_bots_count(club, ada):
    tables = [["ada", "bot:medium"], ["bot:strong", "ada"], ["ada", "bo"]]
    store(club, table_results(tables))
    Seat.objects.update(has_beaten_bots=False)
    migrate("0021_existing_channels_and_bot_wins")
    assert list(ada.read("/me/progress/?game=gazump")["bot_wins"].values()) == [0, 1, 0]


def test_an_old_live_offer_lapses_and_an_old_rematch_says_what_it_is(ada, bo, time):
    old, _ = start_match("gazump", [ada, bo], turn_seconds=60)
    ok(bo.act(old, "resign"))
    rematch = ok(ada.act(old, "rematch"))
    opened = Match.objects.filter(status="open")
    opened.update(is_rematch=False, expires_at=timezone.now() + Match.STAYS_OPEN)
    Seat.objects.update(here_until=None)
    migrate("0023_existing_lobbies_and_rematches")
    seen = bo.match(rematch["id"])
    assert (seen["is_rematch"], seen["expires_at"]) == (True, rematch["expires_at"])
    assert ok(bo.act(rematch["id"], "join"))["status"] == "open"


SHUTTING_OUT = "0015_existing_players_and_channels"


def test_an_address_that_nobody_confirmed_resets_nothing_until_it_is(
    club, ada, bo, cy, mail, client, time
):
    MigrationRecorder.Migration.objects.update(applied=timezone.now() + timedelta(seconds=1))
    Player.objects.update(created_at=timezone.now())
    ok(bo.request("PATCH", "/me/", {"email": "bo@example.org", "password": PASSWORD}))
    migrate("0009_alerts_and_confirmed_addresses")
    Channel.objects.update(muted=[])
    time.passes(seconds=2)
    mail.give_address(di := Person.signed_up("di"), "di@example.org")
    migrate(SHUTTING_OUT)
    # As a later migration does, to each notice that an earlier one made.
    Notice.objects.update(is_pending=True)
    assert [person.read("/me/")["email_confirmed"] for person in (bo, di)] == [False, True]

    def sent():
        mail.messages.clear()
        client.post("/forgotten/", {"name": "bo"})
        ok(ada.post("/clubs/oak/messages/", {"text": "@bo a secret"}))
        ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo"]}))
        time.passes(seconds=3)
        text = " ".join(each.get_content() for each in mail.to("bo@example.org"))
        return [part for part in ("/reset/", "secret", "invites", "Please confirm") if part in text]

    assert sent() == ["invites", "Please confirm"]
    bo.browser.post("/account/email/resend/")
    bo.browser.post(mail.confirmation_path("bo@example.org"))
    assert sent() == ["/reset/", "secret", "invites"]
    assert bo.read("/me/alerts/")["results"] == []


def test_after_a_restore_a_message_shows_which_accounts_are_newer(club, ada, mail):
    mail.give_address(ada, "ada@example.org")
    ok(ada.post("/clubs/oak/messages/", {"text": "Hello"}))
    mail.give_address(di := Person.signed_up("di"), "di@example.org")
    MigrationRecorder.Migration.objects.update(applied=timezone.now())
    migrate(SHUTTING_OUT)
    assert [person.read("/me/")["email_confirmed"] for person in (ada, di)] == [False, True]


def test_older_removals_names_browsers_clubs_and_lobbies_are_carried_over(club, ada, bo, cy):
    for name in ("bo", "cy"):
        ada.request("DELETE", f"/clubs/oak/members/{name}/")
    Removal.objects.all().delete()
    cy.joins(club).request("DELETE", "/clubs/oak/members/cy/")
    for person in (ada, bo):
        ok(person.post("/clubs/", {"slug": person.name, "name": "A", "visibility": "public"}))
    Player.objects.filter(username="ada").update(is_superuser=True, skeleton="", lower_skeleton="")
    ok(ada.post("/me/push/", subscription("https://push.test/")[0]))
    lobby = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", "bo"]}))["id"]
    migrate(SHUTTING_OUT)
    assert [each["username"] for each in ada.read("/clubs/oak/removed/")["results"]] == ["bo"]
    assert Person().post("/players/", {"username": "аda", "password": PASSWORD}).status_code == 409
    assert (Channel.objects.get().is_unproven, len(ada.read("/me/alerts/")["results"])) == (True, 1)
    assert [each["slug"] for each in ada.read("/front-page/")["results"]] == ["ada"]
    assert [person.match(lobby)["orders"]["gazump"] for person in (ada, bo)] == ["ask", "always"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
@pytest.mark.about_the_database
def test_notices_that_were_waiting_are_sent_and_are_in_the_feed(club, ada, bo, receiver, time):
    lobby = ok(bo.post("/matches/", {"game": "gazump", "players": ["ada", "bo"]}))["id"]
    entered = ok(bo.post("/clubs/oak/results/", result("ada", "bo", date="2025-01-01")))["id"]
    ok(ada.post(f"/matches/{entered}/void/", {"reason": "A test"}))
    ok(bo.post(f"/matches/{entered}/flag/", {"reason": "It was played"}))
    ok(bo.post("/clubs/oak/messages/", {"text": "@ada"}))
    cup(ada, [ada, bo], "gazump")
    for _ in range(2):
        ok(ada.post("/me/channels/", {"url": receiver.url}))
    for model in (Notice, Change):
        model.objects.all().delete()
    before = ("games", ONE_FORM)
    old = MigrationExecutor(connection).migrate([before]).apps
    try:
        channels, messages, tournaments, matches, deliveries, notices = (
            old.get_model("games", name).objects
            for name in ("Channel", "Message", "Tournament", "Match", "Delivery", "Notice")
        )
        now, subjects = timezone.now(), {"invitation": {"match": matches.get(public_id=lobby)}}
        subjects |= {"mention": {"message": messages.get()}}
        subjects |= {"new_table": {"tournament": tournaments.get()}}
        subjects |= {"result_changed": {"match": matches.get(public_id=entered)}}
        for channel in channels.all():
            for kind, subject in subjects.items():
                deliveries.create(channel=channel, kind=kind, noticed_at=now, due_at=now, **subject)
        notices.create(
            player_id=ada.player.pk, kind="flagged", at=now, **subjects["result_changed"]
        )
    finally:
        migrate_forward()
    time.passes(seconds=1)
    texts = sorted(each["text"] for each in follow(ada, "/me/feed/"))
    assert texts == [
        "In Spring, you play bo (round 1, table 1).",
        "ada voided the Gazump game of 1 Jan 2025 between ada and bo: A test",
        "bo flagged a Gazump result: It was played",
        "bo invites you to play Gazump.",
        "bo mentioned you in Oak Street: @ada",
    ]
    assert sorted(each["text"] for each in receiver.payloads) == sorted(texts * 2)


def test_an_upload_that_waits_in_the_data_folder_moves_into_the_database(club, ada, settings):
    text = "Date,Game,1st,2nd\n2026-03-14,Gazump,Ada,Bo\n"
    path, found = upload(ada, text), club.imports.get()
    found.parts.delete()
    club.imports.update(size=None)
    (settings.DATA_DIR / "uploads" / found.public_id).write_text(text)
    migrate("0027_existing_uploads")
    assert "1 new" in after_work(ada, path)


def test_a_running_league_makes_up_for_the_matches_that_it_has_lost(club, ada):
    event = league(ada, join(club, 3), "gazump", table_size=2, matches_each=2, at_once=1)
    event.withdraw(event.tables(status="playing")[0]["players"][0])
    points = event.points()
    Assignment.objects.filter(table=None).delete()
    assert event.points() != points
    migrate("0025_existing_mentions_and_short_leagues")
    assert event.points() == points

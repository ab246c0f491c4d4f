"""The migrations that change rows, on rows as an older release left them."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db.migrations import RunPython

from games.models import Channel, Club, Membership, Player
from tests.people import PASSWORD, Person, can_log_in, ok

pytestmark = pytest.mark.django_db


def migrate(name):
    for operation in import_module(f"games.migrations.{name}").Migration.operations:
        if isinstance(operation, RunPython):
            operation.code(apps, None)


def test_older_names_with_curly_apostrophes_keep_their_logins_even_beside_a_twin():
    names = ["D’Arcy", "O'Neil", "O’Neil"]
    for number, name in enumerate(names):
        player = Person.signed_up(f"player{number}").player
        Player.objects.filter(pk=player.pk).update(username=name, name_key=name.lower())
    migrate("0006_existing_clubs_and_names")
    for player in Player.objects.all():
        player.save()
    assert can_log_in("D'Arcy", PASSWORD)
    for name in names:
        token = ok(Person().post("/tokens/", {"username": name, "password": PASSWORD}))["token"]
        assert Person(token=token).read("/me/")["username"] == name


def test_older_clubs_and_programs_go_on_as_they_were(club, ada):
    Membership.objects.update(role="member")
    for medium in ("json", "slack"):
        ok(ada.post("/me/channels/", {"url": "https://chat.test/", "format": medium}))
    migrate("0006_existing_clubs_and_names")
    assert not Club.objects.get().members_report
    assert [each.muted for each in Channel.objects.order_by("pk")] == [["flagged"], []]
    assert Membership.objects.get(role="organiser").player == ada.player


def test_older_json_webhooks_hear_of_no_tournament_talk_or_alert(club, ada):
    for medium in ("json", "slack"):
        ok(ada.post("/me/channels/", {"url": "https://chat.test/", "format": medium}))
    ok(ada.put("/clubs/oak/webhook/", {"url": "https://chat.test/"}))
    migrate("0008_new_notices_muted_for_programs")
    migrate("0009_alerts_and_confirmed_addresses")
    own, slack, clubs = (each.kinds for each in Channel.objects.order_by("pk"))
    assert own == ["invitation", "your_turn", "deadline_near", "match_over", "flagged"]
    assert ({"mention", "alert"} <= set(slack), clubs) == (True, ["invitation", "match_over"])


def test_an_older_address_needs_no_confirming(ada, bo, mail, client):
    Player.objects.filter(pk=ada.player.pk).update(email="ada@example.org")
    migrate("0009_alerts_and_confirmed_addresses")
    assert [person.read("/me/")["email_confirmed"] for person in (ada, bo)] == [True, False]
    client.post("/forgotten/", {"name": "ada"})
    assert len(mail.to("ada@example.org")) == 1

"""Brings logins, names and previews from 1.0.0 and 1.1.0 to the one form that the code reads."""

from itertools import count
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations

from games.lookalikes import skeletons
from games.names import name_key

FIRST_BACKEND = "games.services.logins.LimitedBackend"
BACKEND = "games.accounts.backends.RateLimitedBackend"
RENAMED = "Your name differed from another only in its apostrophe, so you now log in as {}."


def name_the_backend_of_logins(apps: Any, editor: Any) -> None:
    sessions, store = apps.get_model("sessions", "Session").objects, SessionStore()
    for key, signed in sessions.values_list("session_key", "session_data"):
        if (login := store.decode(signed)).get("_auth_user_backend") == FIRST_BACKEND:
            login["_auth_user_backend"] = BACKEND
            sessions.filter(session_key=key).update(session_data=store.encode(login))


def number_names_that_differ_in_apostrophes(apps: Any, editor: Any) -> None:
    """0006 left a curly apostrophe in a key only where the straight one was taken."""
    players = apps.get_model("games", "Player").objects
    for player in players.filter(name_key__regex="[\u2018\u2019\u02bc]").order_by("pk"):
        others, name = players.filter(guest_of=player.guest_of_id), player.username
        numbers = count(2)
        while others.filter(name_key=name_key(name)).exists():
            ending = f" {next(numbers)}"
            name = player.username[: 40 - len(ending)].rstrip() + ending
        if name != player.username and player.guest_of_id is None:
            player.skeleton, player.lower_skeleton = skeletons(name)
            alert = player.alerts.create(text=RENAMED.format(name), path="/account/")
            notices = apps.get_model("games", "Notice").objects
            notices.create(player=player, alert=alert, kind="alert", at=alert.at)
        player.username, player.name_key = name, name_key(name)
        player.save()


def complete_the_columns_of_previews(apps: Any, editor: Any) -> None:
    for found in apps.get_model("games", "Import").objects.filter(preview__has_key="columns"):
        for column in found.preview["columns"]:
            column.setdefault("is_new_name", False)
        found.save(update_fields=["preview"])


class Migration(migrations.Migration):
    dependencies = [("games", "0015_existing_players_and_channels"), ("sessions", "0001_initial")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (
            name_the_backend_of_logins,
            number_names_that_differ_in_apostrophes,
            complete_the_columns_of_previews,
        )
    ]

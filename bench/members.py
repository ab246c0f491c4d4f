"""`python -m bench.members N` adds so many to the club, logged in, and prints how each is known.

Signing up and logging in would hash two passwords for each.
"""

import json
import os
import sys

import django


def main(count: int) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from django.conf import settings
    from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
    from django.db import transaction
    from django.utils import timezone

    from bench.players import CLUB
    from games.accounts.backends import SessionStore
    from games.models import Club, Player

    club, cookies = Club.objects.get(slug=CLUB), {}
    with transaction.atomic():
        for number in range(count):
            player, session = Player.objects.create(username=f"Member {number}"), SessionStore()
            club.memberships.create(player=player)
            session[SESSION_KEY], session["renewed"] = str(player.pk), str(timezone.now().date())
            session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
            session[HASH_SESSION_KEY] = player.get_session_auth_hash()
            session.create()
            cookies[player.username] = f"Cookie: sessionid={session.session_key}"
    print(json.dumps(cookies))


main(int(sys.argv[1]))

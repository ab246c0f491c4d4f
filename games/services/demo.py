"""A public club of simulated matches, so that a new installation has something to show."""

from collections.abc import Iterator
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from games.files.records import Entry
from games.models import Club, Player
from games.rules.registry import all_games
from games.rules.simulation import at_random, simulate_record
from games.services import accounts, archives, clubs

NAME = "demo"
MATCHES = 300
HOURS_APART = 14
PLAYERS = ("Alder", "Birch", "Cedar", "Hazel", "Juniper", "Maple", "Rowan", "Willow")


@transaction.atomic
def ensure_demo(password: str) -> tuple[Club, Player]:
    """The demo club and its login, added if they are not there yet."""
    if club := Club.objects.filter(is_demo=True).first():
        return club, Player.objects.get_by_natural_key(NAME)
    player = accounts.register(NAME, password)
    club = clubs.found_club(player, NAME, "Demo club", Club.Visibility.PUBLIC)
    club.is_demo = True
    club.save()
    today = timezone.now().date()
    for number, start in enumerate((175, 115, 55), start=1):
        first_day = today - timedelta(days=start)
        club.seasons.create(
            name=f"Season {number}", first_day=first_day, last_day=first_day + timedelta(days=59)
        )
    entries = list(_simulated_matches())
    archives.import_archive(club, lambda: entries)
    return club, player


def _simulated_matches() -> Iterator[Entry]:
    rng, games, now = Random(1), all_games(), timezone.now()
    for number in range(MATCHES):
        game = games[number % len(games)]
        names = rng.sample(PLAYERS, rng.choice(game.seats[:4]))
        record = simulate_record(game, dict.fromkeys(names, at_random), rng)
        finished_at = now - timedelta(hours=HOURS_APART * (MATCHES - number))
        yield Entry(number + 1, {**record, "finished_at": finished_at.isoformat()})

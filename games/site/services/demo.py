"""A public club of simulated matches, so that a new installation has something to show."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from random import Random

from django.db import transaction
from django.utils import timezone

from games.accounts.selectors import require_operator
from games.clubs.selectors import lock_club
from games.clubs.services.clubs import found_club
from games.history.formats.archive import ArchivedMatch
from games.history.services.match_rows import insert_matches
from games.membership.services import account_deletion, profiles
from games.models import Club, Player, SiteValue
from games.models.looks import COLOURS, MARKS
from games.rules.registry import all_games
from games.rules.simulation import simulate_record
from games.site.selectors import DEMO_PLAYERS, demo_login, find_demo
from games.site.services.demo_daily import add_daily_deals
from games.site.services.demo_players import seated
from games.site.services.demo_tournaments import add_cup, add_league

NAME = "demo"
# With its tournaments' sixteen, that makes 300.
MATCHES = 284
HOURS_APART = 14
STORED_AT_ONCE = 20


@transaction.atomic
def ensure_demo(password: str) -> Club | None:
    """Returns the demo club, which it adds if need be, or None once it has been removed."""
    if SiteValue.objects.filter(name=SiteValue.Name.DEMO_REMOVED).exists():
        return None
    club = lock_club(find_demo() or _add_demo(password))
    if not club.daily_deals.exists():
        add_daily_deals(club)
    return club


def _add_demo(password: str) -> Club:
    player = profiles.register_player(NAME, password)
    club = found_club(player, NAME, "Demo club", Club.Visibility.PUBLIC)
    club.is_demo = club.is_listed = True
    club.save()
    today = timezone.now().date()
    for number, start in enumerate((175, 115, 55), start=1):
        first_day = today - timedelta(days=start)
        club.seasons.create(
            name=f"Season {number}", first_day=first_day, last_day=first_day + timedelta(days=59)
        )
    simulated = _simulated_matches()
    while batch := list(islice(simulated, STORED_AT_ONCE)):
        insert_matches(club, batch, {})
    for name, colour, mark in zip(DEMO_PLAYERS, COLOURS, reversed(MARKS), strict=False):
        Player.objects.filter(guest_of=club, username=name).update(colour=colour, mark=mark)
    add_cup(player, club, DEMO_PLAYERS)
    add_league(player, club, DEMO_PLAYERS)
    return club


@transaction.atomic
def remove_demo(operator: Player) -> None:
    require_operator(operator)
    SiteValue.objects.get_or_create(name=SiteValue.Name.DEMO_REMOVED)
    if club := find_demo():
        if (login := demo_login(club)) and not login.is_superuser:
            account_deletion.erase_player(login)
        club.matches.all().delete()
        club.delete()


def _simulated_matches() -> Iterator[ArchivedMatch]:
    rng, games, now = Random(1), all_games(), timezone.now()
    for number in range(MATCHES):
        game = games[number % len(games)]
        names = rng.sample(DEMO_PLAYERS, rng.choice(game.seats[:4]))
        record = simulate_record(game, seated(game.key, names), rng)
        finished_at = now - timedelta(hours=HOURS_APART * (MATCHES - number))
        yield ArchivedMatch.parse({**record, "finished_at": finished_at.isoformat()})

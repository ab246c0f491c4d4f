"""The installation's operator and its demo club."""

from games.models import Club, LogAction, Player
from games.tournaments.selectors.overviews import Overview

DEMO_PLAYERS = ("Alder", "Birch", "Cedar", "Hazel", "Juniper", "Maple", "Rowan", "Willow")


def find_demo() -> Club | None:
    return Club.objects.filter(is_demo=True).first()


def demo_login(club: Club) -> Player | None:
    """Finds the demo's player, unless that account is closed. Its name may be another's now."""
    founding = club.log.filter(action=LogAction.FOUNDED, actor__is_active=True).first()
    return founding.actor if founding else None


def is_simulated(overview: Overview) -> bool:
    """Real people can hold a tournament in the demo club too."""
    people = [entrant.player for entrant in overview.entrants]
    are_made_up = all(each.is_guest and each.username in DEMO_PLAYERS for each in people)
    return overview.tournament.club.is_demo and bool(people) and are_made_up


def has_operator() -> bool:
    return Player.objects.filter(is_superuser=True, is_active=True).exists()

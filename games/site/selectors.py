"""The installation's operator and its demo club."""

from games.models import Club, LogAction, Player


def find_demo() -> Club | None:
    return Club.objects.filter(is_demo=True).first()


def demo_login(club: Club) -> Player | None:
    """Finds the demo's player, unless that account is closed. Its name may be another's now."""
    founding = club.log.filter(action=LogAction.FOUNDED, actor__is_active=True).first()
    return founding.actor if founding else None


def has_operator() -> bool:
    return Player.objects.filter(is_superuser=True, is_active=True).exists()

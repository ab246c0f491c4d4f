"""The operator chooses the clubs that the front page shows."""

from games.accounts.selectors import require_operator
from games.clubs.selectors import club_not_found, public_clubs
from games.models import Club, Player


def set_listed(operator: Player, slug: str, *, is_listed: bool) -> Club:
    require_operator(operator)
    if not (club := public_clubs().filter(slug=slug.lower()).first()):
        raise club_not_found()
    club.is_listed = is_listed
    club.save(update_fields=["is_listed"])
    return club

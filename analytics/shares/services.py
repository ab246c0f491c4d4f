"""An organiser shares a leaderboard, or stops."""

from django.db import transaction

from analytics.shares.selectors import get_share
from games.clubs.selectors import get_organised_club
from games.models import LogAction, Player, Share
from games.rules.registry import get_game


@transaction.atomic
def make_share(organiser: Player, slug: str, game: str, span: str) -> tuple[Share, bool]:
    """Returns it, and whether it is new. A leaderboard has one share at a time."""
    club = get_organised_club(organiser, slug, lock=True)
    share, is_new = club.shares.get_or_create(game=get_game(game).key, span=span)
    if is_new:
        club.log.create(actor=organiser, action=LogAction.SHARED, note=str(share))
    return share, is_new


@transaction.atomic
def end_share(organiser: Player, slug: str, share_id: str) -> None:
    club = get_organised_club(organiser, slug, lock=True)
    share = get_share(share_id, club)
    club.log.create(actor=organiser, action=LogAction.SHARE_ENDED, note=str(share))
    share.delete()

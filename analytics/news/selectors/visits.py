"""From when a player's news runs, and whether it is time to offer them notices."""

from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.matches.selectors.match_lists import matches_of, with_status
from games.models import HomeVisit, NoticeKind, Occasion, Player, Seat, Status
from games.models.matches import SLOW_FROM
from games.notifications.selectors import news_of


def visit_of(player: Player) -> HomeVisit:
    """The one that they are on, or else the one that they would begin, which is not saved."""
    first = HomeVisit(player=player, news_since=player.created_at, seen_at=player.created_at)
    visit = HomeVisit.objects.filter(player=player).first() or first
    if timezone.now() - visit.seen_at > HomeVisit.ENDS_AFTER:
        visit.news_since, visit.offer = visit.seen_at, ""
    if any(each.carries(NoticeKind.YOUR_TURN) for each in player.channels.all()):
        visit.offer = ""
    elif occasion := _new_occasion(player, visit):
        visit.offer, visit.past_offers = occasion, [*visit.past_offers, occasion]
    return visit


def _new_occasion(player: Player, visit: HomeVisit) -> str:
    if Occasion.MISSED_DEADLINE in visit.past_offers:
        # They know by then what a deadline can do.
        return ""
    if news_of(player, visit.news_since).filter(kind=NoticeKind.DEADLINE_MISSED).exists():
        return Occasion.MISSED_DEADLINE
    if Occasion.SLOW_MATCH in visit.past_offers:
        return ""
    running = with_status(matches_of(player), Status.ACTIVE)
    has_person = Seat.objects.filter(match=OuterRef("pk"), bot="").exclude(player=player)
    slow = running.filter(Exists(has_person), turn_seconds__gte=SLOW_FROM)
    return Occasion.SLOW_MATCH if slow.exists() else ""

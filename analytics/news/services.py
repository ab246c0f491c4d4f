"""Notes that a player has seen their home page. Each is safe to send twice."""

from datetime import timedelta

from django.utils import timezone

from analytics.news.selectors.visits import visit_of
from games.lib.snapshots import outside_snapshot
from games.models import HomeVisit, Player

# An open page refreshes itself, and need not write each time.
NOTED_EVERY = timedelta(minutes=1)


def record_visit(player: Player) -> HomeVisit:
    visit, now = visit_of(player), timezone.now()
    stored = HomeVisit.objects.filter(player=player, seen_at__gt=now - NOTED_EVERY)
    if not stored.filter(offer=visit.offer).exists():
        with outside_snapshot():
            _save(visit)
    return visit


def clear_news(player: Player) -> None:
    visit = visit_of(player)
    visit.news_since = timezone.now()
    _save(visit)


def decline_offer(player: Player) -> None:
    visit = visit_of(player)
    visit.offer = ""
    _save(visit)


def _save(visit: HomeVisit) -> None:
    """Two first visits may come at once."""
    fields = {name: getattr(visit, name) for name in ("news_since", "offer", "past_offers")}
    HomeVisit.objects.update_or_create(
        fields | {"seen_at": timezone.now()}, player_id=visit.player_id
    )

"""The weekly digest: the home page's news, for whoever has a channel that carries it."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from analytics.news.selectors.headlines import news_since
from games.accounts.selectors import lock_player
from games.clubs.selectors import home_calendar
from games.daily.selectors import week_of
from games.lib.failures import log_and_continue
from games.models import Channel, Notice, NoticeKind, Player
from games.models.notices import NOT_A_TURN
from games.notifications.services.outbox import notify_players
from games.notifications.wording import Worder, Wording

WEEK = timedelta(days=7)
MORNING = timedelta(hours=8)
# A push message holds 4 KB, and one to Discord 2,000 characters.
MOST_LINES, LONGEST_LINE = 8, 110


def write_due_digests() -> None:
    """One a week, on Monday morning, or else as soon after that as can be."""
    wanting = Channel.objects.exclude(player=None).exclude(muted__icontains=NoticeKind.DIGEST)
    channels = wanting.select_related("player")
    for player in {each.player for each in channels if each.carries(NoticeKind.DIGEST)}:
        assert player is not None
        with log_and_continue(f"The digest of player {player.pk}"):
            due_at = _last_monday_morning(player)
            sent = Notice.in_feed_of(player.pk).filter(NOT_A_TURN, kind=NoticeKind.DIGEST)
            if not sent.filter(at__gte=due_at).exists():
                _write(player, sent.filter(at__gte=due_at - WEEK), due_at)


def _last_monday_morning(player: Player) -> datetime:
    calendar = home_calendar(player)
    monday, _ = week_of(calendar.day_of(timezone.now() - MORNING))
    return calendar.span_of(monday)[0] + MORNING


@transaction.atomic
def _write(player: Player, lately: QuerySet[Notice], due_at: datetime) -> None:
    """It takes up where last week's left off."""
    lock_player(player)
    last = lately.order_by("at").last()
    if last is None or last.at < due_at:
        since = last.at if last else timezone.now() - WEEK
        notify_players([player], NoticeKind.DIGEST, details={"since": since.isoformat()})


def _word(notices: Sequence[Notice]) -> Iterator[Wording]:
    for notice in notices:
        yield Wording("Your week at Cardclub.", reverse("feed"), {}, body=partial(_lines, notice))


def _lines(digest: Notice) -> list[str]:
    assert digest.player is not None
    news = news_since(digest.player, datetime.fromisoformat(digest.details["since"]))
    lines = [
        f"- {Truncator(each.text).chars(LONGEST_LINE)}"
        + ("" if each.gain is None else f" Rating {each.gain:+d}.")
        for each in news.headlines
    ]
    has_more = news.has_more or len(lines) > MOST_LINES
    return lines[:MOST_LINES] + ["There is more in your news."] * has_more


WORDERS: dict[str, Worder] = {NoticeKind.DIGEST: _word}

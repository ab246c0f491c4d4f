"""A player's news since some moment, in a few lines."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import Case, Q, When

from analytics.news.selectors.ranks import Rank, ranks_since
from analytics.ratings.selectors.changes import rating_changes_in
from games.clubs.selectors import is_known_to
from games.matches.selectors.lookups import has_a_bot, seat_of
from games.models import Match, Notice, NoticeKind, Player, Seat, Status
from games.notifications.selectors import news_of
from games.notifications.wording import worded
from games.rules.words import counted, listed

MOST_READ, MOST_TOLD = 50, 8
OF_ONE_MATCH = (NoticeKind.MATCH_OVER, NoticeKind.AWAY, NoticeKind.DEADLINE_MISSED)
"""The latest of these tells all that the others would."""
TALK = (NoticeKind.MENTION, NoticeKind.ANNOUNCEMENT)
PRESSING = (*TALK, NoticeKind.AWAY, NoticeKind.DEADLINE_MISSED, NoticeKind.UNSEATED)
KINDS = {*OF_ONE_MATCH, *PRESSING, NoticeKind.TOURNAMENT_OVER, NoticeKind.DAILY_WINNER}


class Headline(NamedTuple):
    kind: str
    text: str
    path: str
    at: datetime | None = None
    gain: int | None = None
    """What a result did to their rating."""
    is_pressing: bool = False
    """It is not crowded out by later results."""


class News(NamedTuple):
    since: datetime
    headlines: list[Headline]
    has_more: bool
    ranks: list[Rank]


def news_since(player: Player, since: datetime) -> News:
    """What changed on their leaderboards comes first, and then their feed's main entries."""
    ranks = ranks_since(player, since)
    moves = [Headline("rank", text, each.path) for each in ranks if (text := _move(each))]
    told = sorted(_from_feed(player, since), key=lambda each: not each.is_pressing)
    return News(since, moves + told[:MOST_TOLD], len(told) > MOST_TOLD, ranks)


def _move(rank: Rank) -> str:
    now, then, where = rank.now, rank.then, f"at {rank.game.title} in {rank.club}"
    if then is None:
        return f"You are now rated {now.rating} {where}, and are {ordinal(now.rank)}."
    way = "rose" if now.rank < then.rank else "fell"
    moved = f"{way} from {ordinal(then.rank)} to {ordinal(now.rank)}"
    if not (gain := now.rating - then.rating):
        return f"You {moved} {where}." * (now.rank != then.rank)
    points = f"{'gained' if gain > 0 else 'lost'} {counted(abs(gain), 'point')}"
    if now.rank == then.rank:
        return f"You {points} {where}, and are still {ordinal(now.rank)}."
    return f"You {points} {where}, {'and' if (gain > 0) == (way == 'rose') else 'but'} {moved}."


def _from_feed(player: Player, since: datetime) -> Iterator[Headline]:
    # They saw the end of their own game against bots, and it changed nothing.
    entries = news_of(player, since).exclude(has_a_bot("match"), is_own_doing=True)
    # News of a match that they never joined comes from whoever invited them, even a stranger.
    entries = entries.filter(Q(sender=None) | Q(kind__in=TALK) | is_known_to(player, "sender"))
    latest: dict[object, Notice] = {}
    talk_first = Case(When(kind__in=TALK, then=0), default=1)
    for notice in entries.filter(kind__in=KINDS).order_by(talk_first, "-at", "-id")[:MOST_READ]:
        latest.setdefault(notice.match_id if notice.kind in OF_ONE_MATCH else notice, notice)
    wordings = worded(list(latest.values()))
    results = {n: n.match for n in wordings if n.kind == NoticeKind.MATCH_OVER and n.match}
    changes = rating_changes_in(results.values())
    for notice, wording in wordings.items():
        line = Headline(notice.kind, wording.text, wording.path, notice.at)
        if (match := results.get(notice)) and (own := seat_of(player, match)):
            point = (changes.get(match.pk) or {}).get(player.pk)
            yield line._replace(
                text=_result(match, own) or wording.text,
                gain=point.gain if point else None,
                is_pressing=own.presence == "away",
            )
        elif match is None:
            yield line._replace(is_pressing=notice.kind in PRESSING)


def _result(match: Match, own: Seat) -> str:
    """Empty where the feed's own words say more."""
    if match.status != Status.FINISHED or match.is_offline_result:
        return ""
    others = [seat for seat in match.seat_list if seat != own]
    game = f"at {match.rules.title} against {listed(others)}"
    voided = " It has been voided." * bool(match.void_reason)
    if own.rank == 1:
        is_shared = any(seat.rank == 1 for seat in others)
        return f"You {'shared the win' if is_shared else 'won'} {game}.{voided}"
    if own.presence == "away":
        return f"You lost by timeout {game}: you missed three deadlines.{voided}"
    how = "lost" if len(others) == 1 else f"came {ordinal(own.rank)}"
    return f"You {'resigned' if own.presence == 'resigned' else how} {game}.{voided}"

"""Which deal is a day's, who has finished it, and each player's streak."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone

from games.errors import Code, Malformed, Refusal
from games.models import Club, DailyDeal, DailyEntry, Match, Player
from games.rules.position import PRESENT, places
from games.rules.record import YEARS
from games.rules.registry import daily_game, duplicate_of

DAY = timedelta(days=1)
# Whatever is done to a club's time zone, its today and its yesterday lie this near to UTC's.
NEAR = 4 * DAY


class Line(NamedTuple):
    """Of a day's board."""

    rank: int
    player: Player
    match: Match
    points: int
    streak: int


class WeekLine(NamedTuple):
    rank: int
    player: Player
    points: int
    days: int


def todays_deals(clubs: Sequence[Club]) -> list[DailyDeal]:
    """One for each, unsaved until somebody plays it. A deal lasts until its own end."""
    today = timezone.now().date()
    near = DailyDeal.objects.filter(club__in=clubs, day__range=(today - NEAR, today + NEAR))
    latest = {deal.club_id: deal for deal in near.order_by("day")}
    return [_following(club, latest.get(club.pk)) for club in clubs]


def _following(club: Club, latest: DailyDeal | None) -> DailyDeal:
    if latest and not latest.is_over:
        latest.club = club
        return latest
    return _unplayed(club, max(club.today(), latest.day + DAY) if latest else club.today())


def todays_deal(club: Club) -> DailyDeal:
    return todays_deals([club])[0]


def deal_on(club: Club, day: date | None) -> DailyDeal:
    """With no day, today's."""
    today = todays_deal(club)
    if day is None or day == today.day:
        return today
    if day.year not in YEARS:
        raise Malformed(f"A day must lie between the years {YEARS[0]} and {YEARS[-1]}.")
    deal = club.daily_deals.filter(day=day).first() or _unplayed(club, day)
    # After a move westwards, the club's clock can still be in the day before today's deal.
    deal.is_closed |= deal.pk is None and day < today.day
    return deal


def _unplayed(club: Club, day: date) -> DailyDeal:
    game = daily_game()
    return DailyDeal(
        club=club,
        day=day,
        game=game.key,
        rules_version=game.version,
        options=game.parse_options(duplicate_of(game.key).options),
        ends_at=club.span_of(day)[1],
    )


def first_day_of(club: Club) -> date:
    """That of its founding, or of a deal from before, as the demo has."""
    earliest = club.daily_deals.order_by("day").values_list("day", flat=True)[:1]
    return min([club.day_of(club.created_at), *earliest])


def require_dealt(deal: DailyDeal) -> None:
    if deal.day > (today := todays_deal(deal.club).day):
        raise Refusal(Code.NOT_FOUND, "That day’s deal has not been dealt yet.")
    if deal.day < min(first_day_of(deal.club), today):
        raise Refusal(Code.NOT_FOUND, "That day is from before the club was founded.")


def _finished_entries() -> QuerySet[DailyEntry]:
    """Those that were played out on their day. Whoever resigns has the server bid for them."""
    presence = {f"seat__match__snapshot__presence__{DailyDeal.SEAT}": PRESENT}
    return DailyEntry.objects.filter(seat__finished_at__lt=F("deal__ends_at"), **presence)


def _on_boards() -> QuerySet[DailyEntry]:
    entries = _finished_entries().filter(seat__match__void_reason="")
    return entries.select_related("player", "seat__match").defer("seat__match__snapshot")


def boards_of(deals: Iterable[DailyDeal]) -> dict[int, list[Line]]:
    """By the deal's id: the most points first, and then whoever finished first."""
    entries = _on_boards().filter(deal__in=[each.pk for each in deals if each.pk])
    by_deal = defaultdict(list)
    for entry in entries.order_by("-seat__score", "seat__finished_at", "pk"):
        by_deal[entry.deal_id].append(entry)
    return defaultdict(list, {pk: _ranked(own) for pk, own in by_deal.items()})


def _ranked(entries: Sequence[DailyEntry]) -> list[Line]:
    points = [entry.seat.score or 0 for entry in entries]
    lines = zip(places([-each for each in points]), entries, points, strict=True)
    return [Line(rank, each.player, each.seat.match, own, each.streak) for rank, each, own in lines]


def week_of(day: date) -> tuple[date, date]:
    """Its Monday and its Sunday."""
    monday = day - day.weekday() * DAY
    return monday, monday + 6 * DAY


def week_table(club: Club, day: date) -> list[WeekLine]:
    points: dict[Player, list[int]] = defaultdict(list)
    for entry in _on_boards().filter(deal__club=club, deal__day__range=week_of(day)):
        points[entry.player].append(entry.seat.score or 0)
    best_first = sorted(points, key=lambda player: (-sum(points[player]), player.name_key))
    ranks = places([-sum(points[player]) for player in best_first])
    return [
        WeekLine(rank, player, sum(points[player]), len(points[player]))
        for rank, player in zip(ranks, best_first, strict=True)
    ]


def streaks_of(player: Player, deals: Sequence[DailyDeal]) -> list[int]:
    """As of each deal, of different clubs: the days in a row that end with it or the day before."""
    if not deals:
        return []
    days = [each.day for each in deals]
    near = DailyDeal.objects.filter(
        club__in=[each.club_id for each in deals], day__range=(min(days) - NEAR, max(days))
    )
    own = _finished_entries().filter(deal__in=near, player=player).select_related("deal")
    entries = list(own.order_by("-deal__day"))
    return [next((e.streak for e in entries if _leads_to(e.deal, deal)), 0) for deal in deals]


def _leads_to(played: DailyDeal, deal: DailyDeal) -> bool:
    """Whether no day lies between them, but for one that a new time zone skipped or cut short."""
    if played.club_id != deal.club_id or played.day > deal.day:
        return False
    gap = deal.club.span_of(deal.day)[0] - played.ends_at
    has_moved = Club(time_zone=deal.club.time_zone).span_of(played.day)[1] != played.ends_at
    return deal.day - played.day <= DAY or (has_moved and gap < DAY)


def own_matches(player: Player, deals: Iterable[DailyDeal]) -> QuerySet[Match]:
    """Their try and any practice, oldest first."""
    stored = [each.pk for each in deals if each.pk]
    return Match.objects.filter(daily__in=stored, seats__player=player).order_by("pk")

"""Which positions a player is dealt, and the ones that they have."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import chain, zip_longest
from random import sample

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from analytics.models import Mistake, Puzzle
from analytics.reviews.selectors import recent_seats
from games.clubs.selectors import clubs_of, listed_clubs
from games.errors import Code, Refusal
from games.matches.selectors.lookups import prefetch_seats, readable_by
from games.models import Club, Player

RUN_LENGTH = 5
COMES_BACK_AFTER = timedelta(days=3)
# Others' mistakes are drawn from this many of the latest, so that members get different ones.
POOL = 50


def _mistakes_open_to(player: Player) -> QuerySet[Mistake]:
    is_no_spoiler = Q(seat__match__is_sealed=False) | Q(seat__player=player)
    return Mistake.objects.filter(
        readable_by(player.pk), is_no_spoiler, seat__match__void_reason=""
    )


def _puzzles_of(player: Player) -> QuerySet[Puzzle]:
    is_open = Exists(_mistakes_open_to(player).filter(pk=OuterRef("mistake")))
    return Puzzle.objects.filter(is_open, player=player).select_related(
        "mistake__seat__match__club"
    )


def latest_run(player: Player) -> list[Puzzle]:
    last = Puzzle.objects.filter(player=player).order_by("-run").values("run")[:1]
    run = _puzzles_of(player).filter(run=Subquery(last)).order_by("place")
    return list(run.prefetch_related(prefetch_seats("mistake", "seat", "match")))


def get_puzzle(player: Player, public_id: str) -> Puzzle:
    found = _puzzles_of(player).prefetch_related(prefetch_seats("mistake", "seat", "match"))
    if (puzzle := found.filter(public_id=public_id).first()) is None:
        raise Refusal(Code.NOT_FOUND, "You have no such position to practise.")
    return puzzle


def next_unanswered(run: Iterable[Puzzle]) -> Puzzle | None:
    return next((each for each in run if each.answered_at is None), None)


def _due(player: Player, games: Sequence[str]) -> tuple[list[Mistake], list[Mistake]]:
    """Their own and others', of those that they got wrong some days ago, or left unanswered."""
    is_rested = Q(answered_at=None) | Q(answered_at__lte=timezone.now() - COMES_BACK_AFTER)
    due = Puzzle.objects.filter(is_rested, player=player, is_right=False).values("mistake")
    still_open = _mistakes_open_to(player).filter(pk__in=due, game__in=games)
    found = list(still_open.select_related("seat").order_by("pk"))
    own = [each for each in found if each.seat.player_id == player.pk]
    return own, [each for each in found if each.seat.player_id != player.pk]


def _never_dealt(player: Player, games: Sequence[str]) -> QuerySet[Mistake]:
    dealt = Puzzle.objects.filter(player=player).values("mistake__position")
    return _mistakes_open_to(player).filter(game__in=games).exclude(position__in=dealt)


def _own_never_dealt(player: Player, games: Sequence[str]) -> list[Mistake]:
    own = _never_dealt(player, games).filter(seat__in=recent_seats(player).values("pk"))
    return _one_of_each(own.order_by("-seat__finished_at", "n"))


def _one_of_each(mistakes: Iterable[Mistake]) -> list[Mistake]:
    """Of those in one position, the first stands for all."""
    first: dict[str, Mistake] = {}
    for mistake in mistakes:
        first.setdefault(mistake.position, mistake)
    return list(first.values())


def count_own_waiting(player: Player, games: Sequence[str]) -> int:
    return len(_due(player, games)[0]) + len(_own_never_dealt(player, games))


def mistakes_to_deal(player: Player, games: Sequence[str]) -> list[Mistake]:
    """Their own come first. Someone whose clubs have too few gets those of the front page's."""
    own_due, others_due = _due(player, games)
    found = [*own_due, *_own_never_dealt(player, games), *others_due]
    others = _never_dealt(player, games).filter(is_instructive=True).exclude(seat__player=player)
    for clubs in (clubs_of(player), listed_clubs().exclude(memberships__player=player)):
        if len(found) < RUN_LENGTH:
            found = _one_of_each([*found, *_by_turns(others, clubs, games)])
    return found[:RUN_LENGTH]


def _by_turns(
    mistakes: QuerySet[Mistake], clubs: QuerySet[Club], games: Sequence[str]
) -> list[Mistake]:
    """The games take turns, and no seat is drawn twice."""
    latest = mistakes.filter(club__in=list(clubs.values_list("pk", flat=True))).order_by("-id")
    pools = [list({m.seat_id: m for m in latest.filter(game=g)[:POOL]}.values()) for g in games]
    shuffled = (sample(pool, len(pool)) for pool in pools)
    return list(filter(None, chain.from_iterable(zip_longest(*shuffled))))

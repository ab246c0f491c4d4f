"""Answers from a club's grids, and the cases behind them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from django.db.models import IntegerField, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.urls import reverse

from analytics.cases.selectors import Finder, Found
from analytics.figures.selectors.simulations import usual_table
from analytics.models import Analysis, Tally
from analytics.ratings.selectors.leaderboards import Leaderboard
from analytics.scopes.selectors import Scope
from analytics.shared.cases import unpack_cases, unpack_grid
from analytics.shared.explorer import Explorer, Filters, Question, Tallied, chosen
from analytics.shared.registry import ANALYTICS, analytics_of
from analytics.shared.totals import REVIEWED, SEATS
from games.errors import Code, Malformed, Refusal
from games.models import Club, Player
from games.rules.registry import get_game

STRENGTHS = {"stronger": "the stronger half", "weaker": "the weaker half"}
EXPLORERS = {key: each.explorer for key, each in ANALYTICS.items() if each.explorer}


def explorer_of(game: str) -> Explorer:
    if not (explorer := analytics_of(game).explorer):
        raise Refusal(Code.NOT_FOUND, f"{get_game(game).title} has no explorer.")
    return explorer


def question_in(game: str, query: Filters, *, is_for_cases: bool = False) -> Question:
    """A filter that cannot apply is refused, or its answer would pass for a narrower one."""
    own = explorer_of(game)
    allowed = {*own.filters, *(own.case_filters if is_for_cases else ())}
    for key, other in EXPLORERS.items():
        for name in {*other.filters, *other.case_filters} - allowed:
            if query.get(name):
                what = "a list of cases" if name in own.case_filters else get_game(key).title
                raise Malformed(f"“{name}” is a filter only for {what}.")
    return own.ask(query)


def by_strength(scope: Scope, query: Filters) -> Scope:
    """Narrowed to one half of the leaderboard as it stands. A middle player is in the upper."""
    if not (strength := chosen(query, "strength", STRENGTHS)):
        return scope
    best_first = Leaderboard(scope).player_ids
    half = (len(best_first) + 1) // 2
    among = best_first[:half] if strength == "stronger" else best_first[half:]
    return replace(scope, among=frozenset(among), among_in_words=STRENGTHS[strength])


def _with_seats(tallies: QuerySet[Tally]) -> Any:
    """The database picks out two counts, which is quicker than reading them all."""
    counts = {
        name: Cast(KT(f"counts__{key}"), IntegerField())
        for name, key in (("seats", SEATS), ("reviewed", REVIEWED))
    }
    return tallies.filter(grid__isnull=False).annotate(**counts)


def tallied(scope: Scope) -> Tallied:
    return _summed(scope, _with_seats(scope.tallies).values_list("table_size", "seats", "grid"))


def tallied_by_player(scope: Scope, players: Sequence[Player]) -> Iterator[tuple[Player, Tallied]]:
    """One at a time, since a grid is large once it is unpacked."""
    tallies = _with_seats(replace(scope, among=frozenset(each.pk for each in players)).tallies)
    rows = defaultdict(list)
    for player_id, *row in tallies.values_list("player", "table_size", "seats", "grid"):
        rows[player_id].append(row)
    return ((player, _summed(scope, rows[player.pk])) for player in players)


def _summed(scope: Scope, rows: Iterable[Sequence[Any]]) -> Tallied:
    shape = explorer_of(scope.game).shape
    grids: dict[int, Any] = defaultdict(int)
    seats: dict[int, int] = defaultdict(int)
    for size, count, grid in rows:
        grids[size] += unpack_grid(shape, grid)
        seats[size] += count
    table = scope.table_size or usual_table(get_game(scope.game), seats)
    return Tallied(dict(grids), sum(seats.values()), table, is_any_table=not scope.table_size)


def answer(scope: Scope, question: Question, counted: Tallied) -> dict[str, Any]:
    return question.answer(counted) | {
        "unreviewed": _unreviewed(scope) if explorer_of(scope.game).verdicts else 0,
        "is_recounting": scope.is_being_recounted,
    }


def _unreviewed(scope: Scope) -> int:
    tallies = _with_seats(Scope(scope.club, scope.game, scope.season).tallies)
    counted = tallies.values_list("table_size", "seats", "reviewed")
    return sum((seats - (reviewed or 0)) // size for size, seats, reviewed in counted)


def merged(*queries: Filters) -> dict[str, str]:
    """A later filter replaces an earlier one, and an empty one clears it."""
    whole = {name: value for query in queries for name, value in query.items()}
    return {name: value for name, value in whole.items() if value}


def cases_url(club: Club, *queries: Filters) -> str:
    return reverse("explorer-cases", args=[club.slug], query=merged(*queries))


def finder(game: str, question: Question, query: Filters) -> Finder:
    describe, won = explorer_of(game).describe, chosen(query, "won", ("true", "false"))

    def find(analysis: Analysis, seats: Collection[int]) -> Iterator[Found]:
        seats = [s for s in seats if not won or (analysis.ranks[s] == 1) == (won == "true")]
        for case in unpack_cases(analysis.cases):
            if case.seat in seats and question.admits(case):
                yield Found(case.n, case.seat, describe(case))

    return Finder(lambda analyses: analyses.defer("counts"), find)

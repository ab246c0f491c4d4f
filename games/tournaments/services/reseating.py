"""An organiser changes who sits where in a cup: a swap, one more table, or the final again."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction

from games.clubs.selectors import get_person
from games.errors import Code, Refusal
from games.models import Abandonment, LogAction, Player, Tournament, TournamentTable
from games.tournaments.selectors.lookups import (
    find_player_at,
    get_organised_tournament,
    get_table,
    player_at,
    present_players,
    require_running,
    tables_of,
)
from games.tournaments.selectors.overviews import overview_of
from games.tournaments.selectors.repairs import without_a_table, wrong_final
from games.tournaments.services import draws, entries, progress


@transaction.atomic
def swap_players(
    organiser: Player,
    public_id: str,
    table_id: str,
    leaving: str,
    arriving: str,
    *,
    withdraw: bool = False,
    version: str = "",
) -> TournamentTable:
    """The one who leaves takes the other's table. With none, the round earns them nothing."""
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    table = get_table(tournament, table_id)
    other = get_person(tournament.club, arriving)
    if other in table.players and find_player_at(table, leaving) is None:
        return table
    table.require_version(version)
    _require_a_running_cup(tournament)
    one, present = player_at(table, leaving), list(present_players(tournament))
    overview = overview_of(tournament)
    if table.round != tournament.round or (overview.round_has_results and one in present):
        raise Refusal(
            Code.TABLE_OVER, "That round has a result, so only one who has withdrawn is swapped."
        )
    if other in table.players or other not in present:
        raise Refusal(Code.BAD_SEATING, f"Swap {one} with an entrant who is not at their table.")
    elsewhere = _table_of(tournament, other)
    if elsewhere and withdraw:
        raise Refusal(
            Code.BAD_SEATING, f"To withdraw {one}, swap them with someone who has no table."
        )
    changed = [table, elsewhere] if elsewhere else [table]
    reseated = {player for each in changed for player in each.players if elsewhere or player != one}
    for player in reseated.difference(present):
        if player == one or not tournament.real_cards:
            raise Refusal(
                Code.BAD_SEATING,
                f"{player} has withdrawn: swap them with someone who has no table.",
            )
    draws.call_off(changed, Abandonment.RESEATED)
    if elsewhere:
        elsewhere.assignments.filter(player=other).update(player=one)
    table.assignments.filter(player=one).update(player=other)
    _begin(tournament, changed)
    progress.log(organiser, LogAction.SWAPPED, tournament, subject=one, other=other)
    if not elsewhere and one in present:
        is_undoing = other.pk in overview.swapped_out(table.round)
        _leave_without_a_table(tournament, one, is_undoing=is_undoing)
    progress.advance(tournament)
    if withdraw and one in present:
        entries.withdraw(organiser, public_id, one.public_id)
    return get_table(tournament, table_id)


@transaction.atomic
def add_table(
    organiser: Player, public_id: str, players: Sequence[str]
) -> tuple[TournamentTable, bool]:
    """Seats some who have no table in the latest round, and returns whether their table is new."""
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    _require_a_running_cup(tournament)
    people = list(dict.fromkeys(get_person(tournament.club, name) for name in players))
    draws.require_a_table(tournament, people)
    if (earlier := _table_of(tournament, people[0])) and set(earlier.players) == set(people):
        return earlier, False
    if tournament.is_final(tournament.round):
        raise Refusal(Code.NO_SUCH_ROUND, "A final has only one table.")
    idle = without_a_table(overview_of(tournament))
    if others := [each for each in people if each not in idle]:
        raise Refusal(Code.BAD_SEATING, f"{others[0]} has a table, is away, or is not entered.")
    if len(people) > tournament.table_size:
        raise Refusal(Code.BAD_SEATING, f"A table has at most {tournament.table_size} seats.")
    (table,) = draws.store_tables(tournament, [[each.pk for each in people]])
    _begin(tournament, [table])
    progress.log(organiser, LogAction.TABLE_ADDED, tournament)
    progress.advance(tournament)
    return get_table(tournament, table.public_id), True


@transaction.atomic
def reseat_final(organiser: Player, public_id: str) -> TournamentTable:
    """Seats those whom the standings now put in it. If it has them already, nothing changes."""
    tournament = get_organised_tournament(organiser, public_id, lock=True)
    _require_a_running_cup(tournament)
    if not tournament.is_final(tournament.round):
        raise Refusal(Code.NO_SUCH_ROUND, "No final is seated.")
    final = tables_of(tournament).get(round=tournament.round)
    if wrong := wrong_final(overview_of(tournament)):
        staying = set(final.players) - set(wrong.leaving)
        if gone := staying.difference(present_players(tournament)):
            raise Refusal(Code.BAD_SEATING, f"{gone.pop()} has withdrawn: swap them out first.")
        draws.call_off([final], Abandonment.RESEATED)
        for one, other in zip(wrong.leaving, wrong.arriving, strict=True):
            final.assignments.filter(player=one).update(player=other)
        _begin(tournament, [final])
        tournament.plan = [[wrong.due]]
        draws.tell_of_no_table(tournament, wrong.leaving)
        progress.log(organiser, LogAction.FINAL_RESEATED, tournament)
        progress.advance(tournament)
    return get_table(tournament, final.public_id)


def _require_a_running_cup(tournament: Tournament) -> None:
    require_running(tournament)
    if tournament.is_league:
        raise Refusal(Code.NO_SUCH_ROUND, "A league's schedule is fixed: this is for a cup.")


def _table_of(tournament: Tournament, player: Player) -> TournamentTable | None:
    return tables_of(tournament).filter(round=tournament.round, assignments__player=player).first()


def _begin(tournament: Tournament, tables: Sequence[TournamentTable]) -> None:
    """Whoever an organiser seats is there."""
    for each in tables:
        table = get_table(tournament, each.public_id)
        tournament.entrants.filter(player__in=table.players).update(is_away=False)
        draws.begin_table(table)


def _leave_without_a_table(tournament: Tournament, player: Player, *, is_undoing: bool) -> None:
    """When a swap is undone, one whom the draw had sitting out goes back to that."""
    where: dict[str, Any] = {"round": tournament.round, "table": None, "player": player}
    if is_undoing and tournament.assignments.filter(**where, was_absent=False).exists():
        draws.tell_of_place(tournament, [player])
    else:
        tournament.assignments.update_or_create(defaults={"was_absent": True}, **where)
        draws.tell_of_no_table(tournament, [player])

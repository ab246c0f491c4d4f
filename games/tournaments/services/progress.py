"""Moves a tournament on after any change: starts the tables that can start, and ends it."""

from collections import Counter, defaultdict

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.lib.failures import log_and_continue
from games.models import NoticeKind, TableState, Tournament, TournamentStatus, TournamentTable
from games.models.tournaments import OPEN_STATES
from games.notifications.services.outbox import notify_club, notify_players
from games.tournaments.selectors.lookups import lock_tournament, present_players, tables_of
from games.tournaments.services.draws import begin_table

# A large league starts over a few ticks, so that no transaction holds up everyone's moves.
STARTS_AT_ONCE = 30


def advance_after_commit(public_id: str, **signal: object) -> None:
    """A match's lock comes after its club's, so this waits. If it fails, the sweep does it."""
    # Not a partial: Django logs a failure by the function's name, which a partial lacks.
    transaction.on_commit(lambda: _lock_and_advance(Q(public_id=public_id)), robust=True)


def advance_due() -> None:
    ended = TournamentTable.objects.filter(
        state=TableState.PLAYING, match__finished_at__isnull=False
    )
    due = Tournament.objects.filter(due_at__lte=timezone.now()).values_list("pk", flat=True)
    for pk in sorted({*ended.values_list("tournament", flat=True), *due}):
        with log_and_continue(f"The tournament {pk}"):
            _lock_and_advance(Q(pk=pk))


@transaction.atomic
def _lock_and_advance(which: Q) -> None:
    for tournament in Tournament.objects.filter(which, status=TournamentStatus.RUNNING):
        advance(lock_tournament(tournament))


def advance(tournament: Tournament) -> None:
    """Also saves it, with a new version for its pages. The club is locked."""
    if tournament.status == TournamentStatus.RUNNING:
        _note_ended_matches(tournament)
        if _is_at_its_end(tournament):
            return end(tournament, TournamentStatus.FINISHED)
        has_more = tournament.is_league and _start_waiting_tables(tournament)
        tournament.due_at = timezone.now() if has_more else tournament.ends_at
    return _save(tournament)


def end(tournament: Tournament, status: TournamentStatus) -> None:
    """A match that is still being played goes on, but no longer counts for the tournament."""
    _note_ended_matches(tournament)
    tournament.tables.filter(state__in=OPEN_STATES).update(state=TableState.UNPLAYED)
    tournament.status, tournament.finished_at, tournament.due_at = status, timezone.now(), None
    _save(tournament)
    announce(tournament, NoticeKind.TOURNAMENT_OVER)


def announce(tournament: Tournament, kind: NoticeKind) -> None:
    notify_players(present_players(tournament), kind, tournament=tournament)
    notify_club(tournament.club, kind, tournament=tournament)


def _save(tournament: Tournament) -> None:
    tournament.version += 1
    tournament.save()


def _note_ended_matches(tournament: Tournament) -> None:
    ended = tournament.tables.filter(state=TableState.PLAYING, match__finished_at__isnull=False)
    if tournament.ends_at:
        ended = ended.filter(match__finished_at__lte=tournament.ends_at)
    ended.update(state=TableState.PLAYED)


def _is_at_its_end(tournament: Tournament) -> bool:
    present = present_players(tournament).count()
    if present < 2 or (tournament.ends_at and tournament.ends_at <= timezone.now()):
        return True
    has_more = (tournament.round or 0) < tournament.last_round
    can_go_on = has_more and present >= tournament.rules.seats[0]
    return not can_go_on and not tournament.tables.filter(state__in=OPEN_STATES).exists()


def _start_waiting_tables(tournament: Tournament) -> bool:
    """Starts those whose players all have room. Returns whether it left some for the next tick."""
    busy: Counter[int] = Counter()
    waiting = defaultdict(list)
    seated = tournament.assignments.filter(table__state__in=OPEN_STATES)
    for table, state, player in seated.values_list("table", "table__state", "player"):
        if state == TableState.PLAYING:
            busy[player] += 1
        else:
            waiting[table].append(player)
    # A guest, as in the demo's league, never has room for a match on a phone.
    most, ready = tournament.at_once or 1, []
    busy.update(dict.fromkeys(tournament.club.guests.values_list("pk", flat=True), most))
    for table, players in waiting.items():
        if all(busy[player] < most for player in players):
            ready.append(table)
            busy.update(players)
    for each in tables_of(tournament).filter(pk__in=ready[:STARTS_AT_ONCE]):
        begin_table(each)
    return len(ready) > STARTS_AT_ONCE

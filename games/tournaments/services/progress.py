"""Moves a tournament on after any change: starts the tables that can start, and ends it."""

from collections import Counter, defaultdict
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games.clubs.selectors import organisers_of
from games.lib import news
from games.lib.failures import log_and_continue
from games.models import (
    EventSource,
    LogAction,
    LogEntry,
    MatchEvent,
    NoticeKind,
    Player,
    Seat,
    TableState,
    Tournament,
    TournamentStatus,
    TournamentTable,
)
from games.models.tournaments import OPEN_STATES
from games.notifications.services.alerts import alert_players, withdraw_alerts
from games.notifications.services.outbox import notify_club, notify_players
from games.tournaments.selectors.lookups import lock_tournament, present_players, tables_of
from games.tournaments.selectors.overviews import overview_of
from games.tournaments.selectors.repairs import wrong_final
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
    """Also saves it, with a new revision for its pages. The club is locked."""
    if tournament.status == TournamentStatus.RUNNING:
        note_ended_matches(tournament)
        _close_empty_tables(tournament)
        if _is_at_its_end(tournament):
            return end(tournament, TournamentStatus.FINISHED)
        has_more = tournament.is_league and _start_waiting_tables(tournament)
        tournament.due_at = timezone.now() if has_more else tournament.ends_at
        _alert_to_a_wrong_final(tournament)
    return _save(tournament)


def end(tournament: Tournament, status: TournamentStatus) -> None:
    """A match that is still being played goes on, but no longer counts for the tournament."""
    note_ended_matches(tournament)
    withdraw_alerts(_final_path(tournament))
    tournament.tables.filter(state__in=OPEN_STATES).update(state=TableState.UNPLAYED)
    tournament.status, tournament.finished_at, tournament.due_at = status, timezone.now(), None
    _save(tournament)
    announce(tournament, NoticeKind.TOURNAMENT_OVER)


def log(actor: Player, action: LogAction, tournament: Tournament, **about: Any) -> LogEntry:
    return tournament.club.log.create(actor=actor, action=action, note=tournament.name, **about)


def announce(tournament: Tournament, kind: NoticeKind) -> None:
    notify_players(present_players(tournament), kind, tournament=tournament)
    notify_club(tournament.club, kind, tournament=tournament)


def _save(tournament: Tournament) -> None:
    tournament.revision += 1
    tournament.save()
    news.announce([("tournament", tournament.pk)])


def note_ended_matches(tournament: Tournament) -> bool:
    """Returns whether there were any. No sweep finds them again, so the caller must ``advance``."""
    ended = tournament.tables.filter(state=TableState.PLAYING, match__finished_at__isnull=False)
    if tournament.ends_at:
        ended = ended.filter(match__finished_at__lte=tournament.ends_at)
    if matches := list(ended.values_list("match", flat=True)):
        note_who_was_away(tournament, matches)
        tournament.tables.filter(match__in=matches).update(state=TableState.PLAYED)
    return bool(matches)


def note_who_was_away(tournament: Tournament, matches: list[int]) -> None:
    """They ended one of these marked away, or missed a deadline in it and never moved."""
    if tournament.is_league:
        return
    own = MatchEvent.objects.filter(match=OuterRef("match"), seat=OuterRef("number"))
    has_moved = Exists(own.filter(source=EventSource.PLAYER))
    gone = Q(misses__gte=Seat.MISSES_UNTIL_AWAY) | Q(~has_moved, misses__gt=0)
    away = Seat.objects.filter(gone, match__in=matches).values("player")
    tournament.entrants.filter(player__in=away).update(is_away=True)


def _close_empty_tables(tournament: Tournament) -> None:
    """One with real cards that everybody has left. It opens again if one of them comes back."""
    if tournament.real_cards:
        undecided = (TableState.PLAYING, TableState.UNPLAYED)
        tables = tournament.tables.filter(round=tournament.round, state__in=undecided)
        attended = Q(assignments__player__in=present_players(tournament))
        tables.filter(attended).update(state=TableState.PLAYING)
        tables.exclude(attended).update(state=TableState.UNPLAYED)


def _is_at_its_end(tournament: Tournament) -> bool:
    """A cup with a round to come waits for its organiser, however few are left in it."""
    if tournament.ends_at and tournament.ends_at <= timezone.now():
        return True
    has_more = (tournament.round or 0) < tournament.last_round
    return not has_more and not tournament.tables.filter(state__in=OPEN_STATES).exists()


def _alert_to_a_wrong_final(tournament: Tournament) -> None:
    if not tournament.is_final(tournament.round):
        return
    if wrong_final(overview_of(tournament)):
        text = f"The wrong player is in the final of {tournament}. You can seat it again."
        club = tournament.club
        alert_players(organisers_of(club), text, _final_path(tournament), club)
    else:
        withdraw_alerts(_final_path(tournament))


def _final_path(tournament: Tournament) -> str:
    return f"{tournament.get_absolute_url()}#final"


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

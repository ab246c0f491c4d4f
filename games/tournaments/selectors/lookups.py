"""Finds tournaments and their tables, as far as a reader may know of them."""

from django.db.models import Prefetch, QuerySet

from games.clubs.selectors import get_tournament, lock_club, require_organiser
from games.errors import Code, Refusal
from games.models import Assignment, Club, Player, Tournament, TournamentStatus, TournamentTable
from games.names import name_key

UNFINISHED = (TournamentStatus.OPEN, TournamentStatus.RUNNING)


def lock_tournament(tournament: Tournament) -> Tournament:
    lock_club(tournament.club)
    if locked := Tournament.objects.select_related("club").filter(pk=tournament.pk).first():
        return locked
    raise Refusal(Code.NOT_FOUND, "That tournament has just been deleted.")


def get_organised_tournament(player: Player, public_id: str, *, lock: bool = False) -> Tournament:
    found = get_tournament(player, public_id)
    require_organiser(player, found.club)
    return lock_tournament(found) if lock else found


def require_running(tournament: Tournament) -> None:
    if tournament.status != TournamentStatus.RUNNING:
        state = f"is {tournament.status}" if tournament.is_over else "has not started"
        raise Refusal(Code.TOURNAMENT_NOT_RUNNING, f"{tournament} {state}.")


def tournaments_of(club: Club) -> QuerySet[Tournament]:
    return club.tournaments.order_by("-id")


def present_players(tournament: Tournament) -> QuerySet[Player]:
    """Lists those who have entered, and not withdrawn."""
    present = Player.objects.filter(entries__tournament=tournament, entries__has_withdrawn=False)
    return present.order_by("entries__id")


def tables_of(tournament: Tournament) -> QuerySet[TournamentTable]:
    seated = Prefetch("assignments", Assignment.objects.select_related("player"))
    tables = tournament.tables.select_related("match").defer("match__snapshot")
    return tables.prefetch_related(seated).order_by("id")


def get_table(tournament: Tournament, public_id: str) -> TournamentTable:
    table = tables_of(tournament).filter(public_id=public_id).first()
    if table is None:
        raise Refusal(Code.NOT_FOUND, "The tournament has no such table.")
    return table


def find_player_at(table: TournamentTable, id_or_name: str) -> Player | None:
    """Finds someone there even if they have since left the club."""
    key = name_key(id_or_name)
    return next((each for each in table.players if key in (each.public_id, each.name_key)), None)


def player_at(table: TournamentTable, id_or_name: str) -> Player:
    if (player := find_player_at(table, id_or_name)) is None:
        raise Refusal(Code.BAD_SEATING, f"{id_or_name} is not at this table.")
    return player

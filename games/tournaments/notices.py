"""What a tournament's notices say."""

from games.clubs.selectors import may_read
from games.models import Delivery, Match, NoticeKind, Player, Tournament, TournamentStatus
from games.notifications.messages import Worder, Wording
from games.rules.words import listed
from games.tournaments.selectors.overviews import overview_of


def _started(player: Player | None, delivery: Delivery) -> Wording | None:
    tournament = delivery.tournament
    if tournament is None or tournament.is_over:
        return None
    return _wording(player, tournament, f"{tournament} has started.")


def _over(player: Player | None, delivery: Delivery) -> Wording | None:
    if (tournament := delivery.tournament) is None:
        return None
    if tournament.status == TournamentStatus.CANCELLED:
        return _wording(player, tournament, f"{tournament} is cancelled.")
    winners = overview_of(tournament).winners
    won = f": {listed(winners)} won" if winners else ""
    return _wording(player, tournament, f"{tournament} is over{won}.")


def _new_table(player: Player | None, delivery: Delivery) -> Wording | None:
    match = delivery.match
    tournament = match.tournament if match else delivery.tournament
    if tournament is None or tournament.is_over:
        return None
    places = tournament.assignments.filter(player=player)
    own = (
        places.filter(table__match=match) if match else places.filter(round=tournament.round)
    ).first()
    if own is None or (own.table and not own.table.is_open):
        return None
    if own.table is None:
        return _wording(player, tournament, f"You sit out round {own.round} of {tournament}.")
    others = listed(each for each in own.table.players if each != player)
    where = "" if tournament.is_league else f" ({str(own.table).lower()})"
    return _wording(player, tournament, f"In {tournament}, you play {others}{where}.", match)


def _wording(
    player: Player | None, tournament: Tournament, text: str, match: Match | None = None
) -> Wording | None:
    if player and not may_read(player, tournament.club):
        return None
    data = {
        "tournament": tournament.public_id,
        "match": match and match.public_id,
        "game": tournament.game,
        "club": tournament.club.slug,
        "player": player and player.username,
    }
    return Wording(text, (match or tournament).get_absolute_url(), data)


WORDERS: dict[str, Worder] = {
    NoticeKind.TOURNAMENT_STARTED: _started,
    NoticeKind.NEW_TABLE: _new_table,
    NoticeKind.TOURNAMENT_OVER: _over,
}

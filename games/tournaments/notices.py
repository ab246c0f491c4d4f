"""What a tournament's notices say."""

from collections.abc import Iterator, Sequence

from django.db.models import F, prefetch_related_objects

from games.models import Assignment, Notice, NoticeKind, Tournament, TournamentStatus
from games.notifications.wording import Worder, Wording
from games.rules.words import listed
from games.tournaments.selectors.overviews import overviews


def _started(notices: Sequence[Notice]) -> Iterator[Wording]:
    for notice, tournament in _with_tournaments(notices):
        yield _wording(notice, tournament, f"{tournament} has started.", not tournament.is_over)


def _over(notices: Sequence[Notice]) -> Iterator[Wording]:
    pairs = _with_tournaments(notices)
    winners = {each.tournament: each.winners for each in overviews({own for _, own in pairs})}
    for notice, tournament in pairs:
        won = f": {listed(winners[tournament])} won" if winners[tournament] else ""
        end = "cancelled" if tournament.status == TournamentStatus.CANCELLED else f"over{won}"
        yield _wording(notice, tournament, f"{tournament} is {end}.", True)


def _new_table(notices: Sequence[Notice]) -> Iterator[Wording]:
    """It tells of the player's place as it is now, which a swap may have changed."""
    pairs = _with_tournaments(notices)
    places = Assignment.objects.filter(
        player__in={each.player_id for each in notices}, tournament__in={own for _, own in pairs}
    )
    with_tables = places.select_related("table__tournament", "table__match")
    # One who was to sit out may since have been given a table.
    in_order = with_tables.filter(was_absent=False).order_by(F("table").asc(nulls_last=True))
    found = list(in_order.prefetch_related("table__assignments__player"))
    for notice, tournament in pairs:
        own = next((each for each in found if _is_about(notice, tournament, each)), None)
        if own is None and (why := notice.details.get("left_out")):
            text = f"You have no table in round {notice.details['round']} of {tournament}."
            text += " You were away: say that you are back, to be seated again." * (
                why == "away" and not tournament.why_closed(is_new=False)
            )
            is_current = notice.details["round"] == tournament.round
        elif own is None:
            text, is_current = f"You were drawn a place in {tournament}.", False
        elif own.table is None:
            text = f"You sit out round {own.round} of {tournament}."
            is_current = own.round == tournament.round
        else:
            others = listed(each for each in own.table.players if each != notice.player)
            where = "" if tournament.is_league else f" ({str(own.table).lower()})"
            text, is_current = f"In {tournament}, you play {others}{where}.", own.table.is_open
        yield _wording(notice, tournament, text, is_current and not tournament.is_over)


def _is_about(notice: Notice, tournament: Tournament, place: Assignment) -> bool:
    if (place.player_id, place.tournament_id) != (notice.player_id, tournament.pk):
        return False
    if notice.match_id:
        return place.table is not None and place.table.match_id == notice.match_id
    return bool(place.round == notice.details["round"])


def _with_tournaments(notices: Sequence[Notice]) -> list[tuple[Notice, Tournament]]:
    prefetch_related_objects(notices, "tournament", "match")
    return [(notice, notice.tournament) for notice in notices if notice.tournament]


def _wording(notice: Notice, tournament: Tournament, text: str, is_current: bool) -> Wording:
    data = {
        "tournament": tournament.public_id,
        "match": notice.match and notice.match.public_id,
        "game": tournament.game,
        "club": notice.club and notice.club.slug,
    }
    return Wording(text, (notice.match or tournament).get_absolute_url(), data, is_current)


WORDERS: dict[str, Worder] = {
    NoticeKind.TOURNAMENT_STARTED: _started,
    NoticeKind.NEW_TABLE: _new_table,
    NoticeKind.TOURNAMENT_OVER: _over,
}

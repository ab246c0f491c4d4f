"""Players enter a tournament and withdraw from it, or an organiser does so for them."""

from django.db import transaction

from games.clubs.selectors import (
    get_person,
    get_tournament,
    membership_of,
    require_member,
    require_organiser,
)
from games.clubs.services.guests import get_or_create_people
from games.errors import Code, Refusal
from games.matches.selectors.lookups import locked_matches
from games.matches.services.presence import resign_locked_match
from games.models import Club, Entrant, LogAction, Player, Status, Tournament, TournamentStatus
from games.names import clean_name
from games.tournaments.selectors.lookups import UNFINISHED, lock_tournament
from games.tournaments.selectors.overviews import overview_of
from games.tournaments.services import draws, progress

MAX_ENTRANTS = 200


@transaction.atomic
def enter(
    actor: Player, public_id: str, name: str = "", *, add_guest: bool = False
) -> tuple[Entrant, bool]:
    """Enters the actor or the named player, and returns whether they were not in it already.

    It is also how someone who was away says that they are back.
    """
    tournament = lock_tournament(get_tournament(actor, public_id))
    club = tournament.club
    require_member(actor, club)
    if name and add_guest:
        require_organiser(actor, club)
        (player,) = get_or_create_people(club, [clean_name(name)]).values()
    else:
        player = _self_or_named(actor, club, name)
    some_ended = progress.note_ended_matches(tournament)
    entrant = tournament.entrants.filter(player=player).first()
    is_in = entrant is not None and not entrant.has_withdrawn
    if entrant and is_in and not entrant.is_away:
        if some_ended:
            progress.advance(tournament)
        return entrant, False
    if not (is_in and tournament.is_in_last_ordinary_round):
        _require_may_enter(tournament, player, is_new=entrant is None)
    entrant, _ = tournament.entrants.update_or_create(
        player=player, defaults={"has_withdrawn": False, "is_away": False}
    )
    progress.advance(tournament)
    return entrant, not is_in


def _require_may_enter(tournament: Tournament, player: Player, *, is_new: bool) -> None:
    if why := tournament.why_closed(is_new=is_new):
        raise Refusal(Code.ENTRIES_CLOSED, f"{why}, so nobody else can enter.")
    if player.is_guest and not tournament.real_cards:
        raise Refusal(Code.BAD_SEATING, f"{player} is a guest, and can play only with real cards.")
    if not player.is_guest and membership_of(player, tournament.club) is None:
        raise Refusal(Code.BAD_SEATING, f"{player} is not a member of {tournament.club}.")
    namesakes = tournament.entrants.filter(player__name_key=player.name_key).exclude(player=player)
    if namesakes.exists():
        raise Refusal(
            Code.BAD_SEATING,
            f"A guest and a member are both called {player}, and one is entered. "
            "If they are one person, an organiser can merge them.",
        )
    if is_new and tournament.entrants.count() >= MAX_ENTRANTS:
        raise Refusal(Code.TOO_MANY, f"A tournament can have at most {MAX_ENTRANTS} entrants.")


@transaction.atomic
def withdraw(actor: Player, public_id: str, name: str) -> None:
    tournament = lock_tournament(get_tournament(actor, public_id))
    require_member(actor, tournament.club)
    player = _self_or_named(actor, tournament.club, name)
    entrant = tournament.entrants.filter(player=player, has_withdrawn=False).first()
    if entrant and not tournament.is_over:
        if player != actor and tournament.started_at:
            progress.log(actor, LogAction.WITHDREW, tournament, subject=player)
        _withdraw(tournament, entrant)


def withdraw_from_tournaments(player: Player, club: Club) -> None:
    """For someone who is leaving a locked club."""
    entries = player.entries.filter(
        tournament__club=club, tournament__status__in=UNFINISHED, has_withdrawn=False
    )
    for entrant in entries.select_related("tournament__club"):
        _withdraw(entrant.tournament, entrant)


def _withdraw(tournament: Tournament, entrant: Entrant) -> None:
    """Every result stands. They resign what they are playing, so that nobody waits for them."""
    player = entrant.player
    if tournament.status == TournamentStatus.OPEN:
        entrant.delete()
    else:
        entrant.has_withdrawn = True
        entrant.save()
        own = locked_matches().filter(tournament=tournament, seats__player=player)
        for match in own.filter(status=Status.ACTIVE):
            resign_locked_match(player, match)
        if tournament.is_league:
            draws.redraw_without(tournament, player)
        elif not overview_of(tournament).round_has_results:
            own_places = tournament.assignments.filter(round=tournament.round, player=player)
            own_places.filter(table=None).delete()
    progress.advance(tournament)


def _self_or_named(actor: Player, club: Club, name: str) -> Player:
    """Anyone can act for themselves, and an organiser for anyone."""
    player = get_person(club, name) if name else actor
    if player != actor:
        require_organiser(actor, club)
    return player

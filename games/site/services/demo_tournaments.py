"""The demo club's finished cup night and running league."""

from collections.abc import Sequence
from random import Random

from games.clubs.services.guests import get_or_create_people
from games.history.formats.archive import ArchivedMatch
from games.history.formats.results.ranking import Placing
from games.history.services.match_rows import insert_matches
from games.models import Club, Entrant, Player, TableState, Tournament
from games.rules.simulation import simulate_record
from games.site.services.demo_players import seated
from games.tournaments.selectors.lookups import tables_of
from games.tournaments.services import running, setup, tables
from games.tournaments.services.setup import TournamentRequest

LEAGUE_PLAYERS = 7
LEAGUE_TABLES_PLAYED = 9


def add_cup(organiser: Player, club: Club, names: Sequence[str]) -> None:
    asked = TournamentRequest("Demo cup", "gazump", "cup", real_cards=True, final_table=True)
    cup, rng = _start(organiser, club, asked, names), Random(1)
    for round in range(1, cup.last_round + 1):
        running.seat_round(organiser, cup.public_id, round)
        for table in tables_of(cup).filter(round=round):
            order = rng.sample(table.players, len(table.players))
            placings = [Placing(each.username, place) for place, each in enumerate(order, start=1)]
            tables.put_result(organiser, cup.public_id, table.public_id, placings)


def add_league(organiser: Player, club: Club, names: Sequence[str]) -> None:
    """Its players are guests, so the rest of its tables never start."""
    asked = TournamentRequest("Demo league", "jazzy_gops", "league", matches_each=6)
    league, rng = _start(organiser, club, asked, names[:LEAGUE_PLAYERS]), Random(1)
    for table in tables_of(league)[:LEAGUE_TABLES_PLAYED]:
        players = seated(league.game, map(str, table.players))
        record = ArchivedMatch.parse(simulate_record(league.rules, players, rng))
        (match,) = insert_matches(club, [record], {})
        club.matches.filter(pk=match.pk).update(tournament=league)
        table.match, table.state = match, TableState.PLAYED
        table.save()


def _start(
    organiser: Player, club: Club, asked: TournamentRequest, names: Sequence[str]
) -> Tournament:
    tournament = setup.create_tournament(organiser, club.slug, asked)
    people = get_or_create_people(club, names)
    Entrant.objects.bulk_create(Entrant(tournament=tournament, player=people[n]) for n in names)
    return running.start_tournament(organiser, tournament.public_id)

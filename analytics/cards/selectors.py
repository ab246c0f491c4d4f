"""All that a club knows of one card."""

from dataclasses import dataclass, replace
from heapq import nlargest
from typing import Any, NamedTuple

from analytics.cases.selectors import ListedCase, matches_by_id, seats_in, with_moves
from analytics.explorer.selectors import cases_url, tallied, tallied_by_player
from analytics.figures.selectors.cases import with_links
from analytics.figures.selectors.simulations import get_simulation
from analytics.figures.selectors.spread import Fact, facts_of
from analytics.figures.selectors.totals import Backlog, backlog, figures, totals
from analytics.figures.statements import how_the_game_goes
from analytics.models import Review
from analytics.ratings.selectors.leaderboards import most_active
from analytics.scopes.selectors import Scope
from analytics.shared.explorer import CardGuide, Filters, Moment
from analytics.shared.figure import STRONG_BASELINE, Figure
from analytics.shared.gaps import FEWEST_VALUES, Sample, gap_between, stands_out
from analytics.shared.registry import analytics_of
from games.errors import Code, Refusal
from games.matches.selectors.story import Story
from games.models import Player
from games.rules.registry import get_game

PLAYERS_COMPARED = 30
RECENT_MATCHES, MOMENTS_LISTED = 200, 5


class PlayerUse(NamedTuple):
    player: Player
    values: Sample
    cases: int
    filters: Filters


class Compared(NamedTuple):
    own: Fact
    simulated: Fact

    @property
    def strong_value(self) -> float:
        """As the Cards tab has it, where that sets the club against strong play."""
        figure, number = self.own
        expected = figure.expected[number] if figure.baseline == STRONG_BASELINE else None
        return self.simulated.value if expected is None else expected


@dataclass(frozen=True)
class GreatMoment(ListedCase):
    swing: float
    title: str


@dataclass(frozen=True)
class CardReport:
    card: Any
    name: str
    facts: list[Compared]
    table: int
    figures: list[Figure]
    uses: list[PlayerUse]
    """The best first."""
    moments: list[GreatMoment]
    backlog: Backlog

    @property
    def best_user(self) -> Player | None:
        """None unless chance cannot explain their lead on the next."""
        if len(self.uses) < 2:
            return None
        first, second, *_ = self.uses
        return first.player if stands_out(gap_between(first.values, second.values, 0)) else None


def guide_of(game: str) -> CardGuide:
    if not (guide := analytics_of(game).card_guide):
        raise Refusal(Code.NOT_FOUND, f"The cards of {get_game(game).title} have no pages.")
    return guide


def card_report(scope: Scope, named: str) -> CardReport:
    guide, game = guide_of(scope.game), get_game(scope.game)
    card = next((each for each in guide.cards if str(each) == named.upper()), None)
    if card is None:
        raise Refusal(Code.NOT_FOUND, f"{game.title} has no such card.")
    counted, cases = totals(scope), tallied(scope)
    own = [with_links(each, scope) for each in figures(scope, counted) if each.subject]
    strong = how_the_game_goes(scope.game, get_simulation(game, cases.table, {}))
    simulated = {fact.figure.key: fact for fact in facts_of(card, strong)}
    return CardReport(
        card=card,
        name=guide.names.get(card, str(card)),
        facts=[Compared(fact, simulated[fact.figure.key]) for fact in facts_of(card, own)],
        table=cases.table,
        figures=[_with_explorer_links(each, scope) for each in guide.figures(card, cases)],
        uses=_uses(scope, guide, card),
        moments=_great_moments(scope, card),
        backlog=backlog(scope, counted),
    )


def _with_explorer_links(figure: Figure, scope: Scope) -> Figure:
    links = [
        {k: cases_url(scope.club, scope.query, own) for k, own in row["filters"].items() if row[k]}
        for row in figure.rows
    ]
    return replace(figure, links=links)


def _uses(scope: Scope, guide: CardGuide, card: Any) -> list[PlayerUse]:
    players, uses = [scope.player] if scope.player else most_active(scope, PLAYERS_COMPARED), []
    for player, own in tallied_by_player(scope, players):
        values, cases, filters = guide.use(card, own)
        uses.append(PlayerUse(player, values, cases, {**filters, "player": player.public_id}))
    return sorted((u for u in uses if u.values.size >= FEWEST_VALUES), key=lambda u: -u.values.mean)


def _great_moments(scope: Scope, card: Any) -> list[GreatMoment]:
    players = dict(with_moves(scope).values_list("match", "players")[:RECENT_MATCHES])
    stored = Review.objects.filter(match__in=players)
    found = [
        (moment, pk)
        for pk, by_card in stored.values_list("match", "moments")
        for moment in map(Moment._make, (by_card or {}).get(str(card), ()))
        if moment.seat in seats_in(scope, players[pk])
    ]
    best = nlargest(MOMENTS_LISTED, found)
    matches, moments = matches_by_id(pk for _, pk in best), []
    for (swing, n, seat), pk in best:
        match, told = matches[pk], Story(matches[pk]).moment_of(n)
        moments.append(GreatMoment(match, n, match.seat_list[seat], told.text, swing, told.title))
    return moments

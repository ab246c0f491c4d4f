"""The demo club's week of daily deals."""

from datetime import datetime
from random import Random

from django.utils import timezone

from games.clubs.services.guests import get_or_create_people
from games.daily.selectors import DAY, deal_on, todays_deal
from games.daily.services import close_day, start_on
from games.matches.selectors.lookups import locked_matches
from games.matches.services.writer import MatchWriter
from games.models import Club, DailyDeal, EventSource, Match
from games.rules.protocol import Strategy
from games.site.selectors import DEMO_PLAYERS
from games.site.services.demo_players import seated

PAST_DAYS = 7
REGULARS, OTHERS_A_DAY = DEMO_PLAYERS[2:4], 2


def add_daily_deals(club: Club) -> None:
    """Today's is begun too, so that its board is not empty."""
    rng, today = Random(1), todays_deal(club).day
    occasional = [name for name in DEMO_PLAYERS if name not in REGULARS]
    for days_ago in range(PAST_DAYS, -1, -1):
        deal = deal_on(club, today - days_ago * DAY)
        deal.is_closed = False
        deal.save()
        habits = seated(deal.game, [*REGULARS, *rng.sample(occasional, OTHERS_A_DAY)])
        people = {each: name for name, each in get_or_create_people(club, habits).items()}
        for person in (each for each in people if each.is_guest):
            match = start_on(deal, person)
            _play_out(match, habits[people[person]], rng)
            _backdate(match, min(deal.ends_at - DAY / 4, timezone.now()))
        if days_ago:
            close_day(deal)


def _play_out(match: Match, strategy: Strategy, rng: Random) -> None:
    while not (match := locked_matches().get(pk=match.pk)).is_over:
        writer = MatchWriter(match)
        if moves := writer.position.legal(DailyDeal.SEAT):
            move = strategy(match.rules.view(writer.position.state, DailyDeal.SEAT), moves, rng)
            writer.move(writer.seats[DailyDeal.SEAT], move, EventSource.PLAYER)
        writer.save()


def _backdate(match: Match, at: datetime) -> None:
    Match.objects.filter(pk=match.pk).update(created_at=at, started_at=at, finished_at=at)
    match.seats.update(finished_at=at)
    match.events.update(at=at)

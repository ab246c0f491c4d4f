"""The home page."""

from collections import defaultdict

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from analytics.daily.selectors.days import today_in
from analytics.news.selectors.headlines import news_since
from analytics.news.services import record_visit
from analytics.practice.selectors.puzzles import count_own_waiting
from games.chat.selectors import unread_of, with_topics
from games.clubs.selectors import clubs_of, listed_clubs
from games.history.selectors.results import flags_seen_by, unseen_results
from games.matches.selectors import match_lists
from games.matches.selectors.bots import bot_records
from games.matches.selectors.lookups import require_seat
from games.models import Player, Status
from games.rules.registry import PACKAGES, all_games, daily_game
from games.tournaments.selectors.lookups import UNFINISHED
from games.tournaments.selectors.overviews import current_tournaments
from games.web.long_polling import LongPoll
from games.web.visitors import visitor_of

LISTED = 12
MOST_WAITING = 100
MOST_PRACTISING = 3


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if not isinstance(player := request.user, Player):
        return _welcome(request)
    visit, clubs = record_visit(player), list(clubs_of(player))
    entered = player.entries.filter(tournament__status__in=UNFINISHED).order_by("-pk")[:LISTED]
    watched = [("tournament", pk) for pk in entered.values_list("tournament", flat=True)]
    watched += [("offers", club.pk) for club in clubs[:LISTED]]
    poll = LongPoll.for_now(("unread", player.pk), ("told", player.pk), *watched)
    awaited = match_lists.without_strangers(match_lists.matches_waiting_on(player), player)
    waiting = list(awaited[:MOST_WAITING])
    own = match_lists.without_strangers(match_lists.matches_of(player), player)
    unfinished = match_lists.with_status(own, *match_lists.UNFINISHED)
    others = unfinished.filter(daily=None).exclude(pk__in=[match.pk for match in waiting])[
        :MOST_WAITING
    ]
    by_presence = defaultdict(list)
    for match in others:
        is_open = match.status == Status.OPEN
        by_presence["lobby" if is_open else require_seat(player, match).presence].append(match)
    context = {
        "turns": [match for match in waiting if match.status == Status.ACTIVE],
        "invitations": [match for match in waiting if match.status == Status.OPEN],
        "strangers": match_lists.inviting_strangers(player),
        "visit": visit,
        "news": news_since(player, visit.news_since),
        "days": today_in(clubs[:LISTED], player),
        "own_waiting": count_own_waiting(player, list(PACKAGES)),
        "practising": unfinished.filter(daily__is_closed=True)[:MOST_PRACTISING],
        "bots": bot_records(player).values(),
        "watch": poll.token_for(player),
        "tournaments": current_tournaments(player),
        "unread": with_topics(unread_of(player)).order_by(F("mentions").desc(), "-id")[:LISTED],
        "unseen_results": unseen_results(player),
        "flags": flags_seen_by(player).exclude(player=player)[:LISTED],
        "open": match_lists.open_to(player)[:LISTED],
        "lobbies": by_presence["lobby"],
        "running": by_presence["present"],
        "away_from": by_presence["away"],
        "resigned_from": by_presence["resigned"],
        "results": match_lists.latest_ended(own)[:LISTED],
        "own_clubs": clubs,
        "public_clubs": listed_clubs().exclude(memberships__player=player),
    }
    return render(request, "dashboard/home.html", context)


def _welcome(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    context = {
        "public_clubs": listed_clubs(),
        # The daily deal's game first, since it is short and full of choices.
        "games": sorted(all_games(), key=lambda game: game is not daily_game()),
        "visitor": visitor,
        "first_games": visitor and match_lists.matches_of(visitor)[:LISTED],
    }
    return render(request, "dashboard/welcome.html", context)

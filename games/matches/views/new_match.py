"""The form that starts a match, and the one tap that seats bots."""

from dataclasses import replace
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from games.bots import RANDOM, STRONG
from games.clubs.selectors import clubs_of, get_joined_club, members_of
from games.matches.selectors import match_lists
from games.matches.services import orders, seating
from games.matches.services.seating import MatchRequest
from games.models import Club, Match, Player
from games.models.fields import unguessable_id
from games.models.matches import is_slow_pace
from games.rules.registry import all_games, formats, get_game, most_seats
from games.web.forms import Form
from games.web.helpers import (
    current_player,
    handle_form,
    json_from_form,
    post_action,
    post_data,
    run_or_redirect,
)

LIVE_TURN_SECONDS = 120
# No name can be this, since a bot's is the only kind with the prefix.
OPEN_SEAT = "bot:none"


class NewMatchForm(Form):
    format = forms.ChoiceField(choices=lambda: [(key, key) for key in formats()])
    turn_seconds = forms.TypedChoiceField(
        choices=[(each, each) for each in (LIVE_TURN_SECONDS, Match.DEFAULT_TURN_SECONDS)],
        coerce=int,
        initial=Match.DEFAULT_TURN_SECONDS,
    )
    rated = forms.BooleanField(required=False, initial=True)
    key = forms.SlugField(max_length=16, widget=forms.HiddenInput, initial=unguessable_id)

    def __init__(self, data: Any, player: Player, club: Club | None) -> None:
        super().__init__(data, initial={"format": next(iter(formats())), "rival_1": OPEN_SEAT})
        members = [str(m.player) for m in members_of(club) if m.player != player] if club else []
        choices: list[Any] = [
            ("", "Nobody"),
            (OPEN_SEAT, "An open seat"),
            *([("Members", [(name, name) for name in members])] if members else []),
            ("Bots", [(STRONG, "A strong bot"), (RANDOM, "A random bot")]),
        ]
        for number in range(1, most_seats()):
            self.fields[f"rival_{number}"] = forms.ChoiceField(
                label=f"Opponent {number}", choices=choices, required=False
            )

    @property
    def rivals(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("rival_")]


@login_required
@never_cache
def new_match(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    own_clubs = list(clubs_of(player))
    slug = request.GET.get("club", own_clubs[0].slug if own_clubs else "")
    club = get_joined_club(player, slug) if slug else None
    chosen_orders = json_from_form(request, "order")

    def act(format: str, turn_seconds: int, rated: bool, key: str, **rivals: str) -> HttpResponse:
        game, chosen = formats()[format]
        names = [None if name == OPEN_SEAT else name for name in rivals.values() if name]
        asked = MatchRequest(
            game.key, [player.username, *names], slug or None, chosen.options, turn_seconds, rated
        )
        accepted = orders.parse_standing_orders(chosen_orders)
        # A form that is sent twice makes one match, and one that is changed makes another.
        match = seating.create_match(
            player, asked, f"{key}:{asked.digest}", accepted if is_slow_pace(turn_seconds) else None
        )
        return redirect(match)

    return handle_form(
        request,
        NewMatchForm(post_data(request), player, club),
        act,
        "matches/new_match.html",
        club=club,
        own_clubs=own_clubs,
        chosen_orders=chosen_orders,
        formats=formats().items(),
        games=all_games(),
        live_seconds=LIVE_TURN_SECONDS,
        slow_seconds=Match.DEFAULT_TURN_SECONDS,
    )


@post_action
def play_a_bot(request: HttpRequest) -> HttpResponse:
    """Starts the game's quickest format, with the fewest bots. A double tap makes one match."""

    def act() -> HttpResponse:
        player, game = current_player(request), get_game(request.POST.get("game"))
        asked = MatchRequest(game.key, [player.username, *[STRONG] * (game.seats[0] - 1)])
        if game.formats:
            asked = replace(asked, options=game.formats[0].options)
        return redirect(
            match_lists.untouched_bot_match(player, game.key) or seating.create_match(player, asked)
        )

    return run_or_redirect(request, act, "home")

"""The form that starts a match, and the one tap that seats bots."""

from typing import Any, NamedTuple

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from games.clubs.selectors import clubs_of, get_joined_club, get_person, members_of
from games.matches.services import bot_games, orders, seating
from games.matches.services.seating import MatchRequest
from games.models import Club, Match, Player
from games.models.matches import DAY, is_slow_pace
from games.names import display_name
from games.rules.bots import BOTS
from games.rules.protocol import Game, Option
from games.rules.registry import all_games, formats, most_seats
from games.web.forms import Form, key_field
from games.web.helpers import (
    current_player,
    handle_form,
    json_from_form,
    post_action,
    post_data,
    run_or_redirect,
)

MINUTE, HOUR = 60, 60 * 60
PACES = {
    MINUTE: "1 minute",
    2 * MINUTE: "2 minutes",
    10 * MINUTE: "10 minutes",
    12 * HOUR: "12 hours",
    DAY: "1 day",
    3 * DAY: "3 days",
    7 * DAY: "1 week",
}
# No name can be this, since a bot's is the only kind with the prefix.
OPEN_SEAT = "bot:none"


class Pace(NamedTuple):
    seconds: int
    label: str
    is_slow: bool


class GameForm(Form):
    """Chooses a game, in one of its formats, and its options."""

    format = forms.ChoiceField(
        choices=lambda: [(key, key) for key in formats()], initial=lambda: next(iter(formats()))
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for game in all_games():
            for option in game.options:
                self.fields[f"{game.key}_{option.name}"] = _option_field(option)

    @property
    def option_fields(self) -> list[tuple[Game[Any], list[forms.BoundField]]]:
        return [
            (g, [self[f"{g.key}_{o.name}"] for o in g.options]) for g in all_games() if g.options
        ]

    def unused_fields(self) -> list[str]:
        game, _ = formats().get(self.cleaned_data.get("format", ""), (None, None))
        return [field.name for each, own in self.option_fields if each is not game for field in own]

    def game_and_options(self) -> tuple[Game[Any], dict[str, Any]]:
        game, chosen = formats()[self.cleaned_data["format"]]
        typed = {o.name: self.cleaned_data[f"{game.key}_{o.name}"] for o in game.options}
        return game, chosen.options | {
            name: value for name, value in typed.items() if value not in ("", None)
        }


class NewMatchForm(GameForm):
    turn_seconds = forms.TypedChoiceField(
        choices=PACES,
        coerce=int,
        initial=Match.DEFAULT_TURN_SECONDS,
    )
    rated = forms.BooleanField(required=False, initial=True)
    key = key_field()

    def __init__(
        self, data: Any, player: Player, club: Club | None, initial: dict[str, str]
    ) -> None:
        super().__init__(data, initial=initial)
        members = [str(m.player) for m in members_of(club) if m.player != player] if club else []
        choices: list[Any] = [
            ("", "Nobody"),
            (OPEN_SEAT, "An open seat"),
            *([("Members", [(name, name) for name in members])] if members else []),
            ("Bots", [(bot, display_name(bot)) for bot in reversed(BOTS)]),
        ]
        for number in range(1, most_seats()):
            self.fields[f"rival_{number}"] = forms.ChoiceField(
                label=f"Opponent {number}", choices=choices, required=False
            )

    @property
    def paces(self) -> list[Pace]:
        return [Pace(seconds, label, is_slow_pace(seconds)) for seconds, label in PACES.items()]

    @property
    def rivals(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("rival_")]


def _option_field(option: Option) -> forms.Field:
    label, values = option.title or option.meaning, option.values
    if isinstance(values, range):
        return forms.IntegerField(
            label=label,
            min_value=values[0],
            max_value=values[-1],
            required=False,
            help_text="Leave it empty to play as chosen above.",
        )
    by_text = {str(value): value for value in values}
    return forms.TypedChoiceField(
        label=label,
        choices=[(text, option.label_of(value)) for text, value in by_text.items()],
        coerce=by_text.get,
        initial=option.default,
        required=False,
    )


def _asked_for(request: HttpRequest, club: Club | None) -> dict[str, str]:
    """A challenge names its `rival` and its `game`."""
    rival = request.GET.get("rival")
    asked = {"rival_1": str(get_person(club, rival)) if club and rival else OPEN_SEAT}
    fitting = [key for key, (game, _) in formats().items() if game.key == request.GET.get("game")]
    return asked | ({"format": fitting[0]} if fitting else {})


@login_required
@never_cache
def new_match(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    own_clubs = list(clubs_of(player))
    slug = request.GET.get("club", own_clubs[0].slug if own_clubs else "")
    club = get_joined_club(player, slug) if slug else None
    chosen_orders = json_from_form(request, "order")
    form = NewMatchForm(post_data(request), player, club, _asked_for(request, club))

    def act(turn_seconds: int, rated: bool, key: str, **more: str) -> HttpResponse:
        game, options = form.game_and_options()
        rivals = filter(None, (more[field.name] for field in form.rivals))
        names = [None if name == OPEN_SEAT else name for name in rivals]
        asked = MatchRequest(
            game.key, [player.username, *names], slug or None, options, turn_seconds, rated
        )
        accepted = orders.parse_standing_orders(chosen_orders)
        # A form that is sent twice makes one match, and one that is changed makes another.
        match = seating.create_match(
            player, asked, f"{key}:{asked.digest}", accepted if is_slow_pace(turn_seconds) else None
        )
        return redirect(match)

    return handle_form(
        request,
        form,
        act,
        "matches/new_match.html",
        club=club,
        own_clubs=own_clubs,
        chosen_orders=chosen_orders,
        formats=formats().items(),
        games=all_games(),
    )


@post_action
def play_a_bot(request: HttpRequest) -> HttpResponse:
    def act() -> HttpResponse:
        game, bot = request.POST.get("game"), request.POST.get("bot", "")
        return redirect(bot_games.play_a_bot(current_player(request), game, bot))

    return run_or_redirect(request, act, "home")

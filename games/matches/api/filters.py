"""The query that narrows a list of matches."""

from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils.dateparse import parse_date
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request

from games.clubs.selectors import get_club
from games.errors import Malformed
from games.matches.selectors import match_lists
from games.matches.selectors.search import Outcome, search_matches, whom
from games.models import Match, Status
from games.rules.registry import get_game
from games.web.long_polling import WaitSerializer
from games.web.parsers import validated_data
from games.web.schema import GAME_HELP_TEXT

MOST_PLAYERS = 8


@extend_schema_field(OpenApiTypes.STR)
class DayOrMomentField(serializers.DateTimeField):
    default_error_messages = {
        "invalid": "Give a day or a time, as 2026-03-14 or 2026-03-14T20:00Z. Write + as %2B."
    }

    def to_internal_value(self, value: Any) -> Any:
        try:
            day = parse_date(value)
        except ValueError:
            self.fail("invalid")
        return day or super().to_internal_value(value)


class MatchQuerySerializer(WaitSerializer):
    """Each narrows the list. `club`, `tournament` and `waiting_on` also choose which list it is."""

    waiting_on = serializers.ChoiceField(
        [("me", "Your turns and invitations, most urgent first")], required=False
    )
    club = serializers.CharField(required=False, help_text="A slug: that club's matches.")
    tournament = serializers.CharField(required=False, help_text="An id: its matches.")
    status = serializers.ChoiceField(Status.choices, required=False)
    game = serializers.CharField(required=False, help_text=GAME_HELP_TEXT)
    player = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="A whole name, or an id. Repeat it for the matches that have them all.",
    )
    opponent = serializers.CharField(
        required=False, help_text="Another's, who played the first `player`, or else you."
    )
    season = serializers.CharField(
        required=False, help_text="An id, a name or `current`, with `club`."
    )
    result = serializers.ChoiceField(
        Outcome.choices,
        required=False,
        help_text="The first `player`'s, or else yours. Ahead, level and behind need `opponent`.",
    )
    counted = serializers.BooleanField(
        required=False, allow_null=True, help_text="Whether a club's figures count it."
    )
    since = DayOrMomentField(required=False, help_text="Ended on this day or time, or later.")
    until = DayOrMomentField(required=False, help_text="Ended on this day or time, or earlier.")
    first_day = serializers.DateField(required=False, help_text="Ended on this day or later.")
    last_day = serializers.DateField(required=False, help_text="Ended on this day or earlier.")

    def validate_game(self, key: str) -> str:
        return get_game(key).key

    def validate_player(self, names: list[str]) -> list[str]:
        if len(names) > MOST_PLAYERS:
            raise serializers.ValidationError(f"No match has more than {MOST_PLAYERS} players.")
        return names

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if empty := [name for name in self.fields if self.initial_data.get(name) == ""]:
            raise Malformed(f"“{empty[0]}” is empty: give it a value, or leave it out.")
        for name, of_days in (("since", "first_day"), ("until", "last_day")):
            if name in attrs and of_days in attrs:
                raise Malformed(f"Give “{name}” or “{of_days}”, and not both.")
            if type(attrs.get(name)) is date:
                attrs[of_days] = attrs.pop(name)
        return attrs


def matches_asked_for(request: Request) -> QuerySet[Match]:
    asked, reader = validated_data(MatchQuerySerializer, request.query_params), request.user
    del asked["wait"]
    club = get_club(reader, asked.pop("club")) if "club" in asked else None
    match_status, players = asked.pop("status", None), whom(asked.pop("player", []))
    opponents = whom([asked.pop("opponent")] if "opponent" in asked else [])
    found = search_matches(
        reader, club, players=players[:1], along_with=players[1:], opponents=opponents, **asked
    )
    return match_lists.with_status(found, match_status) if match_status else found

"""The JSON of matches."""

from operator import attrgetter
from typing import Any

from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from games.lib.strict_json import MAX_NUMBER
from games.matches.selectors.seat_views import SeatView
from games.models import Abandonment, Match, Status
from games.rules.position import RANKING_ORDER
from games.web.long_polling import MAX_SECONDS
from games.web.pagination import PageSerializer
from games.web.parsers import StringField, lookup_field
from games.web.schema import GAME_HELP_TEXT, game_field


class NewMatchSerializer(serializers.Serializer[Any]):
    game = StringField(help_text=GAME_HELP_TEXT)
    players = serializers.ListField(
        child=lookup_field(allow_null=True),
        help_text="One entry for each seat, yours included: a username, `bot:random`, "
        "`bot:medium`, `bot:strong`, or null for an open seat.",
    )
    club = StringField(required=False, allow_null=True, help_text="The club's slug.")
    options = game_field("Options", required=False)
    turn_seconds = serializers.IntegerField(
        min_value=Match.TURN_SECONDS[0],
        max_value=Match.TURN_SECONDS[-1],
        default=Match.DEFAULT_TURN_SECONDS,
    )
    rated = serializers.BooleanField(default=True)


class ResultSerializer(serializers.Serializer[Any]):
    scores = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="A table result may lack them."
    )
    ranks = serializers.ListField(child=serializers.IntegerField())


class MatchSerializer(serializers.Serializer[SeatView]):
    """A match as you may see it. Lists are by seat; the seat order is drawn when it starts."""

    id = serializers.CharField(source="match.public_id")
    game = serializers.CharField(source="match.game")
    rules = serializers.IntegerField(source="match.rules_version")
    options = game_field("Options", source="match.options")
    club = serializers.CharField(allow_null=True)
    tournament = serializers.CharField(source="match.tournament_id", allow_null=True)
    rated = serializers.BooleanField(source="match.is_rated")
    turn_seconds = serializers.IntegerField(source="match.turn_seconds")
    status = serializers.ChoiceField(Status.values, source="match.status")
    players = serializers.ListField(child=serializers.CharField(allow_null=True))
    joined = serializers.ListField(child=serializers.BooleanField())
    declined = serializers.ListField(
        child=serializers.CharField(allow_null=True), help_text="Who last gave up an open seat."
    )
    presence = serializers.ListField(child=serializers.ChoiceField(RANKING_ORDER))
    seat = serializers.IntegerField(allow_null=True, help_text="Yours; null for an onlooker.")
    waiting_on = serializers.ListField(child=serializers.IntegerField())
    deadlines = serializers.ListField(child=serializers.DateTimeField(allow_null=True))
    deadline = serializers.DateTimeField(allow_null=True, help_text="The nearest of them.")
    orders = game_field("Orders", nullable=True)
    last_event = serializers.IntegerField(source="match.last_event")
    legal_moves = serializers.ListField(child=game_field("Move"))
    state = game_field("State", nullable=True)
    result = ResultSerializer(allow_null=True)
    at_table = serializers.BooleanField(
        source="match.is_offline_result", help_text="Played at a real table: it has no events."
    )
    void_reason = serializers.CharField(allow_null=True, help_text="Set if an organiser voided it.")
    version = serializers.CharField(source="match.version", help_text="Of its result.")
    abandonment = serializers.ChoiceField(Abandonment.values, allow_null=True)
    created_at = serializers.DateTimeField(source="match.created_at")
    expires_at = serializers.DateTimeField(allow_null=True)
    started_at = serializers.DateTimeField(source="match.started_at", allow_null=True)
    finished_at = serializers.DateTimeField(source="match.finished_at", allow_null=True)


# The values are already as JSON takes them, and a serializer's own walk would slow every move.
_SOURCES = {name: attrgetter(str(field.source)) for name, field in MatchSerializer().fields.items()}


def match_json(request: Request, match: Match) -> dict[str, Any]:
    view = SeatView(match, request.user)
    return {name: read(view) for name, read in _SOURCES.items()}


def match_response(request: Request, match: Match, code: int = status.HTTP_200_OK) -> Response:
    return Response(match_json(request, match), code)


class WaitSerializer(serializers.Serializer[Any]):
    wait = serializers.FloatField(
        min_value=0, default=0, help_text=f"Seconds to wait for news; {MAX_SECONDS} at most."
    )

    def validate_wait(self, seconds: float) -> float:
        if not seconds <= MAX_NUMBER:
            raise serializers.ValidationError("A valid number is required.")
        return seconds


class EventQuerySerializer(WaitSerializer):
    after = serializers.IntegerField(
        min_value=-1, max_value=2**31 - 1, default=-1, help_text="The last `n` that you have."
    )


class EventPageSerializer(PageSerializer):
    results = serializers.ListField(child=game_field("Event"))


class RecordSerializer(serializers.Serializer[Any]):
    """Every chance outcome and move of a match, face up."""

    format = serializers.CharField()
    id = serializers.CharField()
    game = serializers.CharField()
    rules = serializers.IntegerField()
    options = game_field("Options")
    rated = serializers.BooleanField()
    players = serializers.ListField(child=serializers.CharField())
    started_at = serializers.DateTimeField(allow_null=True)
    finished_at = serializers.DateTimeField()
    other_id = serializers.CharField(required=False)
    void_reason = serializers.CharField(required=False)
    played_on = serializers.DateField(required=False)
    table_result = ResultSerializer(required=False)
    events = serializers.ListField(child=serializers.DictField())

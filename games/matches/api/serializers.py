"""The JSON of matches."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from games.lib.signals import ratings_asked_for
from games.matches.selectors.seat_views import SeatView
from games.matches.selectors.words import move_labels, table_in_words
from games.models import Abandonment, Match, Status
from games.rules.position import RANKING_ORDER
from games.web.long_polling import WaitSerializer
from games.web.pagination import PageSerializer
from games.web.parsers import StringField, lookup_field
from games.web.schema import (
    GAME_HELP_TEXT,
    LookSerializer,
    RatingChangeSerializer,
    game_field,
    list_with_gaps,
)

EVENTS_PER_PAGE = 1000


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
    daily = serializers.DateField(allow_null=True, help_text="The day whose daily deal it is.")
    rated = serializers.BooleanField(source="match.is_rated")
    turn_seconds = serializers.IntegerField(source="match.turn_seconds")
    status = serializers.ChoiceField(Status.values, source="match.status")
    players = serializers.ListField(child=serializers.CharField(allow_null=True))
    player_ids = serializers.ListField(
        child=serializers.CharField(allow_null=True), help_text="Null for a bot or an open seat."
    )
    invited_by = serializers.CharField(
        allow_null=True, help_text="Who offered you your seat. Null if that was nobody else."
    )
    joined = serializers.ListField(child=serializers.BooleanField())
    ready = serializers.ListField(
        child=serializers.BooleanField(), help_text="Joined, and for a live match, still here."
    )
    is_rematch = serializers.BooleanField(source="match.is_rematch")
    looks = list_with_gaps(LookSerializer)
    missed_deadlines = serializers.IntegerField(
        allow_null=True, help_text="Yours, in a row. The third marks you away."
    )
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
    rating_changes = RatingChangeSerializer(
        many=True, allow_null=True, help_text="Null unless it counts, and until it has been rated."
    )
    text = serializers.CharField(
        required=False, help_text="With `text=true`: the table in a few lines, under a headline."
    )
    legal_move_labels = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="With `text=true`: one for each of `legal_moves`.",
    )


class TextSerializer(serializers.Serializer[Any]):
    text = serializers.BooleanField(default=False, help_text="Say it in words too.")


takes_text = extend_schema(parameters=[TextSerializer])
"""For each method that replies with matches or events."""


def wants_text(request: Request) -> bool:
    return request.query_params.get("text", "").lower() in serializers.BooleanField.TRUE_VALUES


# The values are already as JSON takes them, and a serializer's own walk would slow every move.
_SOURCES = {
    name: attrgetter(str(field.source))
    for name, field in MatchSerializer().fields.items()
    if name not in ("rating_changes", "text", "legal_move_labels")
}


def matches_json(request: Request, matches: Sequence[Match]) -> Iterator[dict[str, Any]]:
    ratings: Any = {}
    if finished := [each for each in matches if each.status == Status.FINISHED]:
        ((_, ratings),) = ratings_asked_for.send(Match, matches=finished)
    for match in matches:
        view = SeatView(match, request.user)
        found = {name: read(view) for name, read in _SOURCES.items()}
        found["rating_changes"] = ratings.get(match.pk)
        if wants_text(request):
            found |= {"text": table_in_words(view), "legal_move_labels": move_labels(view)}
        yield found


def match_response(request: Request, match: Match, code: int = status.HTTP_200_OK) -> Response:
    return Response(next(matches_json(request, [match])), code)


class EventQuerySerializer(WaitSerializer):
    after = serializers.IntegerField(
        min_value=-1, max_value=2**31 - 1, default=-1, help_text="The last `n` that you have."
    )
    limit = serializers.IntegerField(min_value=1, default=EVENTS_PER_PAGE)

    def validate_limit(self, limit: int) -> int:
        return min(limit, EVENTS_PER_PAGE)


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

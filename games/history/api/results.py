"""The API of offline results, which it calls table results."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.history.formats.results.ranking import Placing
from games.history.services import offline_results
from games.matches.api.serializers import MatchSerializer, match_response, takes_text
from games.rules.record import SCORES
from games.web.authentication import authenticated_player
from games.web.parsers import (
    IDEMPOTENCY_KEY,
    IF_MATCH,
    StringField,
    idempotency_key,
    if_match,
    lookup_field,
    validated_data,
)


class PlacingSerializer(serializers.Serializer[Any]):
    name = lookup_field(help_text="A member's, or else a guest's.")
    place = serializers.IntegerField(min_value=1, max_value=99, allow_null=True, default=None)
    score = serializers.IntegerField(
        min_value=SCORES[0], max_value=SCORES[-1], allow_null=True, default=None
    )


class PlacingsSerializer(serializers.Serializer[Any]):
    """Ranks come from the places, or else from the scores."""

    players = PlacingSerializer(many=True)


class TableResultSerializer(PlacingsSerializer):
    """Ranks come from the places, or else from the scores."""

    game = StringField()
    date = serializers.DateField(help_text="In the club's time zone.")


def _result(request: Request) -> dict[str, Any]:
    asked = validated_data(TableResultSerializer, request.data)
    placings = [Placing(**each) for each in asked["players"]]
    return {"game": asked["game"], "day": asked["date"], "placings": placings}


class ResultsView(APIView):
    @takes_text
    @extend_schema(
        request=TableResultSerializer,
        responses={201: MatchSerializer},
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, slug: str) -> Response:
        """Enter the result of a game played at a real table.

        For organisers, and where the club has `members_report`, for a member who played in it.
        """
        key = idempotency_key(request)
        match = offline_results.enter_result(
            authenticated_player(request), slug, **_result(request), key=key
        )
        return match_response(request, match, status.HTTP_201_CREATED)


class ResultView(APIView):
    @takes_text
    @extend_schema(request=TableResultSerializer, responses=MatchSerializer, parameters=[IF_MATCH])
    def put(self, request: Request, id: str) -> Response:
        """Correct a table result. For organisers."""
        match = offline_results.correct_result(
            authenticated_player(request), id, **_result(request), version=if_match(request)
        )
        return match_response(request, match)

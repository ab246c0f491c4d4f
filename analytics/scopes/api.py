"""The query that narrows a club's figures, which count its finished, rated matches."""

from typing import Any

from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.views import APIView

from analytics.scopes.selectors import Scope
from games.clubs.selectors import get_club
from games.web.parsers import validated_data
from games.web.schema import GAME_HELP_TEXT


class GameQuerySerializer(serializers.Serializer[Any]):
    game = serializers.CharField(help_text=GAME_HELP_TEXT)


class SeasonQuerySerializer(GameQuerySerializer):
    season = serializers.CharField(
        required=False, help_text="An id, a name or `current`. By default, all time."
    )


class FigureQuerySerializer(SeasonQuerySerializer):
    player = serializers.CharField(required=False, help_text="An id or a name: their seats only.")
    players = serializers.IntegerField(required=False, help_text="The number at the table.")


class ScopedView(APIView):
    """For anyone who can see the club."""

    permission_classes = [AllowAny]
    query: type[GameQuerySerializer]

    def scope(self) -> Scope:
        club = get_club(self.request.user, self.kwargs["slug"])
        return Scope.from_query(club, validated_data(self.query, self.request.query_params))

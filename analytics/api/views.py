"""A club's figures, which count its finished, rated matches."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from analytics import selectors
from games.api.paging import PageSerializer
from games.api.parsing import validated
from games.models import Club
from games.rules.registry import get_game
from games.selectors.clubs import get_club


class FigureQuerySerializer(serializers.Serializer[Any]):
    game = serializers.CharField(help_text="`gazump` or `jazzy_gops`.")


def _interval() -> serializers.ListField:
    return serializers.ListField(
        child=serializers.FloatField(), min_length=2, max_length=2, help_text="95%: low and high."
    )


class EntrySerializer(serializers.Serializer[selectors.Entry]):
    rank = serializers.IntegerField()
    player = serializers.CharField(source="player.username")
    guest = serializers.BooleanField(source="player.is_guest")
    rating = serializers.FloatField()
    interval = _interval()
    played = serializers.IntegerField()
    wins = serializers.IntegerField(help_text="First places, shared ones included.")


class LeaderboardSerializer(PageSerializer):
    results = EntrySerializer(many=True)


class GazumpCardSerializer(serializers.Serializer[Any]):
    card = serializers.IntegerField()
    dealt = serializers.IntegerField(help_text="Opening hands with at least one.")
    wins = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True)
    expected = serializers.FloatField(allow_null=True, help_text="The mean of 1 / players.")
    interval = _interval()


class JazzyGopsCardSerializer(serializers.Serializer[Any]):
    card = serializers.CharField()
    bids = serializers.IntegerField(help_text="Tied tricks count too.")
    taken = serializers.IntegerField()
    take_rate = serializers.FloatField(allow_null=True)
    interval = _interval()


@extend_schema_field(
    PolymorphicProxySerializer(
        "CardRow", [GazumpCardSerializer, JazzyGopsCardSerializer], resource_type_field_name=None
    )
)
class CardRowField(serializers.DictField):
    pass


class CardsSerializer(PageSerializer):
    results = serializers.ListField(child=CardRowField())


def _club_and_game(request: Request, slug: str) -> tuple[Club, str]:
    club = get_club(request.user, slug)
    return club, get_game(validated(FigureQuerySerializer, request.query_params)["game"]).key


class LeaderboardView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(parameters=[FigureQuerySerializer], responses=LeaderboardSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Everyone with a rated match of the game, best first."""
        entries = selectors.leaderboard(*_club_and_game(request, slug))
        return Response(LeaderboardSerializer({"results": entries}).data)


class CardsView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(parameters=[FigureQuerySerializer], responses=CardsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """How each card of the game has fared."""
        figures = selectors.figures(*_club_and_game(request, slug))
        return Response(CardsSerializer({"results": figures[0].rows if figures else []}).data)

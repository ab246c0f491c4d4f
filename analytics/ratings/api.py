"""The API of leaderboards, champions, form and records."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.ratings.selectors import highlights
from analytics.ratings.selectors.leaderboards import Leaderboard
from analytics.ratings.selectors.movements import movements
from analytics.ratings.selectors.titles import titles
from analytics.scopes.api import (
    GameQuerySerializer,
    ScopedView,
    SeasonQuerySerializer,
)
from analytics.shared.serializers import interval_field
from games.clubs.api import PersonSerializer, SeasonSerializer
from games.web.pagination import PageSerializer
from games.web.schema import LookSerializer


class EntrySerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField(source="standing.player.username")
    player_id = serializers.CharField(source="standing.player.public_id")
    guest = serializers.BooleanField(source="standing.player.is_guest")
    look = LookSerializer(source="standing.player.look")
    rating = serializers.FloatField(source="standing.rating")
    interval = interval_field(source="standing.interval")
    provisional = serializers.BooleanField(source="standing.is_provisional")
    clear_of_next = serializers.BooleanField(
        source="is_clear_of_next", help_text="False when the gap below is within noise."
    )
    played = serializers.IntegerField(source="standing.played")
    wins = serializers.IntegerField(source="standing.wins", help_text="First places, even shared.")


class MovementSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="player.username")
    player_id = serializers.CharField(source="player.public_id")
    places = serializers.IntegerField(help_text="Up is positive.")
    points = serializers.IntegerField(help_text="Of rating.")


class LeaderboardSerializer(PageSerializer):
    results = EntrySerializer(many=True)
    changes = MovementSerializer(many=True, help_text="Of those who were on it then too.")
    changes_since = serializers.CharField(allow_blank=True, help_text='Such as "since Spring".')
    clear_leader = serializers.CharField(
        source="board.clear_leader.username",
        allow_null=True,
        help_text="Null while it may be luck.",
    )
    updating = serializers.BooleanField(
        source="board.is_updating",
        help_text="Some results are not in it yet: ask again in a moment.",
    )


class TitleSerializer(serializers.Serializer[Any]):
    season = SeasonSerializer()
    champions = PersonSerializer(many=True, help_text="None if everyone was still provisional.")
    clear = serializers.BooleanField(source="is_clear")
    why = serializers.CharField()


class TitlesSerializer(PageSerializer):
    results = TitleSerializer(many=True)


class RatingPointSerializer(serializers.Serializer[Any]):
    match = serializers.CharField(source="match_public_id", allow_null=True)
    at = serializers.DateTimeField()
    rating = serializers.FloatField()
    gain = serializers.IntegerField(help_text="What the match added, in whole points.")
    interval = interval_field()
    place = serializers.IntegerField()
    players = serializers.IntegerField(source="table_size")


class FormSerializer(serializers.Serializer[Any]):
    player = PersonSerializer()
    played = serializers.IntegerField()
    wins = serializers.IntegerField()
    history = RatingPointSerializer(many=True, source="points", help_text="Oldest first.")


class ClubRecordSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="longest_streak, biggest_comeback or closest_finish.")
    size = serializers.IntegerField()
    unit = serializers.CharField()
    player = PersonSerializer()
    match = serializers.CharField(source="match.public_id")


class HighlightsSerializer(serializers.Serializer[Any]):
    in_form = FormSerializer(many=True)
    records = ClubRecordSerializer(many=True)


class LeaderboardView(ScopedView):
    query = SeasonQuerySerializer

    @extend_schema(parameters=[query], responses=LeaderboardSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Everyone with a rated match of the game, best first, less closed accounts.

        Each season starts afresh."""
        scope = self.scope()
        entries, moved = (board := Leaderboard(scope)).entries(), movements(scope, board)
        changes = [
            {"player": entry.standing.player, **movement._asdict()}
            for entry in entries
            if (movement := moved.by_player.get(entry.standing.player_id)) is not None
        ]
        found = {"board": board, "results": entries, "changes": changes}
        return Response(LeaderboardSerializer(found | {"changes_since": moved.since}).data)


class ChampionsView(ScopedView):
    query = GameQuerySerializer

    @extend_schema(parameters=[query], responses=TitlesSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The champions of finished seasons, latest first."""
        return Response(TitlesSerializer({"results": titles(self.scope())}).data)


class HighlightsView(ScopedView):
    query = GameQuerySerializer

    @extend_schema(parameters=[query], responses=HighlightsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Who is in form at the game, and the club's records in it."""
        scope = self.scope()
        found = {"in_form": highlights.in_form(scope), "records": highlights.club_records(scope)}
        return Response(HighlightsSerializer(found).data)

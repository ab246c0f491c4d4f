"""The API of a season's page."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.ratings.api import ClubRecordSerializer, TitleSerializer
from analytics.scopes.api import GameQuerySerializer, ScopedView
from analytics.seasons.selectors import season_report
from games.clubs.api import PersonSerializer, SeasonSerializer
from games.web.schema import list_with_gaps


class ReportQuerySerializer(GameQuerySerializer):
    season = serializers.CharField(
        required=False, help_text="An id or a name. By default, the latest that has begun."
    )


class SeasonResultSerializer(serializers.Serializer[Any]):
    rating = serializers.FloatField()
    played = serializers.IntegerField()
    wins = serializers.IntegerField()


class ProgressSerializer(serializers.Serializer[Any]):
    player = PersonSerializer()
    by_season = list_with_gaps(SeasonResultSerializer, source="standings")


class ImprovementSerializer(serializers.Serializer[Any]):
    player = PersonSerializer()
    points = serializers.IntegerField(help_text="Of rating, since the season before.")
    clear = serializers.BooleanField(source="is_clear", help_text="False if it may be luck.")
    text = serializers.CharField()


class HabitChangeSerializer(serializers.Serializer[Any]):
    player = PersonSerializer(allow_null=True, help_text="Null for the whole club.")
    figure = serializers.CharField(help_text="The habit's key.")
    row = serializers.CharField()
    text = serializers.CharField()


class SeasonReportSerializer(serializers.Serializer[Any]):
    season = SeasonSerializer()
    over = serializers.BooleanField(source="is_over")
    matches = serializers.IntegerField()
    title = TitleSerializer(allow_null=True, help_text="Null until it is over.")
    most_improved = ImprovementSerializer(allow_null=True)
    records = ClubRecordSerializer(many=True)
    habit_changes = HabitChangeSerializer(many=True, help_text="Only those beyond noise.")
    seasons = SeasonSerializer(many=True, help_text="Those of `by_season`. This one is the last.")
    progress = ProgressSerializer(many=True, help_text="The top 100 of its leaderboard.")


class SeasonReportView(ScopedView):
    query = ReportQuerySerializer

    @extend_schema(parameters=[query], responses=SeasonReportSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A season's champion and why, the most improved, its records, and what changed."""
        return Response(SeasonReportSerializer(season_report(self.scope())).data)

"""The API of a player's page."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.dashboard.selectors.careers import career_of
from analytics.dashboard.selectors.comparisons import compare
from analytics.figures.api import FigureSerializer
from analytics.ratings.api import EntrySerializer, RatingPointSerializer
from analytics.scopes.api import (
    ScopedView,
    SeasonQuerySerializer,
)
from analytics.shared.serializers import accuracy_field, interval_field
from games.clubs.api import PersonSerializer, SeasonSerializer
from games.clubs.selectors import get_person


class HeadToHeadSerializer(serializers.Serializer[Any]):
    opponent = PersonSerializer()
    ahead = serializers.IntegerField()
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class SkillSerializer(serializers.Serializer[Any]):
    """The coach's measure, over reviewed matches: rated ones, and a player's practice."""

    accuracy = accuracy_field()
    accuracy_interval = interval_field(allow_null=True)
    matches = serializers.IntegerField()
    choices = serializers.IntegerField()
    mistakes = serializers.IntegerField()
    loss = serializers.FloatField(help_text="The chance to win that a choice costs, on average.")
    interval = interval_field(allow_null=True)
    relative_loss = serializers.FloatField(
        allow_null=True, help_text="1 is what random choices would lose in the same positions."
    )
    relative_interval = interval_field(allow_null=True)


class CareerLuckSerializer(serializers.Serializer[Any]):
    matches = serializers.IntegerField(help_text="Those that have been reviewed.")
    wins = serializers.FloatField(help_text="What luck added to their wins. It may be negative.")
    unusual = serializers.BooleanField(source="is_unusual")


class PlayerSeasonSerializer(serializers.Serializer[Any]):
    season = SeasonSerializer(source="ladder.season")
    rating = serializers.FloatField()
    played = serializers.IntegerField()
    wins = serializers.IntegerField()


class CareerSerializer(serializers.Serializer[Any]):
    player = PersonSerializer()
    standing = EntrySerializer(source="entry", allow_null=True)
    history = RatingPointSerializer(many=True, help_text="Recent rated matches, oldest first.")
    by_season = PlayerSeasonSerializer(many=True, help_text="Oldest first.")
    head_to_head = HeadToHeadSerializer(many=True)
    nemesis = HeadToHeadSerializer(allow_null=True, help_text="Null if it may be noise.")
    favourite_victim = HeadToHeadSerializer(allow_null=True)
    habits = FigureSerializer(many=True, help_text="Their play, against the club's.")
    luck = CareerLuckSerializer(allow_null=True, help_text="Of the deal and the dice, in Gazump.")
    skill = SkillSerializer(allow_null=True)
    practice_matches = serializers.IntegerField(help_text="Those of `skill` that had a bot.")
    club_skill = SkillSerializer(allow_null=True, help_text="In everyone's rated matches.")


class CareerView(ScopedView):
    query = SeasonQuerySerializer

    @extend_schema(parameters=[query], responses=CareerSerializer)
    def get(self, request: Request, slug: str, player: str) -> Response:
        """The ratings, rivals, habits, luck and skill of a player, given by id or name."""
        scope = self.scope()
        career = career_of(scope, get_person(scope.club, player))
        return Response(CareerSerializer(career).data)


class ComparisonQuerySerializer(SeasonQuerySerializer):
    first = serializers.CharField(help_text="A player's id or name.")
    second = serializers.CharField(help_text="Another's.")


class DifferenceSerializer(serializers.Serializer[Any]):
    figure = serializers.CharField(source="figure.key", help_text="The habit's key.")
    subject = serializers.CharField()
    first = serializers.FloatField(source="gap.seen")
    second = serializers.FloatField(source="gap.expected")


class ComparisonSerializer(serializers.Serializer[Any]):
    verdict = serializers.CharField()
    better = PersonSerializer(allow_null=True, help_text="Null unless their results show it.")
    first = CareerSerializer()
    second = CareerSerializer()
    head_to_head = HeadToHeadSerializer(help_text="The first's record against the second.")
    differences = DifferenceSerializer(
        many=True, source="clear_habits", help_text="In their habits, beyond noise."
    )


class ComparisonView(ScopedView):
    query = ComparisonQuerySerializer

    @extend_schema(parameters=[query], responses=ComparisonSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Two players side by side, and whether either is clearly the better."""
        scope = self.scope()
        both = (get_person(scope.club, request.query_params[each]) for each in ("first", "second"))
        return Response(ComparisonSerializer(compare(scope, *both)).data)

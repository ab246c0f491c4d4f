"""A finished match's review."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from analytics.reviews.api.coach import DecisionSerializer, StorySerializer
from analytics.reviews.services.reviews import get_or_request_review
from analytics.shared.registry import ANALYTICS
from analytics.shared.serializers import AtEventSerializer
from games.matches.selectors.lookups import get_match


class ChancesSerializer(AtEventSerializer):
    win_chance = serializers.ListField(
        child=serializers.FloatField(), help_text="After the event, by seat."
    )


class TurningPointSerializer(AtEventSerializer):
    seat = serializers.IntegerField(help_text="Who gained the most.")
    swing = serializers.FloatField()


class ReviewSerializer(serializers.Serializer[Any]):
    """`decisions` go by what each seat could see. Each game adds keys of its own."""

    method = serializers.ChoiceField(["exact", "simulation"])
    rollouts = serializers.IntegerField(allow_null=True, help_text="Ways on from each position.")
    error = serializers.FloatField(help_text="The 95% margin of a typical chance.")
    events = ChancesSerializer(many=True)
    turning_points = TurningPointSerializer(many=True)
    deciding_moment = TurningPointSerializer(
        help_text="What gave the winner the most that they never lost again."
    )
    decisions = DecisionSerializer(many=True)
    stories = StorySerializer(many=True, help_text="By seat.")

    def get_fields(self) -> dict[str, Any]:
        fields = super().get_fields()
        for details in filter(None, (each.details_serializer for each in ANALYTICS.values())):
            fields |= details().get_fields()
        return fields


class PendingSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()


class ReviewView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses={200: ReviewSerializer, 202: PendingSerializer})
    def get(self, request: Request, id: str) -> Response:
        """Each seat's chance after every event, and the coach's verdicts.

        On 202, ask again. One that could not be worked out is a 409, `review_failed`.
        """
        if findings := get_or_request_review(get_match(request.user, id)):
            return Response(findings)
        pending = {"detail": "The review is being worked out: ask again in a moment."}
        return Response(pending, status.HTTP_202_ACCEPTED, headers={"Retry-After": "1"})

"""A finished match's review."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from analytics.api.coach import DecisionSerializer, StorySerializer
from analytics.services.reviews import get_or_request_review
from games.matches.selectors.lookups import get_match


class AtEventSerializer(serializers.Serializer[Any]):
    n = serializers.IntegerField(help_text="The event.")


class ChancesSerializer(AtEventSerializer):
    win_chance = serializers.ListField(
        child=serializers.FloatField(), help_text="After the event, by seat."
    )


class TurningPointSerializer(AtEventSerializer):
    seat = serializers.IntegerField(help_text="Who gained the most.")
    swing = serializers.FloatField()


class LuckSerializer(serializers.Serializer[Any]):
    """`fair_share` and the five causes add up to `result`."""

    seat = serializers.IntegerField()
    fair_share = serializers.FloatField()
    deal = serializers.FloatField(help_text="The cards, and the seat order.")
    dice = serializers.FloatField()
    own_choices = serializers.FloatField()
    other_choices = serializers.FloatField()
    leaving = serializers.FloatField(help_text="Anyone's resigning, or being away at the end.")
    result = serializers.FloatField()


class ChoiceSerializer(AtEventSerializer):
    seat = serializers.IntegerField()
    move = serializers.DictField()
    win_chance = serializers.FloatField()
    alternative = serializers.DictField()
    alternative_win_chance = serializers.FloatField()
    error = serializers.FloatField(help_text="The 95% margin of the difference.")
    mistake = serializers.BooleanField(help_text="In hindsight, and beyond the error.")


def _dicts() -> serializers.ListField:
    return serializers.ListField(child=serializers.DictField())


class TrickSerializer(AtEventSerializer):
    prize = serializers.ListField(child=serializers.CharField())
    bids = _dicts()
    taker = serializers.IntegerField(allow_null=True)
    discarded = serializers.BooleanField()
    would_have_taken = serializers.ListField(
        child=_dicts(), help_text="By seat, the other bids that would have taken the prize."
    )


class DealSerializer(AtEventSerializer):
    piles = serializers.ListField(child=_dicts(), help_text="Each `card`, with its `worth`.")
    points = serializers.ListField(child=serializers.IntegerField())
    added = serializers.ListField(child=serializers.IntegerField())
    scores = serializers.ListField(child=serializers.IntegerField())


class ReviewSerializer(serializers.Serializer[Any]):
    """`decisions` go by what each seat could see. Gazump's other keys are hindsight."""

    method = serializers.ChoiceField(["exact", "simulation"])
    rollouts = serializers.IntegerField(allow_null=True, help_text="Ways on from each position.")
    error = serializers.FloatField(help_text="The 95% margin of a typical chance.")
    events = ChancesSerializer(many=True)
    turning_points = TurningPointSerializer(many=True)
    decisions = DecisionSerializer(many=True)
    stories = StorySerializer(many=True, help_text="By seat.")
    luck = LuckSerializer(many=True, required=False, help_text="Gazump.")
    choices = ChoiceSerializer(many=True, required=False, help_text="Gazump.")
    tricks = TrickSerializer(many=True, required=False, help_text="Jazzy Gops.")
    deals = DealSerializer(many=True, required=False, help_text="Jazzy Gops.")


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

"""The coach's JSON, and a hint during play."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from analytics.reviews.services.hints import hint_for
from analytics.shared.serializers import accuracy_field
from games.matches.selectors.lookups import get_match
from games.web.authentication import authenticated_player


class CoachedMoveSerializer(serializers.Serializer[Any]):
    move = serializers.DictField()
    win_chance = serializers.FloatField(help_text="As the seat can know it, against strong play.")
    good = serializers.BooleanField(help_text="False if choosing it is a mistake.")
    strong = serializers.BooleanField(help_text="True if choosing it costs no accuracy.")
    share = serializers.FloatField(
        allow_null=True, help_text="Jazzy Gops: how often strong play makes this bid."
    )
    why = serializers.CharField(allow_blank=True, help_text="Why the best move is better than it.")


class ReviewedMoveSerializer(CoachedMoveSerializer):
    played = serializers.BooleanField()


class DecisionSerializer(serializers.Serializer[Any]):
    n = serializers.IntegerField(help_text="The event.")
    seat = serializers.IntegerField()
    loss = serializers.FloatField(help_text="The best option's chance, less the played one's.")
    error = serializers.FloatField(help_text="The 95% error of the loss.")
    stake = serializers.FloatField(help_text="How much of a win its deal is played for.")
    mistake = serializers.BooleanField()
    by_server = serializers.BooleanField(help_text="By orders or a timeout, so never a mistake.")
    hinted = serializers.BooleanField(help_text="Made after a hint, so not part of any accuracy.")
    why = serializers.CharField(allow_blank=True, help_text="Why the best option is better.")
    options = ReviewedMoveSerializer(many=True, help_text="Every legal move, the best first.")


class StorySerializer(serializers.Serializer[Any]):
    """`fair_share` and the four causes add up to `result`. One that pushed the other way is 0."""

    seat = serializers.IntegerField()
    fair_share = serializers.FloatField()
    own_choices = serializers.FloatField()
    other_choices = serializers.FloatField()
    absence = serializers.FloatField(help_text="Moves by the server, and anyone's leaving.")
    luck = serializers.FloatField()
    result = serializers.FloatField()
    decided_by = serializers.ChoiceField(["play", "luck", "absence"])
    accuracy = accuracy_field()
    choices = serializers.IntegerField(
        help_text="The decisions that the seat made itself, unaided."
    )
    mistakes = serializers.IntegerField()
    loss = serializers.FloatField(help_text="The sum of their losses.")
    random_loss = serializers.FloatField(help_text="What choosing at random would have lost there.")
    costliest = serializers.ListField(
        child=serializers.IntegerField(),
        help_text="The `n` of up to three of them, mistakes first.",
    )


class HintSerializer(serializers.Serializer[Any]):
    options = CoachedMoveSerializer(many=True, help_text="Every legal move, the best first.")
    why = serializers.CharField(help_text="Why the first is better than the last.")


class HintView(APIView):
    @extend_schema(responses=HintSerializer)
    def get(self, request: Request, id: str) -> Response:
        """The coach's view of your choice, in a match against bots alone.

        That choice then does not count towards your accuracy.
        """
        return Response(hint_for(authenticated_player(request), get_match(request.user, id)))

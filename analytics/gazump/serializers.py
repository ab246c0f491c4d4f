"""What only Gazump adds to the API's schema."""

from typing import Any

from rest_framework import serializers

from analytics.shared.serializers import (
    AnswerRowSerializer,
    AnswerSerializer,
    WinsSerializer,
    interval_field,
)


class GazumpCardSerializer(serializers.Serializer[Any]):
    card = serializers.IntegerField()
    dealt = serializers.IntegerField(help_text="Opening hands with at least one.")
    wins = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True)
    expected = serializers.FloatField(allow_null=True, help_text="The mean of 1 / players.")
    interval = interval_field()


class HandsSerializer(WinsSerializer):
    expected = serializers.FloatField(
        allow_null=True, help_text="Strong play's chance with those very hands, at their tables."
    )


class TableRowSerializer(HandsSerializer, AnswerRowSerializer):
    players = serializers.IntegerField()
    strong_chance = serializers.FloatField()
    fair_share = serializers.FloatField()


class NextCardSerializer(serializers.Serializer[Any]):
    card = serializers.IntegerField()
    strong_chance = serializers.FloatField(allow_null=True, help_text="Null if no hand fits.")


class HandsAnswerSerializer(HandsSerializer, AnswerSerializer):
    players = serializers.IntegerField(help_text="As you asked, or else the club's usual table.")
    strong_chance = serializers.FloatField(help_text="Of such a hand, at that table.")
    alike = HandsSerializer(allow_null=True, help_text="All hands that are about as strong.")
    rows = TableRowSerializer(many=True, help_text="For each size of table.")
    next_cards = NextCardSerializer(many=True, help_text="The chance if it holds one more card.")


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


class DetailsSerializer(serializers.Serializer[Any]):
    luck = LuckSerializer(many=True, required=False, help_text="Gazump, in hindsight.")

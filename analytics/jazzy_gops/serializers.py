"""What only Jazzy Gops adds to the API's schema."""

from typing import Any

from rest_framework import serializers

from analytics.shared.serializers import (
    AnswerRowSerializer,
    AnswerSerializer,
    AtEventSerializer,
    interval_field,
)


class JazzyGopsCardSerializer(serializers.Serializer[Any]):
    card = serializers.CharField()
    bids = serializers.IntegerField(help_text="Tied tricks count too.")
    taken = serializers.IntegerField()
    take_rate = serializers.FloatField(allow_null=True)
    interval = interval_field()


class BidRowSerializer(AnswerRowSerializer):
    move = serializers.DictField()
    value = serializers.FloatField(
        allow_null=True,
        help_text="The coach's: the chance to win less that of strong play's mix, over every "
        "position that allowed this bid, whoever was in it and whatever they bid.",
    )
    value_interval = interval_field(allow_null=True)
    share = serializers.FloatField(allow_null=True, help_text="Of all the cases.")
    share_interval = interval_field()
    strong_share = serializers.FloatField(help_text="In matches to 100 between strong bots.")
    strong_share_here = serializers.FloatField(
        allow_null=True, help_text="In the club's positions, with the cards that were left there."
    )
    took_prize = serializers.IntegerField()
    take_rate = serializers.FloatField(allow_null=True)
    take_interval = interval_field()


class BidsAnswerSerializer(AnswerSerializer):
    positions = serializers.CharField(
        help_text="Whose positions `value` is of: `club`, or `simulation` "
        "while the coach has been through too few."
    )
    rows = BidRowSerializer(many=True, help_text="Every bid, strong play's commonest first.")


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


class DetailsSerializer(serializers.Serializer[Any]):
    tricks = TrickSerializer(many=True, required=False, help_text="Jazzy Gops.")
    deals = DealSerializer(many=True, required=False, help_text="Jazzy Gops.")

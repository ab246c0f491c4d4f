"""Pieces of JSON that the features and the games share."""

from typing import Any

from rest_framework import serializers


def interval_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.FloatField(), min_length=2, max_length=2, help_text="95%.", **options
    )


def accuracy_field() -> serializers.FloatField:
    return serializers.FloatField(
        allow_null=True,
        help_text="From 0 to 100, and about 25 for random choices. Null with no real choice.",
    )


class AtEventSerializer(serializers.Serializer[Any]):
    n = serializers.IntegerField(help_text="The event.")


class WinsSerializer(serializers.Serializer[Any]):
    cases = serializers.IntegerField()
    won = serializers.IntegerField(help_text="Those whose seat went on to rank first.")
    win_rate = serializers.FloatField(allow_null=True)
    win_interval = interval_field()


class AnswerRowSerializer(WinsSerializer):
    filters = serializers.DictField(
        child=serializers.CharField(), help_text="Add these to the query, to list its cases."
    )


class AnswerSerializer(serializers.Serializer[Any]):
    cases = serializers.IntegerField()
    too_few = serializers.BooleanField(help_text="Then go by strong play, and not by the club.")
    summary = serializers.CharField()
    unreviewed = serializers.IntegerField(help_text="Matches that the coach has still to review.")
    is_recounting = serializers.BooleanField(help_text="After an upgrade, for a while.")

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

"""Pieces of JSON that the features and the games share."""

from typing import Any

from rest_framework import serializers


def interval_field(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.FloatField(), min_length=2, max_length=2, help_text="95%.", **options
    )


class AtEventSerializer(serializers.Serializer[Any]):
    n = serializers.IntegerField(help_text="The event.")

from typing import Any

from rest_framework import serializers

from analytics.shared.serializers import interval_field


class StickOrSwapCardSerializer(serializers.Serializer[Any]):
    card = serializers.IntegerField()
    dealt = serializers.IntegerField()
    wins = serializers.IntegerField()
    rate = serializers.FloatField(allow_null=True)
    interval = interval_field()

"""The API of a card's page."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.cards.selectors import card_report
from analytics.cases.api import CaseSerializer
from analytics.figures.api import LessonSerializer
from analytics.scopes.api import FigureQuerySerializer, ScopedView
from analytics.shared.serializers import interval_field
from games.clubs.api import PersonSerializer


class CardFactSerializer(serializers.Serializer[Any]):
    figure = serializers.CharField(source="own.figure.key", help_text="Whose row it is.")
    subject = serializers.CharField(source="own.figure.subject")
    cases = serializers.IntegerField(source="own.cases")
    value = serializers.FloatField(source="own.value", allow_null=True)
    interval = interval_field(source="own.row.interval", allow_null=True)
    strong_value = serializers.FloatField()


class CardUseSerializer(serializers.Serializer[Any]):
    player = PersonSerializer()
    cases = serializers.IntegerField()
    value = serializers.FloatField(
        source="values.mean", help_text="The share of a win that a case gains on strong play."
    )
    interval = interval_field(source="values.interval")


class GreatMomentSerializer(CaseSerializer):
    text = serializers.CharField()
    swing = serializers.FloatField(help_text="What it added to the player's chance to win.")


class CardReportSerializer(serializers.Serializer[Any]):
    card = serializers.CharField()
    name = serializers.CharField()
    players = serializers.IntegerField(source="table", help_text="As asked, or the usual table.")
    facts = CardFactSerializer(many=True)
    figures = LessonSerializer(many=True, help_text="When it is best used.")
    uses = CardUseSerializer(many=True, help_text="Who uses it best, first.")
    best_user = PersonSerializer(allow_null=True, help_text="Null while the lead may be luck.")
    moments = GreatMomentSerializer(many=True, help_text="Of the latest 200 matches.")


class CardView(ScopedView):
    query = FigureQuerySerializer

    @extend_schema(
        operation_id="clubs_card_retrieve", parameters=[query], responses=CardReportSerializer
    )
    def get(self, request: Request, slug: str, card: str) -> Response:
        """What one card does, when it is best used, who uses it best, and its great moments."""
        return Response(CardReportSerializer(card_report(self.scope(), card)).data)

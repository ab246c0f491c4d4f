"""The API of the card figures."""

from typing import Any

from django.http import HttpResponse, StreamingHttpResponse
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.figures.selectors.moves import move_rows
from analytics.figures.selectors.totals import figures, get_figure
from analytics.scopes.api import (
    FigureQuerySerializer,
    ScopedView,
)
from analytics.shared.figure import Figure
from analytics.shared.registry import ANALYTICS
from games.lib import spreadsheets
from games.web.downloads import CSV, as_file, count_download, streamed
from games.web.pagination import PageSerializer


class FigureSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    question = serializers.CharField()
    finding = serializers.CharField(allow_null=True, help_text="Null if all may be noise.")
    reading = serializers.CharField()
    sample_size = serializers.IntegerField()
    sample_unit = serializers.CharField()
    columns = serializers.DictField(child=serializers.CharField(), help_text="Headings by key.")
    value = serializers.CharField(help_text="The key that each row's 95% `interval` is for.")
    rows = serializers.ListField(child=serializers.DictField())
    baseline = serializers.CharField(help_text="What the values are compared with.")
    expected = serializers.ListField(
        child=serializers.FloatField(allow_null=True), help_text="The baseline, for each row."
    )


@extend_schema_field(
    PolymorphicProxySerializer(
        "CardRow",
        [each.card_serializer for each in ANALYTICS.values()],
        resource_type_field_name=None,
    )
)
class CardRowField(serializers.DictField):
    pass


class CardsSerializer(PageSerializer):
    results = serializers.ListField(child=CardRowField())


class FiguresSerializer(PageSerializer):
    results = FigureSerializer(many=True)


class CardsView(ScopedView):
    query = FigureQuerySerializer

    @extend_schema(parameters=[query], responses=CardsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """How each card of the game has fared: the rows of its first figure."""
        found = figures(self.scope())
        return Response(CardsSerializer({"results": found[0].rows}).data)


class FiguresView(ScopedView):
    query = FigureQuerySerializer

    @extend_schema(
        operation_id="clubs_figures_list",
        parameters=[query],
        responses=FiguresSerializer,
    )
    def get(self, request: Request, slug: str) -> Response:
        """Every figure of the game."""
        found = figures(self.scope())
        return Response(FiguresSerializer({"results": found}).data)


class FigureView(ScopedView):
    query = FigureQuerySerializer

    @extend_schema(parameters=[query], responses=FigureSerializer)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """One figure."""
        scope = self.scope()
        return Response(FigureSerializer(get_figure(scope, key)).data)


class FigureCSVView(ScopedView):
    query = FigureQuerySerializer

    @extend_schema(parameters=[query], responses={(200, "text/csv"): str})
    def get(self, request: Request, slug: str, key: str) -> HttpResponse:
        """One figure's rows, as CSV."""
        scope = self.scope()
        text = _figure_csv(get_figure(scope, key))
        return as_file(HttpResponse(text, CSV), scope.file_name(key))


class MovesView(ScopedView):
    query = FigureQuerySerializer

    @extend_schema(parameters=[query], responses={(200, "text/csv"): str})
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        """Each move of the matches that count, beside the facts of its position, as CSV."""
        scope = self.scope()
        count_download(request)
        return streamed(spreadsheets.as_csv(move_rows(scope)), CSV, scope.file_name("moves"))


def _figure_csv(figure: Figure) -> str:
    """The same keys as the JSON."""
    rows = [
        [*(row[key] for key in figure.columns), *(row["interval"] or ("", ""))]
        for row in figure.rows
    ]
    return "".join(spreadsheets.as_csv([[*figure.columns, "interval_low", "interval_high"], *rows]))

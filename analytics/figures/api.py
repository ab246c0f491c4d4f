"""The API of the card figures."""

from typing import Any

from django.http import HttpResponse, StreamingHttpResponse
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from analytics.cases.api import CasePageQuerySerializer, CasesSerializer, cases_response
from analytics.figures.selectors.cases import finder, get_cell
from analytics.figures.selectors.moves import moves_csv
from analytics.figures.selectors.simulations import get_simulation
from analytics.figures.selectors.totals import backlog, figures, get_figure, totals
from analytics.figures.statements import how_the_game_goes
from analytics.scopes.api import (
    FigureQuerySerializer,
    ScopedView,
)
from analytics.shared.figure import Figure
from analytics.shared.registry import ANALYTICS, analytics_of
from analytics.shared.strong_play import Simulation
from games.errors import Code, Refusal
from games.lib import spreadsheets
from games.rules.registry import all_games, get_game
from games.web.downloads import CSV, as_file, count_download, streamed
from games.web.pagination import PageSerializer
from games.web.parsers import validated_data


class NumbersSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    question = serializers.CharField()
    reading = serializers.CharField()
    sample_size = serializers.IntegerField()
    sample_unit = serializers.CharField()
    columns = serializers.DictField(child=serializers.CharField(), help_text="Headings by key.")
    value = serializers.CharField(help_text="The key that each row's 95% `interval` is for.")
    rows = serializers.ListField(child=serializers.DictField(), source="results")


class LessonSerializer(NumbersSerializer):
    lesson = serializers.CharField(help_text="How the game goes under strong play.")


class FigureSerializer(NumbersSerializer):
    finding = serializers.CharField(
        allow_null=True, help_text="How they differ from the baseline. Null if all may be noise."
    )
    baseline = serializers.CharField(
        allow_blank=True, help_text="What the values are compared with, if anything."
    )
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
    is_recounting = serializers.BooleanField(help_text="After an upgrade, for a while.")
    unreviewed = serializers.IntegerField(help_text="Matches that the coach has still to review.")


class LessonsSerializer(PageSerializer):
    results = LessonSerializer(many=True)
    players = serializers.IntegerField()
    options = serializers.DictField(help_text="The reading of the rules.")
    matches = serializers.IntegerField(help_text="That were simulated.")


class LessonsQuerySerializer(serializers.Serializer[Any]):
    players = serializers.IntegerField(required=False, help_text="At the table: 4, or the nearest.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            option.name: serializers.CharField(required=False, help_text=option.meaning)
            for game in all_games()
            for option in game.readings
        }


class CellQuerySerializer(FigureQuerySerializer):
    row = serializers.CharField(help_text="Its label, such as `7`, or its two, such as `9,5`.")
    column = serializers.CharField(required=False, help_text="The key of one of its counts.")


class CardsView(ScopedView):
    query = FigureQuerySerializer

    @extend_schema(parameters=[query], responses=CardsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """How each card of the game has fared: the rows of its first figure."""
        scope = self.scope()
        found = analytics_of(scope.game).figures(totals(scope))
        return Response(CardsSerializer({"results": found[0].results}).data)


class FiguresView(ScopedView):
    query = FigureQuerySerializer

    @extend_schema(
        operation_id="clubs_figures_list",
        parameters=[query],
        responses=FiguresSerializer,
    )
    def get(self, request: Request, slug: str) -> Response:
        """Every figure of the game."""
        counted = totals(scope := self.scope())
        found = {"results": figures(scope, counted), **backlog(scope, counted)._asdict()}
        return Response(FiguresSerializer(found).data)


class FigureView(ScopedView):
    query = FigureQuerySerializer

    @extend_schema(parameters=[query], responses=FigureSerializer)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """One figure."""
        return Response(FigureSerializer(get_figure(figures(self.scope()), key)).data)


class FigureCSVView(ScopedView):
    query = FigureQuerySerializer

    @extend_schema(parameters=[query], responses={(200, "text/csv"): str})
    def get(self, request: Request, slug: str, key: str) -> HttpResponse:
        """One figure's rows, as CSV."""
        scope = self.scope()
        text = _figure_csv(get_figure(figures(scope), key))
        return as_file(HttpResponse(text, CSV), scope.file_name(key))


class FigureCasesView(ScopedView):
    query = CellQuerySerializer

    @extend_schema(parameters=[query, CasePageQuerySerializer], responses=CasesSerializer)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """The cases behind one count of a figure, or of a player's habit."""
        scope, query = self.scope(), request.query_params
        cell = get_cell(scope, key, query["row"], query.get("column"))
        return cases_response(request, scope, finder(scope.game, cell))


class MovesView(ScopedView):
    query = FigureQuerySerializer

    @extend_schema(parameters=[query], responses={(200, "text/csv"): str})
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        """Each move of the matches that count, beside the facts of its position, as CSV."""
        scope = self.scope()
        count_download(request)
        return streamed(moves_csv(scope), CSV, scope.file_name("moves"))


class SimulationView(APIView):
    permission_classes = [AllowAny]

    def simulation(self) -> Simulation:
        if (key := self.kwargs["game"]) not in ANALYTICS:
            raise Refusal(Code.NOT_FOUND, "There is no such game.")
        query = validated_data(LessonsQuerySerializer, self.request.query_params)
        return get_simulation(get_game(key), query.get("players"), query)


class LessonsView(SimulationView):
    @extend_schema(parameters=[LessonsQuerySerializer], responses=LessonsSerializer)
    def get(self, request: Request, game: str) -> Response:
        """How the game goes: its figures under strong play, from a simulation."""
        simulation = self.simulation()
        found = {"results": how_the_game_goes(game, simulation), **simulation._asdict()}
        return Response(LessonsSerializer(found).data)


class LessonCSVView(SimulationView):
    @extend_schema(parameters=[LessonsQuerySerializer], responses={(200, "text/csv"): str})
    def get(self, request: Request, game: str, key: str) -> HttpResponse:
        """One of those figures' rows, as CSV."""
        simulation = self.simulation()
        text = _figure_csv(get_figure(how_the_game_goes(game, simulation), key))
        named = [game, key, simulation.players, "players", *simulation.options.values()]
        return as_file(HttpResponse(text, CSV), f"strong-{'-'.join(map(str, named))}.csv")


def _figure_csv(figure: Figure) -> str:
    """The columns of its table, by the keys of its JSON."""
    extra = figure.needs_baseline_column
    headings = [*figure.columns, "interval_low", "interval_high", *["baseline"] * extra]
    rows = [
        [*(row[key] for key in figure.columns), *(row["interval"] or ("", "")), *[expected] * extra]
        for row, expected in zip(figure.rows, figure.expected, strict=True)
    ]
    return "".join(spreadsheets.as_csv([headings, *rows]))

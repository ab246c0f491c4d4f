"""A club's figures, which count its finished, rated matches."""

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from analytics import selectors
from analytics.api import serializers as shapes
from analytics.figures import Figure
from games.clubs.selectors import get_club, get_person
from games.lib import spreadsheets
from games.web.parsers import validated_data


class PublicView(APIView):
    """For anyone who can see the club."""

    permission_classes = [AllowAny]


def _scope(request: Request, slug: str, query: type[shapes.GameQuerySerializer]) -> selectors.Scope:
    club = get_club(request.user, slug)
    return selectors.Scope.from_query(club, validated_data(query, request.query_params))


class LeaderboardView(PublicView):
    @extend_schema(
        parameters=[shapes.SeasonQuerySerializer], responses=shapes.LeaderboardSerializer
    )
    def get(self, request: Request, slug: str) -> Response:
        """Everyone with a rated match of the game, best first. Each season starts afresh."""
        scope = _scope(request, slug, shapes.SeasonQuerySerializer)
        return Response(shapes.LeaderboardSerializer(selectors.leaderboard(scope)).data)


class ChampionsView(PublicView):
    @extend_schema(parameters=[shapes.GameQuerySerializer], responses=shapes.TitlesSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The champions of finished seasons, latest first."""
        scope = _scope(request, slug, shapes.GameQuerySerializer)
        titles = selectors.titles(scope.club, scope.game)
        return Response(shapes.TitlesSerializer({"results": titles}).data)


class CareerView(PublicView):
    @extend_schema(parameters=[shapes.SeasonQuerySerializer], responses=shapes.CareerSerializer)
    def get(self, request: Request, slug: str, player: str) -> Response:
        """The ratings, head-to-head records and skill of a player, given by id or name."""
        scope = _scope(request, slug, shapes.SeasonQuerySerializer)
        career = selectors.career(scope, get_person(scope.club, player))
        return Response(shapes.CareerSerializer(career).data)


class CardsView(PublicView):
    @extend_schema(parameters=[shapes.FigureQuerySerializer], responses=shapes.CardsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """How each card of the game has fared: the rows of its first figure."""
        figures = selectors.figures(_scope(request, slug, shapes.FigureQuerySerializer))
        return Response(
            shapes.CardsSerializer({"results": figures[0].rows if figures else []}).data
        )


class FiguresView(PublicView):
    @extend_schema(
        operation_id="clubs_figures_list",
        parameters=[shapes.FigureQuerySerializer],
        responses=shapes.FiguresSerializer,
    )
    def get(self, request: Request, slug: str) -> Response:
        """Every figure of the game."""
        figures = selectors.figures(_scope(request, slug, shapes.FigureQuerySerializer))
        return Response(shapes.FiguresSerializer({"results": figures}).data)


class FigureView(PublicView):
    @extend_schema(parameters=[shapes.FigureQuerySerializer], responses=shapes.FigureSerializer)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """One figure."""
        scope = _scope(request, slug, shapes.FigureQuerySerializer)
        return Response(shapes.FigureSerializer(selectors.get_figure(scope, key)).data)


class FigureCSVView(PublicView):
    @extend_schema(parameters=[shapes.FigureQuerySerializer], responses={(200, "text/csv"): str})
    def get(self, request: Request, slug: str, key: str) -> HttpResponse:
        """One figure's rows, as CSV."""
        scope = _scope(request, slug, shapes.FigureQuerySerializer)
        text = _figure_csv(selectors.get_figure(scope, key))
        name = f'attachment; filename="{scope.club.slug}-{scope.game}-{key}.csv"'
        return HttpResponse(text, "text/csv; charset=utf-8", headers={"Content-Disposition": name})


def _figure_csv(figure: Figure) -> str:
    """The same keys as the JSON."""
    rows = [
        [*(row[key] for key in figure.columns), *(row["interval"] or ("", ""))]
        for row in figure.rows
    ]
    return "".join(spreadsheets.as_csv([[*figure.columns, "interval_low", "interval_high"], *rows]))

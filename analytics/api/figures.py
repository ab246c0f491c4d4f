"""A club's figures, which count its finished, rated matches."""

from django.http import HttpResponse, StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from analytics.api import serializers as shapes
from analytics.figures import Figure
from analytics.selectors import careers, figures, highlights, leaderboards, moves
from analytics.selectors.scopes import Scope
from games.clubs.selectors import get_club, get_person
from games.lib import spreadsheets
from games.web.downloads import CSV, as_file, count_download, streamed
from games.web.parsers import validated_data


class PublicView(APIView):
    """For anyone who can see the club."""

    permission_classes = [AllowAny]


def _scope(request: Request, slug: str, query: type[shapes.GameQuerySerializer]) -> Scope:
    club = get_club(request.user, slug)
    return Scope.from_query(club, validated_data(query, request.query_params))


class LeaderboardView(PublicView):
    @extend_schema(
        parameters=[shapes.SeasonQuerySerializer], responses=shapes.LeaderboardSerializer
    )
    def get(self, request: Request, slug: str) -> Response:
        """Everyone with a rated match of the game, best first. Each season starts afresh."""
        scope = _scope(request, slug, shapes.SeasonQuerySerializer)
        return Response(shapes.LeaderboardSerializer(leaderboards.Leaderboard(scope)).data)


class ChampionsView(PublicView):
    @extend_schema(parameters=[shapes.GameQuerySerializer], responses=shapes.TitlesSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The champions of finished seasons, latest first."""
        scope = _scope(request, slug, shapes.GameQuerySerializer)
        titles = leaderboards.titles(scope.club, scope.game)
        return Response(shapes.TitlesSerializer({"results": titles}).data)


class HighlightsView(PublicView):
    @extend_schema(parameters=[shapes.GameQuerySerializer], responses=shapes.HighlightsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Who is in form at the game, and the club's records in it."""
        scope = _scope(request, slug, shapes.GameQuerySerializer)
        found = {"in_form": highlights.in_form(scope), "records": highlights.club_records(scope)}
        return Response(shapes.HighlightsSerializer(found).data)


class CareerView(PublicView):
    @extend_schema(parameters=[shapes.SeasonQuerySerializer], responses=shapes.CareerSerializer)
    def get(self, request: Request, slug: str, player: str) -> Response:
        """The ratings, rivals, habits, luck and skill of a player, given by id or name."""
        scope = _scope(request, slug, shapes.SeasonQuerySerializer)
        career = careers.career(scope, get_person(scope.club, player))
        return Response(shapes.CareerSerializer(career).data)


class CardsView(PublicView):
    @extend_schema(parameters=[shapes.FigureQuerySerializer], responses=shapes.CardsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """How each card of the game has fared: the rows of its first figure."""
        found = figures.figures(_scope(request, slug, shapes.FigureQuerySerializer))
        return Response(shapes.CardsSerializer({"results": found[0].rows if found else []}).data)


class FiguresView(PublicView):
    @extend_schema(
        operation_id="clubs_figures_list",
        parameters=[shapes.FigureQuerySerializer],
        responses=shapes.FiguresSerializer,
    )
    def get(self, request: Request, slug: str) -> Response:
        """Every figure of the game."""
        found = figures.figures(_scope(request, slug, shapes.FigureQuerySerializer))
        return Response(shapes.FiguresSerializer({"results": found}).data)


class FigureView(PublicView):
    @extend_schema(parameters=[shapes.FigureQuerySerializer], responses=shapes.FigureSerializer)
    def get(self, request: Request, slug: str, key: str) -> Response:
        """One figure."""
        scope = _scope(request, slug, shapes.FigureQuerySerializer)
        return Response(shapes.FigureSerializer(figures.get_figure(scope, key)).data)


class FigureCSVView(PublicView):
    @extend_schema(parameters=[shapes.FigureQuerySerializer], responses={(200, "text/csv"): str})
    def get(self, request: Request, slug: str, key: str) -> HttpResponse:
        """One figure's rows, as CSV."""
        scope = _scope(request, slug, shapes.FigureQuerySerializer)
        text = _figure_csv(figures.get_figure(scope, key))
        return as_file(HttpResponse(text, CSV), scope.file_name(key))


class MovesView(PublicView):
    @extend_schema(parameters=[shapes.FigureQuerySerializer], responses={(200, "text/csv"): str})
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        """Each move of the matches that count, beside the facts of its position, as CSV."""
        scope = _scope(request, slug, shapes.FigureQuerySerializer)
        count_download(request)
        return streamed(spreadsheets.as_csv(moves.move_rows(scope)), CSV, scope.file_name("moves"))


def _figure_csv(figure: Figure) -> str:
    """The same keys as the JSON."""
    rows = [
        [*(row[key] for key in figure.columns), *(row["interval"] or ("", ""))]
        for row in figure.rows
    ]
    return "".join(spreadsheets.as_csv([[*figure.columns, "interval_low", "interval_high"], *rows]))

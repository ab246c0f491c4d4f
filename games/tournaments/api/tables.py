"""The API of a tournament's tables."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs.selectors import get_tournament
from games.history.api.results import PlacingsSerializer
from games.history.formats.results.ranking import Placing
from games.models import TournamentTable
from games.tournaments.api.serializers import (
    NewTableSerializer,
    SettleSerializer,
    SwapSerializer,
    TournamentTableSerializer,
)
from games.tournaments.selectors.lookups import tables_of
from games.tournaments.services import reseating, tables
from games.web.authentication import authenticated_player
from games.web.parsers import IF_MATCH, if_match, validated_data
from games.web.statuses import created_if


def _response(table: TournamentTable) -> Response:
    return Response(TournamentTableSerializer(table).data)


class TablesView(ListAPIView[TournamentTable]):
    """A tournament's tables, in order. Whoever is at none in a cup's round sits it out."""

    permission_classes = [IsAuthenticatedOrReadOnly]
    serializer_class = TournamentTableSerializer
    queryset = TournamentTable.objects.none()

    def get_queryset(self) -> QuerySet[TournamentTable]:
        tournament = get_tournament(self.request.user, self.kwargs["id"])
        return tables_of(tournament).prefetch_related("match__seats")

    @extend_schema(
        request=NewTableSerializer, responses=dict.fromkeys([200, 201], TournamentTableSerializer)
    )
    def post(self, request: Request, id: str) -> Response:
        """Give a table to players who have none in a cup's latest round. For organisers."""
        asked = validated_data(NewTableSerializer, request.data)
        table, is_new = reseating.add_table(authenticated_player(request), id, **asked)
        return Response(TournamentTableSerializer(table).data, created_if(is_new))


class FinalView(APIView):
    @extend_schema(request=None, responses=TournamentTableSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Seat the final again, if a changed result has made it wrong. For organisers."""
        return _response(reseating.reseat_final(authenticated_player(request), id))


class TableResultView(APIView):
    @extend_schema(
        request=PlacingsSerializer, responses=TournamentTableSerializer, parameters=[IF_MATCH]
    )
    def put(self, request: Request, id: str, table: str) -> Response:
        """Enter the result of a table with real cards, as one of its players or an organiser.

        Only an organiser can change it.
        """
        asked = validated_data(PlacingsSerializer, request.data)
        placings = [Placing(**each) for each in asked["players"]]
        return _response(
            tables.put_result(authenticated_player(request), id, table, placings, if_match(request))
        )


class SettleView(APIView):
    @extend_schema(
        request=SettleSerializer, responses=TournamentTableSerializer, parameters=[IF_MATCH]
    )
    def post(self, request: Request, id: str, table: str) -> Response:
        """End a stuck table as a draw, in which the `absent` get nothing. For organisers."""
        asked = validated_data(SettleSerializer, request.data)
        return _response(
            tables.settle_table(
                authenticated_player(request), id, table, **asked, version=if_match(request)
            )
        )


class SwapView(APIView):
    @extend_schema(
        request=SwapSerializer, responses=TournamentTableSerializer, parameters=[IF_MATCH]
    )
    def post(self, request: Request, id: str, table: str) -> Response:
        """Swap two players, before a cup's round has a result. For organisers."""
        asked = validated_data(SwapSerializer, request.data)
        return _response(
            reseating.swap_players(
                authenticated_player(request), id, table, **asked, version=if_match(request)
            )
        )

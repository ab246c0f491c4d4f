"""The API that sets up and runs tournaments, and enters players in them."""

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs.selectors import get_club, get_tournament
from games.models import Entrant, Tournament
from games.tournaments.api.serializers import (
    EntrantSerializer,
    FinishSerializer,
    NewEntrantSerializer,
    NewTournamentSerializer,
    RoundSerializer,
    TournamentChangeSerializer,
    TournamentSerializer,
    TournamentStandingsSerializer,
)
from games.tournaments.selectors.lookups import tournaments_of
from games.tournaments.selectors.overviews import overview_of
from games.tournaments.selectors.repairs import wrong_final
from games.tournaments.services import entries, running, setup
from games.web.authentication import authenticated_player
from games.web.links import qr_response
from games.web.parsers import IDEMPOTENCY_KEY, IF_MATCH, idempotency_key, if_match, validated_data
from games.web.statuses import created_if


def _response(tournament: Tournament, *, is_new: bool = False) -> Response:
    code = created_if(is_new)
    return Response(TournamentSerializer(tournament).data, code)


class TournamentsView(ListAPIView[Tournament]):
    """A club's tournaments, newest first."""

    permission_classes = [IsAuthenticatedOrReadOnly]
    serializer_class = TournamentSerializer
    queryset = Tournament.objects.none()

    def get_queryset(self) -> QuerySet[Tournament]:
        return tournaments_of(get_club(self.request.user, self.kwargs["slug"]))

    @extend_schema(
        request=NewTournamentSerializer,
        responses={201: TournamentSerializer},
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, slug: str) -> Response:
        """Set up a league or a cup, which is then open for entries. For organisers."""
        asked = setup.TournamentRequest(**validated_data(NewTournamentSerializer, request.data))
        organiser, key = authenticated_player(request), idempotency_key(request)
        return _response(setup.create_tournament(organiser, slug, asked, key), is_new=True)


class TournamentView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses=TournamentSerializer)
    def get(self, request: Request, id: str) -> Response:
        """A tournament."""
        return _response(get_tournament(request.user, id))

    @extend_schema(
        request=TournamentChangeSerializer, responses=TournamentSerializer, parameters=[IF_MATCH]
    )
    def patch(self, request: Request, id: str) -> Response:
        """Change its settings. One that can no longer change gets 409. For organisers."""
        asked = validated_data(TournamentChangeSerializer, request.data)
        organiser = authenticated_player(request)
        return _response(setup.edit_tournament(organiser, id, if_match(request), **asked))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        """Delete one that nobody has played in. For organisers."""
        setup.delete_tournament(authenticated_player(request), id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class QRView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses={(200, "image/svg+xml"): str})
    def get(self, request: Request, id: str) -> HttpResponse:
        """The address of the tournament's page, as a QR code."""
        return qr_response(request, get_tournament(request.user, id).get_absolute_url())


class EntrantsView(ListAPIView[Entrant]):
    """A tournament's entrants, in the order that they entered."""

    permission_classes = [IsAuthenticatedOrReadOnly]
    serializer_class = EntrantSerializer
    queryset = Entrant.objects.none()

    def get_queryset(self) -> QuerySet[Entrant]:
        entrants = get_tournament(self.request.user, self.kwargs["id"]).entrants
        return entrants.select_related("player").order_by("id")

    @extend_schema(
        request=NewEntrantSerializer, responses=dict.fromkeys([200, 201], EntrantSerializer)
    )
    def post(self, request: Request, id: str) -> Response:
        """Enter, or as an organiser enter someone. One who is in it gets 200, and is not away."""
        asked = validated_data(NewEntrantSerializer, request.data)
        entrant, is_new = entries.enter(authenticated_player(request), id, **asked)
        code = created_if(is_new)
        return Response(EntrantSerializer(entrant).data, code)


class EntrantView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str, player: str) -> Response:
        """Withdraw, or as an organiser withdraw someone. It resigns their matches in it."""
        entries.withdraw(authenticated_player(request), id, player)
        return Response(status=status.HTTP_204_NO_CONTENT)


class StartView(APIView):
    @extend_schema(request=None, responses=TournamentSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Draw a league's schedule, or seat a cup's first round. For organisers."""
        return _response(running.start_tournament(authenticated_player(request), id))


class RoundsView(APIView):
    @extend_schema(
        request=RoundSerializer, responses=dict.fromkeys([200, 201], TournamentSerializer)
    )
    def post(self, request: Request, id: str) -> Response:
        """Seat a cup's next round. For one that is seated the reply is 200. For organisers."""
        asked = validated_data(RoundSerializer, request.data)
        tournament, is_new = running.seat_round(authenticated_player(request), id, **asked)
        return _response(tournament, is_new=is_new)


class FinishView(APIView):
    @extend_schema(request=FinishSerializer, responses=TournamentSerializer)
    def post(self, request: Request, id: str) -> Response:
        """End it early, with the standings as they are. For organisers."""
        asked = validated_data(FinishSerializer, request.data)
        return _response(running.finish_early(authenticated_player(request), id, **asked))


class CancelView(APIView):
    @extend_schema(request=None, responses=TournamentSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Call it off, with no winner. For organisers."""
        return _response(running.cancel_tournament(authenticated_player(request), id))


class StandingsView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=TournamentStandingsSerializer)
    def get(self, request: Request, id: str) -> Response:
        """The standings: by place in a final, then `points`, `wins` and `opposition`."""
        overview = overview_of(get_tournament(request.user, id))
        found = {"results": overview.lines, "wrong_final": wrong_final(overview)}
        return Response(TournamentStandingsSerializer(found).data)

"""The API that creates, finds and plays matches."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.matches.api.filters import MatchQuerySerializer, matches_asked_for
from games.matches.api.serializers import (
    EventPageSerializer,
    EventQuerySerializer,
    MatchSerializer,
    NewMatchSerializer,
    RecordSerializer,
    match_response,
    matches_json,
    takes_text,
    wants_text,
)
from games.matches.selectors import lookups
from games.matches.selectors.records import record_of
from games.matches.selectors.seat_views import SeatView
from games.matches.selectors.words import with_text
from games.matches.services import moves, seating
from games.models import Match, Status
from games.web.attendance import note_attendance
from games.web.authentication import authenticated_player
from games.web.feeds import link_after
from games.web.long_polling import LongPoll, WaitSerializer
from games.web.parsers import IDEMPOTENCY_KEY, idempotency_key, validated_data
from games.web.schema import schema_ref
from games.web.statuses import created_if


def _watched(request: Request, id: str, wait: float = 0) -> Match:
    match = lookups.get_match(request.user, id)
    if match.status != Status.OPEN or match.is_slow:
        return match
    note_attendance(request, wait)
    return lookups.get_match(request.user, id)


class MatchesView(GenericAPIView[Match]):
    permission_classes = [IsAuthenticatedOrReadOnly]
    queryset = Match.objects.none()

    @takes_text
    @extend_schema(parameters=[MatchQuerySerializer], responses=MatchSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your matches, or those of a `club` or a `tournament`. The newest comes first.

        With `waiting_on=me` and `wait`, an empty list is held back until it has a match.
        """
        wait = validated_data(WaitSerializer, request.query_params)["wait"]
        is_inbox = "waiting_on" in request.query_params
        poll = None
        if is_inbox:
            note_attendance(request, wait)
        if wait and is_inbox:
            poll = LongPoll.for_now(("inbox", authenticated_player(request).pk), seconds=wait)
        page: Any = self.paginate_queryset(matches_asked_for(request))
        response = self.get_paginated_response(list(matches_json(request, page)))
        if poll and not page:
            poll.attach_to(response, request)
        return response

    @takes_text
    @extend_schema(
        request=NewMatchSerializer,
        responses={201: MatchSerializer},
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Create a match. It starts when everyone has joined, and if it is live, is still here."""
        asked = seating.MatchRequest(**validated_data(NewMatchSerializer, request.data))
        match = seating.create_match(authenticated_player(request), asked, idempotency_key(request))
        return match_response(request, match, status.HTTP_201_CREATED)


class MatchView(APIView):
    permission_classes = [AllowAny]

    @takes_text
    @extend_schema(responses=MatchSerializer)
    def get(self, request: Request, id: str) -> Response:
        """A match, as your seat or an onlooker sees it."""
        return match_response(request, _watched(request, id))


class MovesView(APIView):
    @takes_text
    @extend_schema(
        request={"application/json": schema_ref("Move")},
        responses={200: MatchSerializer, 201: MatchSerializer},
    )
    def post(self, request: Request, id: str) -> Response:
        """Make a move: one entry of `legal_moves`, as it is.

        A move that is already stored under its `turn` gives 200 and changes nothing, so you may
        always retry.
        """
        match, is_new = moves.make_move(authenticated_player(request), id, request.data)
        return match_response(request, match, created_if(is_new))


class EventsView(APIView):
    permission_classes = [AllowAny]

    @takes_text
    @extend_schema(parameters=[EventQuerySerializer], responses=EventPageSerializer)
    def get(self, request: Request, id: str) -> Response:
        """The events after `after`, less what you may not see. All is shown once it is over.

        With `wait`, the reply is held back until there is such an event or the match is over.
        """
        asked = validated_data(EventQuerySerializer, request.query_params)
        match = _watched(request, id, asked["wait"])
        view = SeatView(match, request.user)
        events = view.events(asked["after"], asked["limit"])
        if wants_text(request):
            events = with_text(view, events)
        following = None
        if events and events[-1]["n"] < match.last_event:
            following = link_after(request, events[-1]["n"])
        response = Response({"results": events, "next": following})
        if asked["wait"] and not events and not match.is_over:
            LongPoll.for_match(match, asked["wait"]).attach_to(response, request)
        return response


class RecordView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=RecordSerializer)
    def get(self, request: Request, id: str) -> Response:
        """The record, which `cardclub replay` and `import_archive` read. 409 until it is over."""
        return Response(record_of(lookups.get_match(request.user, id)))

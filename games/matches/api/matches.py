"""The API that creates, finds and plays matches."""

from typing import Any

from django.db.models import QuerySet
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from games.clubs.selectors import get_club
from games.matches.api.serializers import (
    EventPageSerializer,
    EventQuerySerializer,
    MatchSerializer,
    NewMatchSerializer,
    RecordSerializer,
    WaitSerializer,
    match_json,
    match_response,
)
from games.matches.selectors import lookups, match_lists
from games.matches.selectors.records import record_of
from games.matches.selectors.search import Outcome, search_matches
from games.matches.selectors.seat_views import SeatView
from games.matches.services import moves, seating
from games.models import Match, Status
from games.rules.registry import game_choices
from games.web.authentication import authenticated_player
from games.web.links import absolute_request_url
from games.web.long_polling import LongPoll
from games.web.parsers import IDEMPOTENCY_KEY, idempotency_key, validated_data
from games.web.schema import schema_ref

EVENTS_PER_PAGE = 1000


class MatchFilters(filters.FilterSet):  # type: ignore[misc]
    """Each filter narrows the list. `club` and `waiting_on` also choose which list it is."""

    waiting_on = filters.ChoiceFilter(
        choices=[("me", "Your turns and invitations, most urgent first")]
    )
    club = filters.CharFilter(help_text="A slug: that club's matches.")
    status = filters.ChoiceFilter(choices=Status.choices)
    game = filters.ChoiceFilter(choices=game_choices)
    player = filters.CharFilter(help_text="A whole name.")
    opponent = filters.CharFilter(help_text="Another's, who played `player`, or else you.")
    season = filters.CharFilter(help_text="An id or a name, with `club`.")
    result = filters.ChoiceFilter(
        choices=Outcome.choices,
        help_text="`player`'s, or else yours. Ahead, level and behind need `opponent`.",
    )
    counted = filters.BooleanFilter(help_text="`true` keeps those that a club's figures count.")
    first_day = filters.DateFilter(help_text="Ended on this day or later.")
    last_day = filters.DateFilter(help_text="Ended on this day or earlier.")

    def filter_queryset(self, found: QuerySet[Match]) -> QuerySet[Match]:
        """Searches here, where the filters are known to be sound."""
        asked, reader = dict(self.form.cleaned_data), self.request.user
        club = get_club(reader, slug) if (slug := asked.pop("club")) else None
        match_status = asked.pop("status")
        for name in ("player", "opponent"):
            asked[f"{name}s"] = list(filter(None, [asked.pop(name)]))
        found = search_matches(reader, club, **asked)
        return match_lists.with_status(found, match_status) if match_status else found


class MatchesView(GenericAPIView[Match]):
    permission_classes = [IsAuthenticatedOrReadOnly]
    filter_backends = [filters.DjangoFilterBackend]
    filterset_class = MatchFilters
    queryset = Match.objects.none()

    @extend_schema(parameters=[WaitSerializer], responses=MatchSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Your matches or, with `club`, that club's. The newest comes first.

        With `waiting_on=me` and `wait`, an empty list is held back until it has a match.
        """
        wait = validated_data(WaitSerializer, request.query_params)["wait"]
        is_inbox = "waiting_on" in request.query_params
        poll = None
        if wait and is_inbox:
            poll = LongPoll.for_now(("inbox", authenticated_player(request).pk), seconds=wait)
        page: Any = self.paginate_queryset(self.filter_queryset(self.get_queryset()))
        response = self.get_paginated_response([match_json(request, match) for match in page])
        if poll and not page:
            poll.attach_to(response, request)
        return response

    @extend_schema(
        request=NewMatchSerializer,
        responses={201: MatchSerializer},
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request) -> Response:
        """Create a match. It starts when everyone has joined."""
        asked = seating.MatchRequest(**validated_data(NewMatchSerializer, request.data))
        match = seating.create_match(authenticated_player(request), asked, idempotency_key(request))
        return match_response(request, match, status.HTTP_201_CREATED)


class MatchView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=MatchSerializer)
    def get(self, request: Request, id: str) -> Response:
        """A match, as your seat or an onlooker sees it."""
        return match_response(request, lookups.get_match(request.user, id))


class MovesView(APIView):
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
        return match_response(
            request, match, status.HTTP_201_CREATED if is_new else status.HTTP_200_OK
        )


class EventsView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(parameters=[EventQuerySerializer], responses=EventPageSerializer)
    def get(self, request: Request, id: str) -> Response:
        """The events after `after`, less what you may not see. All is shown once it is over.

        With `wait`, the reply is held back until there is such an event or the match is over.
        """
        asked = validated_data(EventQuerySerializer, request.query_params)
        match = lookups.get_match(request.user, id)
        events = SeatView(match, request.user).events(asked["after"], EVENTS_PER_PAGE)
        following = None
        if events and events[-1]["n"] < match.last_event:
            following = replace_query_param(absolute_request_url(request), "after", events[-1]["n"])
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

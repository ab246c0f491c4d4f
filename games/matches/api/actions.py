"""The API's actions on a match, other than moves."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.matches.api.serializers import MatchSerializer, match_response, takes_text
from games.matches.services import lobby, orders, presence, seating, voiding
from games.models import Match, Player
from games.web.authentication import authenticated_player
from games.web.parsers import IF_MATCH, LineField, if_match, lookup_field, validated_data
from games.web.schema import schema_ref
from games.web.statuses import created_if


def _action_view(service: Callable[[Player, str], Match], description: str) -> type[APIView]:
    """Makes the view of a POST with no body, which replies with the match."""

    class ActionView(APIView):
        @takes_text
        @extend_schema(request=None, responses=MatchSerializer, description=description)
        def post(self, request: Request, id: str) -> Response:
            return match_response(request, service(authenticated_player(request), id))

    return ActionView


JoinView = _action_view(seating.join_match, "Accept an invitation, or take an open seat.")
DeclineView = _action_view(lobby.leave_match, "Decline an invitation. The seat becomes open.")
LeaveView = _action_view(
    lobby.leave_match, "Leave an open match. If you created it, it is cancelled."
)
StartView = _action_view(
    lobby.start_with_those_present, "Start your match with those who have joined."
)
CancelView = _action_view(lobby.cancel_match, "Cancel your open match.")
ResignView = _action_view(
    presence.resign_match, "Resign, which is final. You rank behind those who stay."
)
ReturnView = _action_view(presence.return_to_match, "Take back a seat that is `away`.")


class SeatChangeSerializer(serializers.Serializer[Any]):
    player = lookup_field(allow_null=True, help_text="A username, a bot, or null for open.")


class SeatChangeView(APIView):
    @takes_text
    @extend_schema(request=SeatChangeSerializer, responses=MatchSerializer)
    def put(self, request: Request, id: str, number: int) -> Response:
        """Reopen a seat of your open match, or give it to a bot or another player."""
        name = validated_data(SeatChangeSerializer, request.data)["player"]
        return match_response(
            request, lobby.change_seat(authenticated_player(request), id, number, name)
        )


class RematchView(APIView):
    @takes_text
    @extend_schema(request=None, responses={200: MatchSerializer, 201: MatchSerializer})
    def post(self, request: Request, id: str) -> Response:
        """Invite the same players to the same game. If one of them already has, join that (200)."""
        match, is_new = seating.request_rematch(authenticated_player(request), id)
        return match_response(request, match, created_if(is_new))


class OrdersView(APIView):
    @takes_text
    @extend_schema(request={"application/json": schema_ref("Orders")}, responses=MatchSerializer)
    def put(self, request: Request, id: str) -> Response:
        """Give standing orders. Those that you send take effect at once; the others stay."""
        return match_response(
            request, orders.give_orders(authenticated_player(request), id, request.data)
        )


class VoidingSerializer(serializers.Serializer[Any]):
    reason = LineField.like(Match, "void_reason")


class VoidView(APIView):
    @takes_text
    @extend_schema(request=VoidingSerializer, responses=MatchSerializer, parameters=[IF_MATCH])
    def post(self, request: Request, id: str) -> Response:
        """Void a club's finished match. It stays visible, marked, and leaves all figures."""
        reason = validated_data(VoidingSerializer, request.data)["reason"]
        return match_response(
            request,
            voiding.set_void_reason(authenticated_player(request), id, reason, if_match(request)),
        )

    @takes_text
    @extend_schema(responses={200: MatchSerializer}, parameters=[IF_MATCH])
    def delete(self, request: Request, id: str) -> Response:
        """Let a voided match count again."""
        return match_response(
            request,
            voiding.set_void_reason(authenticated_player(request), id, "", if_match(request)),
        )

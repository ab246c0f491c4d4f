"""What a player can do to a match, besides moving."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.matches.api.serializers import MatchSerializer, match_reply
from games.matches.services import lobby, orders, presence, seating, voiding
from games.models import Match, Player
from games.web.authentication import caller
from games.web.parsers import Text, TextLine, validated
from games.web.schema import reference


def _action(service: Callable[[Player, str], Match], description: str) -> type[APIView]:
    """A POST with no body, which replies with the match."""

    class ActionView(APIView):
        @extend_schema(request=None, responses=MatchSerializer, description=description)
        def post(self, request: Request, id: str) -> Response:
            return match_reply(request, service(caller(request), id))

    return ActionView


JoinView = _action(seating.join_match, "Accept an invitation, or take an open seat.")
DeclineView = _action(lobby.leave_match, "Decline an invitation. The seat becomes open.")
LeaveView = _action(lobby.leave_match, "Leave an open match. If you created it, it is cancelled.")
StartView = _action(lobby.start_with_those_present, "Start your match with those who have joined.")
CancelView = _action(lobby.cancel_match, "Cancel your open match.")
ResignView = _action(presence.resign, "Resign, which is final. You rank behind those who stay.")
ReturnView = _action(presence.come_back, "Take back a seat that is `away`.")


class SeatChangeSerializer(serializers.Serializer[Any]):
    player = Text(max_length=200, allow_null=True, help_text="A username, a bot, or null for open.")


class SeatChangeView(APIView):
    @extend_schema(request=SeatChangeSerializer, responses=MatchSerializer)
    def put(self, request: Request, id: str, number: int) -> Response:
        """Reopen a seat of your open match, or give it to a bot or another player."""
        name = validated(SeatChangeSerializer, request.data)["player"]
        return match_reply(request, lobby.change_seat(caller(request), id, number, name))


class RematchView(APIView):
    @extend_schema(request=None, responses={200: MatchSerializer, 201: MatchSerializer})
    def post(self, request: Request, id: str) -> Response:
        """Invite the same players to the same game. If one of them already has, join that (200)."""
        match, is_new = seating.ask_for_rematch(caller(request), id)
        return match_reply(
            request, match, status.HTTP_201_CREATED if is_new else status.HTTP_200_OK
        )


class OrdersView(APIView):
    @extend_schema(request={"application/json": reference("Orders")}, responses=MatchSerializer)
    def put(self, request: Request, id: str) -> Response:
        """Give standing orders. Those that you send take effect at once; the others stay."""
        return match_reply(request, orders.give_orders(caller(request), id, request.data))


class VoidingSerializer(serializers.Serializer[Any]):
    reason = TextLine(max_length=200)


class VoidView(APIView):
    @extend_schema(request=VoidingSerializer, responses=MatchSerializer)
    def post(self, request: Request, id: str) -> Response:
        """Void a club's finished match. It stays visible, marked, and leaves all figures."""
        reason = validated(VoidingSerializer, request.data)["reason"]
        return match_reply(request, voiding.set_void_reason(caller(request), id, reason))

    @extend_schema(responses={200: MatchSerializer})
    def delete(self, request: Request, id: str) -> Response:
        """Let a voided match count again."""
        return match_reply(request, voiding.set_void_reason(caller(request), id, ""))

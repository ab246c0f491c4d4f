"""The API for a first game with no account."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.lib.rate_limits import client_network
from games.membership.services.visitors import start_first_game
from games.web.parsers import StringField, lookup_field, validated_data
from games.web.schema import GAME_HELP_TEXT


class NewFirstGameSerializer(serializers.Serializer[Any]):
    game = StringField(help_text=GAME_HELP_TEXT)
    visitor_token = lookup_field(
        required=False, source="token", help_text="For one more game as the same visitor."
    )


class FirstGameSerializer(serializers.Serializer[Any]):
    token = serializers.CharField(help_text="It can play and review matches, and no more.")
    match = serializers.CharField(source="match.public_id")
    forgotten_at = serializers.DateTimeField(
        source="visitor.forget_at", help_text="Unless its token is sent to `POST /players/`."
    )


class VisitorsView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(request=NewFirstGameSerializer, responses={201: FirstGameSerializer})
    def post(self, request: Request) -> Response:
        """Start a short game against a bot, with no account. An invite-only server refuses."""
        asked = validated_data(NewFirstGameSerializer, request.data)
        begun = start_first_game(client_network(request), **asked)
        return Response(FirstGameSerializer(begun).data, status.HTTP_201_CREATED)

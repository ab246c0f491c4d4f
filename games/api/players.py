"""Signing up, tokens, and the caller's own account."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import AllowAny, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.authentication import caller
from games.api.parsing import Text, validated
from games.errors import Malformed
from games.models import Player, Token
from games.services import accounts


class CredentialsSerializer(serializers.Serializer[Any]):
    username = Text(max_length=200)
    password = Text(max_length=1000, trim_whitespace=False)


class SignUpSerializer(CredentialsSerializer):
    email = serializers.EmailField(max_length=254, required=False, allow_blank=True)


class NewTokenSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    token = serializers.CharField(help_text="It is shown this once.")


class MeSerializer(serializers.ModelSerializer[Player]):
    email = serializers.CharField(help_text="Empty if you gave none.")

    class Meta:
        model = Player
        fields = ["username", "email"]


def _new_token(player: Player) -> Response:
    reply = {"username": player.username, "token": accounts.issue_token(player)}
    return Response(reply, status.HTTP_201_CREATED)


class PlayersView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(request=SignUpSerializer, responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Sign up. Names are unique whatever their letter case or Unicode form."""
        return _new_token(accounts.register(**validated(SignUpSerializer, request.data)))


class TokensView(APIView):
    def get_permissions(self) -> list[BasePermission]:
        return [AllowAny() if self.request.method == "POST" else IsAuthenticated()]

    def perform_authentication(self, request: Request) -> None:
        """Left until it is needed, so that a stale token does not bar asking for a new one."""

    @extend_schema(request=CredentialsSerializer, responses={201: NewTokenSerializer}, auth=[])
    def post(self, request: Request) -> Response:
        """Get a token."""
        credentials = validated(CredentialsSerializer, request.data)
        return _new_token(accounts.check_credentials(**credentials))

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Revoke the token that this request carries."""
        if not isinstance(request.auth, Token):
            raise Malformed("This request carries no token to revoke.")
        accounts.revoke_token(request.auth)
        return Response(status=status.HTTP_204_NO_CONTENT)


class MeView(APIView):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Your account."""
        return Response(MeSerializer(caller(request)).data)

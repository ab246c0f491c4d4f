"""The API of tokens and passwords."""

from difflib import get_close_matches
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_serializer
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.throttling import BaseThrottle
from rest_framework.views import APIView

from games.accounts import services
from games.accounts.selectors import get_token, tokens_of
from games.accounts.services import change_password
from games.errors import Malformed
from games.models import Player, Token
from games.web.authentication import authenticated_player
from games.web.parsers import LineField, lookup_field, password_field, validated_data


class PasswordSerializer(serializers.Serializer[Any]):
    password = password_field()


class PasswordChangeSerializer(PasswordSerializer):
    new_password = password_field()


class CredentialsSerializer(PasswordSerializer):
    username = lookup_field()


@extend_schema_serializer(component_name="TokenWish")
class CreateTokenSerializer(CredentialsSerializer):
    name = LineField.like(
        Token, "name", allow_blank=True, default="", help_text="To know it in the list."
    )
    read_only = serializers.BooleanField(default=False)  # type: ignore[assignment]

    def validate(self, attrs: Any) -> Any:
        """Refuses a misspelt ``read_only``, since ignoring it would give away full access."""
        for slip in get_close_matches("read_only", self.initial_data.keys() - {"read_only"}):
            raise Malformed(f"“{slip}” is not a key here: write “read_only”.")
        return attrs


class NewTokenSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    token = serializers.CharField(help_text="It is shown this once.")


class TokenSerializer(serializers.ModelSerializer[Token]):
    id = serializers.CharField(source="public_id")

    class Meta:
        model = Token
        fields = ["id", "name", "read_only", "created_at"]


def new_token_response(player: Player, **kind: Any) -> Response:
    reply = {"username": player.username, "token": services.issue_token(player, **kind)}
    return Response(reply, status.HTTP_201_CREATED)


class TokensView(ListAPIView[Token]):
    """Your tokens, newest first."""

    serializer_class = TokenSerializer
    queryset = Token.objects.none()

    def get_queryset(self) -> QuerySet[Token]:
        return tokens_of(authenticated_player(self.request))

    def get_permissions(self) -> list[BasePermission]:
        return [AllowAny() if self.request.method == "POST" else IsAuthenticated()]

    def get_throttles(self) -> list[BaseThrottle]:
        return [] if self.request.method == "POST" else super().get_throttles()

    def perform_authentication(self, request: Request) -> None:
        """Authenticates only when asked, so that a stale token does not bar getting a new one."""

    @extend_schema(request=CreateTokenSerializer, responses={201: NewTokenSerializer}, auth=[])
    def post(self, request: Request) -> Response:
        """Get a token."""
        asked = validated_data(CreateTokenSerializer, request.data)
        player = services.check_credentials(request, asked.pop("username"), asked.pop("password"))
        return new_token_response(player, **asked)

    @extend_schema(operation_id="tokens_revoke_own", responses={204: None})
    def delete(self, request: Request) -> Response:
        """Revoke the token that this request carries."""
        if not isinstance(request.auth, Token):
            raise Malformed("This request carries no token to revoke.")
        services.revoke_token(request.auth)
        return Response(status=status.HTTP_204_NO_CONTENT)


class TokenView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: str) -> Response:
        """Revoke one of your tokens."""
        services.revoke_token(get_token(authenticated_player(request), id))
        return Response(status=status.HTTP_204_NO_CONTENT)


class PasswordView(APIView):
    @extend_schema(request=PasswordChangeSerializer, responses={204: None})
    def put(self, request: Request) -> Response:
        """Change your password. Every token stops working, this one too.

        Every webhook and device of yours is turned off, and an alert says so.
        """
        asked = validated_data(PasswordChangeSerializer, request.data)
        change_password(authenticated_player(request), asked["password"], asked["new_password"])
        return Response(status=status.HTTP_204_NO_CONTENT)

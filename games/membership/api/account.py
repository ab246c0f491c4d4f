"""The API for signing up, and for the caller's own profile and vacation."""

from datetime import timedelta
from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.accounts.api import (
    CredentialsSerializer,
    NewTokenSerializer,
    PasswordSerializer,
    new_token_response,
)
from games.accounts.selectors import VACATION_A_YEAR, vacation_left, with_default_orders
from games.lib.rate_limits import client_network
from games.matches.services.vacations import set_vacation
from games.membership.selectors import closing_warnings
from games.membership.services import confirmation, profiles, signup
from games.membership.services.account_deletion import close_account
from games.models import Player
from games.models.fields import max_length_of
from games.web.authentication import authenticated_player
from games.web.parsers import IF_MATCH, if_match, lookup_field, password_field, validated_data
from games.web.schema import LookSerializer, game_field


def _email_field() -> serializers.EmailField:
    return serializers.EmailField(
        max_length=max_length_of(Player, "email"), required=False, allow_blank=True
    )


class ProfileChangeSerializer(serializers.Serializer[Any]):
    email = _email_field()
    password = password_field(required=False, help_text="To change `email`, or to remove it.")
    orders = game_field("DefaultOrders", required=False, source="default_orders")
    look = LookSerializer(required=False)


class ConfirmationSerializer(serializers.Serializer[Any]):
    token = lookup_field(help_text="The last part of the link in the email.")


class NewVacationSerializer(serializers.Serializer[Any]):
    days = serializers.IntegerField(min_value=1, max_value=VACATION_A_YEAR.days)


class VacationSerializer(serializers.Serializer[Any]):
    until = serializers.DateTimeField(allow_null=True)
    days_left = serializers.FloatField(help_text="In this calendar year.")


class MeSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    email = serializers.CharField(help_text="Empty if you gave none.")
    email_confirmed = serializers.BooleanField(
        help_text="Until it is, no password reset goes to the address, and no notice to a new one."
    )
    look = LookSerializer()
    orders = game_field("DefaultOrders")
    vacation = VacationSerializer()
    closing_warnings = serializers.ListField(
        child=serializers.CharField(), help_text="What closing this account would leave to others."
    )
    version = serializers.CharField(help_text="Of `email`, `look` and `orders`.")


def _profile_response(player: Player) -> Response:
    now = timezone.now()
    vacation = {
        "until": player.vacation_until if player.is_on_vacation else None,
        "days_left": round(max(vacation_left(player, now) / timedelta(days=1), 0), 2),
    }
    profile = {
        "username": player.username,
        "email": player.email,
        "email_confirmed": player.email_confirmed,
        "look": player.look,
        "orders": with_default_orders(player.default_orders),
        "vacation": vacation,
        "closing_warnings": closing_warnings(player),
        "version": player.version,
    }
    return Response(MeSerializer(profile).data)


class MeView(APIView):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Your account."""
        return _profile_response(authenticated_player(request))

    @extend_schema(request=ProfileChangeSerializer, responses=MeSerializer, parameters=[IF_MATCH])
    def patch(self, request: Request) -> Response:
        """Change your email address, your look, or the orders that you start each match with."""
        changes = validated_data(ProfileChangeSerializer, request.data)
        profiles.update_profile(authenticated_player(request), **changes, version=if_match(request))
        return _profile_response(authenticated_player(request))

    @extend_schema(request=PasswordSerializer, responses={204: None})
    def delete(self, request: Request) -> Response:
        """Close your account: send your `password`. Your results stay, under no name."""
        close_account(
            authenticated_player(request),
            validated_data(PasswordSerializer, request.data)["password"],
        )
        return Response(status=status.HTTP_204_NO_CONTENT)


class ConfirmEmailView(APIView):
    @extend_schema(request=ConfirmationSerializer, responses=MeSerializer)
    def post(self, request: Request) -> Response:
        """Confirm that your email address is yours."""
        token = validated_data(ConfirmationSerializer, request.data)["token"]
        confirmation.confirm_address(authenticated_player(request), token)
        return _profile_response(authenticated_player(request))


class ResendConfirmationView(APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        """Have the link that confirms your email address sent again."""
        confirmation.send_link(authenticated_player(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class VacationView(APIView):
    @extend_schema(request=NewVacationSerializer, responses=MeSerializer)
    def put(self, request: Request) -> Response:
        """Stop your clocks for this many days from now."""
        days = validated_data(NewVacationSerializer, request.data)["days"]
        return _profile_response(set_vacation(authenticated_player(request), timedelta(days=days)))

    @extend_schema(responses={200: MeSerializer})
    def delete(self, request: Request) -> Response:
        """End your vacation. The rest of it is yours to take later."""
        return _profile_response(set_vacation(authenticated_player(request), timedelta()))


class SignUpSerializer(CredentialsSerializer):
    email = _email_field()
    invite_code = lookup_field(
        required=False, help_text="A club's, to join it at once. An invite-only server needs one."
    )
    visitor_token = lookup_field(required=False, help_text="To keep that visitor's matches.")


class PlayersView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @extend_schema(request=SignUpSerializer, responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Sign up. A name that is another's, or would pass for another's, is refused."""
        asked = validated_data(SignUpSerializer, request.data)
        return new_token_response(signup.sign_up(client_network(request), **asked))

"""The API of a club's members. In a path, `player` is an id or a name."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs.selectors import get_club, get_organised_club, members_of
from games.lib.rate_limits import client_network
from games.membership.selectors import removals_from
from games.membership.services import members, signup
from games.models import Membership, Removal
from games.web.authentication import authenticated_player
from games.web.parsers import IF_MATCH, if_match, lookup_field, validated_data
from games.web.schema import LookSerializer
from games.web.statuses import created_if


class InviteCodeSerializer(serializers.Serializer[Any]):
    invite_code = lookup_field()


class RoleSerializer(serializers.Serializer[Any]):
    role = serializers.ChoiceField(Membership.Role.values)


class MemberSerializer(RoleSerializer):
    id = serializers.CharField(source="player.public_id")
    username = serializers.CharField(source="player.username")
    look = LookSerializer(source="player.look")
    joined_at = serializers.DateTimeField()
    version = serializers.CharField()


class MembersView(ListAPIView[Membership]):
    """A club's members."""

    permission_classes = [IsAuthenticatedOrReadOnly]
    serializer_class = MemberSerializer
    queryset = Membership.objects.none()

    def get_queryset(self) -> QuerySet[Membership]:
        club = get_club(self.request.user, self.kwargs["slug"])
        return members_of(club).order_by("id")

    @extend_schema(
        request=InviteCodeSerializer, responses=dict.fromkeys([200, 201], MemberSerializer)
    )
    def post(self, request: Request, slug: str) -> Response:
        """Join a club with its invite code. A member gets 200, and a removed one 403."""
        code = validated_data(InviteCodeSerializer, request.data)["invite_code"]
        membership, is_new = signup.join_by_code(
            client_network(request), authenticated_player(request), slug, code
        )
        reply = MemberSerializer(membership).data
        return Response(reply, created_if(is_new))


class MemberView(APIView):
    @extend_schema(request=RoleSerializer, responses=MemberSerializer, parameters=[IF_MATCH])
    def put(self, request: Request, slug: str, player: str) -> Response:
        """Make a member, given by id or name, an organiser or not. For organisers."""
        role = validated_data(RoleSerializer, request.data)["role"]
        member = members.set_role(
            authenticated_player(request), slug, player, role, if_match(request)
        )
        return Response(MemberSerializer(member).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, player: str) -> Response:
        """Leave the club, or as an organiser remove someone. It resigns their matches there.

        Someone who is removed cannot join again until an organiser lets them.
        """
        members.remove_member(authenticated_player(request), slug, player)
        return Response(status=status.HTTP_204_NO_CONTENT)


class RemovalSerializer(serializers.Serializer[Removal]):
    id = serializers.CharField(source="player.public_id")
    username = serializers.CharField(source="player.username")
    removed_at = serializers.DateTimeField(source="at")


class RemovalsView(ListAPIView[Removal]):
    """Those who were removed, and whom no invite lets in. For organisers."""

    serializer_class = RemovalSerializer
    queryset = Removal.objects.none()

    def get_queryset(self) -> QuerySet[Removal]:
        organiser = authenticated_player(self.request)
        return removals_from(get_organised_club(organiser, self.kwargs["slug"]))


class RemovalView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, player: str) -> Response:
        """Let a removed member join again, by the invite. For organisers."""
        members.readmit(authenticated_player(request), slug, player)
        return Response(status=status.HTTP_204_NO_CONTENT)

"""Clubs and their members."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.authentication import caller
from games.api.parsing import Line, Text, validated
from games.models import Club, Membership
from games.selectors import clubs
from games.services.clubs import found_club, join_club


class NewClubSerializer(serializers.Serializer[Any]):
    slug = serializers.SlugField(max_length=50)
    name = Line(max_length=80)
    visibility = serializers.ChoiceField(Club.Visibility.values, default=Club.Visibility.PRIVATE)


class ClubSerializer(serializers.ModelSerializer[Club]):
    class Meta:
        model = Club
        fields = ["slug", "name", "visibility", "is_demo", "created_at"]


class ClubDetailSerializer(ClubSerializer):
    invite_code = serializers.SerializerMethodField(help_text="Null for all but organisers.")

    class Meta(ClubSerializer.Meta):
        fields = [*ClubSerializer.Meta.fields, "invite_code"]

    def get_invite_code(self, club: Club) -> str | None:
        return clubs.invite_code_for(self.context["request"].user, club)


class InviteCodeSerializer(serializers.Serializer[Any]):
    invite_code = Text(max_length=200)


class MemberSerializer(serializers.ModelSerializer[Membership]):
    username = serializers.CharField(source="player.username")

    class Meta:
        model = Membership
        fields = ["username", "role", "joined_at"]


class ClubsView(ListAPIView[Club]):
    """The clubs that you belong to."""

    serializer_class = ClubSerializer
    queryset = Club.objects.none()

    def get_queryset(self) -> QuerySet[Club]:
        return clubs.clubs_of(caller(self.request))

    @extend_schema(request=NewClubSerializer, responses={201: ClubDetailSerializer})
    def post(self, request: Request) -> Response:
        """Found a club, as its organiser."""
        club = found_club(caller(request), **validated(NewClubSerializer, request.data))
        reply = ClubDetailSerializer(club, context={"request": request})
        return Response(reply.data, status.HTTP_201_CREATED)


class ClubView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(responses=ClubDetailSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A club. A private one is 404 to all but its members."""
        club = clubs.get_club(request.user, slug)
        return Response(ClubDetailSerializer(club, context={"request": request}).data)


class MembersView(ListAPIView[Membership]):
    """A club's members."""

    permission_classes = [IsAuthenticatedOrReadOnly]
    serializer_class = MemberSerializer
    queryset = Membership.objects.none()

    def get_queryset(self) -> QuerySet[Membership]:
        club = clubs.get_club(self.request.user, self.kwargs["slug"])
        return clubs.members_of(club).order_by("id")

    @extend_schema(
        request=InviteCodeSerializer, responses=dict.fromkeys([200, 201], MemberSerializer)
    )
    def post(self, request: Request, slug: str) -> Response:
        """Join a club with its invite code. For a member the reply is 200."""
        code = validated(InviteCodeSerializer, request.data)["invite_code"]
        membership, is_new = join_club(caller(request), slug, code)
        reply = MemberSerializer(membership).data
        return Response(reply, status.HTTP_201_CREATED if is_new else status.HTTP_200_OK)

"""Clubs: founding one, its settings, its invite and its log."""

from typing import Any

import segno
from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs import selectors
from games.clubs.services import edit_club, found_club, replace_invite
from games.models import Action, Club, LogEntry
from games.web.authentication import caller, is_read_only, trusted_caller
from games.web.links import shareable
from games.web.parsers import Text, TextLine, validated


class ClubChangeSerializer(serializers.Serializer[Any]):
    name = TextLine(max_length=80, required=False)
    visibility = serializers.ChoiceField(Club.Visibility.values, required=False)
    time_zone = Text(required=False, help_text="An IANA name, such as Europe/London.")


class NewClubSerializer(ClubChangeSerializer):
    """A club is private, and in UTC, unless it says otherwise."""

    slug = serializers.SlugField(max_length=50)
    name = TextLine(max_length=80)


class ClubSerializer(serializers.ModelSerializer[Club]):
    class Meta:
        model = Club
        fields = ["slug", "name", "visibility", "time_zone", "is_demo", "created_at"]


class ClubDetailSerializer(ClubSerializer):
    invite_code = serializers.CharField(allow_null=True, help_text="Null for all but organisers.")
    invite_url = serializers.CharField(allow_null=True)

    class Meta(ClubSerializer.Meta):
        fields = [*ClubSerializer.Meta.fields, "invite_code", "invite_url"]


class LogEntrySerializer(serializers.Serializer[LogEntry]):
    at = serializers.DateTimeField()
    action = serializers.ChoiceField(Action.values)
    actor = serializers.CharField(source="actor.username", allow_null=True)
    subject = serializers.CharField(source="subject.username", allow_null=True)
    match = serializers.CharField(source="match.public_id", allow_null=True)
    text = serializers.CharField(source="__str__")


def _club_reply(request: Request, club: Club, code: int = status.HTTP_200_OK) -> Response:
    invite = {"invite_code": club.invite_code, "invite_url": shareable(request, club.invite_path)}
    may_invite = selectors.is_organiser(request.user, club) and not is_read_only(request)
    shown = invite if may_invite else dict.fromkeys(invite)
    return Response({**ClubSerializer(club).data, **shown}, code)


class ClubsView(ListAPIView[Club]):
    """The clubs that you belong to."""

    serializer_class = ClubSerializer
    queryset = Club.objects.none()

    def get_queryset(self) -> QuerySet[Club]:
        return selectors.clubs_of(caller(self.request))

    @extend_schema(request=NewClubSerializer, responses={201: ClubDetailSerializer})
    def post(self, request: Request) -> Response:
        """Found a club, as its organiser."""
        club = found_club(caller(request), **validated(NewClubSerializer, request.data))
        return _club_reply(request, club, status.HTTP_201_CREATED)


class ClubView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses=ClubDetailSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A club. A private one is 404 to all but its members."""
        return _club_reply(request, selectors.get_club(request.user, slug))

    @extend_schema(request=ClubChangeSerializer, responses=ClubDetailSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Change a club's settings. For organisers."""
        changes = validated(ClubChangeSerializer, request.data)
        return _club_reply(request, edit_club(caller(request), slug, **changes))


class InviteView(APIView):
    @extend_schema(request=None, responses=ClubDetailSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Replace the invite code and link. The old ones stop working. For organisers."""
        return _club_reply(request, replace_invite(caller(request), slug))


class InviteQRView(APIView):
    @extend_schema(responses={(200, "image/svg+xml"): str})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The invite link as a QR code. For organisers."""
        link = shareable(
            request, selectors.get_organised_club(trusted_caller(request), slug).invite_path
        )
        response = HttpResponse(content_type="image/svg+xml", headers={"Cache-Control": "no-store"})
        image: Any = response
        segno.make_qr(link, error="m").save(image, kind="svg", scale=6, light="#fff")
        return response


class LogView(ListAPIView[LogEntry]):
    """Who did what in a club, newest first. For members."""

    serializer_class = LogEntrySerializer
    queryset = LogEntry.objects.none()

    def get_queryset(self) -> QuerySet[LogEntry]:
        player = caller(self.request)
        return selectors.log_of(player, selectors.get_club(player, self.kwargs["slug"]))

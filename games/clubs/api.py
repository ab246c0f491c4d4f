"""The API of clubs: their settings, invites, log, seasons and guests."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs import selectors
from games.clubs.selectors import get_club, guests_of
from games.clubs.services.clubs import edit_club, found_club, replace_invite
from games.clubs.services.guests import delete_guest
from games.clubs.services.seasons import remove_season, set_season
from games.models import Club, LogAction, LogEntry, Player, Season
from games.models.fields import max_length_of
from games.web.authentication import authenticated_player, full_access_player, is_read_only
from games.web.links import qr_response, shareable_url
from games.web.parsers import IF_MATCH, LineField, StringField, if_match, validated_data
from games.web.schema import LookSerializer


class ClubChangeSerializer(serializers.Serializer[Any]):
    name = LineField.like(Club, "name", required=False)
    visibility = serializers.ChoiceField(Club.Visibility.values, required=False)
    time_zone = StringField(required=False, help_text="An IANA name, such as Europe/London.")
    members_report = serializers.BooleanField(
        required=False, help_text="Whether members can enter the results of their own games."
    )


class NewClubSerializer(ClubChangeSerializer):
    """A club is private, and in UTC, unless it says otherwise."""

    slug = serializers.SlugField(max_length=max_length_of(Club, "slug"))
    name = LineField.like(Club, "name")


class ClubSerializer(serializers.ModelSerializer[Club]):
    version = serializers.CharField(help_text="Of its settings.")

    class Meta:
        model = Club
        fields = [
            "slug",
            "name",
            "visibility",
            "time_zone",
            "members_report",
            "is_demo",
            "created_at",
            "version",
        ]


class ClubDetailSerializer(ClubSerializer):
    invite_code = serializers.CharField(allow_null=True, help_text="Null for all but organisers.")
    invite_url = serializers.CharField(allow_null=True)

    class Meta(ClubSerializer.Meta):
        fields = [*ClubSerializer.Meta.fields, "invite_code", "invite_url"]


class ChangeSerializer(serializers.Serializer[Any]):
    what = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class LogEntrySerializer(serializers.Serializer[LogEntry]):
    at = serializers.DateTimeField()
    action = serializers.ChoiceField(LogAction.values)
    actor = serializers.CharField(source="actor.username", allow_null=True)
    subject = serializers.CharField(source="subject.username", allow_null=True)
    match = serializers.CharField(source="match.public_id", allow_null=True)
    text = serializers.CharField(source="__str__")
    changes = ChangeSerializer(many=True)


def _club_response(request: Request, club: Club, code: int = status.HTTP_200_OK) -> Response:
    invite = {
        "invite_code": club.invite_code,
        "invite_url": shareable_url(request, club.invite_path),
    }
    may_invite = selectors.is_organiser(request.user, club) and not is_read_only(request)
    shown = invite if may_invite else dict.fromkeys(invite)
    return Response({**ClubSerializer(club).data, **shown}, code)


class ClubsView(ListAPIView[Club]):
    """The clubs that you belong to."""

    serializer_class = ClubSerializer
    queryset = Club.objects.none()

    def get_queryset(self) -> QuerySet[Club]:
        return selectors.clubs_of(authenticated_player(self.request))

    @extend_schema(request=NewClubSerializer, responses={201: ClubDetailSerializer})
    def post(self, request: Request) -> Response:
        """Found a club, as its organiser."""
        club = found_club(
            authenticated_player(request), **validated_data(NewClubSerializer, request.data)
        )
        return _club_response(request, club, status.HTTP_201_CREATED)


class ClubView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(responses=ClubDetailSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A club. A private one is 404 to all but its members."""
        return _club_response(request, selectors.get_club(request.user, slug))

    @extend_schema(
        request=ClubChangeSerializer, responses=ClubDetailSerializer, parameters=[IF_MATCH]
    )
    def patch(self, request: Request, slug: str) -> Response:
        """Change a club's settings. For organisers."""
        changes = validated_data(ClubChangeSerializer, request.data)
        club = edit_club(authenticated_player(request), slug, if_match(request), **changes)
        return _club_response(request, club)


class InviteView(APIView):
    @extend_schema(request=None, responses=ClubDetailSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Replace the invite code and link. The old ones stop working. For organisers."""
        return _club_response(request, replace_invite(authenticated_player(request), slug))


class InviteQRView(APIView):
    @extend_schema(responses={(200, "image/svg+xml"): str})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """The invite link as a QR code. For organisers."""
        club = selectors.get_organised_club(full_access_player(request), slug)
        return qr_response(request, club.invite_path)


class LogView(ListAPIView[LogEntry]):
    """Who did what in a club, newest first. For members."""

    serializer_class = LogEntrySerializer
    queryset = LogEntry.objects.none()

    def get_queryset(self) -> QuerySet[LogEntry]:
        player = authenticated_player(self.request)
        return selectors.log_of(player, selectors.get_club(player, self.kwargs["slug"]))


class SeasonSerializer(serializers.Serializer[Season]):
    """Both days belong to it, in the club's time zone."""

    id = serializers.CharField(source="public_id", read_only=True)
    name = LineField.like(Season, "name")
    first_day = serializers.DateField()
    last_day = serializers.DateField()
    version = serializers.CharField(read_only=True)


class SeasonsView(ListAPIView[Season]):
    """A club's seasons, latest first."""

    permission_classes = [IsAuthenticatedOrReadOnly]
    serializer_class = SeasonSerializer
    queryset = Season.objects.none()

    def get_queryset(self) -> QuerySet[Season]:
        return get_club(self.request.user, self.kwargs["slug"]).seasons.order_by("-first_day")

    @extend_schema(request=SeasonSerializer, responses={201: SeasonSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add a season, past or future. For organisers."""
        season = set_season(
            authenticated_player(request), slug, **validated_data(SeasonSerializer, request.data)
        )
        return Response(SeasonSerializer(season).data, status.HTTP_201_CREATED)


class SeasonView(APIView):
    @extend_schema(request=SeasonSerializer, responses=SeasonSerializer, parameters=[IF_MATCH])
    def put(self, request: Request, slug: str, season: str) -> Response:
        """Change a season. For organisers."""
        asked = validated_data(SeasonSerializer, request.data)
        changed = set_season(
            authenticated_player(request),
            slug,
            **asked,
            season_id=season,
            version=if_match(request),
        )
        return Response(SeasonSerializer(changed).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, season: str) -> Response:
        """Remove a season. Its matches still count for all time. For organisers."""
        remove_season(authenticated_player(request), slug, season)
        return Response(status=status.HTTP_204_NO_CONTENT)


class PersonSerializer(serializers.Serializer[Player]):
    id = serializers.CharField(source="public_id")
    username = serializers.CharField()
    guest = serializers.BooleanField(source="is_guest")
    look = LookSerializer()


class GuestsView(ListAPIView[Player]):
    """A club's guests: people with results there, and no login."""

    permission_classes = [AllowAny]
    serializer_class = PersonSerializer
    queryset = Player.objects.none()

    def get_queryset(self) -> QuerySet[Player]:
        return guests_of(get_club(self.request.user, self.kwargs["slug"]))


class GuestView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, player: str) -> Response:
        """Delete a guest who has no results. For organisers."""
        delete_guest(authenticated_player(request), slug, player)
        return Response(status=status.HTTP_204_NO_CONTENT)

"""The API by which organisers share a leaderboard, and by which anyone reads one."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from analytics.shares import images, services
from analytics.shares.selectors import board_of, get_share
from games.clubs.selectors import get_organised_club
from games.models import Share
from games.web.authentication import authenticated_player
from games.web.links import shareable_url
from games.web.pagination import PageSerializer
from games.web.parsers import StringField, validated_data
from games.web.schema import GAME_HELP_TEXT
from games.web.statuses import created_if

SVG = "image/svg+xml"


class AddressField(serializers.CharField):
    def __init__(self, route: str, help_text: str) -> None:
        super().__init__(source="public_id", help_text=help_text)
        self.route = route

    def to_representation(self, value: str) -> str:
        return shareable_url(self.context["request"], reverse(self.route, args=[value]))


class NewShareSerializer(serializers.Serializer[Any]):
    game = StringField(help_text=GAME_HELP_TEXT)
    span = serializers.ChoiceField(
        Share.Span.values,
        default=Share.Span.ALL_TIME.value,
        help_text="The latest season is the last that has begun. With none, it shows all time.",
    )


class ShareSerializer(serializers.Serializer[Share]):
    """Its three addresses need no login."""

    id = serializers.CharField(source="public_id")
    game = serializers.CharField()
    span = serializers.ChoiceField(Share.Span.values)
    page = AddressField("board", "It may be framed.")
    image = AddressField("board-image", f"An SVG of the top {images.MOST_ROWS}.")
    json = AddressField("board-json", "It can be read from any origin.")
    created_at = serializers.DateTimeField()


class BoardRowSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField()
    rating = serializers.IntegerField()
    provisional = serializers.BooleanField()
    played = serializers.IntegerField(help_text="Their results that count.")


class BoardSerializer(PageSerializer):
    club = serializers.CharField(help_text="Its name.")
    game = serializers.CharField()
    season = serializers.CharField(allow_null=True, help_text="Its name, or null for all time.")
    matches = serializers.IntegerField(help_text="The results that count.")
    updating = serializers.BooleanField(help_text="Some are not in the ratings yet.")
    results = BoardRowSerializer(many=True, source="rows")


class SharesView(ListAPIView[Share]):
    """The club's shared leaderboards. For organisers."""

    serializer_class = ShareSerializer
    queryset = Share.objects.none()

    def get_queryset(self) -> QuerySet[Share]:
        club = get_organised_club(authenticated_player(self.request), self.kwargs["slug"])
        return club.shares.order_by("-id")

    @extend_schema(
        request=NewShareSerializer, responses={200: ShareSerializer, 201: ShareSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        """Share a leaderboard. If it is shared already, you get that share (200)."""
        asked = validated_data(NewShareSerializer, request.data)
        share, is_new = services.make_share(authenticated_player(request), slug, **asked)
        code = created_if(is_new)
        return Response(self.get_serializer(share).data, code)


class ShareView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: str) -> Response:
        """End a share. Its addresses stop working at once, and for good."""
        services.end_share(authenticated_player(request), slug, id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class PublicView(APIView):
    authentication_classes = []
    permission_classes = []
    # Site builders add a parameter of their own, to get past caches.
    takes_any_query = True


class BoardView(PublicView):
    @extend_schema(responses=BoardSerializer)
    def get(self, request: Request, id: str) -> Response:
        """A shared leaderboard, best first."""
        return Response(BoardSerializer(board_of(get_share(id))).data)


class BoardImageView(PublicView):
    @extend_schema(responses={(200, SVG): OpenApiTypes.BINARY})
    def get(self, request: Request, id: str) -> HttpResponse:
        """The top of a shared leaderboard, as a picture."""
        image = images.image_of(board_of(get_share(id), images.MOST_ROWS))
        return HttpResponse(image, f"{SVG}; charset=utf-8")

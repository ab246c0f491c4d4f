"""A club's seasons."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs.selectors import get_club
from games.models import Season
from games.services.seasons import remove_season, set_season
from games.web.authentication import caller
from games.web.parsers import TextLine, validated


class SeasonSerializer(serializers.Serializer[Season]):
    """Both days belong to it, in the club's time zone."""

    id = serializers.CharField(source="public_id", read_only=True)
    name = TextLine(max_length=80)
    first_day = serializers.DateField()
    last_day = serializers.DateField()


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
        season = set_season(caller(request), slug, **validated(SeasonSerializer, request.data))
        return Response(SeasonSerializer(season).data, status.HTTP_201_CREATED)


class SeasonView(APIView):
    @extend_schema(request=SeasonSerializer, responses=SeasonSerializer)
    def put(self, request: Request, slug: str, season: str) -> Response:
        """Change a season. For organisers."""
        asked = validated(SeasonSerializer, request.data)
        changed = set_season(caller(request), slug, **asked, season_id=season)
        return Response(SeasonSerializer(changed).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, season: str) -> Response:
        """Remove a season. Its matches still count for all time. For organisers."""
        remove_season(caller(request), slug, season)
        return Response(status=status.HTTP_204_NO_CONTENT)

"""The API by which players flag table results for their organisers."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs.selectors import get_joined_club
from games.history.selectors.results import flags_seen_by
from games.history.services import flags
from games.models import Flag
from games.web.authentication import authenticated_player
from games.web.parsers import IF_MATCH, LineField, if_match, validated_data


class FlagSerializer(serializers.Serializer[Flag]):
    match = serializers.CharField(source="match.public_id", read_only=True)
    player = serializers.CharField(source="player.username", read_only=True)
    reason = LineField.like(Flag, "reason")
    at = serializers.DateTimeField(read_only=True)


class FlagsView(ListAPIView[Flag]):
    """The club's flags: every one for an organiser, and their own for a member."""

    serializer_class = FlagSerializer
    queryset = Flag.objects.none()

    def get_queryset(self) -> QuerySet[Flag]:
        player = authenticated_player(self.request)
        return flags_seen_by(player).filter(club=get_joined_club(player, self.kwargs["slug"]))


class FlagView(APIView):
    @extend_schema(request=FlagSerializer, responses=FlagSerializer, parameters=[IF_MATCH])
    def post(self, request: Request, id: str) -> Response:
        """Tell the organisers that a table result of yours is wrong. It counts meanwhile."""
        reason = validated_data(FlagSerializer, request.data)["reason"]
        flag = flags.flag_result(authenticated_player(request), id, reason, if_match(request))
        return Response(FlagSerializer(flag).data)

    @extend_schema(responses={204: None}, parameters=[IF_MATCH])
    def delete(self, request: Request, id: str) -> Response:
        """Take down your flag, or as an organiser every flag on the result."""
        flags.remove_flags(authenticated_player(request), id, if_match(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

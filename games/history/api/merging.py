"""The route that merges a guest into another player."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs.api import PersonSerializer
from games.history.services import merging
from games.web.authentication import authenticated_player
from games.web.parsers import StringField, validated_data


class MergeSerializer(serializers.Serializer[Any]):
    into = StringField(max_length=200, help_text="The id or name of a member, or of another guest.")


class MergeView(APIView):
    @extend_schema(request=MergeSerializer, responses=PersonSerializer)
    def post(self, request: Request, slug: str, player: str) -> Response:
        """Give a guest's results to a member or another guest. For organisers; it is final."""
        into = validated_data(MergeSerializer, request.data)["into"]
        return Response(
            PersonSerializer(
                merging.merge_guest(authenticated_player(request), slug, player, into)
            ).data
        )

"""The API that merges a guest into another player, and lists the aliases that merges leave."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs.api import PersonSerializer
from games.clubs.selectors import get_organised_club
from games.history.api.imports import AnswersSerializer, PairSerializer
from games.history.selectors.imports import aliases_in
from games.history.services import aliases, merging
from games.models import Player
from games.web.authentication import authenticated_player
from games.web.pagination import PageSerializer
from games.web.parsers import lookup_field, validated_data


class MergeQuerySerializer(serializers.Serializer[Any]):
    into = lookup_field(help_text="The id or name of a member, or of another guest.")


class MergeSerializer(MergeQuerySerializer, AnswersSerializer):
    pass


class PairPageSerializer(PageSerializer):
    results = PairSerializer(many=True)


class MergeView(APIView):
    @extend_schema(parameters=[MergeQuerySerializer], responses=PairPageSerializer)
    def get(self, request: Request, slug: str, player: str) -> Response:
        """The guest's games that a merge would make just like the other player's."""
        club = get_organised_club(authenticated_player(request), slug)
        into = validated_data(MergeQuerySerializer, request.query_params)["into"]
        *_, doubles = merging.find_doubles(club, player, into)
        pairs = PairSerializer([each.pair for each in doubles], many=True)
        return Response({"results": pairs.data, "next": None})

    @extend_schema(request=MergeSerializer, responses=PersonSerializer)
    def post(self, request: Request, slug: str, player: str) -> Response:
        """Give a guest's results to a member or another guest. For organisers; it is final.

        It is 409 `similar_results` until each pair that `GET` lists has an answer.
        """
        asked = validated_data(MergeSerializer, request.data)
        target = merging.merge_guest(authenticated_player(request), slug, player, **asked)
        return Response(PersonSerializer(target).data)


class AliasSerializer(serializers.Serializer[Player]):
    id = serializers.CharField(source="public_id")
    name = serializers.CharField(source="username")
    player = PersonSerializer(source="merged_into")


class AliasesView(ListAPIView[Player]):
    """Other names for the club's players, which imports follow. For organisers."""

    serializer_class = AliasSerializer
    queryset = Player.objects.none()

    def get_queryset(self) -> QuerySet[Player]:
        return aliases_in(
            get_organised_club(authenticated_player(self.request), self.kwargs["slug"])
        )


class AliasView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, alias: str) -> Response:
        """Remove an alias, by its id or name. Its player keeps their results."""
        aliases.remove_alias(authenticated_player(request), slug, alias)
        return Response(status=status.HTTP_204_NO_CONTENT)

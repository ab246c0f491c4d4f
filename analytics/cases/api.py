"""A list of cases, as the API sends it."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from analytics.cases.selectors import Finder, latest_cases
from analytics.scopes.selectors import Scope
from games.web.links import absolute_request_url
from games.web.pagination import CursorPagination, PageSerializer
from games.web.parsers import validated_data


class CasePageQuerySerializer(serializers.Serializer[Any]):
    cursor = serializers.CharField(default="", allow_blank=True, help_text="As `next` gives it.")
    limit = serializers.IntegerField(
        default=CursorPagination.page_size, min_value=1, max_value=CursorPagination.max_page_size
    )


class CaseSerializer(serializers.Serializer[Any]):
    match = serializers.CharField(source="match.public_id")
    n = serializers.IntegerField(help_text="The event.")
    player = serializers.CharField(source="seat.name")
    player_id = serializers.CharField(source="seat.player.public_id")
    seat = serializers.IntegerField(source="seat.number")
    rank = serializers.IntegerField(source="seat.rank")
    date = serializers.DateField(source="match.day")
    text = serializers.CharField(allow_blank=True, help_text="What follows the player's name.")
    url = serializers.CharField(help_text="The path of that position in its review.")


class CasesSerializer(PageSerializer):
    """Latest first. Of rare cases a page may hold few or none, and still have a `next`."""

    results = CaseSerializer(many=True)


def cases_response(request: Request, scope: Scope, finder: Finder) -> Response:
    paging = validated_data(CasePageQuerySerializer, request.query_params)
    cases, cursor = latest_cases(scope, finder, **paging)
    after = cursor and replace_query_param(absolute_request_url(request), "cursor", str(cursor))
    return Response(CasesSerializer({"results": cases, "next": after}).data)

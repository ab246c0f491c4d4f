"""A club's history: results from real tables, and downloads."""

import tempfile
from itertools import chain
from typing import Any

from django.http import FileResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.authentication import caller
from games.api.match_serializers import MatchSerializer, match_reply
from games.api.parsing import IDEMPOTENCY_KEY, Text, idempotency_key, validated
from games.files import spreadsheets
from games.files.results.plays import Placing
from games.models import Club
from games.rules.record import SCORES
from games.selectors import clubs, records
from games.services import limits, table_results

JSON_LINES = "application/jsonl"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class PlacingSerializer(serializers.Serializer[Any]):
    name = Text(max_length=200, help_text="A member's, or else a guest's.")
    place = serializers.IntegerField(min_value=1, max_value=99, allow_null=True, default=None)
    score = serializers.IntegerField(
        min_value=SCORES[0], max_value=SCORES[-1], allow_null=True, default=None
    )


class TableResultSerializer(serializers.Serializer[Any]):
    """Ranks come from the places, or else from the scores."""

    game = Text()
    date = serializers.DateField(help_text="In the club's time zone.")
    players = PlacingSerializer(many=True)


def _result(request: Request) -> dict[str, Any]:
    asked = validated(TableResultSerializer, request.data)
    placings = [Placing(**each) for each in asked["players"]]
    return {"game": asked["game"], "day": asked["date"], "placings": placings}


class ResultsView(APIView):
    @extend_schema(
        request=TableResultSerializer,
        responses={201: MatchSerializer},
        parameters=[IDEMPOTENCY_KEY],
    )
    def post(self, request: Request, slug: str) -> Response:
        """Enter the result of a game played at a real table. For organisers."""
        key = idempotency_key(request)
        match = table_results.enter_result(caller(request), slug, **_result(request), key=key)
        return match_reply(request, match, status.HTTP_201_CREATED)


class ResultView(APIView):
    @extend_schema(request=TableResultSerializer, responses=MatchSerializer)
    def put(self, request: Request, id: str) -> Response:
        """Correct a table result. For organisers."""
        return match_reply(
            request, table_results.correct_result(caller(request), id, **_result(request))
        )


def _club_to_download(request: Request, slug: str) -> Club:
    club = clubs.get_joined_club(caller(request), slug)
    limits.DOWNLOADS.count(request.user.pk)
    return club


def _download(response: HttpResponseBase, name: str) -> HttpResponseBase:
    response["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


class ArchiveView(APIView):
    @extend_schema(responses={(200, JSON_LINES): str})
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """The club's finished matches, one record a line. For members."""
        club = _club_to_download(request, slug)
        lines = StreamingHttpResponse(records.archive_of(club), content_type=JSON_LINES)
        return _download(lines, f"{club.slug}.jsonl")


class ResultsCSVView(APIView):
    @extend_schema(responses={(200, "text/csv"): str})
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """The results that count, with a row for each player. For members."""
        club = _club_to_download(request, slug)
        # The mark tells Excel that this is UTF-8.
        text = chain(["\ufeff"], spreadsheets.as_csv(records.result_rows(club)))
        rows = StreamingHttpResponse(text, content_type="text/csv; charset=utf-8")
        return _download(rows, f"{club.slug}-results.csv")


class ResultsXlsxView(APIView):
    @extend_schema(responses={(200, XLSX): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """The same, as a workbook."""
        club = _club_to_download(request, slug)
        file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
        spreadsheets.write_xlsx(records.result_rows(club), file)
        file.seek(0)
        return _download(FileResponse(file, content_type=XLSX), f"{club.slug}-results.xlsx")

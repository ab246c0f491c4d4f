"""The routes that download a club's history as files."""

import tempfile
from itertools import chain

from django.http import FileResponse
from django.http.response import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.views import APIView

from games.clubs.selectors import get_joined_club
from games.history.selectors import exports
from games.lib import spreadsheets
from games.models import Club
from games.web.authentication import authenticated_player
from games.web.downloads import CSV, as_file, count_download, streamed

JSON_LINES = "application/jsonl"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def _club_to_download(request: Request, slug: str) -> Club:
    club = get_joined_club(authenticated_player(request), slug)
    count_download(request)
    return club


class ArchiveView(APIView):
    @extend_schema(responses={(200, JSON_LINES): str})
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """The club's finished matches, one record a line. For members."""
        club = _club_to_download(request, slug)
        return streamed(exports.archive_of(club), JSON_LINES, f"{club.slug}.jsonl")


class ResultsCSVView(APIView):
    @extend_schema(responses={(200, "text/csv"): str})
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """The results that count, with a row for each player. For members."""
        club = _club_to_download(request, slug)
        # The mark tells Excel that this is UTF-8.
        text = chain(["\ufeff"], spreadsheets.as_csv(exports.result_rows(club)))
        return streamed(text, CSV, f"{club.slug}-results.csv")


class ResultsXlsxView(APIView):
    @extend_schema(responses={(200, XLSX): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> HttpResponseBase:
        """The same, as a workbook."""
        club = _club_to_download(request, slug)
        file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
        spreadsheets.write_xlsx(exports.result_rows(club), file)
        file.seek(0)
        return as_file(FileResponse(file, content_type=XLSX), f"{club.slug}-results.xlsx")

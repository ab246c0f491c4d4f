"""The API by which a mirror follows a club's archive."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs.selectors import get_joined_club
from games.history.services import changes
from games.matches.api.serializers import RecordSerializer
from games.models import Change
from games.web.authentication import authenticated_player
from games.web.feeds import AfterQuerySerializer, FeedPageSerializer, FeedRequest
from games.web.long_polling import LongPoll


class ArchiveChangeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    match = serializers.CharField()
    record = RecordSerializer(allow_null=True, help_text="Null if the archive no longer holds it.")


class ArchiveChangesSerializer(FeedPageSerializer):
    results = ArchiveChangeSerializer(many=True)


class ChangesView(APIView):
    @extend_schema(parameters=[AfterQuerySerializer], responses=ArchiveChangesSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Each match that came into the club's archive, changed there or left it. For members.

        Applied in order, they give what `archive/` holds. With `wait`, it waits for one.
        """
        club = get_joined_club(authenticated_player(request), slug)
        # A member who closes their account leaves a line in the log, and no change as yet.
        log = LongPoll.for_now(("log", club.pk))
        changes.note_new_names(club)
        asked = FeedRequest(request, Change, club.pk)
        page = asked.page_of(club.changes.all())
        entries = changes.entries_for(club, page)
        return asked.response(entries, is_cut=len(entries) < len(page), also=log)

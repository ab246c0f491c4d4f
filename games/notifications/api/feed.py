"""The API of a player's feed."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.models import Notice, NoticeKind
from games.notifications.selectors import notices_of
from games.notifications.wording import Wording, worded
from games.web.attendance import note_attendance
from games.web.authentication import authenticated_player
from games.web.feeds import AfterQuerySerializer, FeedPageSerializer, FeedRequest
from games.web.links import shareable_url
from games.web.parsers import validated_data
from games.web.schema import RatingChangeSerializer

ABOUT = ("match", "tournament", "message", "club", "game", "rating")


class FeedEntrySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    type = serializers.CharField(
        help_text=f"{', '.join(f'`{kind}`' for kind in NoticeKind.values)}. More may be added."
    )
    at = serializers.DateTimeField()
    text = serializers.CharField(help_text="One line, for a person.")
    url = serializers.CharField(help_text="Its page.")
    match = serializers.CharField(allow_null=True)
    tournament = serializers.CharField(allow_null=True)
    message = serializers.IntegerField(allow_null=True)
    club = serializers.CharField(allow_null=True)
    game = serializers.CharField(allow_null=True)
    rating = RatingChangeSerializer(allow_null=True, help_text="Set if the type is `rating`.")


class FeedSerializer(FeedPageSerializer):
    results = FeedEntrySerializer(many=True)


class FeedView(APIView):
    @extend_schema(parameters=[AfterQuerySerializer], responses=FeedSerializer)
    def get(self, request: Request) -> Response:
        """All that concerned you in the last 30 days. With `wait`, it waits until there is news.

        Send the last `id` that you have as `after`. One that is older than that gets 410.
        """
        player = authenticated_player(request)
        note_attendance(request, validated_data(AfterQuerySerializer, request.query_params)["wait"])
        asked = FeedRequest(request, Notice, player.pk, Notice.KEPT_FOR)
        page = worded(asked.page_of(notices_of(player)))
        return asked.response([_entry(request, *each) for each in page.items()])


def _entry(request: Request, notice: Notice, wording: Wording) -> dict[str, Any]:
    return {
        "id": notice.number,
        "type": notice.kind,
        "at": notice.at,
        "text": wording.text,
        "url": shareable_url(request, wording.path),
        **{key: wording.data.get(key) for key in ABOUT},
    }

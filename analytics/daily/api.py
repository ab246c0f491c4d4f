"""The API of the daily deal."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny, IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from analytics.daily.selectors.days import Day, day_in
from analytics.daily.selectors.paths import forks_of, match_to_compare
from analytics.reviews.api.coach import DecisionSerializer
from analytics.reviews.services.reviews import review_or_failure
from analytics.shared.serializers import accuracy_field
from games.clubs.selectors import get_club
from games.daily.selectors import week_of, week_table
from games.daily.services import play_daily
from games.matches.api.serializers import MatchSerializer, match_response, takes_text
from games.web.authentication import authenticated_player
from games.web.links import shareable_url
from games.web.pagination import PageSerializer
from games.web.parsers import validated_data
from games.web.schema import game_field
from games.web.statuses import created_if


class DaySerializer(serializers.Serializer[Any]):
    day = serializers.DateField(default=None, help_text="Today, by default.")


class NamedSerializer(serializers.Serializer[Any]):
    player = serializers.CharField(source="player.username")
    player_id = serializers.CharField(source="player.public_id")


class DailyLineSerializer(NamedSerializer):
    rank = serializers.IntegerField()
    match = serializers.CharField(source="match.public_id")
    points = serializers.IntegerField(help_text="Their score in it.")
    accuracy = accuracy_field()
    streak = serializers.IntegerField()


class DailySerializer(serializers.Serializer[Any]):
    """A day's deal, and where you stand with it."""

    club = serializers.CharField(source="deal.club.slug")
    day = serializers.DateField(source="deal.day")
    game = serializers.CharField(source="deal.game")
    ends_at = serializers.DateTimeField(source="deal.ends_at")
    is_over = serializers.BooleanField(source="deal.is_over")
    streak = serializers.IntegerField(help_text="Yours, in days, up to this one or the one before.")
    rank = serializers.IntegerField(source="line.rank", allow_null=True, help_text="Yours.")
    running = serializers.CharField(
        source="running.public_id", allow_null=True, help_text="Your unfinished match on it."
    )
    finished = serializers.CharField(
        source="finished.public_id", allow_null=True, help_text="Your latest finished one."
    )


class DailyBoardSerializer(DailySerializer, PageSerializer):
    results = DailyLineSerializer(many=True)
    share = serializers.CharField(allow_null=True, help_text="Your result, to paste into a chat.")


def _day_asked_for(request: Request, slug: str) -> Day:
    day = validated_data(DaySerializer, request.query_params)["day"]
    return day_in(get_club(request.user, slug), request.user, day)


class DailyView(APIView):
    permission_classes = [IsAuthenticatedOrReadOnly]

    @extend_schema(parameters=[DaySerializer], responses=DailyBoardSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Those who finished a day's deal on that day, the most points first.

        An `accuracy` is null until its match has been reviewed. Until the day is over, a `match`
        opens only for those who have finished their own.
        """
        day = _day_asked_for(request, slug)
        lines = [{**x._asdict(), "accuracy": day.accuracies.get(x.match.pk)} for x in day.board]
        return Response(
            {
                **DailySerializer(day).data,
                "results": DailyLineSerializer(lines, many=True).data,
                "next": None,
                "share": day.lines_to_share(shareable_url(request, day.deal.get_absolute_url())),
            }
        )

    @takes_text
    @extend_schema(request=DaySerializer, responses={200: MatchSerializer, 201: MatchSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Start your one try at today's deal, or get the match that you have (200).

        With a past `day`, it is practice: a new match, unless you have one that is unfinished.
        """
        day = validated_data(DaySerializer, request.data)["day"]
        match, is_new = play_daily(authenticated_player(request), slug, day)
        return match_response(request, match, created_if(is_new))


class WeekLineSerializer(NamedSerializer):
    rank = serializers.IntegerField()
    points = serializers.IntegerField()
    days = serializers.IntegerField(help_text="The deals that they finished.")


class WeekSerializer(PageSerializer):
    results = WeekLineSerializer(many=True)
    first_day = serializers.DateField()
    last_day = serializers.DateField()


class WeekView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(parameters=[DaySerializer], responses=WeekSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Each player's points, from the Monday to the Sunday around a day."""
        deal = _day_asked_for(request, slug).deal
        first_day, last_day = week_of(deal.day)
        lines = week_table(deal.club, deal.day)
        week = {"results": lines, "first_day": first_day, "last_day": last_day}
        return Response(WeekSerializer(week).data)


class OtherChoiceSerializer(NamedSerializer):
    move = serializers.DictField()
    same_position = serializers.BooleanField(source="is_same_position")
    parts_here = serializers.BooleanField(help_text="It is the first that differs from yours.")


class ForkSerializer(serializers.Serializer[Any]):
    n = serializers.IntegerField(help_text="The event of your match.")
    subject = serializers.CharField(help_text='Such as "For the 10".')
    state = game_field("State")
    move = serializers.DictField()
    text = serializers.CharField(help_text="What came of it.")
    decision = DecisionSerializer(allow_null=True, help_text="Null until it has been reviewed.")
    others = OtherChoiceSerializer(many=True)


class ForksSerializer(PageSerializer):
    results = ForkSerializer(many=True)


class TricksView(APIView):
    @extend_schema(parameters=[DaySerializer], responses=ForksSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Each choice of your latest finished match on a day's deal, beside the others'."""
        day = _day_asked_for(request, slug)
        findings, _ = review_or_failure(match_to_compare(day))
        return Response(ForksSerializer({"results": forks_of(day, findings)}).data)

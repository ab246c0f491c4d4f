"""The API of what the home page says has happened."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from analytics.daily.api import DailySerializer
from analytics.daily.selectors.days import today_in
from analytics.news import services
from analytics.news.selectors.headlines import Headline, news_since
from analytics.news.selectors.visits import visit_of
from games.clubs.selectors import clubs_of
from games.models import Occasion
from games.web.authentication import authenticated_player
from games.web.links import shareable_url
from games.web.pagination import PageSerializer
from games.web.parsers import validated_data


class NewsQuerySerializer(serializers.Serializer[Any]):
    since = serializers.DateTimeField(
        required=False, help_text="By default, your last visit to the home page."
    )


class HeadlineSerializer(serializers.Serializer[Headline]):
    type = serializers.CharField(source="kind", help_text="`rank`, or a type of the feed's.")
    text = serializers.CharField()
    url = serializers.SerializerMethodField()
    at = serializers.DateTimeField(allow_null=True, help_text="Null for a change of rank.")
    gain = serializers.IntegerField(allow_null=True, help_text="What a result did to your rating.")

    def get_url(self, headline: Headline) -> str:
        return shareable_url(self.context["request"], headline.path)


class RankSerializer(serializers.Serializer[Any]):
    club = serializers.CharField(source="club.slug")
    game = serializers.CharField(source="game.key")
    rank = serializers.IntegerField(source="now.rank")
    players = serializers.IntegerField(help_text="On that leaderboard.")
    rating = serializers.IntegerField(source="now.rating")
    provisional = serializers.BooleanField(source="standing.is_provisional")
    trend = serializers.IntegerField(help_text="Its change in the last 30 days.")
    rank_before = serializers.IntegerField(
        source="then.rank", allow_null=True, help_text="At `since`, if you had one."
    )
    rating_before = serializers.IntegerField(source="then.rating", allow_null=True)


class NewsSerializer(PageSerializer):
    since = serializers.DateTimeField()
    results = HeadlineSerializer(many=True, source="headlines")
    more = serializers.BooleanField(source="has_more", help_text="The feed has the rest.")
    ranks = RankSerializer(many=True)
    daily = DailySerializer(many=True, help_text="Today's deal in each of your clubs.")
    offer = serializers.ChoiceField(
        Occasion.choices, allow_null=True, help_text="Why it would help to turn on notices."
    )


class NewsView(APIView):
    @extend_schema(parameters=[NewsQuerySerializer], responses=NewsSerializer)
    def get(self, request: Request) -> Response:
        """What happened since you were here, your ranks, and today's deals. It marks nothing."""
        asked = validated_data(NewsQuerySerializer, request.query_params)
        visit = visit_of(player := authenticated_player(request))
        news = news_since(player, asked.get("since", visit.news_since))._asdict()
        news |= {"daily": today_in(list(clubs_of(player)), player), "offer": visit.offer or None}
        return Response(NewsSerializer(news, context={"request": request}).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Clear it, so that it runs from now. Your feed keeps it all."""
        services.clear_news(authenticated_player(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


class OfferView(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Decline the offer of notices. It is not made again for the same reason."""
        services.decline_offer(authenticated_player(request))
        return Response(status=status.HTTP_204_NO_CONTENT)

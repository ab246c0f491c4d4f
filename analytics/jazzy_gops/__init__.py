"""The figures and the coach of Jazzy Gops."""

from analytics.jazzy_gops import (
    card_guide,
    counts,
    explorer,
    figures,
    habits,
    lessons,
    moves,
    serializers,
)
from analytics.jazzy_gops.coach import advice, review
from analytics.shared.protocol import GameAnalytics

JAZZY_GOPS = GameAnalytics(
    key="jazzy_gops",
    skill_spread=120,
    score_unit="point",
    count=counts.count,
    count_review=counts.count_review,
    figures=figures.figures,
    card_serializer=serializers.JazzyGopsCardSerializer,
    strong_play=lessons.STRONG_PLAY,
    habits=habits.habits,
    explorer=explorer.EXPLORER,
    card_guide=card_guide.CARD_GUIDE,
    move_columns=moves.COLUMNS,
    describe_moves=moves.describe,
    review=review.review,
    details_serializer=serializers.DetailsSerializer,
    advise=advice.advise,
)

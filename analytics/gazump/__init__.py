"""The figures and the coach of Gazump."""

from analytics.gazump import card_guide, counts, explorer, figures, lessons, moves, serializers
from analytics.gazump.coach import advice, hindsight
from analytics.shared.protocol import GameAnalytics

GAZUMP = GameAnalytics(
    key="gazump",
    # Nearly all luck: a narrow spread keeps a lucky run from looking like skill.
    skill_spread=40,
    score_unit="card",
    count=counts.count,
    count_review=counts.count_review,
    figures=figures.figures,
    card_serializer=serializers.GazumpCardSerializer,
    strong_play=lessons.STRONG_PLAY,
    habits=figures.habits,
    explorer=explorer.EXPLORER,
    card_guide=card_guide.CARD_GUIDE,
    move_columns=moves.COLUMNS,
    describe_moves=moves.describe,
    review=hindsight.review,
    details_serializer=serializers.DetailsSerializer,
    advise=advice.advise,
)

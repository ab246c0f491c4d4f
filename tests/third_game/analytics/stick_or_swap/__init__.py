"""The figures and the coach of Stick or Swap."""

from analytics.shared.protocol import GameAnalytics
from analytics.stick_or_swap import coach, figures, serializers

STICK_OR_SWAP = GameAnalytics(
    key="stick_or_swap",
    skill_spread=40,
    score_unit="point",
    count=figures.count,
    count_review=None,
    figures=figures.figures,
    card_serializer=serializers.StickOrSwapCardSerializer,
    strong_play=None,
    habits=lambda totals: [],
    explorer=None,
    card_guide=None,
    move_columns=["card"],
    describe_move=lambda steps, n: {"card": steps[n].before.state.hands[steps[n].event["seat"]]},
    review=coach.review,
    details_serializer=None,
    advise=coach.advise,
)

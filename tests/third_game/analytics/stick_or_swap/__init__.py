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
    describe_moves=lambda steps: {
        n: [before.state.hands[event["seat"]]]
        for n, (before, event, _) in enumerate(steps)
        if "seat" in event
    },
    review=coach.review,
    details_serializer=None,
    advise=coach.advise,
)

"""A leaderboard that a club shows on a website of its own."""

from django.db import models
from django.utils import timezone

from games.models.clubs import Club
from games.models.fields import unguessable_id
from games.rules.registry import game_choices, get_game


class Share(models.Model):
    """Whoever has its id can see that one leaderboard."""

    class Span(models.TextChoices):
        ALL_TIME = "all_time", "All time"
        LATEST_SEASON = "latest_season", "Latest season"

    public_id = models.CharField(max_length=16, unique=True, default=unguessable_id)
    club = models.ForeignKey(Club, models.CASCADE, related_name="shares", db_index=False)
    game = models.CharField(max_length=30, choices=game_choices)
    span = models.CharField(max_length=20, choices=Span, default=Span.ALL_TIME)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        constraints = [models.UniqueConstraint(fields=["club", "game", "span"], name="one_share")]

    def __str__(self) -> str:
        return f"{get_game(self.game).title} leaderboard ({self.get_span_display().lower()})"

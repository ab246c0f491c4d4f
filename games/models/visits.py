"""When each player last looked at their home page, and what it has offered them."""

from datetime import timedelta

from django.db import models

from games.models.players import Player


class Occasion(models.TextChoices):
    """On each of these, once, a player whom nothing can reach is offered notices."""

    MISSED_DEADLINE = "missed_deadline"
    SLOW_MATCH = "slow_match"


class HomeVisit(models.Model):
    """A player's latest. Its news stays through a reload, or a game, until the next one."""

    ENDS_AFTER = timedelta(hours=1)

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    news_since = models.DateTimeField(help_text="When the visit before it ended.")
    seen_at = models.DateTimeField()
    offer = models.CharField(max_length=20, choices=Occasion, blank=True)
    past_offers = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Visit of {self.player}"

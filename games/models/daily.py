"""A club's daily deals: what luck gave everyone, and each member's one try."""

from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models.clubs import Club
from games.models.fields import CompactJSON
from games.models.matches import Seat
from games.models.players import Player
from games.rules.protocol import Game
from games.rules.registry import get_game


class DailyDeal(models.Model):
    """It is stored when someone first plays it. Its club's lock covers it."""

    SEAT = 0
    """Everyone's, at their own table."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="daily_deals", db_index=False)
    day = models.DateField()
    game = models.CharField(max_length=30)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField(encoder=CompactJSON)
    ends_at = models.DateTimeField(help_text="Its club's midnight. A new time zone leaves it be.")
    is_closed = models.BooleanField(default=False, help_text="Its matches are no longer sealed.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "day"], name="one_deal_a_day")]
        indexes = [
            models.Index(fields=["ends_at"], condition=Q(is_closed=False), name="deal_to_close")
        ]

    def __str__(self) -> str:
        return f"daily deal of {self.day:%-d %B}"

    def get_absolute_url(self) -> str:
        return reverse("daily", args=[self.club.slug], query={"day": str(self.day)})

    @property
    def rules(self) -> Game[Any]:
        return get_game(self.game, self.rules_version)

    @property
    def is_over(self) -> bool:
        return self.is_closed or self.ends_at <= timezone.now()


class DailyDraw(models.Model):
    """What chance or a bot did when somebody first reached a position, and so does for all.

    There is no seed: nothing could give one away, and no new bot or library changes a deal.
    """

    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="draws", db_index=False)
    key = models.CharField(max_length=64, help_text="A digest of the position and the seat.")
    outcome = models.JSONField(encoder=CompactJSON)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "key"], name="one_draw")]

    def __str__(self) -> str:
        return f"Draw in the {self.deal}"


class DailyEntry(models.Model):
    """A member's try at a deal on its day. Any other match on that deal is practice."""

    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="entries", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="daily_entries")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    streak = models.PositiveIntegerField(help_text="Days in a row, if this one is finished.")

    class Meta:
        verbose_name_plural = "daily entries"
        constraints = [models.UniqueConstraint(fields=["deal", "player"], name="one_try_a_day")]

    def __str__(self) -> str:
        return f"{self.player} in the {self.deal}"

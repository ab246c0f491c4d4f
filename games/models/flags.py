"""A player's word that an offline result is wrong."""

from django.db import models
from django.utils import timezone

from games.models.clubs import Club
from games.models.matches import Match
from games.models.players import Player


class Flag(models.Model):
    """It lasts until the result is corrected or voided, or the flag is taken down."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="flags")
    match = models.ForeignKey(Match, models.CASCADE, related_name="flags", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="flags")
    reason = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_flag_each")]

    def __str__(self) -> str:
        return f"{self.player}: {self.reason}"

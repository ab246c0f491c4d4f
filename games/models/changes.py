"""What a mirror of a club's archive has to be told."""

from django.db import models

from games.models.clubs import Club
from games.models.feeds import FeedEntry
from games.models.players import Player


class Change(FeedEntry):
    """A match came into the archive, changed there, or left. Its record is made as it is read."""

    OWNER = "club"

    club = models.ForeignKey(Club, models.CASCADE, related_name="changes", db_index=False)
    match = models.CharField(max_length=16, help_text="Its public id, which outlasts it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="change_in_order")]

    def __str__(self) -> str:
        return f"Change of {self.match}"


class MirroredName(models.Model):
    """A name under which a player has gone out in a club's changes."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="mirrored_names", db_index=False)
    # With no constraint, since a guest may be deleted just as their name goes out.
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_constraint=False)
    digest = models.CharField(max_length=40, help_text="So that no closed account's name is kept.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "player", "digest"], name="one_mirrored_name")
        ]

    def __str__(self) -> str:
        return f"{self.player} in the changes of {self.club}"

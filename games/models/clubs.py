"""Clubs, and who belongs to them."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.fields import unguessable_id
from games.models.players import Player


class Club(models.Model):
    class Visibility(models.TextChoices):
        PRIVATE = "private"
        PUBLIC = "public"

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=80)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    invite_code = models.CharField(max_length=16, unique=True, default=unguessable_id)
    is_demo = models.BooleanField(default=False, help_text="It holds simulated matches.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def is_public(self) -> bool:
        return self.visibility == self.Visibility.PUBLIC


class Membership(models.Model):
    class Role(models.TextChoices):
        MEMBER = "member"
        ORGANISER = "organiser"

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"

    @property
    def is_organiser(self) -> bool:
        return self.role == self.Role.ORGANISER

"""What a player's feed and a club's changes share: entries in the order in which they are read."""

from typing import ClassVar, Self

from django.db import models
from django.utils import timezone


class FeedEntry(models.Model):
    """It is written with its cause, and numbered once that has committed: see ``lib/feeds.py``."""

    OWNER: ClassVar[str]
    """The field that says whose feed it is in."""

    at = models.DateTimeField(default=timezone.now)
    number = models.BigIntegerField(null=True, help_text="Its `id` in the API.")

    class Meta:
        abstract = True

    @classmethod
    def feed_kind(cls) -> str:
        return cls.__name__.lower()

    @classmethod
    def in_feed_of(cls, owner: int) -> models.QuerySet[Self]:
        return cls._default_manager.filter(**{cls.OWNER: owner})


class Feed(models.Model):
    """How far one feed has been numbered. Lock it to number more."""

    kind = models.CharField(max_length=10)
    owner = models.BigIntegerField(help_text="A player's id, or a club's.")
    last = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "owner"], name="one_feed")]

    def __str__(self) -> str:
        return f"{self.kind} feed {self.owner}"

"""Clubs, their members and their seasons."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import overload
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.fields import unguessable_id
from games.models.players import Player
from games.models.versions import Versioned
from games.names import MAX_SEASON_NAME

FIRST_MOMENT, LAST_MOMENT = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)


class Club(Versioned, models.Model):
    class Visibility(models.TextChoices):
        PRIVATE = "private"
        PUBLIC = "public"

    VERSIONED = ("name", "visibility", "time_zone", "members_report")

    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=80)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    time_zone = models.CharField(max_length=64, default="UTC")
    former_zones = models.JSONField(
        default=list, blank=True, help_text="Each with the last moment that is dated by it."
    )
    invite_code = models.CharField(max_length=16, unique=True, default=unguessable_id)
    members_report = models.BooleanField(
        default=True, help_text="Members can enter the results of games that they played in."
    )
    is_demo = models.BooleanField(default=False, help_text="It holds simulated matches.")
    is_listed = models.BooleanField(
        default=False, help_text="The operator shows it on the front page, while it is public."
    )
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.slug])

    @property
    def is_public(self) -> bool:
        return self.visibility == self.Visibility.PUBLIC

    @property
    def invite_path(self) -> str:
        return reverse("invite", args=[self.invite_code])

    def today(self) -> date:
        return self.day_of(timezone.now())

    @overload
    def day_of(self, moment: datetime) -> date: ...
    @overload
    def day_of(self, moment: datetime | None) -> date | None: ...
    def day_of(self, moment: datetime | None) -> date | None:
        """The calendar never turns back, so a move westwards makes one day longer."""
        return moment and max(
            min(moment, until).astimezone(zone).date()
            for since, until, zone in self._eras()
            if since < moment
        )

    def midnight_before(self, day: date) -> datetime:
        """The day's first moment, in the time zone that the club had then."""
        for since, until, zone in self._eras():
            start = max(datetime.combine(day, time(), zone), since + timedelta.resolution)
            if start <= until:
                break
        return start.astimezone(zone)

    def _eras(self) -> Iterator[tuple[datetime, datetime, ZoneInfo]]:
        """Each time zone, after one moment and up to another. So a new one redates nothing."""
        since = FIRST_MOMENT
        for name, written in self.former_zones:
            until = datetime.fromisoformat(written)
            yield since, until, ZoneInfo(name)
            since = until
        yield since, LAST_MOMENT, ZoneInfo(self.time_zone)

    def span_of(self, day: date) -> tuple[datetime, datetime]:
        """The midnights before and after a day, in UTC, where arithmetic ignores summer time."""
        start, end = (self.midnight_before(each) for each in (day, day + timedelta(days=1)))
        return start.astimezone(UTC), end.astimezone(UTC)


class Membership(Versioned, models.Model):
    class Role(models.TextChoices):
        MEMBER = "member"
        ORGANISER = "organiser"

    VERSIONED = ("role",)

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


class Removal(models.Model):
    """It keeps a removed member out, whatever invite they hold, until an organiser ends it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="removals", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="removals")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_removal")]

    def __str__(self) -> str:
        return f"{self.player} out of {self.club}"


class Season(Versioned, models.Model):
    """Whole days in the club's time zone. A club's seasons never overlap."""

    VERSIONED = ("name", "first_day", "last_day")

    public_id = models.CharField(max_length=16, unique=True, default=unguessable_id)
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=MAX_SEASON_NAME)
    first_day = models.DateField()
    last_day = models.DateField()
    imported_by = models.ForeignKey(
        "games.Import", models.SET_NULL, null=True, blank=True, related_name="seasons"
    )

    class Meta:
        ordering = ["-first_day"]

    def __str__(self) -> str:
        return self.name

    @property
    def starts_at(self) -> datetime:
        return self.club.midnight_before(self.first_day)

    @property
    def ends_at(self) -> datetime:
        return self.club.midnight_before(self.last_day + timedelta(days=1))

    @property
    def finished_within(self) -> models.Q:
        """A filter for matches or tournaments."""
        return models.Q(finished_at__gte=self.starts_at, finished_at__lt=self.ends_at)

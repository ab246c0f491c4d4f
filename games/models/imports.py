"""A file that was brought into a club, from its upload to its undoing."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.models.clubs import Club
from games.models.fields import unguessable_id
from games.models.players import Player
from games.models.versions import Versioned


class Import(Versioned, models.Model):
    class Stage(models.TextChoices):
        CHECKING = "checking", "Being checked"
        CHECKED = "checked", "Not stored yet"
        STORING = "storing", "Being stored"
        STORED = "stored", "Stored"
        UNDOING = "undoing", "Being undone"
        UNDONE = "undone", "Undone"
        INTERRUPTED = "interrupted", "Interrupted"
        FAILED = "failed", "Failed"

    VERSIONED = ("hints",)
    AT_WORK = (Stage.CHECKING, Stage.STORING, Stage.UNDOING)

    public_id = models.CharField(max_length=16, unique=True, default=unguessable_id)
    club = models.ForeignKey(Club, models.CASCADE, related_name="imports")
    uploader = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="+", help_text="None for a command."
    )
    file_name = models.CharField(max_length=200)
    file_digest = models.CharField(max_length=64, blank=True, help_text="Set by a command.")
    size = models.PositiveIntegerField(null=True, help_text="In bytes, if it is an upload.")
    is_archive = models.BooleanField(help_text="Or else results without moves.")
    hints = models.JSONField(default=dict)
    stage = models.CharField(max_length=12, choices=Stage, default=Stage.CHECKING)
    percent = models.PositiveSmallIntegerField(default=0, help_text="Of the present stage.")
    preview = models.JSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    leased_until = models.DateTimeField(default=timezone.now, help_text="A process is on it.")
    tries = models.PositiveSmallIntegerField(default=0, help_text="At the present stage.")
    failure = models.CharField(max_length=200, blank=True, help_text="For its owner, if it failed.")

    def __str__(self) -> str:
        return self.file_name

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.club.slug, self.public_id])

    def has_stored_anything(self) -> bool:
        return any(each.exists() for each in (self.matches, self.held, self.seasons))

    @property
    def is_at_work(self) -> bool:
        return self.stage in self.AT_WORK

    @property
    def parts(self) -> models.QuerySet["UploadPart"]:
        return UploadPart.objects.filter(upload=self.public_id)


class UploadPart(models.Model):
    """A piece of a file that waits to be stored. Every host can reach the database."""

    upload = models.CharField(
        max_length=16, db_index=True, help_text="Its import's id. That row is made after these."
    )
    at = models.DateTimeField(default=timezone.now)
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Part {self.pk} of {self.upload}"


class ImportedMatch(models.Model):
    """A match that an import's file held, whether that added it or found it there.

    It keeps the match when an older import is undone, and remembers how the file gave it.
    """

    held_by = models.ForeignKey(Import, models.CASCADE, related_name="held", db_index=False)
    match = models.ForeignKey("games.Match", models.CASCADE, related_name="holders")
    digest = models.CharField(max_length=24, blank=True, help_text="Of its wording there.")
    other_id = models.CharField(max_length=200, blank=True, help_text="Its id there.")
    earlier = models.JSONField(null=True, help_text="The result that this completed or replaced.")

    class Meta:
        verbose_name_plural = "imported matches"
        constraints = [models.UniqueConstraint(fields=["held_by", "match"], name="held_once")]

    def __str__(self) -> str:
        return f"{self.match} in {self.held_by}"


class AppPlayer(models.Model):
    """Whom another program's id for a player means, while an import that says so stands."""

    named_by = models.ForeignKey(Import, models.CASCADE, related_name="app_players", db_index=False)
    app_id = models.CharField(max_length=200)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["named_by", "app_id"], name="named_once")]

    def __str__(self) -> str:
        return f"{self.app_id}: {self.player}"

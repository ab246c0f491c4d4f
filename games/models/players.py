"""People, and the tokens that stand for them."""

import hashlib
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.errors import Malformed
from games.models.fields import unguessable_id
from games.names import MAX_NAME_LENGTH, clean_name, name_key, spelling_key


class PlayerManager(BaseUserManager["Player"]):
    def accounts_named(self, name: str) -> models.QuerySet["Player"]:
        """Finds one, or two from before apostrophes were alike: then the one so spelt is first."""
        keys = {name_key(name), spelling_key(name)}
        is_otherwise_spelt = ~Q(name_key=spelling_key(name))
        named = self.filter(name_key__in=keys, guest_of=None)
        return named.alias(later=is_otherwise_spelt).order_by("later")

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.accounts_named(username or "")[:1].get()

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        operator = self.model(username=username, is_staff=True, is_superuser=True)
        operator.clean()
        operator.set_password(password)
        operator.save()
        return operator


class Player(AbstractBaseUser, PermissionsMixin):
    """An account, or a club's guest: someone with results there, and no login."""

    public_id = models.CharField(max_length=16, unique=True, default=unguessable_id, editable=False)
    username = models.CharField(max_length=MAX_NAME_LENGTH)
    name_key = models.TextField(editable=False)
    email = models.EmailField(blank=True)
    email_confirmed = models.BooleanField(
        default=False, help_text="Until it is, no notice or password reset goes to the address."
    )
    guest_of = models.ForeignKey(
        "games.Club", models.CASCADE, null=True, blank=True, related_name="guests"
    )
    merged_into = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="aliases",
        help_text="A merged guest stays as another name for this player, which imports follow.",
    )
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    default_orders = models.JSONField(default=dict, blank=True)
    vacation_until = models.DateTimeField(null=True, blank=True)
    vacation_year = models.PositiveSmallIntegerField(default=0)
    vacation_used = models.DurationField(default=timedelta, help_text="In vacation_year.")

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["name_key"], condition=Q(guest_of=None), name="one_account_per_name"
            ),
            models.UniqueConstraint(fields=["guest_of", "name_key"], name="one_guest_per_name"),
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        # Of two older names that differ only in their apostrophes, the curly one keeps its key.
        if self.name_key != spelling_key(self.username):
            self.name_key = name_key(self.username)
        # Django sets _password for a new password, and not when it merely rehashes the old one.
        if self.pk and getattr(self, "_password", None) is not None:
            self.tokens.all().delete()
        super().save(*args, **kwargs)

    def clean(self) -> None:
        try:
            self.username = clean_name(self.username or "")
        except Malformed as refusal:
            raise ValidationError(refusal.detail) from None
        namesakes = Player.objects.filter(name_key=name_key(self.username), guest_of=self.guest_of)
        if namesakes.exclude(pk=self.pk).exists():
            raise ValidationError("That name is taken.")

    @property
    def is_guest(self) -> bool:
        return self.guest_of_id is not None

    @property
    def is_on_vacation(self) -> bool:
        return self.vacation_until is not None and self.vacation_until > timezone.now()

    def clocks_run_from(self, moment: datetime) -> datetime:
        """The moment itself, or the end of a vacation that covers it."""
        return max(moment, self.vacation_until or moment)


class Token(models.Model):
    """Only a hash is kept, so a copy of the database lets nobody in."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    public_id = models.CharField(max_length=16, unique=True, default=unguessable_id)
    name = models.CharField(max_length=80, blank=True)
    read_only = models.BooleanField(default=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token of {self.player}"

    @staticmethod
    def digest_of(secret: str) -> str:
        # The secret is long and random, so a slow hash would add nothing.
        return hashlib.sha256(secret.encode()).hexdigest()

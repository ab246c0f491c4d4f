"""People, and the tokens that stand for them."""

import hashlib
from datetime import datetime, timedelta
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import AnonymousUser, PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone

from games.errors import Code, Refusal
from games.lookalikes import require_no_disguise, skeletons
from games.models.fields import unguessable_id
from games.models.looks import Look
from games.models.versions import Versioned
from games.names import MAX_NAME_LENGTH, clean_name, name_key

password_replaced = Signal()
"""This ``player`` is being given a new password, by whatever route."""


def name_taken(name: str) -> Refusal:
    return Refusal(Code.NAME_TAKEN, f"The name {name} is taken: choose another.")


class PlayerManager(BaseUserManager["Player"]):
    def accounts_named(self, name: str) -> models.QuerySet["Player"]:
        return self.filter(name_key=name_key(name), guest_of=None)

    def require_free_name(self, name: str, owner: int | None = None) -> None:
        """Refuses a new name for an account if it is another's, or would pass for another's."""
        require_no_disguise(name)
        others, looks = self.exclude(pk=owner or 0), skeletons(name)
        if others.filter(name_key=name_key(name), guest_of=None).exists():
            raise name_taken(name)
        if twin := others.filter(Q(skeleton__in=looks) | Q(lower_skeleton__in=looks)).first():
            raise Refusal(
                Code.NAME_TAKEN,
                f"That looks too like the name {twin}, which is taken: choose another.",
            )

    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.accounts_named(username or "").get()

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        operator = self.model(username=username, is_staff=True, is_superuser=True)
        operator.clean()
        operator.set_password(password)
        operator.save()
        return operator


class Player(Versioned, AbstractBaseUser, PermissionsMixin):
    """An account, a club's guest with results there and no login, or a visitor trying a game."""

    VERSIONED = ("email", "default_orders", "look")

    public_id = models.CharField(max_length=16, unique=True, default=unguessable_id, editable=False)
    username = models.CharField(max_length=MAX_NAME_LENGTH)
    name_key = models.TextField(editable=False)
    # What an account's name looks like: see ``skeletons``. A guest has neither.
    skeleton = models.TextField(editable=False, default="", db_index=True)
    lower_skeleton = models.TextField(editable=False, default="", db_index=True)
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
    forget_at = models.DateTimeField(null=True, blank=True, help_text="Set for a visitor.")
    colour = models.CharField(max_length=10, blank=True, help_text="Empty until it is chosen.")
    mark = models.CharField(max_length=20, blank=True, help_text="Empty until it is chosen.")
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
        indexes = [
            models.Index(fields=["forget_at"], condition=Q(forget_at__isnull=False), name="visitor")
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        # No name's key begins with a space, so nobody can invite, mention or log in as a visitor.
        self.name_key = f" {self.public_id}" if self.is_visitor else name_key(self.username)
        is_account = not (self.is_guest or self.is_visitor)
        if is_account and "username" in (kwargs.get("update_fields") or ["username"]):
            self.skeleton, self.lower_skeleton = skeletons(self.username)
        # Django sets _password for a new password, and not when it merely rehashes the old one.
        if self.pk and getattr(self, "_password", None) is not None:
            password_replaced.send(Player, player=self)
            self.tokens.all().delete()
        super().save(*args, **kwargs)

    def clean(self) -> None:
        try:
            self.username = clean_name(self.username or "")
            is_new_name = not Player.objects.filter(pk=self.pk, username=self.username).exists()
            if is_new_name and not self.is_guest:
                Player.objects.require_free_name(self.username, self.pk)
        except Refusal as refusal:
            raise ValidationError(refusal.detail) from None
        namesakes = Player.objects.filter(name_key=name_key(self.username), guest_of=self.guest_of)
        if namesakes.exclude(pk=self.pk).exists():
            raise ValidationError("That name is taken.")

    @property
    def look(self) -> Look:
        drawn = Look.drawn_for(self.name_key)
        return Look(self.colour or drawn.colour, self.mark or drawn.mark)

    @property
    def is_guest(self) -> bool:
        return self.guest_of_id is not None

    @property
    def is_visitor(self) -> bool:
        return self.forget_at is not None

    @property
    def is_closed(self) -> bool:
        """A guest is never active, having no login."""
        return not (self.is_active or self.is_guest)

    @property
    def is_on_vacation(self) -> bool:
        return self.vacation_until is not None and self.vacation_until > timezone.now()

    def clocks_run_from(self, moment: datetime) -> datetime:
        """The moment itself, or the end of a vacation that covers it."""
        return max(moment, self.vacation_until or moment)


Reader = Player | AnonymousUser
"""Whoever is asking."""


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

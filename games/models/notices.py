"""What people are to be told, and where."""

from datetime import timedelta
from typing import Any, Self

from django.contrib.sessions.models import Session
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models.chat import Message
from games.models.clubs import Club
from games.models.feeds import FeedEntry
from games.models.fields import CompactJSON, unguessable_id
from games.models.log import LogEntry
from games.models.matches import Match
from games.models.players import Player, Token
from games.models.tournaments import Tournament
from games.models.versions import Versioned

HAS_ONE_OWNER = Q(player__isnull=False, club=None) | Q(player=None, club__isnull=False)


class NoticeKind(models.TextChoices):
    INVITATION = "invitation", "Invitations"
    YOUR_TURN = "your_turn", "Your turn"
    DEADLINE_NEAR = "deadline_near", "A deadline is near"
    MATCH_OVER = "match_over", "A match is over"
    RESULT_CHANGED = "result_changed", "A result is corrected or voided"
    FLAGGED = "flagged", "A result is flagged, in a club that you organise"
    TOURNAMENT_STARTED = "tournament_started", "A tournament starts"
    NEW_TABLE = "new_table", "Your next table in a tournament"
    TOURNAMENT_OVER = "tournament_over", "A tournament is over"
    MENTION = "mention", "Someone mentions you"
    ANNOUNCEMENT = "announcement", "An organiser's announcement"
    ALERT = "alert", "Something needs your attention"
    UNSEATED = "unseated", "A match goes ahead without you"
    DAILY_WINNER = "daily_winner", "Who won the daily deal"
    DIGEST = "digest", "A weekly digest of your news"
    DECLINED = "declined", "Someone declines your match"
    MATCH_STARTED = "match_started", "A match starts"
    DEADLINE_MISSED = "deadline_missed", "You miss a deadline"
    AWAY = "away", "You are marked away"
    RESIGNED = "resigned", "Someone resigns"
    RATING = "rating", "A result moves your rating"
    MESSAGE = "message", "Someone says something"


FEED_ONLY_KINDS: list[str] = [
    NoticeKind.DECLINED,
    NoticeKind.MATCH_STARTED,
    NoticeKind.DEADLINE_MISSED,
    NoticeKind.AWAY,
    NoticeKind.RESIGNED,
    NoticeKind.RATING,
    NoticeKind.MESSAGE,
]
SENT_KINDS = {kind: label for kind, label in NoticeKind.choices if kind not in FEED_ONLY_KINDS}
"""Those that a channel can carry, with their labels."""
CLUB_KINDS: list[str] = [
    NoticeKind.INVITATION,
    NoticeKind.MATCH_OVER,
    NoticeKind.RESULT_CHANGED,
    NoticeKind.TOURNAMENT_STARTED,
    NoticeKind.TOURNAMENT_OVER,
    NoticeKind.DAILY_WINNER,
]
TURN_KINDS: list[str] = [NoticeKind.YOUR_TURN, NoticeKind.DEADLINE_NEAR]
TALK_KINDS: list[str] = [NoticeKind.MENTION, NoticeKind.ANNOUNCEMENT, NoticeKind.DIGEST]
"""Those that quote what people have said."""
SUBJECTS = ("match", "tournament", "message", "alert")
"""A notice is about one of these, or about a match in a tournament."""
MAX_ALERT_LENGTH = 300
NOT_A_TURN = ~Q(kind="your_turn")


def opt_in_kinds() -> list[str]:
    """These come by the calendar, so a channel carries them only once it is asked to."""
    return [NoticeKind.DAILY_WINNER.value, NoticeKind.DIGEST.value]


class Channel(Versioned, models.Model):
    """A way to reach a player, or a club's chat."""

    class Medium(models.TextChoices):
        EMAIL = "email"
        JSON = "json", "Webhook"
        SLACK = "slack"
        DISCORD = "discord"
        PUSH = "push", "Browser"

    class Status(models.TextChoices):
        ON = "on"
        OFF = "off"
        UNCONFIRMED = "unconfirmed"

    VERSIONED = ("medium", "address", "muted")
    WEBHOOKS = (Medium.JSON, Medium.SLACK, Medium.DISCORD)

    public_id = models.CharField(max_length=16, unique=True, default=unguessable_id)
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="channels")
    club = models.OneToOneField(Club, models.CASCADE, null=True, related_name="webhook")
    medium = models.CharField(max_length=10, choices=Medium)
    address = models.CharField(max_length=2000)
    secret = models.CharField(max_length=200, blank=True)
    muted = models.JSONField(
        default=opt_in_kinds, help_text="The kinds of notice that it does not carry."
    )

    # A browser's notices last only as long as the login, or the token, that turned them on.
    session = models.ForeignKey(Session, models.CASCADE, null=True, related_name="+")
    token = models.ForeignKey(Token, models.CASCADE, null=True, related_name="+")
    is_unproven = models.BooleanField(
        default=False,
        help_text="An older release stored it, and it may reach someone else: it carries no talk.",
    )

    is_on = models.BooleanField(default=True, help_text="It is turned off if its receiver is gone.")
    queued_until = models.DateTimeField(
        default=timezone.now, help_text="A task to send on it is waiting for a worker."
    )
    resting_until = models.DateTimeField(
        default=timezone.now, help_text="A worker is sending on it, or it is backing off."
    )
    failures = models.PositiveSmallIntegerField(default=0, help_text="In a row.")
    last_error = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(condition=HAS_ONE_OWNER, name="channel_has_one_owner"),
            models.UniqueConstraint(
                fields=["player"], condition=Q(medium="email"), name="one_email_channel"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_medium_display()} of {self.player or self.club}"

    def get_absolute_url(self) -> str:
        page = reverse("club-webhook", args=[self.club.slug]) if self.club else reverse("notices")
        return f"{page}#{self.public_id}"

    @property
    def status(self) -> "Channel.Status":
        needs_confirming = self.medium == self.Medium.EMAIL and not self.is_unproven
        if needs_confirming and self.player and not self.player.email_confirmed:
            return self.Status.UNCONFIRMED
        return self.Status.ON if self.is_on else self.Status.OFF

    @property
    def is_shut_out(self) -> bool:
        """Whether it is a browser whose keys are erased, so that only it can turn itself on."""
        return self.medium == self.Medium.PUSH and not self.secret

    @property
    def is_for_a_program(self) -> bool:
        return self.medium == self.Medium.JSON

    @property
    def possible_kinds(self) -> list[str]:
        """A club's chat hears of open seats and results, not of each player's turns."""
        return list(SENT_KINDS) if self.player_id else CLUB_KINDS

    @property
    def kinds(self) -> list[str]:
        return [kind for kind in self.possible_kinds if kind not in self.muted]

    def carries(self, kind: str) -> bool:
        if (self.player and not self.player.is_active) or (self.is_unproven and kind in TALK_KINDS):
            return False
        return kind in self.kinds and self.status == self.Status.ON


class Alert(models.Model):
    """A line of news for one player, which their pages show until they dismiss it."""

    public_id = models.CharField(max_length=16, unique=True, default=unguessable_id)
    player = models.ForeignKey(Player, models.CASCADE, related_name="alerts")
    text = models.TextField()
    path = models.TextField(help_text="The page that it links to.")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"Alert for {self.player}"


class Notice(FeedEntry):
    """An entry of a player's feed, and what their channels are sent.

    With no player it is for its club's chat.
    """

    OWNER = "player"
    KEPT_FOR = timedelta(days=30)

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)
    kind = models.CharField(max_length=20, choices=NoticeKind)
    details = models.JSONField(
        encoder=CompactJSON, default=dict, help_text="What cannot be looked up later. No names."
    )

    # The player is shown it only while they are in its club, and have not muted its sender.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+", db_index=False)
    sender = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+", db_index=False)

    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+", db_index=False)
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, related_name="+", db_index=False
    )
    message = models.ForeignKey(
        Message, models.CASCADE, null=True, related_name="+", db_index=False
    )
    alert = models.ForeignKey(Alert, models.CASCADE, null=True, related_name="+", db_index=False)
    log_entry = models.ForeignKey(
        LogEntry, models.CASCADE, null=True, related_name="+", db_index=False
    )

    is_pending = models.BooleanField(default=False, help_text="It is yet to become deliveries.")
    is_own_doing = models.BooleanField(default=False, help_text="The player was there to see it.")
    is_urgent = models.BooleanField(default=False, help_text="It is never held back.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "number"], name="notice_in_order")]
        indexes = [
            models.Index(fields=["id"], condition=Q(is_pending=True), name="notice_pending"),
            models.Index(fields=["player", "at"], condition=NOT_A_TURN, name="notice_by_time"),
            *(
                models.Index(
                    fields=[name], condition=Q((f"{name}__isnull", False)), name=f"notice_of_{name}"
                )
                for name in ("sender", *SUBJECTS)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} for {self.player or self.club}"

    @classmethod
    def about(cls, kind: NoticeKind, **fields: Any) -> Self:
        """Makes one that is from its subject's club, and from its message's author."""
        notice = cls(kind=kind, **fields)
        if message := notice.message:
            notice.club_id, notice.sender_id = message.thread.club_id, message.player_id
        elif subject := notice.match or notice.tournament:
            notice.club_id = subject.club_id
        return notice

    @property
    def subject(self) -> str:
        return " ".join(str(getattr(self, f"{each}_id")) for each in SUBJECTS)


class Delivery(models.Model):
    """The latest notice of one kind, about one thing, on one channel. A newer one replaces it."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="deliveries", db_index=False)
    topic = models.CharField(max_length=100, help_text="That kind and thing, and its sender.")
    notice = models.ForeignKey(Notice, models.CASCADE, related_name="+")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="Cleared once it is sent.")

    class Meta:
        verbose_name_plural = "deliveries"
        constraints = [models.UniqueConstraint(fields=["channel", "topic"], name="one_per_topic")]

    def __str__(self) -> str:
        return f"{self.topic} on {self.channel}"

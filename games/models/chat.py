"""What people say on a match, a tournament or a club."""

from typing import Any

from django.db import models
from django.db.models import Exists, OuterRef, Q, Subquery
from django.urls import reverse
from django.utils import timezone

from games.models.clubs import Club, Membership
from games.models.matches import Match
from games.models.players import Player
from games.models.prepared import Prepared, Slot
from games.models.tournaments import Tournament
from games.rules.words import listed

Topic = Club | Tournament | Match


class Thread(models.Model):
    """It is stored with its first message. Its row's lock keeps messages' ids in order."""

    key = models.CharField(max_length=40, unique=True)
    club = models.ForeignKey(
        Club, models.CASCADE, null=True, related_name="+", help_text="Its topic, or its topic's."
    )
    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="+")
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    version = models.PositiveIntegerField(default=0, help_text="Rises with each change.")

    def __str__(self) -> str:
        if self.match:
            return f"{self.match.rules.title} with {listed(self.match.seat_list)}"
        return str(self.topic)

    def get_absolute_url(self) -> str:
        topic = self.topic
        address = topic.slug if isinstance(topic, Club) else topic.public_id
        return reverse(f"{topic._meta.model_name}-talk", args=[address])

    @classmethod
    def about(cls, topic: Topic) -> "Thread":
        """Returns the topic's thread, which is unsaved if nobody has said anything."""
        kind = str(topic._meta.model_name)
        key = f"{kind}:{topic.pk}"
        (thread,) = _read_thread(key=key) or [cls(key=key)]
        thread.club = topic if isinstance(topic, Club) else topic.club
        setattr(thread, kind, topic)
        return thread

    @classmethod
    def open_to(cls, player: Player, topic: Topic) -> "Thread | None":
        """For a topic that the player can see already."""
        if isinstance(topic, Match):
            own = [seat for seat in topic.seat_list if seat.player_id == player.pk]
            is_open = any(seat.joined or topic.club_id for seat in own)
        else:
            club = topic if isinstance(topic, Club) else topic.club
            is_open = club.memberships.filter(player=player).exists()
        return cls.about(topic) if is_open else None

    def messages_for(self, player: Player) -> models.QuerySet["Message"]:
        return _unmuted(self.pk or 0, player.pk).select_related("player")

    def unread_by(self, player: Player) -> list[tuple[int, bool]]:
        """Lists the id of each such message, and whether it mentions them."""
        unread = _read_unread(thread=self.pk, player=player.pk) if self.pk else []
        return [(message.pk, message.is_mention) for message in unread]

    def is_moderated_by(self, player: Player) -> bool:
        organising = player.memberships.filter(role=Membership.Role.ORGANISER)
        return self.club_id is not None and organising.filter(club=self.club_id).exists()

    @property
    def subject(self) -> tuple[str, int]:
        """By which it is waited on, even before it is stored."""
        kind, _, pk = self.key.partition(":")
        return f"{kind}-talk", int(pk)

    @property
    def topic(self) -> Topic:
        topic = self.match or self.tournament or self.club
        assert topic is not None
        return topic


class Message(models.Model):
    MAX_LENGTH = 500

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="messages", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="messages")
    # It can outgrow MAX_LENGTH, when a closed account's name in it is replaced.
    text = models.TextField()
    mentioned = models.ManyToManyField(Player, related_name="mentions")
    is_announcement = models.BooleanField(default=False)
    idempotency_key = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["thread", "id"], name="message_by_thread")]
        constraints = [
            models.UniqueConstraint(
                fields=["thread", "player", "idempotency_key"],
                condition=~Q(idempotency_key=""),
                name="one_message_per_request",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.text}"

    @classmethod
    def mentions(cls, player: int | Slot) -> Exists:
        """For a query of messages."""
        mentions = cls.mentioned.through.objects.filter(message=OuterRef("pk"), player_id=player)
        return Exists(mentions)


class Unread(models.Model):
    """It exists only while a player is behind, so finding what is unread reads no history."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="unread", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="unread")
    since = models.BigIntegerField(help_text="The id of the first message that is unread.")

    class Meta:
        verbose_name_plural = "unread threads"
        constraints = [models.UniqueConstraint(fields=["player", "thread"], name="one_unread")]

    def __str__(self) -> str:
        return f"{self.thread} for {self.player}"


class Mute(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="mutes", db_index=False)
    muted = models.ForeignKey(Player, models.CASCADE, related_name="muted_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "muted"], name="one_mute")]

    def __str__(self) -> str:
        return f"{self.player} mutes {self.muted}"


def _unmuted(thread: int | Slot, player: int | Slot) -> models.QuerySet[Message]:
    """Lists them oldest first, less those of anyone whom the player has muted."""
    muted = Mute.objects.filter(player_id=player).values("muted")
    return Message.objects.filter(thread_id=thread).exclude(player__in=muted).order_by("id")


def _unread_messages() -> models.QuerySet[Any]:
    thread, player = Slot("thread"), Slot("player")
    since = Unread.objects.filter(thread_id=thread, player_id=player).values("since")
    new = _unmuted(thread, player).filter(id__gte=Subquery(since)).exclude(player_id=player)
    return new.only("id").annotate(is_mention=Message.mentions(player))


# Each phone of a crowd asks both, at any news.
_read_thread = Prepared(lambda: Thread.objects.filter(key=Slot("key")))
_read_unread = Prepared(_unread_messages)

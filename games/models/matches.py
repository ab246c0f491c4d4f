"""Matches, their seats, and the events that are the truth about them."""

from datetime import date, datetime, timedelta
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from games.models.clubs import Club
from games.models.fields import CompactJSON, unguessable_id
from games.models.imports import Import
from games.models.players import Player
from games.models.pulses import clock_lag, lag_of
from games.models.versions import Versioned
from games.names import MAX_NAME_LENGTH, MAX_VOID_REASON, OPEN_SEAT, display_name, name_key
from games.rules.position import PRESENT, Position
from games.rules.protocol import Game, Orders
from games.rules.registry import game_choices, get_game
from games.rules.words import listed

DAY = 24 * 60 * 60
SLOW_FROM = 60 * 60
AWAITED = Q(deadline__isnull=False)


def is_slow_pace(turn_seconds: int) -> bool:
    """Says whether a match is played over days, and not at one sitting."""
    return turn_seconds >= SLOW_FROM


class Status(models.TextChoices):
    OPEN = "open"
    ACTIVE = "active"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Abandonment(models.TextChoices):
    CANCELLED = "cancelled", "Its creator cancelled it."
    EXPIRED = "expired", "It did not get all its players in time."
    UNATTENDED = "unattended", "Nobody was playing any more."
    SETTLED = "settled", "An organiser settled its table."
    RESEATED = "reseated", "An organiser changed its seats."
    DELETED = "deleted", "An organiser deleted its tournament."


class EventSource(models.TextChoices):
    """Who or what made an event."""

    CHANCE = "chance"
    PLAYER = "player"
    FORCED = "forced"
    ORDER = "order"
    TIMEOUT = "timeout"
    BOT = "bot"


class Match(Versioned, models.Model):
    VERSIONED = ("revision",)
    TURN_SECONDS = range(2, 30 * DAY + 1)
    DEFAULT_TURN_SECONDS = 3 * DAY
    STAYS_OPEN = timedelta(days=14)
    LIVE_STAYS_OPEN = timedelta(minutes=10)
    NOT_ANALYSED = 0

    public_id = models.CharField(max_length=16, unique=True, default=unguessable_id)
    record_id = models.CharField(
        max_length=200, help_text="Its id in archives, by which an import knows it again."
    )
    other_id = models.CharField(
        max_length=200, blank=True, help_text="A second one, such as BG Stats gave it."
    )
    imported_by = models.ForeignKey(
        Import, models.SET_NULL, null=True, blank=True, related_name="matches"
    )
    club = models.ForeignKey(
        Club, models.CASCADE, null=True, blank=True, related_name="matches", db_index=False
    )
    # By its public id, so that a move's reply names it without another read.
    tournament = models.ForeignKey(
        "games.Tournament",
        models.SET_NULL,
        to_field="public_id",
        null=True,
        blank=True,
        related_name="matches",
    )
    daily = models.ForeignKey(
        "games.DailyDeal",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="matches",
        db_index=False,
        help_text="The deal whose luck it shares. Then it has no clock, and sends no notice.",
    )
    is_sealed = models.BooleanField(
        default=False, help_text="Its deal's day is not over, so it would give that deal away."
    )
    game = models.CharField(max_length=30, choices=game_choices)
    rules_version = models.PositiveSmallIntegerField()
    options = models.JSONField(encoder=CompactJSON, blank=True)
    turn_seconds = models.PositiveIntegerField(default=DEFAULT_TURN_SECONDS)
    pauses_for_vacations = models.BooleanField(default=True, help_text="A cup night's does not.")
    rated = models.BooleanField(default=True, help_text="As it was asked for: see is_rated.")

    creator = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    idempotency_key = models.CharField(max_length=200, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    # By the play clock, as a seat's deadline and reminder are: see ``real_time``.
    expires_at = models.DateTimeField(null=True, blank=True, help_text="Set while it is open.")
    plays_out_at = models.DateTimeField(
        null=True, blank=True, help_text="Set while only bots are playing: a worker's lease."
    )
    abandonment = models.CharField(max_length=10, choices=Abandonment, blank=True)
    void_reason = models.CharField(
        max_length=MAX_VOID_REASON, blank=True, help_text="Set if it is voided."
    )
    revision = models.PositiveIntegerField(
        default=0, help_text="Rises when its result is corrected, voided or flagged."
    )
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    is_rematch = models.BooleanField(default=False)

    # These three follow from the events. They are kept so that a late move costs no more than an
    # early one, and in one row so that a reader never pairs one move's state with another's turn.
    snapshot = models.JSONField(encoder=CompactJSON, null=True, blank=True)
    turns = models.JSONField(encoder=CompactJSON, default=list, blank=True)
    last_event = models.IntegerField(default=-1)

    analysis_version = models.PositiveSmallIntegerField(
        default=NOT_ANALYSED, help_text="Reset it, and the club's figures take the match in afresh."
    )

    class Meta:
        verbose_name_plural = "matches"
        constraints = [
            models.UniqueConstraint(fields=["club", "record_id"], name="one_match_per_record"),
            models.UniqueConstraint(
                fields=["creator", "idempotency_key"],
                condition=~Q(idempotency_key=""),
                name="one_match_per_request",
            ),
        ]
        indexes = [
            models.Index(fields=["club", "other_id"], name="match_by_other_id"),
            models.Index(
                fields=["creator"], condition=Q(finished_at=None), name="match_unfinished"
            ),
            models.Index(fields=["daily"], condition=Q(daily__isnull=False), name="match_by_deal"),
            models.Index(fields=["club", "-id"], name="match_by_club"),
            models.Index(fields=["club", "status", "-id"], name="match_by_club_status"),
            models.Index(
                fields=["expires_at"], condition=Q(expires_at__isnull=False), name="match_expiry"
            ),
            models.Index(
                fields=["plays_out_at"],
                condition=Q(plays_out_at__isnull=False),
                name="match_of_bots",
            ),
            models.Index(fields=["club", "status", "-finished_at"], name="match_by_club_finish"),
            models.Index(fields=["club", "-finished_at", "-id"], name="match_by_club_end"),
            models.Index(
                fields=["analysis_version", "-finished_at"],
                condition=Q(status="finished"),
                name="match_to_analyse",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.rules.title} {self.public_id}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.public_id])

    @cached_property
    def seat_list(self) -> list["Seat"]:
        """The seats by number. Selectors fill it as they read the match: see ``prefetch_seats``."""
        return list(self.seats.all())

    @property
    def rules(self) -> Game[Any]:
        return get_game(self.game, self.rules_version)

    @property
    def opening(self) -> Position:
        return Position.opening(self.rules, len(self.seat_list), self.options)

    @cached_property
    def position(self) -> Position | None:
        return None if self.snapshot is None else Position.from_snapshot(self.rules, self.snapshot)

    @property
    def has_company(self) -> bool:
        """Whether there is anyone to talk to."""
        return sum(seat.player is not None for seat in self.seat_list) > 1

    @property
    def has_open_seat(self) -> bool:
        return any(seat.name is None for seat in self.seat_list)

    @property
    def is_against_bots(self) -> bool:
        """Whether one person plays it, and bots have all the other seats."""
        return sum(not seat.bot for seat in self.seat_list) == 1

    @property
    def called_off_as(self) -> str:
        """In a word, or empty if it was not."""
        words: dict[str, str] = {Abandonment.EXPIRED: "lapsed", Abandonment.UNATTENDED: "abandoned"}
        return self.abandonment and words.get(self.abandonment, "cancelled")

    @property
    def is_daily_practice(self) -> bool:
        """Whether it is on a daily deal, and was not over by the end of that day."""
        return bool(self.daily and self.daily.ends_at <= (self.finished_at or timezone.now()))

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABANDONED)

    @property
    def day(self) -> date | None:
        """When it ended, by its club's calendar."""
        return self.day_by(Club())

    def day_by(self, calendar: Club) -> date | None:
        """That calendar serves if it is in no club."""
        return (self.club or calendar).day_of(self.finished_at)

    @property
    def in_words(self) -> str:
        names = sorted(map(str, self.seat_list), key=name_key)
        when = f" of {self.day.day} {self.day:%b %Y}" if self.day else ""
        return f"the {self.rules.title} game{when} between {listed(names)}"

    @property
    def is_offline_result(self) -> bool:
        """Whether it was played at a real table, so that only its result is known."""
        return self.status == Status.FINISHED and self.last_event < 0

    @property
    def is_rated(self) -> bool:
        has_bot = any(seat.bot for seat in self.seat_list)
        return self.rated and not has_bot and self.status != Status.ABANDONED

    @property
    def counts(self) -> bool:
        """Whether its result goes into its club's figures."""
        return self.is_rated and not self.void_reason

    @property
    def can_be_analysed(self) -> bool:
        """Whether its moves go into its club's figures, unless it is voided."""
        return self.club_id is not None and self.is_rated and not self.is_offline_result

    @property
    def is_slow(self) -> bool:
        return is_slow_pace(self.turn_seconds)

    @property
    def starting_orders(self) -> Orders:
        """What a player starts with, where neither they nor their profile has said otherwise."""
        applies = self.status == Status.OPEN and self.is_slow and not self.is_against_bots
        return dict(self.rules.slow_play_defaults) if applies else {}

    @property
    def turn_length(self) -> timedelta:
        return timedelta(seconds=self.turn_seconds)

    @cached_property
    def clock_lag(self) -> timedelta:
        """Selectors read the clock's pulse along with the seats, which saves a query."""
        seat: Any = self.seat_list[0]
        return lag_of(seat.clock_at, seat.stopped_for) if hasattr(seat, "clock_at") else clock_lag()

    def real_time(self, by_play_clock: datetime | None) -> datetime | None:
        return by_play_clock and by_play_clock + self.clock_lag


class Seat(models.Model):
    """A place at a match: a player's, a bot's, or open. Seats are renumbered when play starts."""

    MISSES_UNTIL_AWAY = 3
    # Someone who was last heard from longer ago than this has left.
    HERE_FOR = timedelta(seconds=30)

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="seats", db_index=False
    )
    bot = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    declined_by = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        db_index=False,
        help_text="Who last gave it up, while it is open.",
    )
    joined = models.BooleanField(default=False)
    here_until = models.DateTimeField(
        null=True, blank=True, help_text="Set while its player waits for a live match to start."
    )
    orders = models.JSONField(encoder=CompactJSON, default=dict, blank=True)
    deadline = models.DateTimeField(
        null=True, blank=True, help_text="Set while the match waits for it to join or move."
    )
    remind_at = models.DateTimeField(null=True, blank=True, help_text="Cleared by the reminder.")
    misses = models.PositiveSmallIntegerField(default=0, help_text="Deadlines missed in a row.")
    seen = models.IntegerField(default=-1, help_text="The last event that its page has shown.")
    score = models.IntegerField(null=True, blank=True)
    rank = models.PositiveSmallIntegerField(null=True, blank=True)
    has_beaten_bots = models.BooleanField(
        default=False, help_text="It won alone, at a table with a bot. For an index."
    )
    finished_at = models.DateTimeField(
        null=True, blank=True, help_text="Its match's, so that an index lists a player's by date."
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["player", "match"], name="one_seat_each")]
        indexes = [
            models.Index(fields=["player", "finished_at", "match"], name="seat_history"),
            models.Index(fields=["player", "deadline"], condition=AWAITED, name="seat_awaited"),
            models.Index(fields=["player"], condition=Q(has_beaten_bots=True), name="seat_bot_win"),
            models.Index(
                fields=["player"], condition=Q(here_until__isnull=False), name="seat_here"
            ),
            models.Index(fields=["deadline"], condition=AWAITED, name="seat_deadline"),
            models.Index(
                fields=["remind_at"], condition=Q(remind_at__isnull=False), name="seat_reminder"
            ),
        ]

    def __str__(self) -> str:
        """Its readable name, with a number where the same bot sits twice."""
        twins = (
            [seat.pk for seat in self.match.seat_list if seat.bot == self.bot] if self.bot else []
        )
        number = f" {twins.index(self.pk) + 1}" if len(twins) > 1 else ""
        return f"{display_name(self.name or OPEN_SEAT)}{number}"

    @property
    def name(self) -> str | None:
        return self.player.username if self.player else self.bot or None

    @property
    def presence(self) -> str:
        snapshot = self.match.snapshot
        return snapshot["presence"][self.number] if snapshot else PRESENT

    @property
    def is_ready(self) -> bool:
        """Whether its match could start, for all that it cares."""
        return self.joined and (self.here_until is None or self.here_until > timezone.now())

    @property
    def is_on_last_chance(self) -> bool:
        return self.misses == self.MISSES_UNTIL_AWAY - 1

    @property
    def is_on_vacation(self) -> bool:
        is_off = not self.finished_at and self.player is not None and self.player.is_on_vacation
        return is_off and self.match.pauses_for_vacations

    @property
    def due_at(self) -> datetime | None:
        """Its deadline, in real time."""
        return self.match.real_time(self.deadline)

    def shift_clock(self, by: timedelta) -> None:
        self.deadline = self.deadline and self.deadline + by
        self.remind_at = self.remind_at and self.remind_at + by


class MatchEvent(models.Model):
    """One deal, roll or move. Rows are appended, and never changed."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="events", db_index=False)
    n = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField(null=True, blank=True)
    turn = models.PositiveIntegerField(null=True, blank=True, help_text="Set for moves only.")
    data = models.JSONField(encoder=CompactJSON)
    uncovered = models.JSONField(
        encoder=CompactJSON, null=True, blank=True, help_text="What it turned face up for everyone."
    )
    source = models.CharField(max_length=10, choices=EventSource)
    at = models.DateTimeField()

    class Meta:
        verbose_name = "event"
        ordering = ["n"]
        # Whatever the database makes of locks, these keep a move from being stored twice.
        constraints = [
            models.UniqueConstraint(fields=["match", "n"], name="one_event_per_place"),
            models.UniqueConstraint(fields=["match", "seat", "turn"], name="one_move_per_turn"),
        ]

    def __str__(self) -> str:
        return f"{self.n}: {self.data['type']}"

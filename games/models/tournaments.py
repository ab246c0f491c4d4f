"""Tournaments, their entrants, and who sits at each of their tables. Standings are not stored."""

from datetime import timedelta
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models.clubs import Club
from games.models.fields import unguessable_id
from games.models.matches import Match, Status
from games.models.players import Player
from games.models.versions import Versioned
from games.rules.protocol import Game
from games.rules.registry import game_choices, get_game


class TournamentStatus(models.TextChoices):
    OPEN = "open", "Open for entries"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Tournament(Versioned, models.Model):
    """Its club's lock covers it, with its entrants and tables."""

    VERSIONED = (
        *("name", "game", "format", "options", "turn_seconds", "table_size", "points"),
        *("matches_each", "at_once", "last_moment", "rounds", "real_cards", "final_table"),
    )

    class Format(models.TextChoices):
        LEAGUE = "league"
        CUP = "cup", "Cup night"

    public_id = models.CharField(max_length=16, unique=True, default=unguessable_id)
    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments")
    name = models.CharField(max_length=80)
    game = models.CharField(max_length=30, choices=game_choices)
    format = models.CharField(max_length=10, choices=Format)
    options = models.JSONField()
    turn_seconds = models.PositiveIntegerField()
    table_size = models.PositiveSmallIntegerField()
    points = models.JSONField(null=True, help_text="By place. None is the default scale.")

    matches_each = models.PositiveSmallIntegerField(null=True)
    at_once = models.PositiveSmallIntegerField(null=True)
    ends_at = models.DateTimeField(null=True)

    rounds = models.PositiveSmallIntegerField(null=True)
    real_cards = models.BooleanField(default=False)
    final_table = models.BooleanField(default=False)
    round = models.PositiveSmallIntegerField(null=True, help_text="The latest that is seated.")
    plan = models.JSONField(
        default=list, help_text="Its other rounds with no repeat, or its final as it was drawn."
    )

    status = models.CharField(
        max_length=10, choices=TournamentStatus, default=TournamentStatus.OPEN
    )
    revision = models.PositiveIntegerField(default=0, help_text="Rises with each change.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When a sweep is to look.")
    idempotency_key = models.CharField(max_length=200, blank=True)
    request_digest = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.public_id])

    @property
    def rules(self) -> Game[Any]:
        return get_game(self.game)

    @property
    def scale(self) -> tuple[float, ...] | None:
        return tuple(self.points) if self.points else None

    @property
    def turn_length(self) -> timedelta:
        return timedelta(seconds=self.turn_seconds)

    @property
    def last_moment(self) -> float | None:
        """Its ``ends_at``, the same in any time zone."""
        return self.ends_at.timestamp() if self.ends_at else None

    @property
    def is_league(self) -> bool:
        return self.format == self.Format.LEAGUE

    @property
    def is_over(self) -> bool:
        return self.status in (TournamentStatus.FINISHED, TournamentStatus.CANCELLED)

    @property
    def takes_entries(self) -> bool:
        return not self.why_closed()

    def why_closed(self, *, is_new: bool = True) -> str:
        """A cup takes a latecomer for an ordinary round, and one who comes back for a final too."""
        if self.is_over:
            return f"It is {self.status}"
        if not self.started_at:
            return ""
        if self.is_league:
            return "Its schedule is drawn"
        if self.round == self.last_round:
            return f"{'The final' if self.final_table else 'The last round'} is seated"
        return "Only the final is left to seat" if is_new and self.round == self.rounds else ""

    @property
    def last_round(self) -> int:
        return (self.rounds or 0) + self.final_table

    @property
    def is_in_last_ordinary_round(self) -> bool:
        return not self.is_over and self.round is not None and self.round == self.rounds

    def is_final(self, round: int | None) -> bool:
        return self.final_table and round == self.last_round

    def table_title(self, round: int | None, number: int) -> str:
        if self.is_final(round):
            return "The final"
        return f"Round {round}, table {number}" if round else f"Table {number}"


class Entrant(models.Model):
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, related_name="entrants", db_index=False
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    has_withdrawn = models.BooleanField(default=False)
    is_away = models.BooleanField(
        default=False, help_text="They left a cup's match unattended, and are not back yet."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry")]

    def __str__(self) -> str:
        return f"{self.player} in {self.tournament}"


class TableState(models.TextChoices):
    WAITING = "waiting", "Not started yet"
    PLAYING = "playing", "Being played"
    PLAYED = "played"
    SETTLED = "settled", "Settled as a draw"
    UNPLAYED = "unplayed", "Not played"

    def given(self, match_status: str | None) -> "TableState":
        """A table ends with its match, even before that has been noted on it."""
        if self not in (TableState.PLAYING, TableState.PLAYED) or match_status is None:
            return self
        if match_status == Status.ABANDONED:
            return TableState.UNPLAYED
        return TableState.PLAYED if match_status == Status.FINISHED else TableState.PLAYING


OPEN_STATES = (TableState.WAITING, TableState.PLAYING)


class TournamentTable(Versioned, models.Model):
    VERSIONED = ("status", "result_version", "attendance")

    public_id = models.CharField(max_length=16, unique=True, default=unguessable_id)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    round = models.PositiveSmallIntegerField(null=True, help_text="None in a league.")
    number = models.PositiveIntegerField(help_text="In its round, or its league.")
    match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="tournament_table")
    state = models.CharField(max_length=10, choices=TableState, default=TableState.WAITING)

    class Meta:
        indexes = [
            models.Index(fields=["match"], condition=Q(state="playing"), name="table_in_play")
        ]

    def __str__(self) -> str:
        return self.tournament.table_title(self.round, self.number)

    @property
    def status(self) -> TableState:
        return TableState(self.state).given(self.match.status if self.match else None)

    @property
    def is_open(self) -> bool:
        return self.status in OPEN_STATES

    @property
    def result_version(self) -> str | None:
        return self.match.version if self.match else None

    @property
    def attendance(self) -> list[tuple[int, bool]]:
        return [(each.player_id, each.was_absent) for each in self.assignments.all()]

    @property
    def waiting_for(self) -> list[Player]:
        seats = self.match.seats.all() if self.match and self.is_open else ()
        awaited = {seat.player_id for seat in seats if seat.deadline}
        return [player for player in self.players if player.pk in awaited]

    @property
    def players(self) -> list[Player]:
        return [each.player for each in self.assignments.all()]


class Assignment(models.Model):
    """A player's place in a round or a league: at a table, or with none, sitting out.

    One who sits out keeps that row if they are then given a table, in case they lose it again.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="assignments")
    round = models.PositiveSmallIntegerField(null=True)
    table = models.ForeignKey(
        TournamentTable, models.CASCADE, null=True, related_name="assignments"
    )
    player = models.ForeignKey(Player, models.CASCADE, related_name="assignments")
    was_absent = models.BooleanField(
        default=False, help_text="It earns no points: settled without them, or swapped out."
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player}: {self.table or 'sitting out'}"

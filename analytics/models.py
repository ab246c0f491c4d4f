"""Derived tables. Every row, but for hints and puzzles, can be rebuilt from the matches' events."""

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from analytics.ratings.rater import ESTABLISHED_AFTER, START
from games.lib.intervals import Z_95
from games.models import Club, Match, Player, Season, Seat
from games.models.fields import CompactJSON, unguessable_id

STREAKS = Q(streak__gt=1)


class Ladder(models.Model):
    """One game's figures in one club, for a season or all time. Lock it to change them."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    game = models.CharField(max_length=30)
    season = models.ForeignKey(Season, models.CASCADE, null=True, related_name="+")
    matches = models.PositiveIntegerField(default=0)
    unrated_from = models.DateTimeField(
        null=True,
        db_index=True,
        help_text="Ratings from this moment on are still to be worked out.",
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "game", "season"], name="one_season_ladder"),
            models.UniqueConstraint(
                fields=["club", "game"], condition=Q(season=None), name="one_all_time_ladder"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} in {self.club}, {self.season or 'all time'}"

    @property
    def analyses(self) -> models.QuerySet["Analysis"]:
        return Analysis.objects.filter(Q(season_ladder=self) if self.season_id else Q(ladder=self))


class Analysis(models.Model):
    """The facts of one rated match, as they were added to the tallies."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="analysis")
    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="+", db_index=False)
    season_ladder = models.ForeignKey(
        Ladder, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    finished_at = models.DateTimeField()
    tiebreak = models.BigIntegerField(help_text="Orders matches that finished at the same moment.")
    players = models.JSONField(encoder=CompactJSON, help_text="Their ids, by seat.")
    ranks = models.JSONField(encoder=CompactJSON)
    counts = models.JSONField(encoder=CompactJSON)
    comeback = models.PositiveIntegerField(null=True, help_text="The most that its winner trailed.")
    margin = models.PositiveIntegerField(null=True, help_text="From the first score to the second.")
    cases = models.BinaryField(null=True, help_text="The explorer's. Null with no moves.")

    class Meta:
        indexes = [
            models.Index(fields=["ladder", "finished_at", "tiebreak"], name="analysis_order"),
            models.Index(fields=["season_ladder", "finished_at"], name="analysis_by_season"),
            models.Index(fields=["ladder", "comeback", "finished_at"], name="analysis_by_comeback"),
            models.Index(fields=["ladder", "margin", "-finished_at"], name="analysis_by_margin"),
            models.Index(
                fields=["ladder", "finished_at", "tiebreak"],
                condition=Q(cases__isnull=False),
                name="analysis_with_moves",
            ),
        ]

    def __str__(self) -> str:
        return f"Analysis of {self.match}"


class FailedAnalysis(models.Model):
    """A match whose analysis is to be tried again."""

    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "failed analyses"

    def __str__(self) -> str:
        return f"Failed analysis of {self.match}"


class Tally(models.Model):
    """The counts of a ladder's matches, summed, so that reading them costs the same at any size."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="tallies", db_index=False)
    player = models.ForeignKey(
        Player,
        models.CASCADE,
        null=True,
        related_name="+",
        db_index=False,
        help_text="Or everyone.",
    )
    table_size = models.PositiveSmallIntegerField()
    counts = models.JSONField(encoder=CompactJSON, default=dict)
    grid = models.BinaryField(null=True, help_text="The explorer's cases, summed.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ladder", "player", "table_size"], name="one_tally")
        ]

    def __str__(self) -> str:
        return f"{self.ladder}, {self.table_size} players"


class RatingSnapshot(models.Model):
    """Where a player stood on a ladder after some match."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    mu = models.FloatField()
    sigma = models.FloatField()
    played = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()
    streak = models.PositiveIntegerField(default=0, help_text="Wins in a row, up to here.")

    class Meta:
        abstract = True

    @property
    def rating(self) -> float:
        return round(self.mu, 1)

    @property
    def margin(self) -> float:
        return Z_95 * self.sigma

    @property
    def interval(self) -> list[float]:
        return [round(self.mu - self.margin, 1), round(self.mu + self.margin, 1)]

    @property
    def win_rate(self) -> float:
        return self.wins / self.played

    @property
    def is_provisional(self) -> bool:
        return self.played < ESTABLISHED_AFTER


class Standing(RatingSnapshot):
    """A copy of the player's latest rating point, so that a leaderboard is one short query."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="standings", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["ladder", "player"], name="one_standing")]

    def __str__(self) -> str:
        return f"{self.player}: {self.mu:.0f}"


class RatingPoint(RatingSnapshot):
    """One step of a player's history. Ids rise in the order in which the matches finished."""

    ladder = models.ForeignKey(Ladder, models.CASCADE, related_name="points", db_index=False)
    # A point outlives a deleted match until the ratings are redone, which needs to find it.
    match = models.ForeignKey(
        Match, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    at = models.DateTimeField()
    mu_before = models.FloatField(default=START)
    place = models.PositiveSmallIntegerField()
    table_size = models.PositiveSmallIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["ladder", "at", "id"], name="point_by_time"),
            models.Index(fields=["ladder", "player", "id"], name="point_by_player"),
            models.Index(
                fields=["ladder", "streak", "id"], condition=STREAKS, name="point_by_streak"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.mu:.0f} at {self.at}"

    @property
    def gain(self) -> int:
        """In whole points, as ratings are shown."""
        return round(self.mu) - round(self.mu_before)

    @property
    def change(self) -> dict[str, int]:
        return {"before": round(self.mu_before), "after": round(self.mu), "gain": self.gain}


class Review(models.Model):
    """A row that is not done is a request, which the slow worker answers."""

    NOT_DONE = 0

    match = models.OneToOneField(Match, models.CASCADE, related_name="+")
    version = models.PositiveSmallIntegerField(default=NOT_DONE, db_index=True)
    skill = models.JSONField(encoder=CompactJSON, null=True, help_text="Counts, by seat.")
    counts = models.JSONField(
        encoder=CompactJSON, null=True, help_text="By seat, what it adds to the card figures."
    )
    verdicts = models.BinaryField(null=True, help_text="On the explorer's cases.")
    moments = models.JSONField(encoder=CompactJSON, null=True, help_text="Each card's greatest.")
    findings = models.JSONField(
        encoder=CompactJSON, null=True, help_text="An imported match's are kept once asked for."
    )
    is_awaited = models.BooleanField(default=False, help_text="Someone has asked to see it.")
    leased_until = models.DateTimeField(default=timezone.now, help_text="A worker is on it.")
    tries = models.PositiveSmallIntegerField(default=0)
    failed_at = models.DateTimeField(null=True, help_text="When the worker gave up on it.")

    class Meta:
        indexes = [
            models.Index(fields=["-is_awaited", "-id"], condition=Q(version=0), name="review_due")
        ]

    def __str__(self) -> str:
        return f"Review of {self.match}"


class Hint(models.Model):
    """The coach was asked about this move, so it does not count towards its player's accuracy."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+", db_index=False)
    seat = models.PositiveSmallIntegerField()
    turn = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "seat", "turn"], name="one_hint")]

    def __str__(self) -> str:
        return f"Hint in {self.match}"


class Mistake(models.Model):
    """A choice that a review is sure was wrong, and so a position to practise."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    n = models.PositiveIntegerField(help_text="The event.")
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+", db_index=False)
    game = models.CharField(max_length=30)
    position = models.CharField(
        max_length=64, help_text="A digest of what the seat saw. Daily deals reach the same ones."
    )
    is_instructive = models.BooleanField(help_text="A guess would most likely be wrong too.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "n"], name="one_mistake")]
        indexes = [models.Index(fields=["club", "game", "-id"], name="mistake_by_club")]

    def __str__(self) -> str:
        return f"Mistake at {self.n} by {self.seat}"


class Puzzle(models.Model):
    """A mistake's position, as it was last dealt to one player."""

    public_id = models.CharField(max_length=16, unique=True, default=unguessable_id)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    mistake = models.ForeignKey(Mistake, models.CASCADE, related_name="puzzles")
    run = models.PositiveIntegerField(help_text="The player's first is 1.")
    place = models.PositiveSmallIntegerField(help_text="In that run, from 1.")
    misses = models.PositiveSmallIntegerField(default=0, help_text="In earlier runs.")
    answered_at = models.DateTimeField(null=True)
    move = models.JSONField(encoder=CompactJSON, null=True, help_text="Null if they gave up.")
    is_right = models.BooleanField(default=False)
    decision = models.JSONField(encoder=CompactJSON, null=True, help_text="As a review has it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "mistake"], name="one_puzzle")]
        indexes = [models.Index(fields=["player", "run"], name="puzzle_by_run")]

    def __str__(self) -> str:
        return f"Puzzle for {self.player}"

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.public_id])

    @property
    def is_own(self) -> bool:
        return self.mistake.seat.player_id == self.player_id

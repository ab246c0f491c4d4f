"""Who did what in a club."""

import re
from collections.abc import Mapping, Sequence

from django.db import models
from django.utils import timezone

from games.models.clubs import Club
from games.models.matches import Match
from games.models.players import Player

DELETED = "a deleted guest"

Wording = Sequence[str | Player]
"""Text in parts, with people among them."""


class LogAction(models.TextChoices):
    FOUNDED = "founded", "{actor} founded the club."
    EDITED = "edited", "{actor} changed the club's {note}."
    INVITE_REPLACED = "invite_replaced", "{actor} replaced the invite link."
    JOINED = "joined", "{actor} joined."
    LEFT = "left", "{actor} left."
    REMOVED = "removed", "{actor} removed {subject}."
    READMITTED = "readmitted", "{actor} let {subject} join again."
    PROMOTED = "promoted", "{actor} made {subject} an organiser."
    TOOK_OVER = "took_over", "{subject} became an organiser, since the club had none."
    DEMOTED = "demoted", "{actor} made {subject} an ordinary member."
    MERGED = "merged", "{actor} merged the guest {subject} into {other}."
    ALIAS_ADDED = "alias_added", "{actor} made “{note}” another name for {subject}."
    ALIAS_REMOVED = "alias_removed", "{actor} removed “{note}” as another name for {subject}."
    VOIDED = "voided", "{actor} voided {match}: {note}"
    RESTORED = "restored", "{actor} let {match} count again."
    RESULT_ENTERED = "result_entered", "{actor} entered the result of {match}."
    RESULT_CORRECTED = "result_corrected", "{actor} corrected {match}."
    FLAGGED = "flagged", "{actor} flagged {match}: {note}"
    FLAG_REMOVED = "flag_removed", "{actor} took a flag off {match}."
    GUEST_DELETED = "guest_deleted", "{actor} deleted the guest {note}."
    IMPORTED = "imported", "{actor} imported {note}."
    IMPORT_UNDONE = "import_undone", "{actor} undid the import of {note}."
    SEASON_SET = "season_set", "{actor} set the season {note}."
    SEASON_REMOVED = "season_removed", "{actor} removed the season {note}."
    TOURNAMENT_SET = "tournament_set", "{actor} set up {note}."
    TOURNAMENT_EDITED = "tournament_edited", "{actor} changed {note}."
    TOURNAMENT_DELETED = "tournament_deleted", "{actor} deleted {note}."
    TOURNAMENT_STARTED = "tournament_started", "{actor} started {note}."
    TOURNAMENT_ENDED = "tournament_ended", "{actor} ended {note} early."
    TOURNAMENT_CANCELLED = "tournament_cancelled", "{actor} cancelled {note}."
    WITHDREW = "withdrew", "{actor} withdrew {subject} from {note}."
    SWAPPED = "swapped", "{actor} swapped {subject} and {other} in {note}."
    TABLE_ADDED = "table_added", "{actor} added a table to {note}."
    FINAL_RESEATED = "final_reseated", "{actor} seated the final of {note} again."
    TABLE_SETTLED = "table_settled", "{actor} settled a table of {note}."
    WEBHOOK_SET = "webhook_set", "{actor} set the club's webhook."
    WEBHOOK_REMOVED = "webhook_removed", "{actor} removed the club's webhook."
    SHARED = "shared", "{actor} shared the {note}."
    SHARE_ENDED = "share_ended", "{actor} stopped sharing the {note}."


def _person() -> "models.ForeignKey[Player | None, Player | None]":
    return models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", db_index=False)


class LogEntry(models.Model):
    """A line of a club's log. It points at people, so a closed account leaves no name behind."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="log")
    at = models.DateTimeField(default=timezone.now)
    action = models.CharField(max_length=20, choices=LogAction.choices)
    actor = _person()
    subject = _person()
    other = _person()
    match = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    note = models.CharField(max_length=300, blank=True)
    stored_changes = models.JSONField(
        default=list, help_text="What, from and to. A number among their parts is one of people."
    )
    people = models.ManyToManyField(Player, related_name="+")

    class Meta:
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        people = {
            "actor": self.actor or "The operator",
            "subject": self.subject or DELETED,
            "other": self.other or DELETED,
            "match": self.match.in_words if self.match else "a match that has since been removed",
        }
        changes = ("The {what} went from {before} to {after}.".format(**c) for c in self.changes)
        line = LogAction(self.action).label.format(**people, note=self.note)
        # Older flags were logged with no reason.
        return " ".join([re.sub(": $", ".", line), *changes])

    @property
    def changes(self) -> list[dict[str, str]]:
        def text(parts: list[str | int]) -> str:
            names = {person.pk: person.username for person in self.people.all()}
            return "".join(p if isinstance(p, str) else names.get(p, DELETED) for p in parts)

        return [
            {"what": what, "before": text(before), "after": text(after)}
            for what, before, after in self.stored_changes
        ]

    def record_changes(self, before: Mapping[str, Wording], after: Mapping[str, Wording]) -> None:
        """Stores what differs between two descriptions of one thing."""
        changed = {what: (before[what], now) for what, now in after.items() if before[what] != now}
        self.stored_changes = [
            [what, *([p if isinstance(p, str) else p.pk for p in parts] for parts in both)]
            for what, both in changed.items()
        ]
        self.save(update_fields=["stored_changes"])
        parts = (part for both in changed.values() for parts in both for part in parts)
        self.people.set({part for part in parts if isinstance(part, Player)})

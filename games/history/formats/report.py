"""The report of what a file holds besides good matches."""

from dataclasses import dataclass, field

from games.names import is_printable

MAX_LISTED = 100
EXAMPLES = 5


@dataclass
class ImportReport:
    """A file's faults, skipped rows and notes. Its size is bounded, whatever the file's."""

    fault_count: int = 0
    faults: list[str] = field(default_factory=list)
    skipped: dict[str, int] = field(default_factory=dict)
    skipped_at: dict[str, list[str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def has_faults_enough(self) -> bool:
        return self.fault_count >= MAX_LISTED

    def fault(self, text: str) -> None:
        self.fault_count += 1
        self.faults = [*self.faults, _printable(text)][:MAX_LISTED]

    def note(self, text: str) -> None:
        self.notes = [*self.notes, _printable(text)][:MAX_LISTED]

    def skip(self, reason: str, where: str) -> None:
        reason, where = _printable(reason), _printable(where)
        if reason not in self.skipped and len(self.skipped) >= MAX_LISTED:
            reason = "yet other games"
        self.skipped[reason] = self.skipped.get(reason, 0) + 1
        self.skipped_at[reason] = [*self.skipped_at.get(reason, ()), where][:EXAMPLES]


def _printable(text: str) -> str:
    """Replaces control characters, since a report quotes its file to a terminal or a database."""
    return "".join(each if is_printable(each) else "\N{REPLACEMENT CHARACTER}" for each in text)

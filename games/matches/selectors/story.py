"""A match as a story: moments, such as turns or tricks, each of a few frames."""

from bisect import bisect_left
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from games.lib.memos import Memo
from games.matches.selectors.records import stored_events
from games.models import EventSource, Match
from games.rules.position import PRESENT, Position, redact
from games.rules.presenter import Presenter, Scene
from games.rules.record import replay
from games.rules.registry import get_package

# More moments than this are summed up, and only the last few of them play out.
MOST_PLAYED = 16
PLAYED_AFTER_A_SUMMARY = 3
LEAST_LISTED = 8
KEPT_MOMENTS = MOST_PLAYED + 2
SECONDS_TO_READ_A_RULE = 2.5


class Frame(NamedTuple):
    """A scene, at its place in the match."""

    number: int
    n: int
    """The number of its event."""
    scene: Scene
    position: Position
    rule: str
    """The scene's rule, if the reader is learning the game and has not yet been told it."""

    @property
    def milliseconds(self) -> int:
        return round(1000 * (self.scene.seconds + SECONDS_TO_READ_A_RULE * bool(self.rule)))


@dataclass
class Moment:
    title: str
    frames: list[Frame] = field(default_factory=list)

    @property
    def n(self) -> int:
        return self.frames[-1].n

    @property
    def still(self) -> Frame:
        """The one frame that stands for it."""
        return [frame for frame in self.frames if not frame.scene.is_preview][-1]

    @property
    def text(self) -> str:
        return " ".join(frame.scene.text for frame in self.frames if not frame.scene.is_preview)


def presenter_of(match: Match, you: int | None) -> Presenter:
    return get_package(match.game).presenter(match.rules, list(map(str, match.seat_list)), you)


class Bookmark(NamedTuple):
    """All that a story needs to go on from an event."""

    n: int
    position: Position
    presenter: Presenter
    frames_before: int = 0
    own_last_move: int = -1
    rules_told: frozenset[str] | None = None


_bookmarks: Memo[Bookmark] = Memo(2000)


def latest_story(match: Match, you: int | None, seen: int, *, with_rules: bool) -> "Story":
    """Enough of the story for a table's page, so that a late one costs no more than an early."""
    key = (match.public_id, you, with_rules, *map(str, match.seat_list))
    mark = _bookmarks.get(key)
    story = Story(match, you, with_rules=with_rules, mark=mark if mark and mark.n <= seen else None)
    if len(story.bookmarks) > KEPT_MOMENTS:
        _bookmarks.put(key, story.bookmarks[-KEPT_MOMENTS])
    return story


_reviewed: Memo["Story"] = Memo(4)


def shared_story(match: Match) -> "Story":
    """An onlooker's, told once for all who step through the match."""
    key = (match.public_id, match.revision, match.last_event, *map(str, match.seat_list))
    _reviewed.put(key, kept := _reviewed.get(key) or Story(match))
    story = copy(kept)
    story.match = match
    return story


class Story:
    """It tells only what an onlooker may see, and calls the seat ``you`` "you"."""

    def __init__(
        self,
        match: Match,
        you: int | None = None,
        *,
        with_rules: bool = False,
        mark: Bookmark | None = None,
    ) -> None:
        """From a bookmark, it has only the steps, frames and moments that follow."""
        told: frozenset[str] | None = frozenset() if with_rules else None
        mark = mark or Bookmark(0, match.opening, presenter_of(match, you), rules_told=told)
        self.match, self.opening, self.presenter = match, mark.position, copy(mark.presenter)
        self.frames: list[Frame] = []
        self.moments: list[Moment] = []
        self.bookmarks: list[Bookmark] = []
        """One for each event that begins a moment."""
        self.own_last_move, self._rules_told = mark.own_last_move, mark.rules_told
        self._frames_before = mark.frames_before
        # A move that landed after the match was read belongs to the next look.
        rows = stored_events([match], "source", first=mark.n)[match.pk]
        rows = rows[: match.last_event + 1 - mark.n]
        self.steps = list(replay(self.opening, (row[0] for row in rows)))
        for n, (before, event, after) in enumerate(self.steps, mark.n):
            source = rows[n - mark.n][1]
            so_far = self._frames_before + len(self.frames), self.own_last_move, self._rules_told
            here = Bookmark(n, before, copy(self.presenter), *so_far)
            if source == EventSource.PLAYER and event.get("seat", -1) == you:
                self.own_last_move = n
            seen = redact(before.game, event, None) | before.uncovered(event, after)
            # A seat that has left is marked so once, and not at every move made for it.
            is_present = "seat" in event and before.presence[event["seat"]] == PRESENT
            seen["is_timeout"] = is_present and source == EventSource.TIMEOUT
            scenes = list(self.presenter.scenes(seen, partial(after.game.view, after.state, None)))
            if scenes and scenes[0].title:
                self.bookmarks.append(here)
            for scene in scenes:
                self._add(n, scene, before if scene.is_before else after)

    def _add(self, n: int, scene: Scene, position: Position) -> None:
        rule = ""
        if self._rules_told is not None and scene.rule not in self._rules_told:
            self._rules_told |= {rule := scene.rule}
        if scene.title:
            self.moments.append(Moment(scene.title))
        number = self._frames_before + len(self.frames)
        self.frames.append(frame := Frame(number, n, scene, position, rule))
        self.moments[-1].frames.append(frame)

    def index_of(self, n: int) -> int:
        """Finds the moment that an event belongs to, or else the last."""
        return min(self._count_up_to(n - 1), len(self.moments) - 1)

    def moment_of(self, n: int) -> Moment:
        return self.moments[self.index_of(n)]

    def frame_before(self, n: int) -> Frame:
        """The table as it was when an event was chosen."""
        return [frame for frame in self.frames if frame.n < n][-1]

    def _count_up_to(self, n: int) -> int:
        return bisect_left(self.moments, n + 1, key=lambda moment: moment.n)

    def moments_after(self, n: int) -> list[Moment]:
        return self.moments[self._count_up_to(n) :]

    def recent(self, seen: int) -> list[Moment]:
        """Returns the moments since an event, after a few older ones if there are not many."""
        return self.moments[-min(max(len(self.moments_after(seen)), LEAST_LISTED), MOST_PLAYED) :]

    def to_play(self, seen: int) -> list[Frame]:
        """Returns the frames that play out for someone who has seen up to an event."""
        moments = self.moments_after(seen)
        if len(moments) > MOST_PLAYED:
            moments = moments[-PLAYED_AFTER_A_SUMMARY:]
        frames = (frame for moment in moments for frame in moment.frames)
        return [frame for frame in frames if frame.n > seen and frame.milliseconds]

    def summary(self, seen: int) -> str:
        """Sums up what followed an event, if that is too much to play out."""
        if len(self.moments_after(seen)) <= MOST_PLAYED:
            return ""
        earlier = [frame.position for frame in self.frames if frame.n <= seen]
        before, after = (
            position.game.view(position.state, None)
            for position in ([self.opening, *earlier][-1], self.frames[-1].position)
        )
        return self.presenter.summarise(
            [f.scene for f in self.frames[len(earlier) :]], before, after
        )

    def open_sheet(self, dismissed: int) -> Frame | None:
        """Finds the latest score sheet, unless the reader has dismissed it or moved since.

        A match that is over keeps the sheet that ended it.
        """
        since = (
            self.match.last_event if self.match.is_over else max(dismissed + 1, self.own_last_move)
        )
        return next((f for f in reversed(self.frames) if f.scene.sheet and f.n >= since), None)

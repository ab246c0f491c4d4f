"""The collector into which the reader of each shape of file puts its plays and faults."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from difflib import get_close_matches
from typing import Any

from games.errors import Malformed, Refusal
from games.history.formats import limits
from games.history.formats.report import ImportReport, Remedy, Unsure
from games.history.formats.results.hints import Hints
from games.history.formats.results.plays import Play, game_named, letters
from games.history.formats.results.ranking import Placing, is_by_scores, require_consistent
from games.names import name_key, spelling_key
from games.rules.protocol import Game
from games.rules.registry import all_games
from games.rules.words import either, listed

# Time zones lie up to 26 hours apart, so a club that moves west can hold a result of tomorrow.
ZONE_SPREAD = timedelta(days=2)


@dataclass
class PlayCollector:
    hints: Hints
    today: date
    report: ImportReport
    known_names: Container[str] = ()
    """The name keys of the club's people, which are never taken for lists or scores."""
    plays: list[Play] = field(default_factory=list)
    budget: limits.Budget = field(default_factory=limits.Budget)

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Notes a refusal as a fault of this row, and carries on."""
        try:
            yield
        except limits.TooLarge:
            raise
        except Unsure as question:
            # Every later row would ask the same.
            if question.remedy not in self.report.remedies:
                self.ask(question, where)
        except Refusal as refusal:
            self.report.fault(f"{where}: {refusal.detail}")

    @contextmanager
    def as_a_whole(self, where: str = "") -> Iterator[None]:
        """Notes a refusal as one that skipping rows cannot mend."""
        try:
            yield
        except limits.TooLarge:
            raise
        except Unsure as question:
            self.ask(question, where)
        except Refusal as refusal:
            self.report.block(_located(refusal, where))

    def ask(self, question: Unsure, where: str = "") -> None:
        self.report.block(_located(question, where))
        self.report.offer(question.remedy)

    def add(self, game: Game[Any], day: date, placings: Sequence[Placing], **more: Any) -> None:
        limits.PLAYS.require(len(self.plays) + 1)
        is_download = bool(more.get("record_id"))
        play = Play.of(game, day, placings, self.today + is_download * ZONE_SPREAD)
        require_consistent(game, placings)
        self.plays.append(play := replace(play, is_download=is_download, **more))
        if game.low_score_wins and is_by_scores(placings):
            self.report.note(
                f"In {game.title} a score is the {game.score_name}, so the lowest wins."
            )
        # A download's ranks are the server's own, which puts those who resigned last.
        if play.doubt and not is_download:
            self.report.warn(f"{play.where}: {play.doubt}")

    def game_or_skip(self, name: str, where: str) -> Game[Any] | None:
        if game := game_named(name := name or self.hints.game):
            return game
        titles = {letters(game.title): game.title for game in all_games()}
        if not name:
            self.report.offer(Remedy.GAME)
            raise Malformed(f"It names no game: write {either(titles.values())}.")
        close = get_close_matches(letters(name)[:40], titles, cutoff=0.8)
        if close := close or [key for key, title in titles.items() if _is_short_for(name, title)]:
            raise Malformed(
                f"“{name[:40]}” is nearly “{titles[close[0]]}”: correct it, or remove it."
            )
        self.skip_other_game(name, where)
        return None

    def skip_other_game(self, title: str, where: str) -> None:
        self.report.skip(f"another game ({title[:40]})", where)

    def finish(self) -> None:
        """Spells each name one way throughout, and fails a file that gave no play."""
        spellings = _usual_spellings(name for play in self.plays for name in play.names)
        for play in self.plays:
            play.names[:] = [spellings[name] for name in play.names]
        self._warn_of_odd_names(set(spellings.values()))
        if not (self.plays or self.report.blockers):
            games = either(game.title for game in all_games())
            self.report.block(f"The file holds no plays of {games} that can be made out.")

    def _warn_of_odd_names(self, names: set[str]) -> None:
        """Finds the likes of "Bo Cy" and "Bo (away)", in a file that also has Bo and Cy."""
        for name in sorted(names):
            words = re.sub(r"\((?!guest|\d).*\)$", "", name).split()
            if (
                words not in ([], [name])
                and names.issuperset(words)
                and name_key(name) not in self.known_names
            ):
                self.report.warn(f"“{name}” is read as one more player, beside {listed(words)}.")


def _is_short_for(name: str, title: str) -> bool:
    words = title.lower().split()
    return letters(name) in (*words, "".join(word[0] for word in words))


def _located(refusal: Refusal, where: str) -> str:
    return f"{where}: {refusal.detail}" if where else refusal.detail


def _usual_spellings(names: Iterable[str]) -> dict[str, str]:
    counts = Counter(names)
    limits.PEOPLE.require(len(counts))
    best_last = sorted(
        counts, key=lambda name: (not (name.islower() or name.isupper()), counts[name])
    )
    usual = {spelling_key(name): name for name in best_last}
    return {name: usual[spelling_key(name)] for name in counts}

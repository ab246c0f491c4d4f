"""Many seeded matches between the same bots, on all cores, with no server or database."""

import random
import re
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from games.botkit.bot_files import BotFile
from games.lib.intervals import rate_interval
from games.names import BOT_PREFIX
from games.rules.bots import BOTS, strategy_of
from games.rules.position import Position
from games.rules.protocol import Move, Options, Strategy
from games.rules.registry import get_game
from games.rules.simulation import play_out, record_of

# A file is loaded afresh for each heat, so the results do not depend on the number of cores.
MATCHES_A_HEAT = 12
# Bots that always agree tie for ever. A match is given up after this many events with no score.
MOST_IDLE_EVENTS = 1500

Entrant = str | Strategy
"""A file, a built-in bot's name, or a function that can be pickled."""

Record = dict[str, Any]


@dataclass
class Results:
    """The counters are by place in the line-up."""

    matches: int = 0
    unfinished: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    choices: Counter[int] = field(default_factory=Counter)
    nanoseconds: Counter[int] = field(default_factory=Counter)
    records: list[Record] = field(default_factory=list)

    def __add__(self, other: "Results") -> "Results":
        return Results(*(own + vars(other)[name] for name, own in vars(self).items()))

    def share(self, entrant: int) -> float:
        return self.wins[entrant] / self.matches

    def interval(self, entrant: int) -> list[float]:
        return rate_interval(self.wins[entrant], self.matches)

    def milliseconds_a_choice(self, entrant: int) -> float:
        return self.nanoseconds[entrant] / 1e6 / (self.choices[entrant] or 1)


@dataclass(frozen=True)
class Arena:
    game: str
    line_up: Sequence[Entrant]
    options: Options = field(default_factory=dict)
    seed: int = 0

    @property
    def names(self) -> list[str]:
        """For records: Strong 1, Mine 2. A club would not rate a match with `bot:strong` in it."""
        stems = (Path(str(each).removeprefix(BOT_PREFIX)).stem for each in self.line_up)
        words = (re.sub(r"\W+", " ", stem)[:30].strip().capitalize() for stem in stems)
        return [f"{word} {number}".strip() for number, word in enumerate(words, start=1)]

    def run(
        self,
        matches: int,
        on_progress: Callable[[float], None] | None = None,
        on_record: Callable[[Record], object] | None = None,
    ) -> Results:
        """Raises ``BotError`` for the first match in which a file fails."""
        results, numbers = Results(), range(matches)
        heats = [numbers[first : first + MATCHES_A_HEAT] for first in numbers[::MATCHES_A_HEAT]]
        with ProcessPoolExecutor() as pool:
            for heat in pool.map(partial(self.play_heat, keep=bool(on_record)), heats):
                results += replace(heat, records=[])
                if on_record:
                    for record in heat.records:
                        on_record(record)
                if on_progress:
                    on_progress(results.matches / matches)
        return results

    def play_heat(self, numbers: range, *, keep: bool = False) -> Results:
        # For bots that draw on the shared generators.
        random.seed(f"{self.seed}:bots:{numbers.start}")
        np.random.seed(random.getrandbits(32))
        players = list(map(self._player, self.line_up))
        return sum((_Match(self, number, players).play(keep) for number in numbers), Results())

    def _player(self, entrant: Entrant) -> BotFile | Strategy:
        if not isinstance(entrant, str):
            return entrant
        return strategy_of(entrant, self.game) if entrant in BOTS else BotFile(entrant)


class _Match:
    def __init__(self, arena: Arena, number: int, players: Sequence[BotFile | Strategy]) -> None:
        game, size = get_game(arena.game), len(players)
        self.number, self.players, self.options = number, players, game.parse_options(arena.options)
        self.rng = random.Random(f"{arena.seed}:{number}")
        self.position = Position.opening(game, size, self.options)
        self.seated = [(seat + number) % size for seat in range(size)]
        self.names = arena.names
        self.turns: Counter[int | None] = Counter()
        self.results = Results(matches=1)

    def play(self, keep: bool) -> Results:
        idle, events, strategies = 0, [], [self._choose] * len(self.players)
        # A server asks for these too, such as a roll, even when nothing else is legal.
        ask_for = self.position.game.never_forced
        for before, event, after in play_out(self.position, strategies, self.rng, ask_for):
            self.position = after
            events.append(event)
            self.turns[event.get("seat")] += 1
            idle = idle + 1 if before.scores == after.scores else 0
            if idle > MOST_IDLE_EVENTS:
                break
        ranks = self.position.ranks or []
        self.results.unfinished = int(not ranks)
        self.results.wins.update(self.seated[seat] for seat, rank in enumerate(ranks) if rank == 1)
        if keep and ranks:
            names = [self.names[entrant] for entrant in self.seated]
            self.results.records.append(record_of(self.position.game, self.options, names, events))
        return self.results

    def _choose(self, view: Mapping[str, Any], moves: Sequence[Move], rng: random.Random) -> Move:
        entrant, began = self.seated[view["seat"]], time.process_time_ns()
        if isinstance(player := self.players[entrant], BotFile):
            move = player.choose(self._as_the_api_sends_it(view, moves))
            del move["turn"]
        else:
            move = moves[0] if len(moves) == 1 else player(view, moves, rng)
        if len(moves) > 1:
            self.results.choices[entrant] += 1
            self.results.nanoseconds[entrant] += time.process_time_ns() - began
        return move

    def _as_the_api_sends_it(
        self, view: Mapping[str, Any], moves: Sequence[Move]
    ) -> dict[str, Any]:
        return {
            "id": f"arena-{self.number + 1}",
            "game": self.position.game.key,
            "rules": self.position.game.version,
            "options": self.options,
            "status": "active",
            "players": [f"entrant {entrant + 1}" for entrant in self.seated],
            "presence": self.position.presence,
            "seat": view["seat"],
            "waiting_on": self.position.waiting,
            "last_event": self.turns.total() - 1,
            "state": view,
            "legal_moves": [{"turn": self.turns[view["seat"]], **move} for move in moves],
        }

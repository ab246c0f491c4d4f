"""Simulated histories of a club of thirty, as files."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from games.rules.protocol import at_random
from games.rules.record import FORMAT
from games.rules.registry import all_games
from games.rules.simulation import simulate_record

MEMBERS = 30
BEGINNING = datetime(2000, 1, 1, tzinfo=UTC)


def write(file: Path, count: int, *, with_moves: bool) -> Path:
    with file.open("w") as lines:
        for record in islice(_records(with_moves), count):
            lines.write(json.dumps(record, separators=(",", ":")) + "\n")
    return file


def _records(with_moves: bool) -> Iterator[dict[str, Any]]:
    """Each game in turn, with its default options. Those with moves come first in time."""
    rng, names = Random(1), [f"player{number}" for number in range(MEMBERS)]
    moment = BEGINNING if with_moves else BEGINNING + timedelta(days=3650)
    while True:
        for game in all_games():
            players = rng.sample(names, rng.choice(game.seats[:4]))
            if with_moves:
                record = simulate_record(game, dict.fromkeys(players, at_random), rng)
            else:
                result = {"ranks": list(range(1, len(players) + 1))}
                record = {"format": FORMAT, "game": game.key, "players": players}
                record["table_result"] = result
            moment += timedelta(hours=1)
            yield {**record, "finished_at": moment.isoformat()}

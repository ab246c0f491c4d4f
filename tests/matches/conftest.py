from random import Random

import pytest

from games.matches.services import writer
from games.models import Club, Match
from tests.people import ok, start_match


@pytest.fixture
def dealt(club, monkeypatch):
    """Starts a match in a public club with a given deal, and always the same seats and dice."""
    Club.objects.update(visibility="public")

    def start(game, people, options=None, turn_seconds=60, **deal):
        Match.objects.all().delete()
        monkeypatch.setattr(writer, "rng", Random(1))
        monkeypatch.setattr(game, "draw", lambda *_: {"type": "deal", **deal})
        return start_match(
            game.key, people, club="oak", options=options or {}, turn_seconds=turn_seconds
        )

    return start


@pytest.fixture
def roll(monkeypatch):
    """Has a player roll the given dice."""

    def make(person, match_id, *dice):
        faces = iter(dice)
        with monkeypatch.context() as patch:
            patch.setattr(writer.rng, "choice", lambda _: next(faces))
            return ok(person.move(match_id, person.match(match_id)["legal_moves"][0]))

    return make

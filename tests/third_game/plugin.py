from importlib import import_module
from pathlib import Path

import pytest
from django.conf import settings
from django.test import override_settings

import analytics
import games
from analytics.shared.registry import ANALYTICS
from games.rules.registry import PACKAGES, get_game

KEY = "stick_or_swap"
HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def third_game():
    """Lays its folders over the project's, and makes its two registrations, for one module."""
    (engine,) = settings.TEMPLATES
    with pytest.MonkeyPatch.context() as patch:
        for package, registry in ((games, PACKAGES), (analytics, ANALYTICS)):
            patch.setattr(package, "__path__", [*package.__path__, str(HERE / package.__name__)])
            patch.setitem(registry, KEY, import_module(f"{package.__name__}.{KEY}").STICK_OR_SWAP)
        with override_settings(
            TEMPLATES=[engine | {"DIRS": [*engine["DIRS"], HERE / "templates"]}]
        ):
            yield get_game(KEY)

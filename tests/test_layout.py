"""What the linters cannot see, such as that each folder is a listed feature or a whole game."""

import pkgutil
import tomllib
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import get_template

import analytics
import games
from analytics.shared.registry import ANALYTICS
from games.rules.registry import PACKAGES

PARTS = ["centre", "seat", "moves", "orders", "picture", "rules"]
PARTS += [f"review/{name}" for name in ("method", "luck", "findings", "step")]


@pytest.mark.parametrize("package", [games, analytics])
def test_each_module_has_its_layer(package):
    config = tomllib.loads(Path(__file__).parents[1].joinpath("pyproject.toml").read_text())
    contracts = config["tool"]["importlinter"]["contracts"]
    (layers,) = (
        each["layers"] for each in contracts if each.get("containers") == [package.__name__]
    )
    listed = {name for layer in layers for name in layer.split(" | ")}
    modules = {each.name for each in pkgutil.iter_modules(package.__path__)}
    assert modules - listed == {"apps", "migrations", *PACKAGES}


@pytest.mark.parametrize("key", PACKAGES)
def test_each_game_has_all_its_parts(key):
    assert key in ANALYTICS
    assert finders.find(f"{key}/table.css")
    parts = PARTS + ["explorer"] * bool(ANALYTICS[key].explorer)
    assert all(get_template(f"{key}/{part}.html") for part in parts)


def test_no_line_of_a_template_is_past_100_columns():
    """djLint leaves a long line whole where a break would show on the page."""
    root = Path(__file__).parents[1]
    files = [*root.glob("templates/**/*.html"), *root.glob("tests/*/templates/**/*.html")]
    assert files
    assert not [line for file in files for line in file.read_text().splitlines() if len(line) > 100]

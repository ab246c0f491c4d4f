"""`cardclub arena`, as a bot's writer runs it."""

import json
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from analytics.analyses.catch_up import catch_up_fully
from games.botkit.arena import Arena
from games.botkit.bot_files import BotError, BotFile
from games.lib.intervals import rate_interval
from games.rules.registry import get_game
from tests.figures.helpers import table
from tests.people import against_bots
from tests.records import ONE_DEAL

MANUAL = Path(__file__).parents[2] / "docs" / "writing-a-bot.md"
MATCH = {
    "id": "m1",
    "game": "gazump",
    "options": {},
    "seat": 0,
    "state": {"dice": [1, 6]},
    "legal_moves": [{"turn": 3, "type": "play", "cards": [1, 6]}, {"turn": 3, "type": "pass"}],
}


@pytest.fixture
def bot(tmp_path):
    def write(body, top=""):
        path = tmp_path / "mine.py"
        path.write_text(f"{top}\ndef choose(match):\n    {body}\n")
        return str(path)

    return write


@pytest.mark.slow
def test_the_arena_is_seeded_needs_no_data_and_prints_a_line_for_each_bot(installation, bot):
    chatty = bot("print('hm'); return random.choice(match['legal_moves'])", "import random")
    bots = [chatty, "bot:medium", "bot:random"]

    def run(seed):
        return installation.printed("arena", "gazump", *bots, "--matches=60", "--json", seed)

    first = run("--seed=1")
    assert first == run("--seed=1") != run("--seed=2")
    lines = list(map(json.loads, first.splitlines()))
    assert [line["bot"] for line in lines] == bots
    assert sum(line["wins"] for line in lines) == 60
    for line in lines:
        assert line["share"] == line["wins"] / 60
        assert line["interval"] == rate_interval(line["wins"], 60)
    assert not (installation.folder / "data").exists()


@pytest.mark.slow
@pytest.mark.django_db
def test_the_arenas_records_are_an_archive_that_a_club_counts(installation, club, ada, bot):
    file = installation.folder / "matches.jsonl"
    asked = ["arena", "gazump", "bot:strong", "bot:strong", "--matches=15", f"--records={file}"]
    lines = map(json.loads, installation.printed(*asked, "--json").splitlines())
    call_command("import_archive", file, "--club", "oak")
    catch_up_fully()
    wins = {row["player"]: row["wins"] for row in table(ada, "leaderboard", "gazump")}
    assert wins == {f"Strong {n}": line["wins"] for n, line in enumerate(lines, start=1)}
    assert "exists already" in installation.run(*asked).stderr
    file.unlink()
    assert installation.run(*asked[:3], bot("return 1 / 0"), *asked[4:]).returncode == 1
    assert not file.exists()


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["jazzy_gops", "bot:random", "bot:random"], "takes exactly 3 players, not 2"),
        (["gazump", "bot:clever", "bot:random"], "bot:medium or bot:strong"),
        (["gazump", "strong", "bot:random"], "Did you mean bot:strong?"),
        (["gazump", "lost.py", "bot:random"], "There is no file lost.py"),
        (["gazump", "bot:random", "bot:random", "--matches=0"], "--matches must be from 1"),
        (["gazump", "bot:random", "bot:random", "--option=target=1"], "Gazump has no options"),
    ],
)
@pytest.mark.slow
def test_the_arena_names_what_is_wrong_with_a_request(installation, arguments, told):
    done = installation.run("arena", *arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert told in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("return match['hand']", "line 3, in choose"),
        ("raise SystemExit(0)", "raised an error"),
        ("return None", "returned None, which is not one of the legal moves"),
        ("import numpy; return {'type': 'play', 'cards': numpy.array([1, 6])}", "not one of the"),
        ("return {'turn': 4, 'type': 'pass'}", "not one of the legal moves"),
        ("match['legal_moves'][1]['type'] = 'win'; return match['legal_moves'][1]", "'win'"),
    ],
)
def test_a_bot_that_fails_is_told_its_file_and_the_position(bot, body, told):
    with pytest.raises(BotError) as raised:
        BotFile(path := bot(body)).choose(MATCH)
    message = str(raised.value)
    assert message.startswith(path)
    assert told in message
    assert json.loads(message.splitlines()[1]) == MATCH
    assert "botkit" not in message


@pytest.mark.parametrize(
    ("source", "told"),
    [("def choose(", "SyntaxError"), ("import nowhere", "nowhere"), ("", "must define")],
)
def test_a_file_that_is_no_bot_is_refused(tmp_path, source, told):
    (path := tmp_path / "mine.py").write_text(source)
    with pytest.raises(BotError, match=rf"(?s)mine\.py .*{told}"):
        BotFile(str(path))


def test_two_bots_each_get_the_helper_that_lies_beside_them(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    bots = []
    for index in (0, 1):
        (folder := tmp_path / str(index)).mkdir()
        (folder / "helper.py").write_text(f"INDEX = {index}")
        source = "import helper\ndef choose(match): return match['legal_moves'][helper.INDEX]"
        (folder / "mine.py").write_text(source)
        bots.append(BotFile(str(folder / "mine.py")))
    assert [each.choose(MATCH) for each in bots] == MATCH["legal_moves"]


def test_the_manuals_bot_plays_a_match(tmp_path):
    page = MANUAL.read_text()
    (path := tmp_path / "mine.py").write_text(page.split("```python")[1].split("```")[0])
    results = Arena("jazzy_gops", [str(path), *["bot:random"] * 2], ONE_DEAL).play_heat(range(1))
    assert results.wins.total() == 1


def test_a_move_may_leave_out_its_turn(bot):
    assert BotFile(bot("return {'type': 'pass'}")).choose(MATCH) == MATCH["legal_moves"][1]


@pytest.mark.django_db
@pytest.mark.parametrize(("game", "options"), [("gazump", {}), ("jazzy_gops", ONE_DEAL)])
def test_the_arena_gives_a_match_as_the_api_does_and_rotates_the_seats(
    bot, tmp_path, ada, game, options
):
    log = tmp_path / "seen.jsonl"
    keep = f"with open({str(log)!r}, 'a') as log: print(json.dumps(match), file=log)"
    spy = bot(f"{keep}\n    return match['legal_moves'][0]", "import json")
    Arena(game, [spy, "bot:random", "bot:random"], options).play_heat(range(3))
    seen = list(map(json.loads, log.read_text().splitlines()))
    sent = ada.match(against_bots(ada, game, 2, options=options))
    assert {match["seat"] for match in seen} == {0, 1, 2}
    assert seen[0]["options"] == get_game(game).parse_options(options)
    assert all(type(value) is type(sent[key]) for key, value in seen[0].items())
    assert seen[0]["state"].keys() == sent["state"].keys()
    assert seen[0]["legal_moves"][0].keys() >= {"turn", "type"}
    assert (game == "gazump") == any(m["legal_moves"][0]["type"] == "roll" for m in seen)


def test_bots_that_tie_for_ever_are_stopped(bot):
    results = Arena("jazzy_gops", [bot("return match['legal_moves'][0]")] * 3).play_heat(range(1))
    assert (results.matches, results.unfinished, results.wins.total()) == (1, 1, 0)

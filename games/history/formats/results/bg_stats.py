"""Plays from an export of the BG Stats app."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from games.errors import Malformed
from games.history.formats import limits
from games.history.formats.report import Remedy, Unsure
from games.history.formats.results import cells
from games.history.formats.results.collector import PlayCollector
from games.history.formats.results.dates import Dates
from games.history.formats.results.ranking import NoOutcome, Placing
from games.lib.strict_json import TooDeep, require_shallow
from games.names import is_printable, name_key, tidy

NOT_AN_EXPORT = "This JSON is not a BG Stats export, which lists players, games and plays."
AN_ARCHIVE = "This is an archive of matches with their moves, and not a results file."
EXPORT_AGAIN = "export the file again"
MAX_TEXT = 2_000
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?\s*+(?P<colon>:)?')

Object = dict[str, Any]


def looks_like_json(text: str) -> bool:
    return re.match(r"\s*(\{|\[\s*[\[{\]])", text) is not None


def read(export: object, collector: PlayCollector) -> None:
    players, games = (_by_id(_objects(export, key)) for key in ("players", "games"))
    ours, plays = [], _objects(export, "plays")
    limits.PLAYS.require(len(plays))
    for number, play in enumerate(plays, start=1):
        with collector.at(where := f"Play {number}"):
            title = _text(_referred(games, play, "gameRefId"), "name")
            if _is_set(play.get("ignored")):
                collector.report.skip("marked as ignored", where)
            elif game := collector.game_or_skip(title or "?", where):
                scores = _objects(play, "playerScores") if play.get("playerScores") else []
                ours.append(
                    (where, game, play, [(_referred(players, s, "playerRefId"), s) for s in scores])
                )

    names = _distinct_names((player for *_, seats in ours for player, _ in seats), collector)
    written = [_text(play, "playDate") for _, _, play, _ in ours]
    dates = Dates(written, collector.hints.dates, collector.hints.year)
    for where, game, play, seats in ours:
        with collector.at(where):
            day, at = dates.read(_text(play, "playDate"))
            with collector.at(f"{where}, on {day}"):
                try:
                    ids = tuple((_id(p), names[_text(p, "id")]) for p, _ in seats if _id(p))
                    more = {"at": at, "where": where, "other_id": _id(play), "app_ids": ids}
                    collector.add(game, day, _placings(seats, names), **more)
                except NoOutcome:
                    collector.report.skip("no outcome", where)


def parse(text: str) -> object:
    if re.search(r'"format":\s*"cardclub-match', text[:65_536]):
        raise Unsure(AN_ARCHIVE, Remedy.ARCHIVE)
    _require_modest(text)
    try:
        export = json.loads(text)
    except RecursionError:
        raise TooDeep() from None
    except ValueError as error:
        cause = error if isinstance(error, json.JSONDecodeError) else "a number is too long"
        raise Malformed(f"The JSON is damaged ({cause}): {EXPORT_AGAIN}.") from None
    require_shallow(text, export)
    return export


def _require_modest(text: str) -> None:
    """These cost many times more as values than as text, so they are counted first."""
    limits.JSON_CONTAINERS.require(text.count("{") + text.count("["))
    limits.JSON_VALUES.require(text.count(","))
    keys: set[str] = set()
    for string in _STRING.finditer(text):
        if string["colon"] and string[0] not in keys:
            keys.add(string[0])
            limits.JSON_KEYS.require(len(keys))


def _objects(holder: Any, key: str) -> list[Object]:
    found = holder.get(key) if isinstance(holder, dict) else None
    if not isinstance(found, list) or not all(isinstance(each, dict) for each in found):
        raise Malformed(f"{NOT_AN_EXPORT} Its “{key}” is missing or damaged.")
    return found


def _by_id(objects: Iterable[Object]) -> dict[str, Object]:
    return {_text(each, "id"): each for each in objects}


def _referred(known: dict[str, Object], holder: Object, key: str) -> Object:
    if (found := known.get(_text(holder, key))) is None:
        raise Malformed(f"Its {key} is not in the file: {EXPORT_AGAIN}.")
    return found


def _text(holder: Object, key: str) -> str:
    value = holder.get(key)
    # Any number of plays can refer to one long name.
    text = str(value)[:MAX_TEXT] if isinstance(value, str | int | float) else "?" * bool(value)
    return tidy(text).encode(errors="replace").decode()


def _is_set(flag: object) -> bool:
    return isinstance(flag, str | int) and str(flag)[:5].lower() in ("true", "1")


def _id(holder: Object) -> str:
    """A play's, or a player's. The app's anonymous player is nobody in particular."""
    uuid = "" if _is_set(holder.get("isAnonymous")) else _text(holder, "uuid").lower()
    return f"bgstats:{uuid}" if 0 < len(uuid) < 100 and is_printable(uuid) else ""


def _distinct_names(players: Iterable[Object], collector: PlayCollector) -> dict[str, str]:
    """Names each player as their uuid was named before. A newcomer with such a name is numbered."""
    known, names = collector.known.by_app_id, {}
    taken = Counter(map(name_key, set(known.values())))
    for key, player in sorted(_by_id(players).items(), key=lambda item: item[0].zfill(20)):
        name = _text(player, "name")
        names[key] = known.get(_id(player)) or _numbered(name, taken)
        if names[key] != name and _id(player) not in known:
            collector.report.warn(
                f"BG Stats has two players called “{name[:40]}”, so one is “{names[key][:50]}”."
            )
    return names


def _numbered(name: str, taken: Counter[str]) -> str:
    free = name
    while taken[name_key(free)]:
        taken[name_key(name)] += 1
        free = f"{name} ({taken[name_key(name)]})"
    taken[name_key(free)] += 1
    return free


def _placings(seats: list[tuple[Object, Object]], names: dict[str, str]) -> list[Placing]:
    if len(seats) < 2:
        raise NoOutcome
    places = [cells.place(_text(result, "rank")) for _, result in seats]
    anonymous: Counter[str] = Counter()
    placings = []
    for (player, result), place in zip(seats, places, strict=True):
        name = names[_text(player, "id")]
        # The app's one anonymous player can fill several seats.
        name = _numbered(name, anonymous) if _is_set(player.get("isAnonymous")) else name
        try:
            score = cells.score(_text(result, "score"))
        except Malformed:
            if not all(places):
                raise
            score = None
        placings.append(Placing(name, place, score, _is_set(result.get("winner"))))
    return placings

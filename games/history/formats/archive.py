"""A record as an archive holds it: finished, with its players, dates and identity checked."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

from games.errors import Code, Malformed, Refusal
from games.history.formats import limits
from games.names import (
    MAX_NAME_LENGTH,
    MAX_SEASON_NAME,
    MAX_VOID_REASON,
    clean_line,
    clean_name,
    is_bot,
    is_printable,
    name_key,
    spelling_key,
)
from games.rules.record import YEARS, BadEvent, Record, Step

MAX_ID_LENGTH = 200
SOURCES = ("chance", "player", "forced", "order", "timeout", "bot")


class ArchivedSeason(NamedTuple):
    name: str
    first_day: date
    last_day: date


@dataclass(frozen=True)
class ArchivedMatch:
    record: Record
    record_id: str
    other_id: str
    names: list[str]
    rated: bool
    void_reason: str
    started_at: datetime | None
    finished_at: datetime | None
    steps: list[Step]
    stamps: list[tuple[str | None, datetime | None]]
    """Each event's source and time, where the record gives them."""
    played_on: date | None
    """An offline result's day, which is the same in any time zone."""
    seasons: list[ArchivedSeason]
    """Its club's. An archive's first record carries them."""
    has_own_id: bool = True
    is_download: bool = True
    is_day_assumed: bool = False
    app_ids: tuple[tuple[str, str], ...] = ()

    @classmethod
    def parse(cls, raw: Any) -> "ArchivedMatch":
        """Replay a record. Raises a ``Refusal``, which is MATCH_NOT_OVER for an unfinished one."""
        record = Record.parse(raw)
        limits.EVENTS.require(len(record.events))
        steps = list(record.steps())
        names = _names(record.players)
        finished_at = _time(raw, "finished_at")
        if type(rated := raw.get("rated", True)) is not bool:
            raise Malformed("“rated” must be true or false.")
        match = cls(
            # As they were checked, without whatever else the file had put in them.
            record=replace(record, events=[step.event for step in steps]),
            record_id=_given_id(raw, "id") or _content_id(record, names, steps, finished_at),
            has_own_id=bool(_given_id(raw, "id")),
            other_id=_given_id(raw, "other_id"),
            void_reason=_void_reason(raw),
            names=names,
            rated=rated,
            started_at=_time(raw, "started_at"),
            finished_at=finished_at,
            steps=steps,
            stamps=[_stamp(index, event) for index, event in enumerate(record.events)],
            played_on=_day(raw, "played_on")
            if record.table_result and "played_on" in raw
            else None,
            seasons=_seasons(raw.get("seasons", [])),
        )
        if not record.table_result and not (steps and steps[-1].after.is_over):
            raise Refusal(Code.MATCH_NOT_OVER, "The match is not finished.")
        return match


def _names(players: list[str]) -> list[str]:
    names = [_bot_name(name) or clean_name(name) for name in players]
    people = [spelling_key(name) for name in names if not is_bot(name)]
    if len(set(people)) < len(people):
        raise Malformed("One name is in two seats.")
    return names


def _bot_name(name: str) -> str | None:
    key = name_key(name)
    return key if is_bot(key) and len(key) <= MAX_NAME_LENGTH and is_printable(key) else None


def _given_id(raw: Mapping[str, Any], key: str) -> str:
    given = raw.get(key)
    if given is None:
        return ""
    text = str(given)
    if type(given) not in (str, int) or len(text) > MAX_ID_LENGTH or not is_printable(text):
        raise Malformed(f"The {key} must be text of at most {MAX_ID_LENGTH} characters.")
    return text


def _void_reason(raw: Mapping[str, Any]) -> str:
    reason = raw.get("void_reason") or ""
    if not isinstance(reason, str) or len(reason) > MAX_VOID_REASON or not is_printable(reason):
        raise Malformed(f"“void_reason” must be a line of at most {MAX_VOID_REASON} characters.")
    return reason


def _seasons(raw: object) -> list[ArchivedSeason]:
    if not isinstance(raw, list) or not all(isinstance(each, dict) for each in raw):
        raise Malformed("“seasons” must be a list of objects.")
    limits.SEASONS.require(len(raw))
    seasons = []
    for each in raw:
        name = clean_line(each["name"]) if isinstance(each.get("name"), str) else ""
        if not 0 < len(name) <= MAX_SEASON_NAME:
            raise Malformed(f"A season needs a “name” of at most {MAX_SEASON_NAME} characters.")
        seasons.append(ArchivedSeason(name, _day(each, "first_day"), _day(each, "last_day")))
    return seasons


def _day(raw: Mapping[str, Any], key: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(str(raw.get(key)))).year in YEARS:
            return day
    raise Malformed(f"“{key}” must be a date, such as 2026-03-14.")


def _content_id(
    record: Record, names: list[str], steps: list[Step], finished_at: datetime | None
) -> str:
    content = [
        record.game.key,
        record.game.version,
        record.options,
        [spelling_key(name) for name in names],
        [event for _, event, _ in steps] or record.table_result,
        finished_at and finished_at.isoformat(),
    ]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:32]


def _time(raw: Mapping[str, Any], key: str) -> datetime | None:
    if (given := raw.get(key)) in (None, ""):
        return None
    try:
        moment = datetime.fromisoformat(given.strip())
    except (AttributeError, ValueError):
        moment = None
    if moment is None or moment.year not in YEARS:
        raise Malformed(f"“{key}” must be an ISO 8601 time, such as 2026-03-14T20:00:00Z.")
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _stamp(index: int, event: Mapping[str, Any]) -> tuple[str | None, datetime | None]:
    if "at" not in event and "source" not in event:
        return None, None
    source = event.get("source")
    try:
        return source if source in SOURCES else None, _time(event, "at")
    except Malformed as refusal:
        raise BadEvent(index, refusal) from None

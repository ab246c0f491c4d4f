"""What a notice says. It is worded as it is sent, and holds only what an onlooker may see."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import date as date_format
from django.utils.timesince import timeuntil

from games.clubs.selectors import is_organiser, may_read
from games.models import Channel, Delivery, Match, NoticeKind, Seat, Status
from games.models.fields import unguessable_id
from games.rules.words import listed


@dataclass(frozen=True)
class Message:
    id: str
    """The same on each attempt, so that a receiver can drop a second copy."""
    kind: str
    text: str
    url: str
    data: dict[str, Any] = field(default_factory=dict)


def test_message() -> Message:
    return Message(
        unguessable_id(), "test", "This is a test from Cardclub.", f"{settings.SITE_URL}/"
    )


def message_for(channel: Channel, delivery: Delivery) -> Message | None:
    """Words a delivery, or returns None if it is no longer true or no longer wanted."""
    match = delivery.match
    own = next(
        (s for s in match.seat_list if s.player_id and s.player_id == channel.player_id), None
    )
    if delivery.kind not in channel.kinds or not _is_concerned(channel, delivery, own):
        return None
    if channel.player and match.club and not may_read(channel.player, match.club):
        return None
    if not (text := _text(NoticeKind(delivery.kind), match, own)):
        return None
    identity = f"{channel.public_id} {match.public_id} {delivery.kind} {delivery.noticed_at}"
    return Message(
        id=hashlib.sha256(identity.encode()).hexdigest()[:24],
        kind=delivery.kind,
        text=text,
        url=settings.SITE_URL + match.get_absolute_url(),
        data={
            "match": match.public_id,
            "game": match.game,
            "club": match.club and match.club.slug,
            "player": own and own.name,
            "deadline": own and own.deadline and own.deadline.isoformat(),
        },
    )


def _is_concerned(channel: Channel, delivery: Delivery, own: Seat | None) -> bool:
    club = delivery.match.club
    if channel.player and club and delivery.kind == NoticeKind.FLAGGED:
        return is_organiser(channel.player, club)
    return own is not None or channel.player is None


def _text(kind: NoticeKind, match: Match, own: Seat | None) -> str | None:
    if kind == NoticeKind.MATCH_OVER:
        return _outcome(match, own)
    if kind == NoticeKind.FLAGGED:
        flag = match.flags.select_related("player").order_by("at").last()
        return (
            f"{flag.player} flagged a {match.rules.title} result: {flag.reason}" if flag else None
        )
    if kind == NoticeKind.INVITATION:
        return _invitation(match, own) if match.status == Status.OPEN else None
    if own is None or own.deadline is None:
        return None
    table = f"{match.rules.title} with {listed(s for s in match.seat_list if s != own)}"
    if kind == NoticeKind.YOUR_TURN:
        return f"It is your turn in {table}."
    if own.remind_at:
        # The reminder was for an earlier turn.
        return None
    left = timeuntil(own.deadline).replace("\xa0", " ")
    return f"You have {'under a minute' if left[0] == '0' else left} left to move in {table}."


def _invitation(match: Match, own: Seat | None) -> str | None:
    if own:
        return None if own.joined else f"{match.creator} invites you to play {match.rules.title}."
    if match.has_open_seat:
        return f"{match.creator} is looking for players for {match.rules.title}."
    return None


def _outcome(match: Match, own: Seat | None) -> str:
    seats = [seat for seat in match.seat_list if seat.joined]
    if match.status == Status.ABANDONED:
        return f"{match.rules.title} with {listed(seats)} is off. {match.get_abandonment_display()}"
    ranked = sorted(seats, key=lambda seat: seat.rank or 0)
    places = ", ".join(
        f"{ordinal(seat.rank)} {seat}{'' if seat.score is None else f' ({seat.score})'}"
        for seat in ranked
    )
    if match.is_offline_result:
        played = f"{match.rules.title}, played at a table on {date_format(match.day, 'j M Y')}"
        advice = " If that is wrong, flag it." if own else ""
        return f"{match.creator} entered a result of {played}: {places}.{advice}"
    return f"{match.rules.title} is over: {places}."

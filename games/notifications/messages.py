"""What a notice says. It is worded as it is sent, and holds only what an onlooker may see."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.humanize.templatetags.humanize import ordinal
from django.template.defaultfilters import date as date_format
from django.utils import timezone
from django.utils.timesince import timeuntil

from games.clubs.selectors import is_known_to, is_organiser, may_read
from games.models import Alert, Channel, Delivery, Match, NoticeKind, Player, Seat, Status
from games.models.fields import unguessable_id
from games.models.notices import SUBJECTS
from games.rules.words import listed

TEST = "test"
TEST_LASTS = timedelta(minutes=5)


@dataclass(frozen=True)
class Message:
    id: str
    """The same on each attempt, so that a receiver can drop a second copy."""
    kind: str
    text: str
    url: str
    topic: str
    """What it is about. A newer message on the same topic makes it needless."""
    expires_at: datetime | None = None
    data: dict[str, Any] = field(default_factory=dict)


def test_message() -> Message:
    return Message(
        id=unguessable_id(),
        kind=TEST,
        text="This is a test from Cardclub.",
        url=f"{settings.SITE_URL}/",
        topic=TEST,
        expires_at=timezone.now() + TEST_LASTS,
    )


class Wording(NamedTuple):
    text: str
    path: str
    data: dict[str, Any]
    expires_at: datetime | None = None


Worder = Callable[[Player | None, Delivery], Wording | None]
"""Words a delivery for a player or a club's chat, or returns None if it is no longer true."""
WORDERS: dict[str, Worder] = {}
"""By kind. A feature that this one cannot import adds its own, in ``GamesConfig.ready``."""


def message_for(channel: Channel, delivery: Delivery) -> Message | None:
    """Returns None if it is no longer true or no longer wanted."""
    word = WORDERS.get(delivery.kind, _word_of_alert if delivery.alert_id else _word_of_match)
    if not channel.carries(delivery.kind) or not (wording := word(channel.player, delivery)):
        return None
    subject = delivery.match.public_id if delivery.match else delivery.pk
    identity = f"{channel.public_id} {subject} {delivery.kind} {delivery.noticed_at}"
    return Message(
        id=hashlib.sha256(identity.encode()).hexdigest()[:24],
        kind=delivery.kind,
        text=wording.text,
        url=settings.SITE_URL + wording.path,
        topic=" ".join(str(getattr(delivery, f"{each}_id")) for each in SUBJECTS),
        expires_at=wording.expires_at,
        data=wording.data,
    )


def _word_of_alert(player: Player | None, delivery: Delivery) -> Wording | None:
    alert = Alert.objects.filter(pk=delivery.alert_id or 0).first()
    # If a channel can carry the news of its own failure, that news is no longer true.
    if player is None or alert is None or alert.path == delivery.channel.get_absolute_url():
        return None
    return Wording(alert.text, alert.path, {"alert": alert.public_id, "player": player.username})


def _word_of_match(player: Player | None, delivery: Delivery) -> Wording | None:
    if (match := delivery.match) is None:
        return None
    own = next((seat for seat in match.seat_list if player and seat.player_id == player.pk), None)
    if player and not _is_concerned(player, delivery.kind, match, own):
        return None
    if player and own and not own.joined and not _heeds_inviter(player, delivery.channel, match):
        return None
    if not (text := _text(NoticeKind(delivery.kind), match, own)):
        return None
    data = {
        "match": match.public_id,
        "game": match.game,
        "club": match.club and match.club.slug,
        "player": own and own.name,
        "deadline": own and own.due_at and own.due_at.isoformat(),
    }
    is_of_a_turn = delivery.kind in (NoticeKind.YOUR_TURN, NoticeKind.DEADLINE_NEAR)
    expires_at = own.due_at if own and is_of_a_turn else None
    return Wording(text, match.get_absolute_url(), data, expires_at)


def _is_concerned(player: Player, kind: str, match: Match, own: Seat | None) -> bool:
    if match.club and kind == NoticeKind.FLAGGED:
        return is_organiser(player, match.club)
    return own is not None and (match.club is None or may_read(player, match.club))


def _heeds_inviter(player: Player, channel: Channel, match: Match) -> bool:
    """It covers all news of a match that the player never joined, such as that it is off."""
    inviter = Player.objects.filter(pk=match.creator_id or 0).exclude(muted_by__player=player)
    if not channel.is_for_a_program:
        inviter = inviter.filter(is_known_to(player, "pk"))
    return inviter.exists()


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
    if own is None or own.due_at is None:
        return None
    table = f"{match.rules.title} with {listed(s for s in match.seat_list if s != own)}"
    if kind == NoticeKind.YOUR_TURN:
        return f"It is your turn in {table}."
    if own.remind_at:
        # The reminder was for an earlier turn.
        return None
    left = timeuntil(own.due_at).replace("\xa0", " ")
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

"""A notice as one channel is sent it."""

import hashlib
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from games.clubs.selectors import is_known_to, is_organiser
from games.models import Channel, Delivery, Notice, NoticeKind, Player
from games.models.fields import unguessable_id
from games.notifications.selectors import notices_for
from games.notifications.wording import worded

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


def message_for(channel: Channel, delivery: Delivery) -> Message | None:
    """Returns None if it is no longer true or no longer wanted. Call it in a snapshot."""
    notice = notices_for(channel).filter(pk=delivery.notice_id).first()
    if notice is None or not channel.carries(notice.kind) or not _is_wanted(channel, notice):
        return None
    wording = worded([notice])[notice]
    # If a channel can carry the news of its own failure, that news is no longer true.
    if not wording.is_current or wording.path == channel.get_absolute_url():
        return None
    lines = wording.body() if wording.body else []
    if wording.body and not lines:
        return None
    subject = notice.match.public_id if notice.match else delivery.pk
    identity = f"{channel.public_id} {subject} {notice.kind} {notice.at}"
    return Message(
        id=hashlib.sha256(identity.encode()).hexdigest()[:24],
        kind=notice.kind,
        text="\n".join([wording.text, *lines]),
        url=settings.SITE_URL + wording.path,
        topic=notice.subject,
        expires_at=wording.expires_at,
        data=wording.data | {"player": notice.player and notice.player.username},
    )


def _is_wanted(channel: Channel, notice: Notice) -> bool:
    if (player := notice.player) is None:
        return True
    if notice.club and notice.kind == NoticeKind.FLAGGED:
        return is_organiser(player, notice.club)
    if notice.match_id and notice.sender_id and not channel.is_for_a_program:
        # A stranger's invitation would otherwise be a way to send anyone an email.
        return Player.objects.filter(is_known_to(player, "pk"), pk=notice.sender_id).exists()
    return True

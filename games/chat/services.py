"""Posts and deletes messages, marks them as read, and mutes players."""

import re
import unicodedata

from django.db import transaction
from django.db.models import F, Q

from games.accounts.selectors import get_account, lock_player
from games.chat import mentions, selectors
from games.errors import Code, Malformed, Refusal
from games.lib import news, rate_limits
from games.lib.snapshots import outside_snapshot
from games.models import Message, NoticeKind, Player, Thread, Unread
from games.models.fields import require_same_request
from games.names import FORMER_PLAYER, name_key
from games.notifications.services.outbox import notify_players

MAX_MUTES = 500
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def post_message(
    player: Player, thread: Thread, text: str, *, announce: bool = False, key: str = ""
) -> Message:
    """With the same ``key``, a message that is sent twice is stored once."""
    text = _clean_text(text)
    if announce and (thread.match or not thread.is_moderated_by(player)):
        raise Refusal(Code.NOT_ORGANISER, "Only organisers announce, to a club or a tournament.")
    rate_limits.MESSAGES.count(player.pk)
    with transaction.atomic():
        # Or a message could outlast an account that is closed at this moment.
        if not lock_player(player).is_active:
            raise Refusal(Code.NOT_ALLOWED, "This account is closed.")
        thread = _lock_for_a_change(thread)
        keyed = thread.messages.exclude(idempotency_key="").filter(player=player)
        if key and (earlier := keyed.filter(idempotency_key=key).first()):
            require_same_request((earlier.text, earlier.is_announcement), (text, announce))
            return earlier
        message = thread.messages.create(
            player=player, text=text, is_announcement=announce, idempotency_key=key
        )
        _tell_readers(message)
    return message


def _clean_text(raw: str) -> str:
    text = unicodedata.normalize("NFC", raw).replace("\r\n", "\n").strip()
    if _CONTROLS.search(text):
        raise Malformed("A message cannot hold control characters.")
    if not 0 < len(text) <= Message.MAX_LENGTH:
        raise Malformed(f"A message has from 1 to {Message.MAX_LENGTH} characters.")
    return text


def _lock_for_a_change(thread: Thread) -> Thread:
    topic = {"club": thread.club, "tournament": thread.tournament, "match": thread.match}
    thread.pk = thread.pk or Thread.objects.get_or_create(topic, key=thread.key)[0].pk
    Thread.objects.filter(pk=thread.pk).update(version=F("version") + 1)
    news.announce([thread.subject])
    return thread


def _tell_readers(message: Message) -> None:
    thread, author = message.thread, message.player
    unheeding = {author.pk, *author.muted_by.values_list("player", flat=True)}
    followers = {
        each for each in selectors.followers_of(thread).only("pk") if each.pk not in unheeding
    }
    named = selectors.mentioned_in(thread, message.text)
    message.mentioned.add(*named)
    mentioned = {each for each in named if each.pk not in unheeding}
    behind = [
        Unread(player=each, thread=thread, since=message.pk) for each in followers | mentioned
    ]
    Unread.objects.bulk_create(behind, ignore_conflicts=True)
    notify_players(mentioned, NoticeKind.MENTION, message=message)
    kind = NoticeKind.ANNOUNCEMENT if message.is_announcement else NoticeKind.MESSAGE
    notify_players(followers - mentioned, kind, message=message)


@transaction.atomic
def delete_message(player: Player, message_id: int) -> Thread:
    message = selectors.get_message(player, message_id)
    if message.player != player and not message.thread.is_moderated_by(player):
        raise Refusal(Code.NOT_ORGANISER, "Only its author or an organiser can delete a message.")
    _lock_for_a_change(message.thread)
    message.delete()
    return message.thread


def mark_read(player: Player, thread: Thread, last_id: int) -> None:
    """Marks the messages up to this one. Whatever came later stays unread."""
    behind = player.unread.filter(thread=thread.pk or 0, since__lte=last_id)
    if behind.exists():
        with outside_snapshot(), transaction.atomic():
            Thread.objects.select_for_update(no_key=True).filter(pk=thread.pk).first()
            if later := thread.messages.filter(id__gt=last_id).order_by("id").first():
                behind.update(since=later.pk)
            else:
                behind.delete()
            news.announce([("unread", player.pk)])


def mute(player: Player, name: str) -> Player:
    muted = get_account(name, Code.NOT_FOUND)
    if muted == player:
        raise Malformed("You cannot mute yourself.")
    if player.mutes.exclude(muted=muted).count() >= MAX_MUTES:
        raise Refusal(Code.TOO_MANY, f"You can mute at most {MAX_MUTES} players.")
    player.mutes.get_or_create(muted=muted)
    return muted


def unmute(player: Player, name: str) -> None:
    player.mutes.filter(muted__in=Player.objects.accounts_named(name)).delete()


def erase_talk(player: Player) -> None:
    """For an account that is being closed. It takes their name out of others' mentions too."""
    without_name = _without_mentions_of(player)
    changed = Q(pk__in=player.messages.values("thread"))
    changed |= Q(pk__in={message.thread_id for message in without_name})
    threads = Thread.objects.filter(changed).select_for_update(no_key=True).order_by("pk")
    locked = list(threads.values_list("pk", flat=True))
    Thread.objects.filter(pk__in=locked).update(version=F("version") + 1)
    Message.objects.bulk_update(without_name, ["text"], batch_size=100)
    for rows in (player.messages, player.unread, player.mutes, player.muted_by):
        rows.all().delete()
    player.mentions.clear()


def _without_mentions_of(player: Player) -> list[Message]:
    """Returns each message that mentions them, changed but not saved."""
    key, changed = name_key(player.username), []
    accounts = Player.objects.filter(guest_of=None, name_key__startswith=key)
    longer_names = set(accounts.values_list("name_key", flat=True))
    said = Message.objects.filter(thread__in=selectors.threads_that_know(player))
    for message in said.filter(text__regex=mentions.AT).exclude(player=player).iterator():
        text = mentions.renamed(message.text, key, FORMER_PLAYER, longer_names)
        if text != message.text:
            message.text = text
            changed.append(message)
    return changed

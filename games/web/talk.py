"""A thread as the page of its club, tournament or match shows it."""

from collections.abc import Sequence

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.functional import cached_property

from games.models import Message, Player, Thread
from games.models.chat import Topic
from games.models.fields import unguessable_id
from games.web.helpers import parse_int
from games.web.long_polling import LongPoll

SHOWN = 50
MOST_SHOWN = 200
# An open page says where its unread messages began, so that they stay put once they are read.
FROM_HEADER = "Cardclub-From"


class Talk:
    """The latest messages, and all from the first unread one. Each is read only if asked for."""

    max_length = Message.MAX_LENGTH

    def __init__(self, player: Player, thread: Thread, *, before: int = 0, start: int = 0) -> None:
        self.player, self.thread, self._before, self._start = player, thread, before, start
        self.url, self.key = thread.get_absolute_url(), unguessable_id()
        self.watch = LongPoll.for_thread(thread).token_for(player)

    @cached_property
    def _all(self) -> QuerySet[Message]:
        messages = self.thread.messages_for(self.player)
        return messages.annotate(is_mention=Message.mentions(self.player.pk))

    @cached_property
    def _unread(self) -> list[tuple[int, bool]]:
        return self.thread.unread_by(self.player)

    @property
    def unread(self) -> int:
        return len(self._unread)

    def count_again(self) -> None:
        """After some are marked as read. It still opens where it did."""
        self._start = self.start
        del self._unread

    @property
    def mentions(self) -> int:
        return sum(is_mention for _, is_mention in self._unread)

    @cached_property
    def start(self) -> int:
        """The id of the message that it opens at, or 0 for the last."""
        first_unread = self._unread[0][0] if self._unread else 0
        return 0 if self._before else self._start or first_unread

    @cached_property
    def messages(self) -> Sequence[Message]:
        if self.thread.pk is None:
            return []
        start = self.start
        earlier = self._all.filter(id__lt=self._before) if self._before else self._all
        latest = list(earlier.reverse()[:SHOWN])[::-1]
        if len(latest) == SHOWN and 0 < start < latest[0].pk:
            return list(self._all.filter(id__gte=start)[:MOST_SHOWN])
        return latest

    @cached_property
    def has_earlier(self) -> bool:
        is_full = len(self.messages) >= SHOWN
        return is_full and self._all.filter(id__lt=self.messages[0].pk).exists()

    @cached_property
    def later(self) -> Message | None:
        """The first message after these, if it stops short of the last."""
        may_stop = self.messages and (self._before or len(self.messages) == MOST_SHOWN)
        return self._all.filter(id__gt=self.messages[-1].pk).first() if may_stop else None

    @property
    def shows_unread_up_to(self) -> int | None:
        """Only where it shows the first of them, so that none is marked as read unseen."""
        if self._unread and self._unread[0][0] in (each.pk for each in self.messages):
            return self.messages[-1].pk
        return None

    @cached_property
    def may_moderate(self) -> bool:
        return self.thread.is_moderated_by(self.player)


def start_asked_for(request: HttpRequest) -> int:
    return parse_int(request.headers.get(FROM_HEADER) or request.GET.get("from"), "from", 0)


def talk_about(request: HttpRequest, topic: Topic) -> Talk | None:
    if not isinstance(player := request.user, Player) or player.is_visitor:
        return None
    thread = Thread.open_to(player, topic)
    return Talk(player, thread, start=start_asked_for(request)) if thread else None

"""A thread as the page of its club, tournament or match shows it."""

from django.http import HttpRequest
from django.utils.functional import cached_property

from games.models import Message, Player, Thread
from games.models.chat import Topic
from games.models.fields import unguessable_id
from games.web.long_polling import LongPoll

SHOWN = 50


class Talk:
    """Each part is read only if the page asks for it."""

    max_length = Message.MAX_LENGTH

    def __init__(self, player: Player, thread: Thread, before: int = 0) -> None:
        self.player, self.thread, self._before = player, thread, before
        self.url, self.key = thread.get_absolute_url(), unguessable_id()
        self.watch = LongPoll.for_thread(thread).token

    @cached_property
    def _latest(self) -> list[Message]:
        messages = self.thread.messages_for(self.player)
        earlier = messages.filter(id__lt=self._before) if self._before else messages
        return list(earlier.reverse()[: SHOWN + 1]) if self.thread.pk else []

    @property
    def messages(self) -> list[Message]:
        """Newest first."""
        return self._latest[:SHOWN]

    @property
    def earlier_than(self) -> int | None:
        return self.messages[-1].pk if len(self._latest) > SHOWN else None

    @cached_property
    def unread(self) -> int:
        return self.thread.count_unread(self.player)

    @cached_property
    def may_moderate(self) -> bool:
        return self.thread.is_moderated_by(self.player)


def talk_about(request: HttpRequest, topic: Topic) -> Talk | None:
    if not isinstance(player := request.user, Player) or player.is_visitor:
        return None
    return Talk(player, thread) if (thread := Thread.open_to(player, topic)) else None

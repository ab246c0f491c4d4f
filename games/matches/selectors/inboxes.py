"""How many matches wait for a reader, for the title of every page."""

from django.utils.functional import cached_property

from games.matches.selectors.match_lists import count_waiting_on
from games.models import Player
from games.web.long_polling import LongPoll


class Inbox:
    """A template that does not show it costs no query."""

    def __init__(self, reader: object) -> None:
        self._reader = reader

    @cached_property
    def count(self) -> int:
        return count_waiting_on(self._reader) if isinstance(self._reader, Player) else 0

    @cached_property
    def watch(self) -> str:
        if not isinstance(self._reader, Player):
            return ""
        return LongPoll.for_now(("inbox", self._reader.pk)).token_for(self._reader)

"""What the notice of a message says."""

from collections.abc import Iterator, Sequence

from django.db.models import prefetch_related_objects

from games.matches.selectors.lookups import prefetch_seats, seat_of
from games.matches.selectors.words import match_title
from games.models import Notice, NoticeKind
from games.names import tidy
from games.notifications.wording import Worder, Wording

VERBS: dict[str, str] = {
    NoticeKind.MESSAGE: "said",
    NoticeKind.MENTION: "mentioned you",
    NoticeKind.ANNOUNCEMENT: "announces",
}


def _word(notices: Sequence[Notice]) -> Iterator[Wording]:
    topics = ("message__thread__club", "message__thread__tournament")
    prefetch_related_objects(notices, *topics, prefetch_seats("message__thread__match"))
    for notice in notices:
        assert notice.message is not None
        thread = notice.message.thread
        data = {
            "message": notice.message_id,
            "match": thread.match and thread.match.public_id,
            "tournament": thread.tournament and thread.tournament.public_id,
            "club": thread.club and thread.club.slug,
        }
        where = str(thread)
        if thread.match and notice.player:
            where = match_title(thread.match, seat_of(notice.player, thread.match))
        # On one line, since it is an email's subject too.
        text = f"{notice.sender} {VERBS[notice.kind]} in {where}: {tidy(notice.message.text)}"
        yield Wording(text, thread.get_absolute_url(), data)


WORDERS: dict[str, Worder] = dict.fromkeys(VERBS, _word)

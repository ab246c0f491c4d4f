"""What the notice of a changed result says: the latest line of the club's log about it."""

from games.clubs.selectors import membership_of
from games.models import Delivery, LogAction, LogEntry, NoticeKind, Player
from games.notifications.messages import Worder, Wording

CHANGES = (LogAction.RESULT_CORRECTED, LogAction.VOIDED, LogAction.RESTORED)


def _word(player: Player | None, delivery: Delivery) -> Wording | None:
    if (match := delivery.match) is None or (club := match.club) is None:
        return None
    entry = LogEntry.objects.filter(match=match, action__in=CHANGES).order_by("pk").last()
    if entry is None or (player and membership_of(player, club) is None):
        return None
    data = {
        "match": match.public_id,
        "game": match.game,
        "club": club.slug,
        "player": player and player.username,
    }
    return Wording(str(entry), match.get_absolute_url(), data)


WORDERS: dict[str, Worder] = {NoticeKind.RESULT_CHANGED: _word}

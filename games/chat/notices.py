"""What the notice of a mention or an announcement says."""

from games.chat.selectors import readers_of
from games.models import Delivery, NoticeKind, Player
from games.notifications.messages import Worder, Wording


def _word(player: Player | None, delivery: Delivery) -> Wording | None:
    if player is None or (message := delivery.message) is None:
        return None
    thread = message.thread
    is_shown = thread.messages_for(player).filter(pk=message.pk).exists()
    if not is_shown or not readers_of(thread).filter(pk=player.pk).exists():
        return None
    verb = "mentioned you" if delivery.kind == NoticeKind.MENTION else "announces"
    data = {
        "message": message.pk,
        "match": thread.match and thread.match.public_id,
        "tournament": thread.tournament and thread.tournament.public_id,
        "club": thread.club and thread.club.slug,
        "player": player.username,
    }
    # On one line, since it is an email's subject too.
    text = f"{message.player} {verb} in {thread}: {' '.join(message.text.split())}"
    return Wording(text, thread.get_absolute_url(), data)


WORDERS: dict[str, Worder] = dict.fromkeys([NoticeKind.MENTION, NoticeKind.ANNOUNCEMENT], _word)

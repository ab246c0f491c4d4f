"""What the page of a match that is over offers by way of a rematch."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.html import format_html

from games.matches.selectors.lookups import seat_of
from games.models import Match, Player, Status


class Offer(NamedTuple):
    """A button that asks for the rematch, or with a ``link`` one that leads elsewhere."""

    label: str
    link: str = ""
    decline_at: str = ""
    note: str = ""
    is_primary: bool = True


def rematch_context(player: Player, match: Match, may_sit: bool) -> dict[str, Any]:
    rematch = _rematch_to_show(player, match)
    seats = rematch.seat_list if rematch and rematch.status == Status.OPEN else []
    return {
        "offer": _offer(player, match, rematch, may_sit),
        "decliners": [seat.declined_by for seat in seats if seat.declined_by],
    }


def _rematch_to_show(player: Player, match: Match) -> Match | None:
    """An offer of one is an invitation, so a muted player's does not show."""
    if match.rematch is None:
        return None
    seat = seat_of(player, match.rematch)
    is_muted = player.mutes.filter(muted=match.rematch.creator_id or 0).exists()
    return None if is_muted and not (seat and seat.joined) else match.rematch


def _offer(player: Player, match: Match, rematch: Match | None, may_sit: bool) -> Offer | None:
    if match.daily:
        return Offer("See how the others did", link=match.daily.get_absolute_url())
    if player.is_visitor or (match.tournament and not match.tournament.is_over):
        return None
    if rematch is None or rematch.is_over:
        return Offer("Rematch", is_primary=not match.tournament)
    seat = seat_of(player, rematch)
    if seat and seat.joined:
        return Offer("Go to the rematch", link=rematch.get_absolute_url())
    if seat:
        label = format_html("Accept&nbsp;<bdi>{}</bdi>’s rematch", rematch.creator)
        return Offer(label, decline_at=reverse("leave", args=[rematch.public_id]))
    if may_sit and rematch.has_open_seat:
        return Offer("Join the rematch after all")
    link = reverse("new-match", query={"club": match.club.slug if match.club else ""})
    return Offer("New match", link=link, note="The rematch has no seat for you.")

"""An organiser voids a match, or lets it count again."""

from django.db import transaction

from games.clubs.services.repairs import mark_as_changed
from games.errors import Code, Refusal
from games.matches.selectors.lookups import lock_club_match
from games.matches.services.changes import tell_of_change
from games.models import LogAction, Match, Player, Status


@transaction.atomic
def set_void_reason(organiser: Player, match_id: str, reason: str, version: str = "") -> Match:
    """Void a match, or with no reason let it count again."""
    club, match = lock_club_match(organiser, match_id)
    if match.status != Status.FINISHED:
        raise Refusal(Code.CANNOT_VOID, "Only a finished match counts, so only one can be voided.")
    if match.void_reason != reason:
        match.require_version(version)
        match.void_reason, match.revision = reason, match.revision + 1
        match.save(update_fields=["void_reason", "revision"])
        match.flags.all().delete()
        mark_as_changed(club.matches.filter(pk=match.pk))
        action = LogAction.VOIDED if reason else LogAction.RESTORED
        entry = club.log.create(actor=organiser, action=action, match=match, note=reason)
        tell_of_change(entry, match, "has been voided" if reason else "counts again")
    return match

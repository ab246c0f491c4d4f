"""What a match's notices say."""

from collections.abc import Callable, Iterator, Sequence

from django.db.models import prefetch_related_objects
from django.template.defaultfilters import date as date_format
from django.utils.timesince import timeuntil

from games.matches.selectors.lookups import prefetch_seats, seat_of
from games.matches.selectors.words import match_title, outcome_of, places_in
from games.models import Match, Notice, NoticeKind, Seat, Status
from games.models.notices import TURN_KINDS
from games.notifications.wording import Worder, Wording
from games.rules.words import counted

LAST_CHANCE = "You missed the last two, which were played at random: one more marks you away."

Told = tuple[str, bool]
"""A sentence, and whether it is still current."""


def _invitation(notice: Notice, match: Match, own: Seat | None) -> Told:
    is_open, game = match.status == Status.OPEN, match.rules.title
    if notice.player is None:
        text = f"{match.creator} is looking for players for {game}."
        return text, is_open and match.has_open_seat
    is_awaited = is_open and bool(own and own.deadline)
    if notice.details.get("is_full"):
        return f"{match_title(match, own)} is live, and starts when you open it.", is_awaited
    asks = "a rematch at" if match.is_rematch else "play"
    return f"{match.creator} invites you to {asks} {game}.", is_awaited


def _unseated(notice: Notice, match: Match, own: Seat | None) -> Told:
    whose = f"{match.creator}’s match of {match.rules.title}"
    if notice.details["has_started"]:
        return f"{whose} has started without you.", own is None
    return f"Your seat in {whose} has been given away.", own is None


def _declined(notice: Notice, match: Match, own: Seat | None) -> Told:
    return f"{notice.sender} will not play your match of {match.rules.title}.", True


def _started(notice: Notice, match: Match, own: Seat | None) -> Told:
    return f"{match_title(match, own)} has started.", True


def _turn(notice: Notice, match: Match, own: Seat | None) -> Told:
    text = f"It is your turn in {match_title(match, own)}.{_last_chance(own)}"
    return text, bool(own and own.deadline)


def _last_chance(own: Seat | None) -> str:
    return f" {LAST_CHANCE}" if own and own.deadline and own.is_on_last_chance else ""


def _reminder(notice: Notice, match: Match, own: Seat | None) -> Told:
    # With a reminder still to come, this one was for an earlier turn.
    if own is None or own.due_at is None or own.remind_at:
        return f"A deadline was near in {match_title(match, own)}.", False
    left = timeuntil(own.due_at).replace("\xa0", " ")
    left = "under a minute" if left[0] == "0" else left
    return f"You have {left} left to move in {match_title(match, own)}.{_last_chance(own)}", True


def _missed(notice: Notice, match: Match, own: Seat | None) -> Told:
    is_last = notice.details.get("misses") == Seat.MISSES_UNTIL_AWAY - 1
    missed = f"You missed a {'second ' * is_last}deadline in {match_title(match, own)}"
    warning = " A third in a row marks you away." * is_last
    return f"{missed}, so the server moved at random for you.{warning}", True


def _away(notice: Notice, match: Match, own: Seat | None) -> Told:
    missed = f"You missed three deadlines in {match_title(match, own)}"
    moves = "Until you come back, the server follows your orders, or else moves at random."
    return f"{missed}, so you are marked away. {moves}", True


def _resigned(notice: Notice, match: Match, own: Seat | None) -> Told:
    return f"{notice.sender} resigned from your match of {match.rules.title}.", True


def _over(notice: Notice, match: Match, own: Seat | None) -> Told:
    is_concerned = own is not None or notice.player is None
    if not match.is_offline_result:
        return outcome_of(match, own), is_concerned
    played = f"{match.rules.title}, played at a table on {date_format(match.day, 'j M Y')}"
    is_reporter = notice.player == match.creator
    advice = " If that is wrong, flag it." if own and not is_reporter else ""
    who = "You" if is_reporter else match.creator
    now = ". It now stands as" if match.revision else ":"
    return f"{who} entered a result of {played}{now} {places_in(match)}.{advice}", is_concerned


def _rating(notice: Notice, match: Match, own: Seat | None) -> Told:
    before, after, gain = (notice.details["rating"][key] for key in ("before", "after", "gain"))
    # Who played at a table may have been corrected since.
    title = (
        f"{match.rules.title} at a table" if match.is_offline_result else match_title(match, own)
    )
    if not gain:
        return f"{title} left your rating at {after}.", True
    moved = f"{'gained' if gain > 0 else 'lost'} {counted(abs(gain), 'rating point')}"
    return f"You {moved} in {title}, from {before} to {after}.", True


def _changed(notice: Notice, match: Match, own: Seat | None) -> Told:
    muted = {each.muted_id for each in notice.player.mutes.all()} if notice.player else set()
    if notice.log_entry and notice.log_entry.actor_id in muted:
        return f"An organiser changed how {match.in_words} counts.", True
    return str(notice.log_entry), True


def _flagged(notice: Notice, match: Match, own: Seat | None) -> Told:
    flagged = f"{notice.sender} flagged a {match.rules.title} result"
    flag = next((each for each in match.flags.all() if each.player_id == notice.sender_id), None)
    return (f"{flagged}: {flag.reason}", True) if flag else (f"{flagged}.", False)


_SENTENCES: dict[str, Callable[[Notice, Match, Seat | None], Told]] = {
    NoticeKind.INVITATION: _invitation,
    NoticeKind.UNSEATED: _unseated,
    NoticeKind.DECLINED: _declined,
    NoticeKind.MATCH_STARTED: _started,
    NoticeKind.YOUR_TURN: _turn,
    NoticeKind.DEADLINE_NEAR: _reminder,
    NoticeKind.DEADLINE_MISSED: _missed,
    NoticeKind.AWAY: _away,
    NoticeKind.RESIGNED: _resigned,
    NoticeKind.MATCH_OVER: _over,
    NoticeKind.RATING: _rating,
    NoticeKind.RESULT_CHANGED: _changed,
    NoticeKind.FLAGGED: _flagged,
}
_LOGGED = ("actor", "people", "match__club", "match__seats__player")
_ALSO_READ: dict[str, Sequence[str]] = {
    NoticeKind.INVITATION: ["match__creator"],
    NoticeKind.UNSEATED: ["match__creator"],
    NoticeKind.MATCH_OVER: ["match__creator", "match__club"],
    NoticeKind.RESULT_CHANGED: [
        "player__mutes",
        "match__club",
        *(f"log_entry__{x}" for x in _LOGGED),
    ],
    NoticeKind.FLAGGED: ["match__flags"],
}


def _word(notices: Sequence[Notice]) -> Iterator[Wording]:
    also = {lookup for notice in notices for lookup in _ALSO_READ.get(notice.kind, ())}
    prefetch_related_objects(notices, prefetch_seats("match"), *also)
    for notice in notices:
        match = notice.match
        assert match is not None
        own = seat_of(notice.player, match) if notice.player else None
        text, is_current = _SENTENCES[notice.kind](notice, match, own)
        due_at = own.due_at if own else None
        data = {
            "match": match.public_id,
            "game": match.game,
            "club": notice.club and notice.club.slug,
            "deadline": due_at and due_at.isoformat(),
            **notice.details,
        }
        expires_at = due_at if notice.kind in TURN_KINDS else None
        yield Wording(text, match.get_absolute_url(), data, is_current, expires_at)


WORDERS: dict[str, Worder] = dict.fromkeys(_SENTENCES, _word)

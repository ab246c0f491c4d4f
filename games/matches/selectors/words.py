"""A match in plain sentences, for notices, and for a client that knows no game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.timesince import timeuntil

from games.matches.selectors.lookups import seat_of
from games.matches.selectors.seat_views import SeatView
from games.matches.selectors.story import Story, presenter_of
from games.models import Match, Reader, Seat, Status
from games.rules.position import PRESENT
from games.rules.protocol import Event
from games.rules.registry import get_package
from games.rules.words import counted, listed

ABSENCES = {
    "away": "Away, so that the server moves for them: {}.",
    "resigned": "Resigned: {}.",
}


def match_title(match: Match, own: Seat | None) -> str:
    """It names the others, less any who were only invited to a match that is off."""
    others = [s for s in match.seat_list if s != own and (s.joined if match.is_over else s.name)]
    return f"{match.rules.title} with {listed(others)}" if others else match.rules.title


def places_in(match: Match) -> str:
    return ", ".join(map(_place_of, sorted(match.seat_list, key=lambda seat: seat.rank or 0)))


def _place_of(seat: Seat) -> str:
    """Whoever left ranks behind, so their score would not explain their place."""
    why = seat.score if seat.presence == PRESENT else seat.presence
    return f"{ordinal(seat.rank)} {seat}{'' if why is None else f' ({why})'}"


def outcome_of(match: Match, own: Seat | None) -> str:
    if match.status == Status.ABANDONED:
        return f"{match_title(match, own)} is off. {match.get_abandonment_display()}"
    has_won = own is not None and [seat for seat in match.seat_list if seat.rank == 1] == [own]
    return f"{match.rules.title} is over: {places_in(match)}.{' You won!' * has_won}"


def labels_of(match: Match, reader: Reader) -> list[str]:
    """What a list says of a match, in a word or two each."""
    own, daily = seat_of(reader, match), "daily deal"
    if match.daily and match.is_daily_practice:
        daily = f"practice of {match.daily.day:%-d %b}"
    labels = {
        daily: match.daily_id,
        "rematch": match.is_rematch and match.status == Status.OPEN,
        "tournament": match.tournament_id,
        "at a table": match.is_offline_result,
        "voided": match.void_reason,
        match.called_off_as: match.abandonment,
        "last chance": own and own.deadline and own.is_on_last_chance,
    }
    return [label for label, applies in labels.items() if applies]


def lobby_in_words(match: Match, reader: Reader) -> str:
    """What an open match is waiting for."""
    seats, own = match.seat_list, seat_of(reader, match)
    if own and not own.joined:
        creator = next((seat for seat in seats if seat.player_id == match.creator_id), "Someone")
        return f"{creator} {'wants a rematch' if match.is_rematch else 'invites you'}."
    if invited := [seat for seat in seats if seat.player and not seat.joined]:
        return f"Waiting for {listed(invited)} to accept."
    if free := sum(seat.name is None for seat in seats):
        return f"Waiting for {counted(free, 'more player')}."
    if own and not own.is_ready:
        return "It starts when you open it."
    absent = [seat for seat in seats if not seat.is_ready]
    return f"Waiting for {listed(absent)} to come back." if absent else "It is about to start."


def table_in_words(view: SeatView) -> str:
    """Its first line says which match it is, and how that stands."""
    return "\n".join([_headline(view), *_lines(view)])


def _headline(view: SeatView) -> str:
    match, own = view.match, view.own
    if match.is_over:
        return outcome_of(match, own)
    if own and not own.joined:
        return f"{match_title(match, own)}: {view.invited_by} invites you."
    if view.legal_moves:
        return f"{match_title(match, own)}: your turn."
    if view.waiting_on:
        awaited = listed(view.seats[number] for number in view.waiting_on)
        return f"{match_title(match, own)}: waiting for {awaited}."
    when = "everyone is here" if all(view.joined) else "every seat is taken"
    return f"{match_title(match, own)}: it starts when {when}."


def _lines(view: SeatView) -> Iterator[str]:
    if view.void_reason:
        yield f"An organiser voided it: {view.void_reason}"
    if (state := view.state) is None:
        return
    presenter = presenter_of(view.match, view.seat)
    yield from presenter.describe(state)
    if view.match.is_over:
        return
    for presence, sentence in ABSENCES.items():
        if absent := [seat.number for seat in view.seats if seat.presence == presence]:
            yield sentence.format(listed(map(presenter.name, absent)))


def move_labels(view: SeatView) -> list[str]:
    return list(map(get_package(view.match.game).presenter.name_move, view.legal_moves))


def with_text(view: SeatView, events: Sequence[Event]) -> list[Event]:
    """Gives each of the events that this reader is shown what the table says of it."""
    if not events:
        return []
    story, said = Story(view.match, view.seat), defaultdict(list)
    for frame in story.frames:
        said[frame.n].append(frame.scene.text)
    return [
        {**event, "text": " ".join(said[event["n"]]) or story.presenter.mention(event)}
        for event in events
    ]


def duration(length: timedelta) -> str:
    if length < timedelta(minutes=2) and length != timedelta(minutes=1):
        return f"{length.seconds} seconds"
    start = datetime.min.replace(tzinfo=UTC)
    return timeuntil(start + length, start)

"""The one path by which a match that is played here gains events, starts and ends."""

import random
from collections.abc import Mapping
from datetime import timedelta
from functools import partial

from django.utils import timezone

from games.clubs.services.repairs import note_changes
from games.lib import news
from games.lib.queue import enqueue_on_commit
from games.lib.signals import results_changed, tournament_result_changed
from games.matches.services import event_rows
from games.matches.services.luck import drawn
from games.models import Abandonment, EventSource, Match, NoticeKind, Player, Seat, Status
from games.models.bulk import Changes
from games.notifications.services.outbox import Outbox
from games.rules.bots import strategy_of
from games.rules.position import PRESENT
from games.rules.protocol import Event, Move
from games.rules.record import Step

# The system's own randomness: no run of rolls lets anyone predict the next, or a hand.
rng: random.Random = random.SystemRandom()

# Past this bots carry on at the next tick, so that no transaction runs long.
MAX_BOT_CHOICES = 12
PLAY_OUT = "games.play_out"
LONGEST_WARNING = timedelta(days=1)


class MatchWriter:
    """Changes a locked match. Make it first, change the match and its seats, and ``save``."""

    def __init__(self, match: Match, actor: Player | None = None) -> None:
        self.match = match
        self.game = match.rules
        self.seats = match.seat_list
        self.position = match.position or match.opening
        self.now = timezone.now()
        self.outbox = Outbox(match, self.now, actor)
        self._new_events: list[event_rows.EventRow] = []
        self._bot_choices_left = 0
        self._changes = (Changes([match]), Changes(self.seats))

    def start(self) -> None:
        if not self.match.daily_id:
            rng.shuffle(self.seats)
        for number, seat in enumerate(self.seats):
            seat.number, seat.deadline = number, None
            if seat.player:
                seat.orders = self.match.starting_orders | seat.orders
            self.outbox.notify(seat, NoticeKind.MATCH_STARTED)
        self.match.status, self.match.started_at = Status.ACTIVE, self.now
        self.match.expires_at, self.match.turns = None, [0] * len(self.seats)

    def move(self, seat: Seat, move: Move, source: EventSource) -> None:
        self._append(self.game.perform(move, seat.number, rng), source)
        seat.deadline = seat.remind_at = None

    def move_at_random(self, seat: Seat) -> None:
        self.move(seat, rng.choice(self.position.legal(seat.number)), EventSource.TIMEOUT)

    def set_presence(self, seat: Seat, event_type: str, source: EventSource) -> None:
        """Add a `resign`, `away` or `back`."""
        self._append({"type": event_type, "seat": seat.number}, source)
        if event_type == "away":
            self.outbox.notify(seat, NoticeKind.AWAY)
        elif event_type == "resign":
            for other in (each for each in self.seats if each != seat):
                self.outbox.notify(other, NoticeKind.RESIGNED, sender_id=seat.player_id)

    def is_attended(self, seat: Seat) -> bool:
        return not seat.bot and self.position.presence[seat.number] == PRESENT

    def abandon(self, why: Abandonment) -> None:
        self.match.status, self.match.abandonment = Status.ABANDONED, why
        self.match.finished_at, self.match.expires_at = self.now, None

    def play_on(self, bot_choices: int = MAX_BOT_CHOICES) -> None:
        """Add all that follows by itself."""
        self._bot_choices_left = bot_choices
        while self.match.status == Status.ACTIVE and self._play_one():
            pass

    def save(self) -> None:
        """Play on, set the clocks, and store it all with its notices."""
        # Bots alone wait for a worker. A daily deal is short, and must end before its day does.
        are_bots_alone = not self.match.daily_id and not any(map(self.is_attended, self.seats))
        self.play_on(0 if are_bots_alone else MAX_BOT_CHOICES)
        if self.match.started_at:
            event_rows.apply_position(self.match, self.seats, self.position, self.now)
        is_left_to_bots = self.match.status == Status.ACTIVE and are_bots_alone
        self.match.plays_out_at = self.now if is_left_to_bots else None
        for seat in self.seats:
            self._set_clock(seat)
            seat.finished_at, seat.here_until = self.match.finished_at, None
        if self.match.is_over:
            self.outbox.notify_everyone(self.seats, NoticeKind.MATCH_OVER)
        self._store()
        if is_left_to_bots:
            enqueue_on_commit(PLAY_OUT)
        if self.match.status == Status.FINISHED:
            results_changed.send(Match)
        if self.match.is_over and self.match.tournament_id:
            tournament_result_changed.send(Match, public_id=self.match.tournament_id)

    def _append(self, event: Event, source: EventSource) -> None:
        after = self.position.after(event)
        step = Step(self.position, event, after)
        self._new_events.append(event_rows.next_event_row(self.match, step, source, self.now))
        self.position = after

    def _play_one(self) -> bool:
        """Make one event that needs no player, if one is due."""
        if self.position.is_over:
            return False
        if not self.position.waiting:
            draw = partial(self.game.draw, self.position.state, rng)
            self._append(drawn(self.match, self.position, None, draw), EventSource.CHANCE)
            return True
        return any(self._move_for(self.seats[number]) for number in self.position.waiting)

    def _move_for(self, seat: Seat) -> bool:
        moves = self.position.legal(seat.number)
        # Neither a bot nor an absent seat has a forced move. Among their others, that source would
        # show that the seat had no choice, and so tell of its hand.
        if seat.bot:
            return self._move_for_bot(seat, moves)
        is_attended = self.is_attended(seat)
        if is_attended and self._is_forced(moves):
            self.move(seat, moves[0], EventSource.FORCED)
        elif move := self._ordered(seat, moves):
            self.move(seat, move, EventSource.ORDER)
        elif not is_attended:
            self.move_at_random(seat)
        else:
            return False
        return True

    def _ordered(self, seat: Seat, moves: list[Move]) -> Move | None:
        """Orders hold while their player is away, and end when they resign."""
        if not seat.orders or self.position.presence[seat.number] == "resigned":
            return None
        return self.game.follow_orders(self._view(seat), moves, seat.orders)

    def _is_forced(self, moves: list[Move]) -> bool:
        if len(moves) > 1 or moves[0]["type"] in self.game.never_forced:
            return False
        # Bots make nothing of a pause, so someone who plays only them is spared the question.
        return self.match.is_against_bots or not self.game.is_choice_secret(self.position.state)

    def _move_for_bot(self, seat: Seat, moves: list[Move]) -> bool:
        # It thinks over a secret choice even when it has none, or its speed would tell.
        if len(moves) > 1 or self.game.is_choice_secret(self.position.state):
            if not self._bot_choices_left:
                return False
            self._bot_choices_left -= 1
            choose = partial(strategy_of(seat.bot, self.game.key), self._view(seat), moves, rng)
            moves = [drawn(self.match, self.position, seat.number, choose)]
        self.move(seat, moves[0], EventSource.BOT)
        return True

    def _view(self, seat: Seat) -> Mapping[str, object]:
        return self.game.view(self.position.state, seat.number)

    def _set_clock(self, seat: Seat) -> None:
        if self.match.is_over or seat.number not in self.position.waiting:
            seat.deadline = seat.remind_at = None
        elif seat.player is None:
            seat.deadline = None if self.match.plays_out_at else self.now - self.match.clock_lag
        elif seat.deadline is None and not self.match.daily_id:
            begins = seat.player.clocks_run_from(self.now) if seat.is_on_vacation else self.now
            seat.deadline = begins - self.match.clock_lag + self.match.turn_length
            seat.remind_at = seat.deadline - min(self.match.turn_length / 4, LONGEST_WARNING)
            self.outbox.notify(seat, NoticeKind.YOUR_TURN)

    def _store(self) -> None:
        event_rows.insert_events({self.match: self._new_events})
        for changes in self._changes:
            changes.save()
        if not self.match.daily_id:
            self.outbox.save()
        note_changes([self.match])
        inboxes = (("inbox", seat.player_id) for seat in self.seats if seat.player_id)
        news.announce([("match", self.match.pk), *inboxes])

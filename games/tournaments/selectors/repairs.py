"""What an organiser could put right in a running tournament, and what a withdrawal would do."""

from collections.abc import Iterator
from typing import NamedTuple

from games.models import Player, TableState, TournamentStatus
from games.rules.words import listed
from games.tournaments.selectors.overviews import Overview


class WrongFinal(NamedTuple):
    """A result has changed since the final was drawn."""

    due: list[int]
    leaving: list[Player]
    arriving: list[Player]
    is_open: bool

    def __str__(self) -> str:
        belong = "belongs" if len(self.arriving) == 1 else "belong"
        verb = belong if self.is_open else "belonged"
        return (
            f"By the standings as they are now, {listed(self.arriving)} {verb} in the final, "
            f"in place of {listed(self.leaving)}."
        )


def wrong_final(overview: Overview) -> WrongFinal | None:
    tournament = overview.tournament
    if not tournament.is_final(tournament.round) or tournament.status == TournamentStatus.CANCELLED:
        return None
    (final,), rank = overview.tables_in(tournament.round), overview.ranks_before_final
    # An organiser's swap is no mistake, so the standings are held against the draw.
    drawn = [pk for pk in (tournament.plan or [[final.players]])[0][0] if pk in rank]
    # A finalist keeps their seat against anyone who is only level with them.
    best = sorted(dict.fromkeys([*drawn, *final.players, *overview.seatable]), key=rank.__getitem__)
    due = best[: len(final.players)]
    arriving = [pk for pk in due if pk not in drawn and pk not in final.players]
    leaving = [pk for pk in reversed(best) if pk in final.players][: len(arriving)]
    out, into = ([overview.people[pk] for pk in each] for each in (leaving, arriving))
    return WrongFinal(due, out, into, final.is_open) if arriving else None


def without_a_table(overview: Overview) -> list[Player]:
    """Lists those who could have one in this round. Latecomers, who earn nothing, come first."""
    tournament, round = overview.tournament, overview.tournament.round
    if tournament.is_over or round is None or tournament.is_final(round):
        return []
    seated = {pk for table in overview.tables_in(round) for pk in table.players}
    turn = dict.fromkeys(overview.sitting_out(round), 1)
    turn |= dict.fromkeys(overview.swapped_out(round), 2)
    idle = sorted(
        (pk for pk in overview.seatable if pk not in seated), key=lambda p: turn.get(p, 0)
    )
    return [overview.people[pk] for pk in idle]


def spare_table(overview: Overview) -> list[Player]:
    """Those who could start one more table, while the round is still being played."""
    tournament, idle = overview.tournament, without_a_table(overview)
    is_enough = overview.open_tables and len(idle) >= tournament.rules.seats[0]
    return idle[: tournament.table_size] if is_enough else []


def after_withdrawal(overview: Overview, leaver: Player, *, is_own: bool) -> list[str]:
    """Says what will happen, in sentences."""
    tournament, they = overview.tournament, "You" if is_own else "They"
    if tournament.is_over:
        return [f"It is {tournament.status}, so this changes nothing."]
    if not tournament.started_at:
        return [f"{they} can enter again until it starts."]
    left = set(overview.people) - overview.withdrawn - {leaver.pk}
    now = _at_once(overview, leaver.pk, left, they)
    return ["Results so far stand.", *now, *_afterwards(overview, leaver.pk, left, they)]


def _at_once(overview: Overview, leaver: int, left: set[int], they: str) -> Iterator[str]:
    tournament = overview.tournament
    own = [table for table in overview.open_tables if leaver in table.players]
    playing = [table for table in own if table.status == TableState.PLAYING]
    if playing and not tournament.real_cards:
        yield f"{they} resign {'the match' if len(playing) == 1 else 'the matches'} being played."
    elif playing:
        yield _of_real_table(len(left.intersection(playing[0].players)), tournament.rules.seats[0])
    if len(own) > len(playing):
        yield "The others keep their number of matches, or get the mean points in place of one."
    sits_out = tournament.round and leaver in overview.sitting_out(tournament.round)
    if sits_out and not overview.round_has_results:
        yield "Sitting this round out earns nothing."


def _afterwards(overview: Overview, leaver: int, left: set[int], they: str) -> Iterator[str]:
    tournament, tables = overview.tournament, overview.open_tables
    if not (why := tournament.why_closed(is_new=False)):
        last = "final" if tournament.final_table else "last round"
        yield f"{they} can enter again until the {last} is seated."
        if len(left - overview.away) < tournament.rules.seats[0]:
            yield "Too few will be left for a round, so the cup will wait for its organiser."
        return
    yield f"{why}, so {they.lower()} cannot enter again."
    # A table with real cards lasts while anyone is at it, and a match while two are.
    fewest = 1 if tournament.real_cards else 2
    if any(len(left.intersection(table.players)) >= fewest for table in tables):
        return
    if len(left) >= tournament.rules.seats[0] and any(
        t.status == TableState.WAITING for t in tables
    ):
        yield f"If no new table can be drawn, this ends {tournament}."
    else:
        yield f"No table will be left to play, so this ends {tournament}."


def _of_real_table(left: int, fewest: int) -> str:
    if left >= fewest:
        return "The rest of the table plays on."
    if left:
        return (
            "Too few will be left at the table, so an organiser must swap someone in, or settle it."
        )
    return "Nobody will be left at the table, so it is not played."

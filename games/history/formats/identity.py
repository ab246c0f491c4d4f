"""The one notion of "the same match", for every kind of file and for results entered by hand.

Each stored match accounts for one copy at most, so two equal games on one evening stay two. A copy
is paired first by an id, then by its day, players and result, then by how an earlier file worded
it, and last by resemblance. What the pair then is depends only on how the two compare.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import chain, islice
from typing import NamedTuple

from games.history.formats.copies import APP_ID, Copy, Line, Stored
from games.history.formats.near_names import are_alike
from games.history.formats.pairing import Pairing
from games.rules.position import places

# Shorter ids, such as "7" or "m12", are given out by many programs.
LONG_ID = 16
# So that a file whose plays are all on one day costs no more than another.
MOST_COMPARED = 40
_ANY = "any"


class Verdict(Enum):
    SAME = auto()
    CHANGED_SINCE = auto()
    """The club has seen this copy, and its own is the later word."""
    SIMILAR = auto()
    """Only a person can say whether it is a mended form, or another game."""


class Twin(NamedTuple):
    stored: Stored
    verdict: Verdict


def find_twins(
    copies: Sequence[Copy], stored: Iterable[Stored], files: Iterable[Collection[int]] = ()
) -> dict[int, Twin]:
    """By each copy's index. ``files`` are the matches that each earlier import held."""
    free = {each.pk: each for each in stored}
    twins: dict[int, Twin] = {}

    def left() -> dict[int, Copy]:
        return {n: copy for n, copy in enumerate(copies) if n not in twins} if free else {}

    for pair_up in (_by_id, _by_content):
        for n, pk in pair_up(left(), free).items():
            twins[n] = Twin(free[pk], _verdict(copies[n], free.pop(pk)))
    dropped = _dropped_from(files, {twin.stored.pk for twin in twins.values()})
    for n, pk in _by_resemblance(left(), free, dropped).items():
        is_same = is_same_result(copies[n], free[pk])
        twins[n] = Twin(free[pk], Verdict.SAME if is_same else Verdict.SIMILAR)
    return twins


def is_same_result(copy: Copy, other: Copy) -> bool:
    return copy.day == other.day and copy.lines_in(other) is not None


def is_a_repeat(copy: Copy, first: Copy) -> bool:
    """Of two in one file that have one id, as when archives are joined."""
    if copy.moves and first.moves:
        return copy.moves == first.moves
    return len(copy.record_id) >= LONG_ID or is_same_result(copy, first)


def _verdict(copy: Copy, stored: Stored) -> Verdict:
    # The moment of a match with moves falls on different days in different time zones.
    if (copy.day in (None, stored.day) or stored.moves) and copy.lines_in(stored):
        return Verdict.SAME
    is_remembered = not copy.is_day_assumed and {*_wordings_of(copy)} & {*_wordings_for(stored)}
    return Verdict.CHANGED_SINCE if is_remembered or stored.is_fixed else Verdict.SIMILAR


def _by_id(copies: Mapping[int, Copy], free: Mapping[int, Stored]) -> dict[int, int]:
    known: dict[str, list[Stored]] = defaultdict(list)
    for stored in free.values():
        for mark in {stored.record_id, stored.other_id, *stored.marks} - {""}:
            known[mark].append(stored)
    claims: dict[int, int] = {}
    for n, copy in copies.items():
        fitting = [
            stored
            for given in (copy.record_id, copy.other_id)
            for stored in known.get(given, ())[:MOST_COMPARED]
            if stored.pk not in claims and _may_share(given, copy, stored)
        ]
        if fitting:
            claims[min(fitting, key=lambda each: _verdict(copy, each).value).pk] = n
    return {n: pk for pk, n in claims.items()}


def _may_share(given_id: str, copy: Copy, stored: Stored) -> bool:
    """Says no to two matches that only happen to have one id."""
    if copy.moves and stored.moves:
        return copy.moves == stored.moves
    return len(given_id) >= LONG_ID or copy.day == stored.day or copy.ranks == stored.ranks


def _by_content(copies: Mapping[int, Copy], free: Mapping[int, Stored]) -> dict[int, int]:
    """A copy that lacks moves or scores fits one that has them, and the other way round."""

    def sought(copy: Copy) -> list[Hashable]:
        result, moves = _result(copy), copy.moves or _ANY
        if copy.day is None:
            exact, loose = (_ANY, *result[1:], moves), None
        else:
            exact, loose = (*result, moves, copy.scores), (None, *result[1:], moves, copy.scores)
        scored = (*result, "", copy.scores) if copy.scores else (*result, _ANY)
        return [exact, loose, scored, (*result, "", frozenset()), *_wordings_of(copy)]

    def offered(stored: Stored) -> list[Hashable]:
        result = _result(stored)
        keys: list[Hashable] = [(*result, _ANY), *_wordings_for(stored)]
        if stored.day:
            keys.append((*result, _ANY, stored.scores))
        if stored.moves:
            keys.append((_ANY, *result[1:], stored.moves))
        return [*keys, (*result, stored.moves, stored.scores)]

    wanted = {n: sought(copy) for n, copy in copies.items()}
    return Pairing(wanted, {pk: offered(each) for pk, each in free.items() if wanted}).pairs()


def _result(copy: Copy) -> tuple[Hashable, ...]:
    return copy.day, copy.game, copy.rated, copy.ranks


def _wordings_of(copy: Copy) -> list[Hashable]:
    """An id holds a spelling with no scores, so those must be as they are stored."""
    return [copy.wording, (copy.spelling, copy.scores_by_rank, copy.moves)]


def _wordings_for(stored: Stored) -> list[Hashable]:
    scores = stored.scores_by_rank
    return [*stored.marks, *((mark, scores, stored.moves) for mark in stored.marks)]


def _dropped_from(files: Iterable[Collection[int]], paired: set[int]) -> set[int]:
    """What an earlier version of this very file held and this one lacks, as it would a slip."""
    dropped: set[int] = set()
    for held in files:
        missing = set(held) - paired
        if len(missing) < len(held) and len(missing) <= max(1, len(held) / 3):
            dropped |= missing
    return dropped


def _by_resemblance(
    copies: Mapping[int, Copy], free: Mapping[int, Stored], dropped: set[int]
) -> dict[int, int]:
    shelves: dict[Hashable, list[Stored]] = defaultdict(list)
    for stored in sorted(free.values(), key=lambda each: each.pk not in dropped) if copies else ():
        for key in _shelves_of(stored):
            shelves[key].append(stored)
    found = []
    for n, copy in copies.items():
        near = sorted((shelves.get(key, []) for key in _shelves_of(copy)), key=len)
        for stored in set(islice(chain(*near), MOST_COMPARED)):
            most = _slips_allowed(copy, stored, is_dropped=stored.pk in dropped)
            if most >= 0 and (slips := _slips_between(copy, stored)) <= most:
                found.append((copy.day != stored.day, slips, n, stored.pk))
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for *_, n, pk in sorted(found):
        if n not in pairs and pk not in taken:
            pairs[n] = pk
            taken.add(pk)
    return pairs


def _shelves_of(copy: Copy) -> Iterator[Hashable]:
    yield from ((copy.game, copy.day), (copy.game, copy.ranks), (copy.ranks, copy.scores))
    yield from ((copy.game, copy.day, line.who) for line in copy.lines)


def _slips_allowed(copy: Copy, stored: Stored, *, is_dropped: bool) -> int:
    """How far apart the two can be, and yet be one game. Negative if they cannot be."""
    if copy.rated != stored.rated or len({copy.moves, stored.moves} - {""}) > 1:
        return -1
    if copy.game != stored.game or copy.day != stored.day:
        apart = abs((copy.day - stored.day).days) if copy.day and stored.day else 0
        is_timed = (copy.moves or stored.moves) and copy.scores == stored.scores
        return 0 if is_dropped or (is_timed and apart <= 1) else -1
    # An app keeps a play's id when it is mended, and a match played here has no slips.
    is_from_apps = copy.other_id.startswith(APP_ID) and stored.other_id.startswith(APP_ID)
    return 0 if is_from_apps or (stored.is_fixed and stored.moves) else 1 + is_dropped


def _slips_between(copy: Copy, stored: Stored) -> int:
    """Counts other people, and other scores or another order. Misspelt names are not counted."""
    own, theirs, pairs = list(copy.lines), list(stored.lines), []
    for are_one in (_are_one_player, _are_spelt_alike):
        for line in list(own):
            if twin := next((each for each in theirs if are_one(line, each)), None):
                pairs.append((line, twin))
                own.remove(line)
                theirs.remove(twin)
    strangers = max(len(own), len(theirs))
    if len(own) == len(theirs) == 1:
        pairs.append((own[0], theirs[0]))
    scored = [(a.score, b.score) for a, b in pairs if a.score is not None and b.score is not None]
    changed = sum(a != b for a, b in scored)
    if sorted(a for a, _ in scored) == sorted(b for _, b in scored):
        changed = min(changed, 1)
    is_reordered = places([a.rank for a, _ in pairs]) != places([b.rank for _, b in pairs])
    # With two players and no scores, another opponent is half of all that is known.
    weight = 2 if len(pairs) <= 2 and not scored and own and theirs else 1
    return weight * strangers + (changed or is_reordered)


def _are_one_player(line: Line, other: Line) -> bool:
    return line.who == other.who


def _are_spelt_alike(line: Line, other: Line) -> bool:
    return (other.is_erased and isinstance(line.who, str)) or are_alike(line.name, other.name)

"""What is said when a day's deal is over."""

from collections.abc import Iterator, Sequence

from django.contrib.humanize.templatetags.humanize import ordinal
from django.db.models import prefetch_related_objects

from games.daily.selectors import Line, boards_of
from games.models import DailyDeal, Notice, NoticeKind, Player
from games.notifications.wording import Worder, Wording
from games.rules.words import counted, listed

MOST_NAMED = 5


def _word(notices: Sequence[Notice]) -> Iterator[Wording]:
    prefetch_related_objects(notices, "match__daily__club")
    deals = [each.match.daily for each in notices if each.match and each.match.daily]
    boards = boards_of(deals)
    for notice, deal in zip(notices, deals, strict=True):
        text = _result(deal, boards[deal.pk], notice.player)
        data = {"club": deal.club.slug, "game": deal.game, "day": str(deal.day)}
        yield Wording(text, deal.get_absolute_url(), data, is_current=bool(boards[deal.pk]))


def _result(deal: DailyDeal, board: Sequence[Line], reader: Player | None) -> str:
    what = f"{deal.club}’s {deal}"
    if not board:
        return f"No result of {what} stands."
    points = counted(board[0].points, "point")
    winners = sorted((line.player for line in board if line.rank == 1), key=lambda p: p != reader)
    names = ["You" if each == reader else str(each) for each in winners]
    if len(board) == 1:
        return f"{names[0]} scored {points} in {what}, which nobody else finished."
    if len(winners) == len(board):
        return f"All {len(board)} players scored {points} in {what}."
    who = listed(names) if len(names) <= MOST_NAMED else f"{names[0]} and {len(names) - 1} others"
    own = next((line for line in board if line.player == reader and line.rank > 1), None)
    place = f" You came {ordinal(own.rank)} of {len(board)}, with {own.points}." if own else ""
    return f"{who} won {what}, with {points}.{place}"


WORDERS: dict[str, Worder] = {NoticeKind.DAILY_WINNER: _word}

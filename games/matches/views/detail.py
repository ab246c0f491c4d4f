"""A match's page, which is its lobby and then its board, and the page of its whole story."""

from datetime import timedelta
from typing import Any

from django.forms.utils import flatatt
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.clubs.selectors import is_organiser, may_enter_results, members_of, membership_of
from games.matches.selectors import lookups, match_lists
from games.matches.selectors.boards import build_board
from games.matches.selectors.seat_views import SeatView
from games.matches.selectors.story import Story, latest_story
from games.matches.services.presence import record_events_seen
from games.matches.views.rematch import rematch_context
from games.models import LogAction, LogEntry, Match, NoticeKind, Player, Seat, Status
from games.notifications.selectors import notices_of
from games.notifications.wording import worded
from games.rules.bots import BOTS
from games.rules.position import Position
from games.web.attendance import note_attendance
from games.web.helpers import int_from_query, parse_int
from games.web.long_polling import LongPoll
from games.web.talk import talk_about

# For this long a finished match's page keeps looking out for ratings and an offer of a rematch.
WATCHED_AFTER_THE_END = timedelta(minutes=10)
# live.js sends the last event that its page has shown. A header outlasts a move's redirect.
SHOWN_HEADER = "Cardclub-Shown"
MOST_DISMISSED = 50


def match_context(request: HttpRequest, match: Match) -> dict[str, Any]:
    is_finished = match.status == Status.FINISHED
    return {
        "match": match,
        "club": match.club,
        "view": SeatView(match, request.user),
        "own": lookups.seat_of(request.user, match),
        "talk": talk_about(request, match),
        "can_repair": is_finished and match.club and is_organiser(request.user, match.club),
    }


def render_match(request: HttpRequest, match: Match, figures: dict[str, Any]) -> HttpResponse:
    context = match_context(request, match) | figures
    if isinstance(request.user, Player):
        context["next_match"] = match_lists.next_waiting_on(request.user, after=match)
        if not context["own"]:
            told = notices_of(request.user).filter(match=match, kind=NoticeKind.UNSEATED)
            context["unseated"] = worded(list(told.order_by("-pk")[:1])).values()
    if match.is_offline_result:
        if context["own"]:
            record_events_seen(match, context["own"])
        context |= _offline_context(request, match, context["can_repair"])
        return render(request, "matches/offline_result.html", context)
    if match.position is None:
        # live.js fetches a lobby every few seconds, while it is in view.
        note_attendance(request, only=match)
        return render(request, "matches/lobby.html", context | _lobby_context(request, match))
    context |= _play_context(request, match, match.position, context["own"])
    if context["own"]:
        record_events_seen(match, context["own"])
    return render(request, "matches/play.html", context)


def _offline_context(request: HttpRequest, match: Match, can_repair: bool) -> dict[str, Any]:
    flags = match.flags.select_related("player").order_by("at")
    is_member = _may_sit(request, match)
    corrections = LogEntry.objects.filter(match=match, action=LogAction.RESULT_CORRECTED).order_by(
        "pk"
    )
    return {
        "flags": flags if can_repair else flags.filter(player=request.user.pk or 0),
        "is_member": is_member,
        "corrections": corrections.prefetch_related("people") if is_member else (),
        "may_enter": match.club and may_enter_results(request.user, match.club),
    }


def _may_sit(request: HttpRequest, match: Match) -> bool:
    return not match.club or membership_of(request.user, match.club) is not None


def _lobby_context(request: HttpRequest, match: Match) -> dict[str, Any]:
    seated = [seat.player for seat in match.seat_list]
    may_change_seats = match.creator == request.user and not match.is_over
    members = members_of(match.club) if match.club and may_change_seats else ()
    return {
        "live": "" if match.is_over else _live_attributes(request, match, wait=3),
        "joining": _joining_panel(request, match),
        "may_change_seats": may_change_seats,
        "can_start": sum(s.is_ready or s.player == request.user for s in match.seat_list)
        in match.rules.seats,
        "invitable": [each.player for each in members if each.player not in seated],
        "bots": BOTS,
        "is_full": all(seat.joined for seat in match.seat_list),
        **_slow_orders_context(request, match),
    }


def _joining_panel(request: HttpRequest, match: Match) -> str | None:
    """The template that shows the reader what they can do about a seat."""
    own = lookups.seat_of(request.user, match)
    if match.is_over or not (own or match.has_open_seat):
        return None
    if own:
        panel = "seated" if own.joined else "offer"
    elif _may_sit(request, match):
        panel = "offer" if request.user.is_authenticated else "sign_up"
    else:
        panel = "members_only"
    return f"matches/joining/_{panel}.html"


def _live_attributes(
    request: HttpRequest, match: Match, wait: int | None, since: int | None = None
) -> str:
    """What live.js needs to keep the page up to date."""
    versions = dict(LongPoll.for_match(match, 0).versions)
    if match.is_over and request.user.pk:
        # Such as of their next table, or their rating.
        versions |= LongPoll.for_now(("told", request.user.pk)).versions
    data = {
        "watch": LongPoll(versions).token_for(request.user),
        "seen": match.last_event,
        "status": match.status,
    }
    data |= {"live": True, "since": since, "wait": wait}
    return flatatt({f"data-{name}": value for name, value in data.items()})


def _slow_orders_context(request: HttpRequest, match: Match) -> dict[str, Any]:
    """The orders that start otherwise in this match, and what they would be for the reader."""
    starting, own = match.starting_orders, lookups.seat_of(request.user, match)
    has_joined = own is not None and own.joined
    profile = {} if has_joined else getattr(request.user, "default_orders", {})
    return {
        "slow_orders": [order for order in match.rules.standing_orders if order.name in starting],
        "orders": starting | profile | (own.orders if own else {}),
    }


def _play_context(
    request: HttpRequest, match: Match, position: Position, own: Seat | None
) -> dict[str, Any]:
    seat = own.number if own else None
    # Nobody was waiting on an imported match, so nothing in it is news.
    shown = own.seen if own and (match.creator_id or match.tournament_id) else match.last_event
    shown = parse_int(request.headers.get(SHOWN_HEADER), SHOWN_HEADER, shown)
    asked = int_from_query(request, "since", shown)
    is_new = match_lists.is_new_to_game(request.user, match)
    story = latest_story(match, seat, min(shown, asked, match.last_event), with_rules=is_new)
    # What was new stays marked so, and its summary stays, until there is something newer.
    since = shown if story.moments_after(shown) else asked
    dismissed = request.session.get("dismissed", {}).get(match.public_id, -1)
    ended_ago = timezone.now() - (match.finished_at or timezone.now())
    is_fresh = ended_ago < WATCHED_AFTER_THE_END
    is_live = not match.is_over or (own and (is_fresh or match.has_company))
    wait = 4 if match.is_over and is_fresh else None
    context: dict[str, Any] = {
        "board": build_board(story, position, seat, face_up=match.is_over),
        "latest": story.moments[-1] if story.moments else None,
        "frames": [(frame, build_board(story, frame, seat)) for frame in story.to_play(shown)],
        "recent": story.recent(since),
        "summary": story.summary(since),
        "since": since,
        "sheet": story.open_sheet(dismissed),
        "live": _live_attributes(request, match, wait, since) if is_live else "",
        "is_playing": own and not match.is_over and own.presence != "resigned",
    }
    return context | what_next(request, match)


def what_next(request: HttpRequest, match: Match) -> dict[str, Any]:
    """What a player is offered once their match is over, for ``matches/_what_next.html``."""
    own = lookups.seat_of(request.user, match)
    if not (own and own.player and match.is_over):
        return {}
    offer = rematch_context(own.player, match, _may_sit(request, match))
    return offer | {"next_table": match_lists.next_in_tournament(match, own)}


@never_cache
@require_safe
def story_page(request: HttpRequest, id: str) -> HttpResponse:
    context = match_context(request, lookups.get_match(request.user, id))
    if context["match"].position is None:
        return redirect(context["match"])
    context["story"] = Story(context["match"], context["view"].seat)
    return render(request, "matches/story.html", context)


@require_POST
def dismiss_sheet(request: HttpRequest, id: str) -> HttpResponse:
    """The session remembers it, since an onlooker has no seat."""
    match = lookups.get_match(request.user, id)
    others = [each for each in request.session.get("dismissed", {}).items() if each[0] != id]
    n = parse_int(request.POST.get("n"), "n", match.last_event)
    request.session["dismissed"] = dict([*others, (id, n)][-MOST_DISMISSED:])
    return redirect(match)

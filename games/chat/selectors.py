"""Finds threads and their messages, as far as a player may read them."""

from collections.abc import Callable

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games.chat.mentions import meant_by, mentions_in
from games.clubs.selectors import get_club, get_tournament, organisers_of
from games.errors import Code, Refusal
from games.matches.selectors.lookups import get_match, prefetch_seats
from games.models import Club, LogEntry, Match, Message, Player, Reader, Seat, Thread, Unread
from games.models.chat import Topic
from games.names import name_key

MAX_MENTIONS = 10
MOST_OFFERED = 6
_FINDERS: dict[str, Callable[[Reader, str], Topic]] = {
    "club": get_club,
    "tournament": get_tournament,
    "match": get_match,
}


def get_thread(player: Player, kind: str, address: str) -> Thread:
    topic: Topic = _FINDERS[kind](player, address)
    if thread := Thread.open_to(player, topic):
        return thread
    if isinstance(topic, Match):
        raise Refusal(Code.NOT_SEATED, "A match's talk is for its players alone.")
    raise Refusal(Code.NOT_A_MEMBER, "The talk is for the club's members only.")


def readers_of(thread: Thread) -> QuerySet[Player]:
    readers = Player.objects.filter(is_active=True)
    if thread.match:
        # Outside a club, an invitation would otherwise carry messages to any stranger.
        joined = {} if thread.club else {"seats__joined": True}
        readers = readers.filter(seats__match=thread.match, **joined)
    if thread.club and not (thread.match and thread.club.is_public):
        readers = readers.filter(memberships__club=thread.club)
    return readers


def followers_of(thread: Thread) -> QuerySet[Player]:
    """Lists those for whom a message is news: in a tournament, its entrants and organisers."""
    if thread.tournament is None or thread.club is None:
        return readers_of(thread)
    entered = thread.tournament.entrants.filter(has_withdrawn=False).values("player")
    return readers_of(thread).filter(Q(pk__in=entered) | Q(pk__in=organisers_of(thread.club)))


def mentioned_in(thread: Thread, text: str) -> list[Player]:
    mentions = mentions_in(text)[:MAX_MENTIONS]
    named = readers_of(thread).filter(name_key__in={key for keys in mentions for key in keys})
    by_key = {player.name_key: player for player in named}
    return [by_key[key] for mention in mentions if (key := meant_by(mention, by_key))]


def names_to_mention(player: Player, thread: Thread, typed: str) -> list[str]:
    fitting = readers_of(thread).filter(name_key__startswith=name_key(typed)).exclude(pk=player.pk)
    return list(fitting.order_by("name_key").values_list("username", flat=True)[:MOST_OFFERED])


def threads_that_know(player: Player) -> QuerySet[Thread]:
    """Lists those of every club that the player has been in, and of every match of theirs."""
    joinings = LogEntry.objects.filter(actor=player).values("club")
    return Thread.objects.filter(
        Q(club__in=joinings)
        | Q(match__in=player.seats.values("match"))
        | Q(match__in=Seat.objects.filter(declined_by=player).values("match"))
        | Q(pk__in=player.messages.values("thread"))
    )


def get_message(player: Player, message_id: int) -> Message:
    message = Message.objects.select_related("thread").filter(pk=message_id).first()
    if message is None or not readers_of(message.thread).filter(pk=player.pk).exists():
        raise Refusal(Code.NOT_FOUND, "There is no such message.")
    return message


def unread_of(player: Player) -> QuerySet[Unread]:
    """Lists the threads that the player is behind in, each with its ``count`` and ``mentions``."""
    new = Message.objects.filter(thread=OuterRef("thread"), id__gte=OuterRef("since"))
    new = new.exclude(player=player).exclude(player__in=player.mutes.values("muted"))
    count, mentions = (
        Coalesce(Subquery(each.values("thread").annotate(count=Count("id")).values("count")), 0)
        for each in (new, new.filter(mentioned=player))
    )
    # Someone can lose a seat, or the sight of a club, while they are behind.
    own_seat = Seat.objects.filter(player=player, match=OuterRef("thread__match"))
    is_seated = Q(thread__match=None) | Q(Exists(own_seat))
    can_see = Q(thread__club=None) | Q(thread__club__visibility=Club.Visibility.PUBLIC)
    can_see |= Q(thread__club__in=player.memberships.values("club"))
    rows = player.unread.annotate(count=count, mentions=mentions).filter(
        is_seated, can_see, count__gt=0
    )
    return rows.order_by("-id")


def with_topics(unread: QuerySet[Unread]) -> QuerySet[Unread]:
    topics = unread.select_related("thread__club", "thread__tournament", "thread__match")
    return topics.prefetch_related(prefetch_seats("thread__match"))


def muted_by(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(muted_by__player=player).order_by("name_key")

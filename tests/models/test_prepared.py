"""The quick ways to read and write must give just what the ORM's own ways give."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.matches.api.serializers import MatchSerializer
from games.matches.selectors.lookups import get_match
from games.matches.selectors.seat_views import SeatView
from games.matches.services.writer import MatchWriter
from games.models import Match, Seat, Status
from games.models.bulk import update_models
from games.models.prepared import Prepared, Slot
from tests.people import ok, play_to_the_end, start_match
from tests.records import season_of, store

pytestmark = pytest.mark.django_db

OF_A_PLAYER = ["id", "username", "name_key", "guest_of_id", "is_active", "vacation_until"]


def values(instance, names=None):
    if instance is None:
        return None
    names = names or [field.attname for field in instance._meta.concrete_fields]
    own = [getattr(instance, name) for name in names]
    return [(type(value), value) for value in own], instance._state.db, instance._state.adding


@pytest.fixture
def matches_of_every_kind(club, ada, bo, cy):
    start_match("jazzy_gops", [ada, bo, cy], club="oak")
    play_to_the_end(*start_match("gazump", [ada, bo]))
    for action in ("join", "cancel"):
        made = ok(ada.post("/matches/", {"game": "gazump", "players": ["ada", None, "bot:random"]}))
        ok(ada.act(made["id"], action))
    store(club, season_of("gazump", 1))
    entered = [{"name": "ada", "place": 1}, {"name": "di", "place": 2}]
    result = {"game": "gazump", "date": "2024-01-01", "players": entered}
    match_id = ok(ada.post("/clubs/oak/results/", result))["id"]
    ok(ada.put(f"/matches/{match_id}/result/", {**result, "date": "2024-02-02"}))
    assert {match.status for match in Match.objects.all()} == set(Status)
    return list(Match.objects.all())


@pytest.mark.parametrize("lock", [False, True])
def test_a_prepared_match_equals_a_plain_one(
    matches_of_every_kind, ada, lock, django_assert_num_queries
):
    def everything(match):
        seats = [
            (values(s), values(s.player, OF_A_PLAYER), values(s.match)) for s in match.seat_list
        ]
        return values(match), values(match.club), seats

    for plain in matches_of_every_kind:
        with django_assert_num_queries(2):
            prepared = everything(get_match(ada.player, plain.public_id, lock=lock))
        assert prepared == everything(plain)
        assert ada.match(plain.public_id) == MatchSerializer(SeatView(plain, ada.player)).data


def test_a_slot_takes_its_value_as_a_parameter(matches_of_every_kind):
    of_game = Prepared(lambda: Match.objects.filter(game=Slot("game")).order_by("pk"))
    assert of_game(game="gazump") == list(Match.objects.filter(game="gazump").order_by("pk"))
    assert of_game(game="' OR '' = '") == []


def test_an_update_stores_each_row_its_own_values(matches_of_every_kind):
    seats = list(Seat.objects.order_by("pk"))
    for number, seat in enumerate(seats[:3]):
        seat.orders, seat.score = {"note": f"%s '{number}"}, number or None
        seat.deadline = timezone.now() + timedelta(days=number) if number else None
    update_models(seats[:3], ("orders", "score", "deadline"))
    assert list(map(values, Seat.objects.order_by("pk"))) == list(map(values, seats))


def test_every_seat_has_the_time_at_which_its_match_ended(matches_of_every_kind):
    times = Seat.objects.values_list("finished_at", F("match__finished_at"))
    assert [own for own, _ in times] == [its_match for _, its_match in times]


def test_the_writer_saves_a_change_to_any_field_even_one_made_in_place(ada, bo):
    match = get_match(ada.player, start_match("gazump", [ada, bo], turn_seconds=60)[0], lock=True)
    writer = MatchWriter(match)
    match.void_reason, match.creator, match.seat_list[1].seen = "A trial", bo.player, 7
    match.seat_list[0].orders["gazump"] = "never"
    writer.save()
    stored = Match.objects.get()
    assert (stored.void_reason, stored.creator) == ("A trial", bo.player)
    assert [(s.orders, s.seen) for s in stored.seat_list] == [({"gazump": "never"}, -1), ({}, 7)]

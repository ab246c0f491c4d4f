"""The JSON of tournaments."""

from typing import Any

from rest_framework import serializers

from games.models import Entrant, Match, TableState, Tournament, TournamentStatus, TournamentTable
from games.rules.registry import most_seats
from games.tournaments.selectors.overviews import Line
from games.tournaments.selectors.repairs import WrongFinal
from games.tournaments.services.setup import AT_ONCE, MATCHES_EACH, MAX_POINTS, ROUNDS, TABLE_SIZES
from games.tournaments.standings import FOR_A_WIN
from games.web.pagination import PageSerializer
from games.web.parsers import LineField, NumberField, StringField, lookup_field
from games.web.schema import GAME_HELP_TEXT, game_field


def _count(values: range, help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=values[0],
        max_value=values[-1],
        required=False,
        allow_null=True,
        help_text=help_text,
    )


class NewTournamentSerializer(serializers.Serializer[Any]):
    name = LineField.like(Tournament, "name")
    game = StringField(help_text=GAME_HELP_TEXT)
    format = serializers.ChoiceField(Tournament.Format.values)
    options = game_field("Options", required=False)
    turn_seconds = serializers.IntegerField(
        min_value=Match.TURN_SECONDS[0], max_value=Match.TURN_SECONDS[-1], required=False
    )
    table_size = _count(TABLE_SIZES, "Gazump: the most seats, 4 by default.")
    points = serializers.ListField(
        child=NumberField(min_value=-MAX_POINTS, max_value=MAX_POINTS),
        min_length=1,
        max_length=most_seats(),
        required=False,
        allow_null=True,
        help_text=f"By place. Null is {FOR_A_WIN} for first, down to 0 for last, in equal steps.",
    )
    matches_each = _count(MATCHES_EACH, "League. At the start it is raised to make whole tables.")
    at_once = _count(AT_ONCE, "League: the most running matches that a player has in it.")
    ends_at = serializers.DateTimeField(required=False, allow_null=True, help_text="League.")
    rounds = _count(ROUNDS, "Cup, not counting a final.")
    real_cards = serializers.BooleanField(required=False, help_text="Cup.")
    final_table = serializers.BooleanField(
        required=False, help_text="Cup: one more round, of the leaders alone."
    )


class TournamentChangeSerializer(NewTournamentSerializer):
    name = LineField.like(Tournament, "name", required=False)
    game = StringField(help_text=GAME_HELP_TEXT, required=False)
    format = serializers.ChoiceField(Tournament.Format.values, required=False)


class TournamentSerializer(NewTournamentSerializer):
    id = serializers.CharField(source="public_id")
    club = serializers.CharField(source="club.slug")
    status = serializers.ChoiceField(TournamentStatus.values)
    matches_each = serializers.IntegerField(allow_null=True)
    round = serializers.IntegerField(allow_null=True, help_text="A cup's latest that is seated.")
    version = serializers.CharField()
    created_at = serializers.DateTimeField()
    started_at = serializers.DateTimeField(allow_null=True)
    finished_at = serializers.DateTimeField(allow_null=True)


class NewEntrantSerializer(serializers.Serializer[Any]):
    player = lookup_field(
        required=False, source="name", help_text="For organisers: a name or an id."
    )
    add_guest = serializers.BooleanField(
        default=False, help_text="With real cards: make a guest of a name that the club lacks."
    )


class EntrantSerializer(serializers.Serializer[Entrant]):
    player = serializers.CharField()
    player_id = serializers.CharField(source="player.public_id")
    withdrawn = serializers.BooleanField(source="has_withdrawn")
    away = serializers.BooleanField(
        source="is_away", help_text="They are not seated until they enter again."
    )


class RoundSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(min_value=2, max_value=1000)


class FinishSerializer(serializers.Serializer[Any]):
    leave_unplayed = serializers.BooleanField(
        default=False, help_text="End it even though tables lack their results."
    )


class TournamentTableSerializer(serializers.Serializer[TournamentTable]):
    id = serializers.CharField(source="public_id")
    round = serializers.IntegerField(allow_null=True)
    number = serializers.IntegerField()
    players = serializers.ListField(child=serializers.CharField())
    match = serializers.CharField(source="match.public_id", allow_null=True)
    status = serializers.ChoiceField(TableState.values)
    waiting_for = serializers.ListField(
        child=serializers.CharField(), help_text="On phones, those whose move it is."
    )
    version = serializers.CharField()


class NewTableSerializer(serializers.Serializer[Any]):
    players = serializers.ListField(child=lookup_field(), min_length=1, max_length=most_seats())


class SettleSerializer(serializers.Serializer[Any]):
    absent = serializers.ListField(child=lookup_field(), max_length=most_seats(), required=False)


class SwapSerializer(serializers.Serializer[Any]):
    leaving = lookup_field(help_text="Someone at this table.")
    arriving = lookup_field(help_text="Someone at another, or at none.")
    withdraw = serializers.BooleanField(
        default=False, help_text="Also withdraw the one who leaves, if the other has no table."
    )


class TournamentStandingSerializer(serializers.Serializer[Line]):
    rank = serializers.IntegerField(source="row.rank")
    player = serializers.CharField()
    player_id = serializers.CharField(source="player.public_id")
    points = serializers.FloatField(source="row.points")
    played = serializers.IntegerField(source="row.played")
    wins = serializers.IntegerField(source="row.wins")
    opposition = serializers.FloatField(
        source="row.opposition", help_text="The mean points of those whom they met."
    )
    sat_out = serializers.IntegerField(
        help_text="Rounds sat out, or a league's matches lost to a withdrawal: each earns the mean."
    )
    final_place = serializers.IntegerField(source="row.final_place", allow_null=True)
    withdrawn = serializers.BooleanField(source="has_withdrawn")


class WrongFinalSerializer(serializers.Serializer[WrongFinal]):
    leaving = serializers.ListField(child=serializers.CharField())
    arriving = serializers.ListField(child=serializers.CharField())


class TournamentStandingsSerializer(PageSerializer):
    results = TournamentStandingSerializer(many=True)
    wrong_final = WrongFinalSerializer(
        allow_null=True, help_text="Set if the standings no longer give the final that is seated."
    )

"""The JSON of the figures."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from games.clubs.api import PersonSerializer, SeasonSerializer
from games.web.pagination import PageSerializer
from games.web.schema import GAME_HELP_TEXT


class GameQuerySerializer(serializers.Serializer[Any]):
    game = serializers.CharField(help_text=GAME_HELP_TEXT)


class SeasonQuerySerializer(GameQuerySerializer):
    season = serializers.CharField(
        required=False, help_text="An id or a name. By default, all time."
    )


class FigureQuerySerializer(SeasonQuerySerializer):
    player = serializers.CharField(required=False, help_text="An id or a name: their seats only.")
    players = serializers.IntegerField(required=False, help_text="The number at the table.")


def _interval(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.FloatField(), min_length=2, max_length=2, help_text="95%.", **options
    )


class EntrySerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField(source="standing.player.username")
    player_id = serializers.CharField(source="standing.player.public_id")
    guest = serializers.BooleanField(source="standing.player.is_guest")
    rating = serializers.FloatField(source="standing.rating")
    interval = _interval(source="standing.interval")
    provisional = serializers.BooleanField(source="standing.is_provisional")
    clear_of_next = serializers.BooleanField(
        source="is_clear_of_next", help_text="False when the gap below is within noise."
    )
    played = serializers.IntegerField(source="standing.played")
    wins = serializers.IntegerField(source="standing.wins", help_text="First places, even shared.")


class LeaderboardSerializer(PageSerializer):
    results = EntrySerializer(many=True, source="entries")
    clear_leader = serializers.CharField(
        source="clear_leader.username", allow_null=True, help_text="Null while it may be luck."
    )
    updating = serializers.BooleanField(
        source="is_updating", help_text="Some results are not in it yet: ask again in a moment."
    )


class TitleSerializer(serializers.Serializer[Any]):
    season = SeasonSerializer()
    champions = PersonSerializer(many=True, help_text="None if everyone was still provisional.")
    clear = serializers.BooleanField(source="is_clear")


class TitlesSerializer(PageSerializer):
    results = TitleSerializer(many=True)


class RatingPointSerializer(serializers.Serializer[Any]):
    at = serializers.DateTimeField()
    rating = serializers.FloatField()
    gain = serializers.IntegerField(
        allow_null=True, help_text="What the match added, in whole points."
    )
    interval = _interval()
    place = serializers.IntegerField()
    players = serializers.IntegerField(source="table_size")


class FormSerializer(serializers.Serializer[Any]):
    player = PersonSerializer()
    played = serializers.IntegerField()
    wins = serializers.IntegerField()
    history = RatingPointSerializer(many=True, source="points", help_text="Oldest first.")


class ClubRecordSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="longest_streak, biggest_comeback or closest_finish.")
    size = serializers.IntegerField()
    unit = serializers.CharField()
    player = PersonSerializer()
    match = serializers.CharField(source="match.public_id")


class HighlightsSerializer(serializers.Serializer[Any]):
    in_form = FormSerializer(many=True)
    records = ClubRecordSerializer(many=True)


class HeadToHeadSerializer(serializers.Serializer[Any]):
    opponent = PersonSerializer()
    ahead = serializers.IntegerField()
    level = serializers.IntegerField()
    behind = serializers.IntegerField()


class SkillSerializer(serializers.Serializer[Any]):
    """The coach's measure, over the rated matches that have been reviewed."""

    matches = serializers.IntegerField()
    choices = serializers.IntegerField()
    mistakes = serializers.IntegerField()
    loss = serializers.FloatField(help_text="The chance to win that a choice costs, on average.")
    interval = _interval(allow_null=True)
    relative_loss = serializers.FloatField(
        allow_null=True, help_text="1 is what random choices would lose in the same positions."
    )
    relative_interval = _interval(allow_null=True)


class FigureSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    question = serializers.CharField()
    finding = serializers.CharField(allow_null=True, help_text="Null if all may be noise.")
    reading = serializers.CharField()
    sample_size = serializers.IntegerField()
    sample_unit = serializers.CharField()
    columns = serializers.DictField(child=serializers.CharField(), help_text="Headings by key.")
    value = serializers.CharField(help_text="The key that each row's 95% `interval` is for.")
    rows = serializers.ListField(child=serializers.DictField())
    baseline = serializers.CharField(help_text="What the values are compared with.")
    expected = serializers.ListField(
        child=serializers.FloatField(allow_null=True), help_text="The baseline, for each row."
    )


class CareerLuckSerializer(serializers.Serializer[Any]):
    matches = serializers.IntegerField(help_text="Those that have been reviewed.")
    wins = serializers.FloatField(help_text="What luck added to their wins. It may be negative.")
    unusual = serializers.BooleanField(source="is_unusual")


class CareerSerializer(serializers.Serializer[Any]):
    player = PersonSerializer()
    standing = EntrySerializer(source="entry", allow_null=True)
    history = RatingPointSerializer(many=True, help_text="Recent rated matches, oldest first.")
    head_to_head = HeadToHeadSerializer(many=True)
    nemesis = HeadToHeadSerializer(allow_null=True, help_text="Null if it may be noise.")
    favourite_victim = HeadToHeadSerializer(allow_null=True)
    habits = FigureSerializer(many=True, help_text="Their play, against the club's.")
    luck = CareerLuckSerializer(allow_null=True)
    skill = SkillSerializer(allow_null=True)
    club_skill = SkillSerializer(allow_null=True, help_text="Everyone's, to compare with.")


class GazumpCardSerializer(serializers.Serializer[Any]):
    card = serializers.IntegerField()
    dealt = serializers.IntegerField(help_text="Opening hands with at least one.")
    wins = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True)
    expected = serializers.FloatField(allow_null=True, help_text="The mean of 1 / players.")
    interval = _interval()


class JazzyGopsCardSerializer(serializers.Serializer[Any]):
    card = serializers.CharField()
    bids = serializers.IntegerField(help_text="Tied tricks count too.")
    taken = serializers.IntegerField()
    take_rate = serializers.FloatField(allow_null=True)
    interval = _interval()


@extend_schema_field(
    PolymorphicProxySerializer(
        "CardRow", [GazumpCardSerializer, JazzyGopsCardSerializer], resource_type_field_name=None
    )
)
class CardRowField(serializers.DictField):
    pass


class CardsSerializer(PageSerializer):
    results = serializers.ListField(child=CardRowField())


class FiguresSerializer(PageSerializer):
    results = FigureSerializer(many=True)

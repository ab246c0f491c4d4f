"""The API of practice."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from analytics.models import Puzzle
from analytics.practice.selectors.progress import WINDOW, progress_of
from analytics.practice.selectors.puzzle_views import PuzzleView
from analytics.practice.selectors.puzzles import count_own_waiting, latest_run
from analytics.practice.services import answer_puzzle, deal_run
from analytics.reviews.api.coach import DecisionSerializer
from analytics.scopes.api import GameQuerySerializer
from analytics.shared.serializers import accuracy_field
from games.models import Player
from games.rules.registry import PACKAGES, get_game
from games.web.authentication import authenticated_player
from games.web.pagination import PageSerializer
from games.web.parsers import StringField, validated_data
from games.web.schema import GAME_HELP_TEXT, game_field
from games.web.statuses import created_if


class PuzzleSerializer(serializers.Serializer[PuzzleView]):
    id = serializers.CharField(source="puzzle.public_id")
    game = serializers.CharField(source="match.game")
    match = serializers.CharField(source="match.public_id")
    n = serializers.IntegerField(help_text="The event of that match which it comes before.")
    own = serializers.BooleanField(source="puzzle.is_own", help_text="The mistake was yours.")
    misses = serializers.IntegerField(source="puzzle.misses", help_text="In your earlier runs.")
    seat = serializers.IntegerField(source="seat.number")
    state = game_field("State")
    text = serializers.CharField(help_text="The table in a few lines.")
    legal_moves = serializers.ListField(source="moves", child=serializers.DictField())
    legal_move_labels = serializers.ListField(source="move_labels", child=serializers.CharField())
    move = serializers.DictField(source="puzzle.move", allow_null=True, help_text="Your answer.")
    right = serializers.BooleanField(
        source="is_right", allow_null=True, help_text="Null until it is answered, as is `decision`."
    )
    decision = DecisionSerializer(allow_null=True)
    comes_back_at = serializers.DateTimeField(allow_null=True)


class RunSerializer(PageSerializer):
    results = PuzzleSerializer(many=True)
    own_waiting = serializers.IntegerField(help_text="Your mistakes that are ready to practise.")


class NewRunSerializer(serializers.Serializer[Any]):
    game = StringField(required=False, help_text=f"{GAME_HELP_TEXT} By default, any.")


def _run_json(player: Player, run: Sequence[Puzzle]) -> Any:
    waiting = count_own_waiting(player, list(PACKAGES))
    return RunSerializer({"results": list(map(PuzzleView, run)), "own_waiting": waiting}).data


class PracticeView(APIView):
    @extend_schema(responses=RunSerializer)
    def get(self, request: Request) -> Response:
        """Your latest run of positions."""
        player = authenticated_player(request)
        return Response(_run_json(player, latest_run(player)))

    @extend_schema(request=NewRunSerializer, responses={200: RunSerializer, 201: RunSerializer})
    def post(self, request: Request) -> Response:
        """Deal a run, your own mistakes first.

        It is 200 with a run that you have yet to finish, or with none if there is nothing to deal.
        """
        player = authenticated_player(request)
        run, is_new = deal_run(player, **validated_data(NewRunSerializer, request.data))
        return Response(_run_json(player, run), created_if(is_new))


class PuzzleAnswerSerializer(serializers.Serializer[Any]):
    move = serializers.DictField(allow_null=True, help_text="Of `legal_moves`. Null gives up.")


class AnswerView(APIView):
    @extend_schema(
        request=PuzzleAnswerSerializer, responses={200: PuzzleSerializer, 201: PuzzleSerializer}
    )
    def post(self, request: Request, puzzle: str) -> Response:
        """Answer a position. Any good move is right. The same answer again is 200, another 409."""
        move = validated_data(PuzzleAnswerSerializer, request.data)["move"]
        answered, is_new = answer_puzzle(authenticated_player(request), puzzle, move)
        return Response(PuzzleSerializer(PuzzleView(answered)).data, created_if(is_new))


class AccuracyPointSerializer(serializers.Serializer[Any]):
    match = serializers.CharField(source="match.public_id")
    at = serializers.DateTimeField(source="match.finished_at")
    with_bots = serializers.BooleanField(source="has_bots")
    accuracy = accuracy_field()
    trend = serializers.FloatField(allow_null=True, help_text=f"Over {WINDOW} matches, up to it.")


class OwnProgressSerializer(serializers.Serializer[Any]):
    accuracy = accuracy_field()
    history = AccuracyPointSerializer(many=True, source="points", help_text="Oldest first.")
    bot_wins = serializers.DictField(
        source="bots.wins", child=serializers.IntegerField(), help_text="By bot, weakest first."
    )
    next_bot = serializers.CharField(source="bots.next_bot")


class ProgressView(APIView):
    @extend_schema(parameters=[GameQuerySerializer], responses=OwnProgressSerializer)
    def get(self, request: Request) -> Response:
        """Your accuracy over time, in any club or none, and which bots you have beaten."""
        game = get_game(validated_data(GameQuerySerializer, request.query_params)["game"])
        progress = progress_of(authenticated_player(request), game.key)
        return Response(OwnProgressSerializer(progress).data)

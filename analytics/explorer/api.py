"""The API of the explorer."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from analytics.cases.api import CasePageQuerySerializer, CasesSerializer, cases_response
from analytics.explorer import selectors
from analytics.explorer.selectors import EXPLORERS
from analytics.scopes.api import FigureQuerySerializer, ScopedView
from games.rules.registry import get_game


def _fields(kind: str) -> dict[str, Any]:
    """Two games may give one name their own meanings."""
    meanings: dict[str, list[str]] = {}
    for game, explorer in EXPLORERS.items():
        for name, meaning in getattr(explorer, kind).items():
            meanings.setdefault(name, []).append(f"{get_game(game).title}: {meaning}")
    return {
        name: serializers.CharField(required=False, help_text=" ".join(each))
        for name, each in meanings.items()
    }


class ExplorerQuerySerializer(FigureQuerySerializer):
    strength = serializers.CharField(
        required=False, help_text="`stronger` or `weaker`: that half of the leaderboard."
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | _fields("filters")


class ExplorerCasesQuerySerializer(ExplorerQuerySerializer):
    won = serializers.CharField(required=False, help_text="`true` or `false`.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | _fields("case_filters")


class ExplorerView(ScopedView):
    query = ExplorerQuerySerializer

    @extend_schema(
        parameters=[query],
        responses=PolymorphicProxySerializer(
            "ExplorerAnswer",
            [each.answer_serializer for each in EXPLORERS.values()],
            resource_type_field_name=None,
        ),
    )
    def get(self, request: Request, slug: str) -> Response:
        """What the club does in a situation and how it turns out, beside strong play."""
        query = request.query_params.dict()
        scope = selectors.by_strength(self.scope(), query)
        question = selectors.question_in(scope.game, query)
        answer = selectors.answer(scope, question, selectors.tallied(scope))
        return Response(selectors.explorer_of(scope.game).answer_serializer(answer).data)


class ExplorerCasesView(ScopedView):
    query = ExplorerCasesQuerySerializer

    @extend_schema(parameters=[query, CasePageQuerySerializer], responses=CasesSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """The cases behind an answer, or behind one of its rows."""
        query = request.query_params.dict()
        scope = selectors.by_strength(self.scope(), query)
        question = selectors.question_in(scope.game, query, is_for_cases=True)
        return cases_response(request, scope, selectors.finder(scope.game, question, query))

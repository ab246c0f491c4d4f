"""The API of imports: upload a file, read its preview, and store or undo it. For organisers."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers, status
from rest_framework.generics import ListAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs.selectors import get_organised_club
from games.errors import Malformed
from games.history.formats.hints import Hints, Similar
from games.history.formats.report import Remedy
from games.history.formats.results.dates import ORDERS
from games.history.formats.results.numbers import MEANINGS
from games.history.formats.results.spreadsheets.roles import roles_in_words
from games.history.selectors.imports import get_import, imports_of
from games.history.services.importing import uploads
from games.history.services.importing.imports import preview_of
from games.models import Import
from games.names import MAX_LOOKUP_LENGTH
from games.rules.record import YEARS
from games.web.authentication import authenticated_player
from games.web.parsers import IF_MATCH, LineField, StringField, if_match, validated_data


def _lines(help_text: str = "") -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


class UploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="CSV, TSV, xlsx, a BG Stats export or an archive.")


class AnswersSerializer(serializers.Serializer[Any]):
    similar = serializers.ChoiceField(
        list(map(str, Similar)),
        required=False,
        allow_blank=True,
        help_text="What to do with each pair of results that has no answer of its own.",
    )
    answers = serializers.DictField(
        child=serializers.ChoiceField(list(map(str, Similar))),
        required=False,
        help_text="By the `id` of each pair.",
    )


class HintsSerializer(AnswersSerializer):
    """What you say of the file, for where it does not say itself."""

    game = StringField(max_length=80, required=False, allow_blank=True)
    dates = serializers.ChoiceField(ORDERS, required=False, allow_blank=True)
    day = StringField(
        max_length=10, required=False, allow_blank=True, help_text="For a sheet with no dates."
    )
    year = serializers.IntegerField(
        min_value=YEARS[0],
        max_value=YEARS[-1],
        required=False,
        allow_null=True,
        help_text="Of the first date, where dates have none.",
    )
    numbers = serializers.ChoiceField(MEANINGS, required=False, allow_blank=True)
    new_players = serializers.BooleanField(
        required=False, help_text="Every heading with `is_new_name` and no role is a person."
    )
    columns = serializers.DictField(
        child=LineField(max_length=40),
        required=False,
        help_text=f"Roles, by heading: {roles_in_words()}.",
    )
    spellings = serializers.DictField(
        child=LineField(max_length=80),
        required=False,
        help_text="For each of `near_games`, the game that it means, or `ignore`.",
    )
    aliases = serializers.DictField(
        child=LineField(max_length=MAX_LOOKUP_LENGTH, allow_null=True),
        required=False,
        help_text="For a name that would be a new guest, the player whom it is to mean once the "
        "file is stored. These add to those that you sent before, and null takes one back.",
    )


class PairSerializer(serializers.Serializer[Any]):
    """Two results that may be one game."""

    id = serializers.CharField()
    where = serializers.CharField(help_text="In the file.")
    match = serializers.CharField(help_text="The id of the stored one.")
    stored = serializers.CharField()
    given = serializers.CharField()
    can_replace = serializers.BooleanField()


class ColumnSerializer(serializers.Serializer[Any]):
    heading = serializers.CharField()
    role = serializers.CharField(allow_null=True, help_text="Null until you say.")
    examples = _lines()
    is_new_name = serializers.BooleanField(
        help_text="The heading may be a person whom the club does not know."
    )


class PreviewSerializer(serializers.Serializer[Any]):
    """What storing the file would do. Once it is stored, the lists with names are empty."""

    new = serializers.IntegerField()
    already_there = serializers.IntegerField()
    completed = serializers.IntegerField(help_text="Of those, how many gain moves or scores.")
    replaced = serializers.IntegerField()
    similar_count = serializers.IntegerField()
    similar = PairSerializer(many=True, help_text="Plays that may be mended forms of stored ones.")
    near_games = _lines("Names of games that are nearly ours.")
    blockers = _lines("Open questions, and faults of the whole file. Any one stops it.")
    remedies = serializers.ListField(
        child=serializers.ChoiceField([each.value for each in Remedy]),
        help_text="The hints that would help.",
    )
    fault_count = serializers.IntegerField()
    faults = _lines("Bad rows, which `skip_bad` leaves out.")
    warnings = _lines()
    notes = _lines()
    skipped = serializers.DictField(child=serializers.IntegerField(), help_text="By reason.")
    columns = ColumnSerializer(many=True)
    sample = _lines("The first new plays.")
    new_seasons = _lines()
    members = _lines()
    guests = _lines()
    new_guests = _lines()
    near_matches = serializers.DictField(
        child=serializers.CharField(), help_text="For a new guest, a player with a like name."
    )


class ImportSerializer(serializers.Serializer[Import]):
    id = serializers.CharField(source="public_id")
    file_name = serializers.CharField()
    is_archive = serializers.BooleanField()
    stage = serializers.ChoiceField(Import.Stage.values)
    percent = serializers.IntegerField(help_text="Of the present stage.")
    failure = serializers.CharField(help_text="What went wrong, if its stage is `failed`.")
    created_at = serializers.DateTimeField()


class ImportDetailSerializer(ImportSerializer):
    hints = HintsSerializer()
    version = serializers.CharField()
    added = serializers.IntegerField(source="matches.count")
    preview = serializers.SerializerMethodField()

    @extend_schema_field(PreviewSerializer(allow_null=True))
    def get_preview(self, found: Import) -> Any:
        preview = None if found.stage == Import.Stage.CHECKING else preview_of(found)
        return preview and PreviewSerializer(preview).data


class StoreSerializer(serializers.Serializer[Any]):
    skip_bad = serializers.BooleanField(default=False)


def _find(request: Request, slug: str, id: str) -> Import:
    return get_import(get_organised_club(authenticated_player(request), slug), id)


def _accepted(request: Request, slug: str, id: str) -> Response:
    found = _find(request, slug, id)
    return Response(ImportDetailSerializer(found).data, status.HTTP_202_ACCEPTED)


class ImportsView(ListAPIView[Import]):
    """A club's imports, newest first."""

    parser_classes = [MultiPartParser]
    serializer_class = ImportSerializer
    queryset = Import.objects.none()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        # Before the login is checked, since a cookie's CSRF check reads the body.
        uploads.require_allowed_size(int(request.headers.get("Content-Length") or 0))
        super().initial(request, *args, **kwargs)

    def get_queryset(self) -> QuerySet[Import]:
        return imports_of(
            get_organised_club(authenticated_player(self.request), self.kwargs["slug"])
        )

    @extend_schema(request=UploadSerializer, responses={201: ImportDetailSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Upload a file. Read the import until its stage is `checked`: nothing is stored yet."""
        organiser = authenticated_player(request)
        get_organised_club(organiser, slug)
        if not request.content_type.startswith(MultiPartParser.media_type):
            raise Malformed("Send the file as multipart/form-data, in a part called “file”.")
        file = validated_data(UploadSerializer, request.data)["file"]
        new = uploads.create_upload(organiser, slug, file.name, file)
        return Response(ImportDetailSerializer(new).data, status.HTTP_201_CREATED)


class ImportView(APIView):
    @extend_schema(responses=ImportDetailSerializer)
    def get(self, request: Request, slug: str, id: str) -> Response:
        """An import, with its preview once it has been checked."""
        return Response(ImportDetailSerializer(_find(request, slug, id)).data)

    @extend_schema(
        request=HintsSerializer, responses={202: ImportDetailSerializer}, parameters=[IF_MATCH]
    )
    def patch(self, request: Request, slug: str, id: str) -> Response:
        """Change some of its hints, and have it checked again."""
        asked = validated_data(HintsSerializer, request.data)
        old = Hints(**_find(request, slug, id).hints)
        aliases = {**old.aliases, **asked.get("aliases", {})}
        hints = old._replace(**asked)._replace(
            aliases={name: player for name, player in aliases.items() if player},
            answers={**old.answers, **asked.get("answers", {})},
        )
        uploads.recheck_upload(authenticated_player(request), slug, id, hints, if_match(request))
        return _accepted(request, slug, id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: str) -> Response:
        """Discard an upload at any stage. If it has stored results, it stays, to be undone."""
        uploads.discard_upload(authenticated_player(request), slug, id)
        return Response(status=status.HTTP_204_NO_CONTENT)


class StoreView(APIView):
    @extend_schema(
        request=StoreSerializer, responses={202: ImportDetailSerializer}, parameters=[IF_MATCH]
    )
    def post(self, request: Request, slug: str, id: str) -> Response:
        """Store a checked upload. It is done when its stage is `stored`."""
        asked = validated_data(StoreSerializer, request.data)
        uploads.confirm_upload(
            authenticated_player(request), slug, id, **asked, version=if_match(request)
        )
        return _accepted(request, slug, id)


class UndoView(APIView):
    @extend_schema(request=None, responses={202: ImportDetailSerializer})
    def post(self, request: Request, slug: str, id: str) -> Response:
        """Remove what it added, but for what another import also held. It ends as `undone`."""
        uploads.request_undo(authenticated_player(request), slug, id)
        return _accepted(request, slug, id)

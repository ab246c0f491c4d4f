"""The API of the front page."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.generics import ListAPIView
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.clubs.api import ClubSerializer
from games.clubs.selectors import listed_clubs
from games.models import Club
from games.site.services.front_page import set_listed
from games.web.authentication import authenticated_player


class ListedClubsView(ListAPIView[Club]):
    """The public clubs that the operator shows on the front page."""

    permission_classes = [AllowAny]
    serializer_class = ClubSerializer
    queryset = Club.objects.none()

    def get_queryset(self) -> QuerySet[Club]:
        return listed_clubs()


class ListedClubView(APIView):
    @extend_schema(request=None, responses=ClubSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Show a public club on the front page. For operators."""
        club = set_listed(authenticated_player(request), slug, is_listed=True)
        return Response(ClubSerializer(club).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """Take a club off the front page. It stays public. For operators."""
        set_listed(authenticated_player(request), slug, is_listed=False)
        return Response(status=status.HTTP_204_NO_CONTENT)

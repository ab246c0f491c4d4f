"""The baseline for moves: a DRF view that inserts one row, under Cardclub's own web command."""

import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection, models  # noqa: E402
from django.urls import path  # noqa: E402
from rest_framework.request import Request  # noqa: E402
from rest_framework.response import Response  # noqa: E402
from rest_framework.views import APIView  # noqa: E402

from config.cli import main  # noqa: E402
from config.http.health import healthz  # noqa: E402


class Row(models.Model):
    data = models.JSONField()

    class Meta:
        app_label = "bench"

    def __str__(self) -> str:
        return str(self.data)


class BareView(APIView):
    authentication_classes = permission_classes = throttle_classes = ()

    def post(self, request: Request) -> Response:
        row = Row(data=request.data)
        row.save()
        return Response({"id": row.pk}, 201)


urlpatterns = [path("api/v1/bare/", BareView.as_view()), path("healthz", healthz)]

if __name__ == "__main__":
    settings.ROOT_URLCONF, settings.SITE_URL_IS_GIVEN = __name__, True
    # Bare means bare: all that it keeps is the middleware that states a reply's length.
    settings.MIDDLEWARE = ["django.middleware.common.CommonMiddleware"]
    with connection.schema_editor() as editor:
        editor.create_model(Row)
    sys.argv[1:1] = ["web", "--one-core", "--skip-checks"]
    main()

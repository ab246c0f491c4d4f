"""Moves the uploads that still wait from the data folder into the database."""

from typing import Any

from django.conf import settings
from django.db import migrations


def move_uploads(apps: Any, editor: Any) -> None:
    parts = apps.get_model("games", "UploadPart").objects
    imports = apps.get_model("games", "Import").objects
    for upload in imports.filter(stage__in=["checking", "checked", "storing"]):
        file = settings.DATA_DIR / "uploads" / upload.public_id
        if file.exists():
            with file.open("rb") as content:
                while part := content.read(1024 * 1024):
                    parts.create(upload=upload.public_id, content=part)
            upload.size = file.stat().st_size
            upload.save(update_fields=["size"])


class Migration(migrations.Migration):
    dependencies = [("games", "0026_uploads_keys_and_playing_out")]

    operations = [migrations.RunPython(move_uploads, migrations.RunPython.noop)]

from django.apps import AppConfig
from django.core.signals import request_started
from django.db.backends.signals import connection_created

from config.db.connections import allow_for_a_pooler, drop_if_broken, remember


class InstallationConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Services send tasks by name, through whichever Celery app is the default.
        from config.celery import app

        app.set_default()
        request_started.connect(drop_if_broken)
        connection_created.connect(remember)
        connection_created.connect(allow_for_a_pooler)

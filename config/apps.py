from django.apps import AppConfig


class InstallationConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Services send tasks by name, through whichever Celery app is the default.
        from config.celery import app

        app.set_default()

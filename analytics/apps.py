from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.tasks import prompt_catch_up
        from games.services.signals import results_changed

        results_changed.connect(prompt_catch_up)

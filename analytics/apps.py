from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.services.analyses import withdraw
        from analytics.tasks import prompt_catch_up
        from games.lib.signals import results_changed, results_withdrawn

        results_changed.connect(prompt_catch_up)
        results_withdrawn.connect(withdraw)

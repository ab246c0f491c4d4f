from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.analyses.services import remove_from_figures
        from analytics.tasks import enqueue_catch_up
        from games.lib.signals import results_changed, results_withdrawn

        results_changed.connect(enqueue_catch_up)
        results_withdrawn.connect(remove_from_figures)

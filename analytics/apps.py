from django.apps import AppConfig


class AnalyticsConfig(AppConfig):
    name = "analytics"

    def ready(self) -> None:
        from analytics.analyses.services import remove_from_figures
        from analytics.news import digests
        from analytics.ratings.selectors.changes import changes_by_seat
        from analytics.tasks import enqueue_catch_up
        from games.lib.signals import ratings_asked_for, results_changed, results_withdrawn
        from games.notifications.wording import WORDERS

        WORDERS.update(digests.WORDERS)
        ratings_asked_for.connect(changes_by_seat)
        results_changed.connect(enqueue_catch_up)
        results_withdrawn.connect(remove_from_figures)

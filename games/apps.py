from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from games.chat import notices as chat_notices
        from games.daily import notices as daily_notices
        from games.lib.signals import mail_failed, tournament_result_changed
        from games.matches import notices as match_notices
        from games.membership.services.visitors import keep_first_games_at_login
        from games.models.players import password_replaced
        from games.notifications.services import shutting_out
        from games.notifications.services.health import report_failed_mail
        from games.notifications.wording import WORDERS
        from games.tournaments import notices as tournament_notices
        from games.tournaments.services.progress import advance_after_commit

        for notices in (chat_notices, daily_notices, match_notices, tournament_notices):
            WORDERS.update(notices.WORDERS)
        tournament_result_changed.connect(advance_after_commit)
        mail_failed.connect(report_failed_mail)
        password_replaced.connect(shutting_out.after_a_new_password)
        user_logged_in.connect(keep_first_games_at_login)
        user_logged_out.connect(shutting_out.after_a_logout)

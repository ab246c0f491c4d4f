import pytest

from games.botkit import client, connection
from games.botkit.bot_files import BotFile
from games.lib import rate_limits
from games.notifications.services.alerts import alert_players
from tests.people import against_bots, own_moves


class Enough(BaseException):
    pass


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_bot_waits_out_a_rate_limit_for_as_long_as_it_is_told(
    live_server, ada, settings, monkeypatch, tmp_path
):
    (bot := tmp_path / "mine.py").write_text("def choose(match): return match['legal_moves'][0]")
    match_id = against_bots(ada, "jazzy_gops", 2)
    settings.RATE_LIMITS = True
    monkeypatch.setattr(rate_limits, "WRITES", rate_limits.RateLimit("moves", 2, rate_limits.HOUR))
    pauses, said = [], []

    def sleep(seconds):
        pauses.append((seconds, len(own_moves(ada, match_id))))
        if len(pauses) == 2:
            raise Enough
        rate_limits.Usage.objects.all().delete()

    monkeypatch.setattr(connection, "time", type("Clock", (), {"sleep": sleep}))
    server = connection.Connection(live_server.url, ada.token, said.append)
    with pytest.raises(Enough):
        client.Client(BotFile(str(bot)), server, said.append).run()
    assert [moves for _, moves in pauses] == [1, 3]
    assert all(3500 < seconds <= 3600 for seconds, _ in pauses)
    assert any("too many moves" in line for line in said)


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_client_whose_last_id_has_grown_too_old_still_gets_what_is_new(live_server, ada, time):
    server = connection.Connection(live_server.url, ada.token, print)
    alert_players([ada.player], "Old", "/")
    server.skip_old_news()
    time.passes_unseen(days=31)
    alert_players([ada.player], "New", "/")
    assert server.wait_for_news() == []
    assert [entry["text"] for entry in server.wait_for_news()] == ["New"]

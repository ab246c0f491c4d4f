import pytest

from games import tasks
from games.models import Alert
from games.notifications.services.alerts import alert_players
from tests.pages import read
from tests.people import PASSWORD, problem

pytestmark = pytest.mark.django_db

TEXT = "Your upload <b>x</b>.csv could not be read."


def test_an_alert_is_on_the_pages_in_the_api_and_on_each_channel(time, mail, settings, ada, bo):
    mail.give_address(bo, "bo@example.org")
    alert_players([bo.player], TEXT.replace(" ", "\r\n"), "/rules/")
    time.passes(seconds=2)
    (alert,) = bo.read("/me/alerts/")["results"]
    assert (alert["text"], alert["url"]) == (TEXT, f"{settings.SITE_URL}/rules/")
    assert TEXT in read(bo, "/")
    assert TEXT not in read(ada, "/")
    (message,) = mail.messages
    assert message["Subject"] == TEXT.removesuffix(".")
    assert alert["url"] in message.get_content()


def test_only_its_player_dismisses_an_alert(ada, bo):
    for text in ("One", "Two", "Three"):
        alert_players([bo.player], text, "/")
    three, two, one = (alert["id"] for alert in bo.read("/me/alerts/")["results"])
    assert problem(ada.request("DELETE", f"/me/alerts/{one}/")) == (404, "not_found")
    assert bo.request("DELETE", f"/me/alerts/{one}/").status_code == 204
    for alert, back, reached in ((two, "/account/", "/account/"), (three, "//other.test/", "/")):
        assert bo.browser.post(f"/account/alerts/{alert}/dismiss/", {"next": back}).url == reached
    assert bo.read("/me/alerts/")["results"] == []


def test_the_same_alert_is_sent_once_a_day_and_kept_for_thirty(time, mail, bo):
    mail.give_address(bo, "bo@example.org")
    for hours in (1, 23, 1):
        alert_players([bo.player], TEXT, "/")
        time.passes(hours=hours)
    assert (len(mail.messages), Alert.objects.count()) == (2, 1)
    time.passes_unseen(days=30)
    tasks.tidy()
    assert not Alert.objects.exists()


def test_a_closed_account_keeps_no_alert_and_gets_none(bo):
    alert_players([bo.player], TEXT, "/")
    assert bo.request("DELETE", "/me/", {"password": PASSWORD}).status_code == 204
    bo.player.refresh_from_db()
    alert_players([bo.player], TEXT, "/")
    assert not Alert.objects.exists()

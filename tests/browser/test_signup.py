"""From a new installation to a first move, over plain HTTP under a name that is not localhost."""

import json
import re

from playwright.sync_api import expect

from tests.browsers import LAPTOP, logged_in, serious_faults
from tests.conditions import eventually
from tests.people import PASSWORD
from tests.servers import Installation, free_port


def sign_up(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)


def test_an_operator_sets_up_a_club_and_a_newcomer_plays(tmp_path, open_browser):
    port = free_port()
    url = f"http://{LAPTOP}:{port}"
    with Installation(tmp_path, CARDCLUB_URL=url).serving(port=port) as server:
        link = re.search(r"Begin: (\S+)", server.output)[1]
        operator = open_browser(url, timezone_id="Europe/Paris")
        operator.goto(link)
        assert not operator.evaluate("isSecureContext")
        sign_up(operator, "ada")
        operator.get_by_label("The club’s name").fill("Oak Street")
        expect(operator.get_by_label("Time zone")).to_have_value("Europe/Paris")
        operator.get_by_role("button", name="Set it up").click()
        operator.get_by_role("button", name="Copy").click()
        assert not serious_faults(operator)
        assert operator.goto(link).status == 404
        operator.goto("/found/")
        operator.get_by_label("The club’s name").press("ControlOrMeta+v")
        invite = operator.get_by_label("The club’s name").input_value()
        assert invite.startswith(f"{url}/join/")

        newcomer = open_browser(url)
        newcomer.goto(invite)
        sign_up(newcomer, "bo")
        assert not serious_faults(newcomer)
        newcomer.get_by_role("button", name="Sign up and join").dblclick()
        expect(newcomer.get_by_role("heading", level=1)).to_have_text("Oak Street")
        newcomer.get_by_role("button", name="Gazump").click()
        newcomer.get_by_role("button", name="Roll the dice").click()
        expect(newcomer.locator("#story")).to_contain_text("You rolled")
        newcomer.keyboard.press("Escape")
        assert not serious_faults(newcomer)

        for path in ("", "account/", "account/notices/", "clubs/oak-street/matches/", "rules/"):
            newcomer.goto(f"/{path}")
            assert not serious_faults(newcomer)
            assert newcomer.evaluate("typeof Plotly") == "undefined"


def test_the_site_can_be_installed_and_its_worker_shows_a_push(server, open_browser):
    page = open_browser(server.url, permissions=["notifications"])
    page.goto("/")
    tools = page.context.new_cdp_session(page)
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}

    registrations = []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda e: registrations.extend(e["registrations"]),
    )
    tools.send("ServiceWorker.enable")
    page.evaluate("""async () => {
        await navigator.serviceWorker.register("/service-worker.js");
        await navigator.serviceWorker.ready;
    }""")
    data = json.dumps({"text": "It is your turn.", "url": f"{server.url}/"})
    pushed = {
        "origin": server.url,
        "registrationId": registrations[0]["registrationId"],
        "data": data,
    }

    def shown():
        tools.send("ServiceWorker.deliverPushMessage", pushed)
        return page.evaluate("""async () => {
            await new Promise((resolve) => setTimeout(resolve, 200));
            const worker = await navigator.serviceWorker.ready;
            return (await worker.getNotifications()).map((notice) => notice.body);
        }""")

    assert eventually(shown) == ["It is your turn."]


def test_a_page_whose_login_has_ended_stops_asking_for_news(server, open_browser):
    page, asked = logged_in(open_browser(server.url), server.person("ada")), []
    page.goto("/rules/")
    page.context.clear_cookies()
    page.on("request", lambda request: "/news/" in request.url and asked.append(request))
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("body")).to_have_attribute("data-waiting", "")
    page.wait_for_timeout(1000)
    assert asked == []


def test_a_form_that_is_sent_offline_keeps_what_was_typed(table_of):
    _, (page,), _ = table_of("ada")
    page.goto("/found/")
    page.get_by_label("The club’s name").fill("Elm Road")
    page.context.set_offline(True)
    page.get_by_role("button", name="Found it").click()
    expect(page.get_by_text("You are offline")).to_be_in_viewport()
    page.context.set_offline(False)
    page.get_by_role("button", name="Found it").click()
    expect(page.get_by_text("Elm Road is founded")).to_be_visible()


def test_on_a_phone_the_tabs_take_one_row_and_the_main_places_are_at_the_foot(table_of):
    _, (page,), slug = table_of("ada")
    page.goto(f"/clubs/{slug}/tournaments/")
    assert len({tab.bounding_box()["y"] for tab in page.locator(".tabs a").all()}) == 1
    expect(page.locator(".tabs [aria-current]")).to_be_in_viewport(ratio=0.95)
    account = page.get_by_role("link", name="Account")
    assert account.bounding_box()["y"] > 0.9 * page.viewport_size["height"]
    account.click()
    page.get_by_text("Hourglass").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("h1 .avatar")).to_have_attribute("data-mark", "hourglass")
    assert not serious_faults(page)

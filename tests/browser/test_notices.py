from playwright.sync_api import expect

from tests.browsers import logged_in, serious_faults
from tests.people import PASSWORD, ok
from tests.receivers import Receiver, subscription

# No push service is at hand, so the test gives the browser its subscriptions.
SUBSCRIBE = "(given) => { PushManager.prototype.subscribe = async () => given; }"
CHANGE = """() => new Promise((waitUntil) => {
    self.dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
})"""


def test_the_worker_renews_a_subscription_even_with_its_cookies_gone(server, open_browser):
    ada = server.person("ada")
    old, *renewals = (subscription(f"https://push.test/{number}")[0] for number in range(3))
    page = logged_in(open_browser(server.url, permissions=["notifications"]), ada)
    page.goto("/account/notices/")
    page.evaluate(SUBSCRIBE, old)
    page.get_by_role("button", name="Turn on notices here").click()
    expect(page.get_by_text(old["endpoint"])).to_be_visible()
    page.context.clear_cookies()
    (worker,) = page.context.service_workers
    for renewed in renewals:
        worker.evaluate(SUBSCRIBE, renewed)
        worker.evaluate(CHANGE)
        (channel,) = ada.read("/me/channels/")["results"]
        assert channel["address"] == renewed["endpoint"]


def test_a_player_mends_a_channel_and_confirms_an_address(server, open_browser, smtp_server):
    ada = server.person("ada")
    address = f"{ada.name}.with.a.rather.long.address@players.example.org"
    ok(ada.request("PATCH", "/me/", {"email": address, "password": PASSWORD}))
    with Receiver() as receiver:
        receiver.replies = [(410, {})]
        channel = ok(ada.post("/me/channels/", {"url": receiver.url}))
        ada.post(f"/me/channels/{channel['id']}/test/")
    page = logged_in(open_browser(server.url), ada)
    assert not serious_faults(page)
    page.get_by_role("link", name="were turned off").click()
    expect(page.get_by_role("heading", name="Confirm your address")).to_be_attached()
    assert not serious_faults(page)
    page.get_by_role("button", name="Turn it on again").click()
    expect(page.get_by_text("It is on again.")).to_be_visible()

    page.goto(smtp_server.confirmation_path(address))
    assert not serious_faults(page)
    page.get_by_role("button", name="Confirm it").click()
    expect(page.get_by_text("Your address is confirmed.")).to_be_visible()
    assert [each["status"] for each in ada.read("/me/channels/")["results"]] == ["on", "on"]

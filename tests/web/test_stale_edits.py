"""An edit that was begun before another was saved overwrites nothing, by page or by API."""

import re
from dataclasses import dataclass

import pytest

from tests.history.helpers import result
from tests.people import ok, problem
from tests.tournaments.events import cup

pytestmark = pytest.mark.django_db

DAYS = {"first_day": "2024-01-01", "last_day": "2024-03-31"}


@dataclass
class Edit:
    """``theirs`` is saved while ``mine`` is being typed, or its twin on a page, ``form``."""

    read: str
    request: str
    theirs: dict
    mine: dict
    page: str
    form: dict
    action: str = ""

    def version(self, person):
        found = person.read(self.read)
        return (found["results"][-1] if "results" in found else found)["version"]

    def send(self, person, body, version=None):
        return person.request(*self.request.split(), body, version and {"If-Match": version})


def placed(*names):
    rows = enumerate(names, start=1)
    return {
        key: value for n, name in rows for key, value in [(f"name_{n}", name), (f"place_{n}", n)]
    }


def settings(ada, bo, cy):
    form = {"name": "Ash", "visibility": "private", "time_zone": "UTC"}
    at = "/clubs/oak/"
    return Edit(at, f"PATCH {at}", {"name": "Elm"}, {"name": "Ash"}, f"{at}settings/", form)


def season(ada, bo, cy):
    seasons, mine = "/clubs/oak/seasons/", {"name": "Cold", **DAYS}
    at = f"{seasons}{ok(ada.post(seasons, {'name': 'Winter', **DAYS}))['id']}/"
    return Edit(seasons, f"PUT {at}", {"name": "Frost", **DAYS}, mine, at, mine)


def tournament(ada, bo, cy):
    at = cup(ada, [ada, bo, cy]).path
    mine = {"name": "Ash", "rounds": 3}
    return Edit(at, f"PATCH {at}", {"name": "Elm"}, mine, f"{at}settings/", mine)


def role(ada, bo, cy):
    members, mine = "/clubs/oak/members/", {"role": "member"}
    at = f"{members}{cy.player.public_id}/"
    return Edit(members, f"PUT {at}", {"role": "organiser"}, mine, at, mine)


def webhook(ada, bo, cy):
    at, mine = "/clubs/oak/webhook/", {"url": "https://mine.test/"}
    ok(ada.put(at, {"url": "https://old.test/"}))
    return Edit(at, f"PUT {at}", {"url": "https://new.test/"}, mine, at, mine | {"medium": "json"})


def channel(ada, bo, cy):
    made, mine = ok(ada.post("/me/channels/", {"url": "https://a.test/"})), {"kinds": ["alert"]}
    request, page = f"PUT /me/channels/{made['id']}/", "/account/notices/"
    return Edit("/me/channels/", request, {"kinds": []}, mine, page, mine, f"{page}{made['id']}/")


def profile(ada, bo, cy):
    theirs, mine = ({"orders": {"gazump": each}} for each in ("never", "always"))
    return Edit("/me/", "PATCH /me/", theirs, mine, "/account/", {"order.gazump": '"always"'})


def correction(ada, bo, cy):
    at = f"/matches/{ok(ada.post('/clubs/oak/results/', result('ada', 'bo')))['id']}/"
    form = {"game": "gazump", "day": "2026-03-14", "key": "k", **placed("cy", "ada")}
    theirs, mine = result("bo", "ada"), result("cy", "ada")
    return Edit(at, f"PUT {at}result/", theirs, mine, f"{at}correct/", form)


def void(ada, bo, cy):
    at = f"/matches/{ok(ada.post('/clubs/oak/results/', result('ada', 'bo')))['id']}/"
    mine = {"reason": "Mine"}
    return Edit(at, f"POST {at}void/", {"reason": "Theirs"}, mine, f"{at}void/", mine)


def cup_table(ada, bo, cy):
    event = cup(ada, [ada, bo, cy], rounds=2)
    at = f"{event.path}tables/{event.tables()[0]['id']}/result/"
    theirs, mine = (
        {"players": result(*each.split())["players"]} for each in ("ada bo cy", "cy bo ada")
    )
    return Edit(f"{event.path}tables/", f"PUT {at}", theirs, mine, at, placed("cy", "bo", "ada"))


@pytest.fixture(
    params=[
        settings,
        season,
        role,
        webhook,
        channel,
        profile,
        correction,
        void,
        cup_table,
        tournament,
    ]
)
def edit(request, club, ada, bo, cy):
    return request.param(ada, bo, cy)


def version_on(browser, page):
    return re.search(r'name="version" value="(\w+)"', browser.get(page).text)[1]


def test_by_api(edit, ada):
    opened = edit.version(ada)
    ok(edit.send(ada, edit.theirs, opened))
    now = edit.version(ada)
    ok(edit.send(ada, edit.theirs, opened))
    assert problem(edit.send(ada, edit.mine, opened)) == (412, "changed")
    assert edit.version(ada) == now
    ok(edit.send(ada, edit.mine, f'"{now}"'))
    assert edit.version(ada) != now


def test_by_page(edit, ada):
    browser = ada.browser

    def press_save(version):
        return browser.post(edit.action or edit.page, edit.form | {"version": version}, follow=True)

    opened = version_on(browser, edit.page)
    ok(edit.send(ada, edit.theirs))
    now = edit.version(ada)
    assert "changed since you opened it" in press_save(opened).text
    assert edit.version(ada) == now
    press_save(version_on(browser, edit.page))
    assert edit.version(ada) != now


def test_a_correction_does_not_take_down_a_flag_that_was_raised_meanwhile(club, ada, bo, cy):
    edit = correction(ada, bo, cy)
    opened = edit.version(ada)
    ok(bo.post(f"{edit.read}flag/", {"reason": "It was Friday"}))
    assert problem(edit.send(ada, edit.mine, opened)) == (412, "changed")
    assert len(ada.read("/clubs/oak/flags/")["results"]) == 1

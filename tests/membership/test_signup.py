import re

import pytest

from games.models import Player, Token
from tests.pages import markup
from tests.people import PASSWORD, Person, ok, problem

pytestmark = pytest.mark.django_db


def sign_up(name, password=PASSWORD, **more):
    return Person().post("/players/", {"username": name, "password": password, **more})


@pytest.mark.parametrize("name", ["ada", "Zoë", "李雷", "नमस्ते", "<b>x</b>", "Mary Ann"])
def test_signing_up_gives_a_token_that_works(name):
    reply = sign_up(name, email="someone@example.org")
    assert reply.status_code == 201
    assert Person(token=reply.json()["token"]).read("/me/")["username"] == name


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("ada", "ADA"),
        ("Zo\u00eb", "Zoe\u0308"),
        ("Straße", "STRASSE"),
        ("ada", "ａｄａ"),
        ("ada", " ada "),
        ("ada", "a\u200dda"),
    ],
)
def test_a_name_is_taken_whatever_its_case_or_form(first, second):
    ok(sign_up(first))
    assert problem(sign_up(second)) == (409, "name_taken")
    token = ok(Person().post("/tokens/", {"username": second, "password": PASSWORD}))["token"]
    assert Person(token=token).read("/me/")["username"] == first


@pytest.mark.parametrize(
    "name", ["", " ", "bot:strong", "BOT:x", "ｂｏｔ：x", "x" * 41, "a\u202eb", "\u3164", 7, None]
)
def test_an_unusable_name_is_refused(name):
    assert problem(sign_up(name)) == (400, "malformed")
    assert not Player.objects.exists()


@pytest.mark.parametrize(("password", "named"), [("short", "too short"), ("password", "common")])
def test_a_weak_password_is_refused_with_the_reason(password, named):
    assert named in sign_up("ada", password).json()["detail"]
    assert not Player.objects.exists()


def test_a_wrong_password_and_an_unknown_name_get_the_same_reply(ada, anonymous):
    wrong = anonymous.post("/tokens/", {"username": "ada", "password": "guess"})
    unknown = anonymous.post("/tokens/", {"username": "nobody", "password": PASSWORD})
    assert problem(wrong) == (401, "wrong_credentials")
    assert wrong.json() == unknown.json()


def test_revoking_a_token_ends_that_one_alone(ada):
    credentials = {"username": "ada", "password": PASSWORD}
    second = Person(token=ok(ada.post("/tokens/", credentials))["token"])
    assert ada.request("DELETE", "/tokens/").status_code == 204
    assert problem(ada.get("/me/")) == (401, "not_authenticated")
    assert second.read("/me/")["username"] == "ada"
    assert ada.post("/tokens/", credentials).status_code == 201


def test_a_token_is_stored_only_as_a_hash(ada):
    assert ada.token not in str(list(Token.objects.values()))


def test_a_deactivated_players_token_stops_working(ada):
    Player.objects.update(is_active=False)
    assert problem(ada.get("/me/")) == (401, "not_authenticated")


def test_someone_with_an_account_follows_an_invite_through_the_login(club, outsider, client):
    login = re.search(
        r'Have an account\?<a href="(.*?)"', markup(client.get(club.invite_path).text)
    )[1]
    page = client.post(login, {"username": "outsider", "password": PASSWORD}, follow=True)
    assert client.post(page.request["PATH_INFO"]).url == "/clubs/oak/"
    assert outsider.get("/clubs/oak/").status_code == 200


def test_with_no_address_set_an_invite_has_the_name_that_reached_the_server(club, ada, settings):
    settings.ALLOWED_HOSTS = ["*"]

    def page():
        return ada.browser.get("/clubs/oak/manage/", headers={"Host": "laptop.test:8000"}).text

    assert f"http://laptop.test:8000{club.invite_path}" in page()
    settings.SITE_URL, settings.SITE_URL_IS_GIVEN = "https://cards.test", True
    assert f"https://cards.test{club.invite_path}" in page()

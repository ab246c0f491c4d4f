"""No new name passes for another's, and no mention outlasts its account."""

import pytest
from django.core.exceptions import ValidationError

from games.models import Player
from tests.people import PASSWORD, Person, can_log_in, ok, problem, start_match

pytestmark = pytest.mark.django_db


def sign_up(name):
    return Person().post("/players/", {"username": name, "password": PASSWORD})


def test_a_name_that_passes_for_one_of_cardclubs_own_is_refused():
    names = [
        *("Strong bot", "strong-BOT", "Strоng bоt", "Medium bot 2", "Randorn bot 1", "bοt:fierce"),
        *("ada (guest)", "ada(Guest)", "ada ❨guеst❩", "Former player k3j4", "Fоrmer pIayer"),
        *("Open seat", "The operator", "ada\u2065"),
    ]
    assert {name: sign_up(name).status_code for name in names} == dict.fromkeys(names, 400)


@pytest.mark.parametrize(
    ("taken", "twins"),
    [
        ("ada", ["аda", "АDА", "ɑdα", "а\u200dda"]),
        ("Ian", ["lan", "1an", "Ιan"]),
        ("ALI", ["аli"]),
        ("Mary", ["Маry", "rnary"]),
        ("Вера", ["Bepa"]),
        ("José", ["Jоsé"]),
        ("カ", ["力"]),
        ("علي", ["علي".replace("ي", "ی")]),
    ],
)
def test_a_name_that_passes_for_anothers_is_refused_in_any_script(taken, twins):
    ok(sign_up(taken))
    for twin in twins:
        assert problem(reply := sign_up(twin)) == (409, "name_taken")
        assert f"too like the name {taken}" in reply.json()["detail"]


def test_honest_names_are_kept():
    names = [
        *("Abbot", "Talbot", "ada bot", "Strong", "Christopher Guest", "Former", "ada (Oak)"),
        *("Anna", "Анна", "Ahha", "Άννα", "Ali", "All", "Jose", "José", "Søren", "Soren"),
        *("李明", "محمد", "דוד", "Иван Smith", "🎲", "🃏"),
    ]
    assert {name: sign_up(name).status_code for name in names} == dict.fromkeys(names, 201)


def test_accounts_that_exist_keep_their_names_but_none_can_be_renamed_to_one(ada, bo):
    for name in ("аda", "Strong bot"):
        Person.from_before(name).player.full_clean()
        assert can_log_in(name, PASSWORD)
        bo.player.username = name
        with pytest.raises(ValidationError):
            bo.player.clean()


def test_a_mention_of_a_closed_account_loses_its_name(club, ada, bo, cy, outsider):
    Person.signed_up("bo peep").joins(club)
    match_id, _ = start_match("gazump", [ada, bo])
    ok(outsider.post("/clubs/", {"slug": "elm", "name": "Elm"}))
    said = {
        "@bo, ask @BO peep or @bob at x@bo.org. @Bo ": (
            "@Former player, ask @BO peep or @bob at x@bo.org. @Former player"
        ),
        "@bo " * 125: ("@Former player " * 125).strip(),
    }
    threads = ["/clubs/oak/messages/", f"/matches/{match_id}/messages/"]
    for thread in threads:
        for text in said:
            ok(ada.post(thread, {"text": text}))
    ok(outsider.post("/clubs/elm/messages/", {"text": "@bo is another"}))
    bo.request("DELETE", "/clubs/oak/members/bo/")
    bo.request("DELETE", "/me/", {"password": PASSWORD})
    for thread in threads:
        assert [each["text"] for each in ada.read(thread)["results"]] == list(said.values())
    assert outsider.read("/clubs/elm/messages/")["results"][0]["text"] == "@bo is another"
    assert not Player.objects.accounts_named("bo").exists()
    ok(sign_up("bо"))

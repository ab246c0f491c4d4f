import pytest
from django.contrib import admin
from django.urls import reverse

from analytics.analyses.catch_up import catch_up_fully
from analytics.reviews.services.reviews import process_next_review
from games.models import Club, Match, MatchEvent, Player
from tests.pages import markup
from tests.people import PASSWORD, start_match
from tests.records import simulated, store

pytestmark = pytest.mark.django_db

CLUB_PAGES = ["/clubs/oak/", "/clubs/oak/leaderboard/", "/clubs/oak/cards/"]


@pytest.mark.parametrize("page", CLUB_PAGES)
def test_an_empty_club_says_what_to_do_next(club, ada, page):
    assert "/clubs/oak/imports/" in ada.browser.get(page).text


def test_logging_in_shows_your_clubs_and_turns(club, ada, bo, cy, client):
    match_id, _ = start_match("jazzy_gops", [ada, bo, cy])
    assert "Oak Street" not in client.get("/").text
    home = markup(
        client.post("/login/", {"username": "ADA", "password": PASSWORD}, follow=True).text
    )
    assert all(text in home for text in ("Oak Street", "<title>(1) Home", match_id))


@pytest.mark.parametrize("game", ["gazump", "jazzy_gops"])
def test_a_finished_match_is_shown_after_any_event(club, ada, game):
    store(club, [simulated(game, ["ada", "bo", "cy"])])
    match, browser = Match.objects.get(), ada.browser
    events = ada.events(match.public_id)
    # After the deal, a step is a turn or a trick.
    begins = [event["n"] for event in events if event["type"] == "roll"]
    begins = begins or [event["n"] - 2 for event in events if "trick" in event]
    boards = set()
    for at in (0, 9, 19, match.last_event):
        page = markup(browser.get(f"{match.get_absolute_url()}review/", {"at": at}).text)
        assert f">{sum(n <= at for n in begins)} of {len(begins)}<" in page
        boards.add(page.partition('class="felt')[2].partition("</section>")[0])
    assert len(boards) == 4
    assert browser.get(f"{match.get_absolute_url()}review/", {"at": "x"}).status_code == 400


def test_names_stay_text_on_every_page(club, ada):
    Club.objects.update(name="<i>club</i>")
    store(club, [simulated("gazump", ["ada", "<b>x</b>", "</script><u>"])])
    catch_up_fully()
    match = Match.objects.get().get_absolute_url()
    ada.browser.get(f"{match}review/")
    assert process_next_review()
    of_the_match = [match, f"{match}story/", f"{match}review/"]
    for page in ["/", "/play/", *CLUB_PAGES, "/clubs/oak/matches/", *of_the_match]:
        text = ada.browser.get(page).text
        assert "&lt;i&gt;club" in text
        assert not any(markup in text for markup in ("<i>club", "<b>x", "<u>"))


def test_the_admin_shows_every_table(club, operator):
    store(club, [simulated("gazump", ["ada", "bo"])])
    assert set(admin.site._registry) >= {Player, Club, Match, MatchEvent}
    for model in admin.site._registry:
        name = f"admin:games_{model._meta.model_name}"
        for url in (
            reverse(f"{name}_changelist"),
            reverse(f"{name}_change", args=[model.objects.first().pk]),
        ):
            assert operator.get(url).status_code == 200


def test_the_admin_hides_a_matchs_cards_until_it_is_over(ada, bo, operator):
    match_id, _ = start_match("gazump", [ada, bo])
    match, deal = Match.objects.get(), MatchEvent.objects.get()
    pages = [f"match/{match.pk}/change/", "matchevent/", f"matchevent/{deal.pk}/change/"]

    def shows_cards(page):
        text = operator.get(f"/admin/games/{page}", follow=True).text
        return "hands" in text or "field-snapshot" in text

    assert list(map(shows_cards, pages)) == [False] * 3
    assert operator.get("/admin/games/match/?snapshot__icontains=7").status_code == 400
    assert match_id in operator.get("/admin/games/match/?status__exact=active").text
    ada.act(match_id, "resign")
    assert list(map(shows_cards, pages)) == [True] * 3


def test_the_admin_cannot_add_change_or_delete_an_event(club, operator):
    store(club, [simulated("gazump", ["ada", "bo"])])
    event = MatchEvent.objects.first().pk
    for path in ("add", f"{event}/change", f"{event}/delete"):
        assert operator.post(f"/admin/games/matchevent/{path}/", {"post": "yes"}).status_code == 403


def test_the_admin_keeps_names_unique(ada, operator):
    form = {"username": "ADA", "password1": PASSWORD, "password2": PASSWORD}
    assert operator.post("/admin/games/player/add/", form).status_code == 200
    assert operator.post("/admin/games/player/add/", {**form, "username": "di"}).status_code == 302
    assert Player.objects.count() == 3


def test_the_admin_changes_nothing_of_a_club_that_a_service_guards(club, operator):
    form = {"name": "Elm", "visibility": "public", "slug": "Elm", "time_zone": "London"}
    form |= {"memberships-TOTAL_FORMS": 1, "memberships-INITIAL_FORMS": 1}
    form |= {"memberships-0-id": club.memberships.first().pk, "memberships-0-DELETE": "on"}
    assert operator.post(f"/admin/games/club/{club.pk}/change/", form).status_code == 302
    club.refresh_from_db()
    assert (club.name, club.slug, club.time_zone) == ("Elm", "oak", "UTC")
    assert club.memberships.count() == 3

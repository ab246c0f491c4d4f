"""Every route, as organiser, member, outsider and anonymous. A route with no rule here fails."""

import json
import re
from copy import copy, deepcopy
from datetime import date

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver

from analytics.charts.plotly_script import PATH as PLOTLY
from analytics.models import Mistake
from analytics.shared.advice import is_a_choice
from config.http.request_validation import MAX_BODY_BYTES
from games.clubs.services.seasons import set_season
from games.models import Club, Player, Seat
from games.notifications.services import channels
from games.rules.record import Record
from tests.people import PASSWORD, ok
from tests.receivers import subscription
from tests.records import simulated, store
from tests.tournaments.events import cup
from tests.web.queries import query_for

pytestmark = pytest.mark.django_db

# Who gets through, as (organiser, member, outsider of a private club, of a public one, anonymous
# at a private club, at a public one). "login" is 401 from the API, and the login page otherwise.
IN = "in"
ANYONE = (IN, IN, IN, IN, IN, IN)
LOGGED_IN = (IN, IN, IN, IN, "login", "login")
READERS = (IN, IN, 404, IN, 404, IN)
LOGGED_IN_READERS = (IN, IN, 404, IN, "login", "login")
MEMBERS = (IN, IN, 404, 403, "login", "login")
ORGANISERS = (IN, 403, 404, 403, "login", "login")
OWNER = (IN, 404, 404, 404, "login", "login")
OPERATOR = (403, 403, 403, 403, "login", "login")
NOBODY = (404,) * 6
LINK_HOLDER = (404, 404, 404, 404, "login", "login")
# The organiser created the match and sits in it. The member does not.
SEATED = CREATOR = ORGANISERS

DAYS = {"name": "Spring", "first_day": "2024-04-01", "last_day": "2024-06-30"}
LOGIN = {"username": "cy", "password": PASSWORD}

RESULT = {
    "game": "gazump",
    "date": "2024-01-01",
    "players": [{"name": "ada", "place": 1}, {"name": "bo"}],
}
PLACINGS = {"players": [{"name": "ada", "place": 1}, {"name": "cy"}]}
SWAP = {"leaving": "cy", "arriving": "di"}
SAID = {"text": "Hello"}
API = {
    "POST players/": (ANYONE, {**LOGIN, "username": "new"}),
    "POST tokens/": (ANYONE, LOGIN),
    "GET DELETE tokens/": LOGGED_IN,
    "DELETE tokens/{token}/": OWNER,
    "PUT me/password/": (LOGGED_IN, {"password": PASSWORD, "new_password": "another long one"}),
    "GET POST me/push/": (LOGGED_IN, subscription("https://push.test/")[0]),
    "GET matches/{finished}/review/": READERS,
    "GET matches/{active}/hint/": SEATED,
    "GET PATCH me/": LOGGED_IN,
    "DELETE me/": (LOGGED_IN, LOGIN),
    "PUT DELETE me/vacation/": (LOGGED_IN, {"days": 1}),
    "GET POST me/channels/": (LOGGED_IN, {"url": "https://chat.test/"}),
    "PUT DELETE me/channels/{channel}/": (OWNER, {"kinds": []}),
    "POST me/channels/{channel}/test/": OWNER,
    "POST me/channels/{channel}/turn-on/": OWNER,
    "POST push/renew/": (NOBODY, dict.fromkeys(["old", "new"], subscription("https://a.test/")[0])),
    "GET me/alerts/": LOGGED_IN,
    "GET me/feed/": LOGGED_IN,
    "GET DELETE me/news/": LOGGED_IN,
    "DELETE me/news/offer/": LOGGED_IN,
    "GET POST me/practice/": LOGGED_IN,
    "POST me/practice/{puzzle}/answer/": (OWNER, {"move": None}),
    "GET me/progress/": LOGGED_IN,
    "POST visitors/": (ANYONE, {"game": "gazump"}),
    "GET clubs/{slug}/daily/": READERS,
    "POST clubs/{slug}/daily/": MEMBERS,
    "GET clubs/{slug}/daily/week/": READERS,
    # None of them has finished the deal.
    "GET clubs/{slug}/daily/tricks/": (403, *ORGANISERS[1:]),
    "GET clubs/{slug}/changes/": MEMBERS,
    "GET POST clubs/{slug}/shares/": (ORGANISERS, {"game": "gazump"}),
    "DELETE clubs/{slug}/shares/{share}/": ORGANISERS,
    "GET boards/{share}/": ANYONE,
    "GET boards/{share}/board.svg": ANYONE,
    "DELETE me/alerts/{alert}/": OWNER,
    "GET POST clubs/": (LOGGED_IN, {"slug": "new", "name": "New"}),
    "GET clubs/{slug}/": READERS,
    "PATCH clubs/{slug}/": ORGANISERS,
    "POST clubs/{slug}/invite/": ORGANISERS,
    "GET clubs/{slug}/invite/qr.svg": ORGANISERS,
    "GET clubs/{slug}/log/": MEMBERS,
    "GET clubs/{slug}/members/": READERS,
    "POST clubs/{slug}/members/": (LOGGED_IN, {"invite_code": "code"}),
    "PUT DELETE clubs/{slug}/members/{player}/": (ORGANISERS, {"role": "organiser"}),
    "GET clubs/{slug}/removed/": ORGANISERS,
    "DELETE clubs/{slug}/removed/{removed}/": ORGANISERS,
    "GET front-page/": ANYONE,
    "PUT DELETE front-page/{slug}/": OPERATOR,
    "GET clubs/{slug}/guests/": READERS,
    "GET POST clubs/{slug}/guests/{guest}/merge/": (ORGANISERS, {"into": "cy"}),
    "GET clubs/{slug}/aliases/": ORGANISERS,
    "DELETE clubs/{slug}/aliases/{alias}/": ORGANISERS,
    "GET clubs/{slug}/seasons/": READERS,
    "POST clubs/{slug}/seasons/": (ORGANISERS, DAYS),
    "PUT DELETE clubs/{slug}/seasons/{season}/": (ORGANISERS, DAYS),
    "GET PUT DELETE clubs/{slug}/webhook/": (ORGANISERS, {"url": "https://chat.test/"}),
    "POST clubs/{slug}/webhook/test/": ORGANISERS,
    "POST clubs/{slug}/webhook/turn-on/": ORGANISERS,
    "GET clubs/{slug}/leaderboard/": READERS,
    "GET clubs/{slug}/champions/": READERS,
    "GET clubs/{slug}/players/{player}/": READERS,
    "GET clubs/{slug}/highlights/": READERS,
    "GET clubs/{slug}/moves.csv": READERS,
    "GET clubs/{slug}/cards/": READERS,
    "GET clubs/{slug}/cards/{card}/": READERS,
    "GET clubs/{slug}/explorer/": READERS,
    "GET clubs/{slug}/explorer/cases/": READERS,
    "GET clubs/{slug}/compare/": READERS,
    "GET clubs/{slug}/season-report/": READERS,
    "GET clubs/{slug}/figures/{figure}/cases/": READERS,
    "GET clubs/{slug}/figures/": READERS,
    "GET clubs/{slug}/figures/{figure}/": READERS,
    "GET clubs/{slug}/figures/{figure}/csv/": READERS,
    "POST clubs/{slug}/results/": (MEMBERS, RESULT),
    "POST DELETE matches/{at_table}/flag/": (MEMBERS, {"reason": "A test"}),
    "GET clubs/{slug}/flags/": MEMBERS,
    "DELETE clubs/{slug}/guests/{idle_guest}/": ORGANISERS,
    "GET clubs/{slug}/imports/": ORGANISERS,
    # The organiser gets as far as being told that JSON is no file.
    "POST clubs/{slug}/imports/": (400, *ORGANISERS[1:]),
    "GET PATCH DELETE clubs/{slug}/imports/{upload}/": (ORGANISERS, {"game": "gazump"}),
    "POST clubs/{slug}/imports/{upload}/store/": ORGANISERS,
    "POST clubs/{slug}/imports/{import}/undo/": ORGANISERS,
    "POST me/email/": LOGGED_IN,
    "POST me/email/confirm/": (LINK_HOLDER, {"token": "forged"}),
    # Each gets as far as being told that there is no mail server.
    "POST me/email/resend/": (422, 422, 422, 422, "login", "login"),
    "PUT matches/{at_table}/result/": (ORGANISERS, RESULT),
    "GET clubs/{slug}/archive/": MEMBERS,
    "GET clubs/{slug}/results.csv": MEMBERS,
    "GET clubs/{slug}/results.xlsx": MEMBERS,
    "GET matches/": LOGGED_IN,
    "POST matches/": (MEMBERS, {"game": "gazump", "club": "oak", "players": ["ada", "bo"]}),
    "GET matches/{active}/": READERS,
    "GET matches/{active}/events/": READERS,
    "GET matches/{finished}/record/": READERS,
    "POST matches/{open}/join/": MEMBERS,
    "POST matches/{open}/decline/": LOGGED_IN_READERS,
    "POST matches/{open}/leave/": LOGGED_IN_READERS,
    "POST matches/{open}/start/": CREATOR,
    "POST matches/{open}/cancel/": CREATOR,
    "PUT matches/{open}/seats/{seat}/": (CREATOR, {"player": None}),
    "POST matches/{active}/moves/": (SEATED, {"turn": 0, "type": "bid", "card": "K"}),
    "PUT matches/{active}/orders/": SEATED,
    "POST matches/{active}/resign/": SEATED,
    "POST matches/{active}/return/": SEATED,
    "POST matches/{finished}/rematch/": SEATED,
    "POST DELETE matches/{finished}/void/": (ORGANISERS, {"reason": "A test"}),
    "GET clubs/{slug}/tournaments/": READERS,
    "POST clubs/{slug}/tournaments/": (
        ORGANISERS,
        {"name": "A", "game": "gazump", "format": "cup"},
    ),
    **{
        f"GET tournaments/{{cup}}/{part}": READERS
        for part in ("", "qr.svg", "entrants/", "tables/", "standings/")
    },
    "PATCH tournaments/{cup}/": (ORGANISERS, {"name": "Summer"}),
    "DELETE tournaments/{cup}/": ORGANISERS,
    "POST tournaments/{spare}/tables/": (ORGANISERS, {"players": ["spare", "sparer"]}),
    "POST tournaments/{at_final}/final/": ORGANISERS,
    "POST tournaments/{cup}/entrants/": MEMBERS,
    "DELETE tournaments/{cup}/entrants/{player}/": ORGANISERS,
    "POST tournaments/{cup}/start/": ORGANISERS,
    "POST tournaments/{second_round}/rounds/": (ORGANISERS, {"round": 2}),
    "POST tournaments/{cup}/finish/": (ORGANISERS, {"leave_unplayed": True}),
    "POST tournaments/{cup}/cancel/": ORGANISERS,
    "PUT tournaments/{cup}/tables/{table}/result/": (SEATED, PLACINGS),
    "POST tournaments/{cup}/tables/{table}/settle/": ORGANISERS,
    "POST tournaments/{cup}/tables/{table}/swap/": (ORGANISERS, SWAP),
    "GET POST clubs/{slug}/messages/": (MEMBERS, SAID),
    "GET POST tournaments/{cup}/messages/": (MEMBERS, SAID),
    "GET POST matches/{active}/messages/": (SEATED, SAID),
    "PUT clubs/{slug}/messages/read/": (MEMBERS, {"id": 1}),
    "PUT tournaments/{cup}/messages/read/": (MEMBERS, {"id": 1}),
    "PUT matches/{active}/messages/read/": (SEATED, {"id": 1}),
    "DELETE messages/{message}/": (IN, 403, 404, 404, "login", "login"),
    "GET me/unread/": LOGGED_IN,
    "GET me/mutes/": LOGGED_IN,
    "PUT DELETE me/mutes/{name}/": LOGGED_IN,
    "GET schema/": ANYONE,
    "GET games/{game}/figures/": ANYONE,
    "GET games/{game}/figures/{figure}/csv/": ANYONE,
    "GET docs/": ANYONE,
}

PAGES = {
    "GET ": ANYONE,
    "GET healthz": ANYONE,
    f"GET {PLOTLY}": ANYONE,
    "GET POST login/": (ANYONE, LOGIN),
    "POST logout/": ANYONE,
    "GET POST signup/": (ANYONE, {**LOGIN, "username": "new"}),
    "GET POST join/{code}/": (ANYONE, {**LOGIN, "username": "new"}),
    "GET POST unsubscribe/{forged}/": NOBODY,
    "GET POST account/close/": (LOGGED_IN, LOGIN),
    "GET found/": LOGGED_IN,
    "GET feed/": LOGGED_IN,
    "POST feed/clear/": LOGGED_IN,
    "POST account/decline-notices/": LOGGED_IN,
    "GET POST practice/": LOGGED_IN,
    "GET POST practice/{puzzle}/": OWNER,
    "GET POST try/": (ANYONE, {"game": "gazump"}),
    "GET clubs/{slug}/daily/": READERS,
    "POST clubs/{slug}/daily/play/": MEMBERS,
    "GET boards/{share}/": ANYONE,
    "GET POST clubs/{slug}/shares/": (ORGANISERS, {"game": "gazump", "span": "all_time"}),
    "GET POST clubs/{slug}/shares/{share}/end/": ORGANISERS,
    "GET clubs/{slug}/results/": MEMBERS,
    "GET POST matches/{at_table}/flag/": (MEMBERS, {"reason": "A test"}),
    "POST matches/{at_table}/unflag/": MEMBERS,
    "GET POST clubs/{slug}/guests/{idle_guest}/delete/": ORGANISERS,
    "POST account/email/": LOGGED_IN,
    "GET POST account/email/confirm/{forged}/": LINK_HOLDER,
    "POST account/email/resend/": LOGGED_IN,
    "POST account/alerts/{alert}/dismiss/": OWNER,
    "GET matches/{at_table}/correct/": ORGANISERS,
    "GET clubs/{slug}/imports/": ORGANISERS,
    "GET POST clubs/{slug}/imports/{import}/": ORGANISERS,
    "GET POST clubs/{slug}/imports/{import}/undo/": ORGANISERS,
    "GET clubs/{slug}/tournaments/": READERS,
    "GET clubs/{slug}/tournaments/new/": ORGANISERS,
    "GET tournaments/{cup}/": READERS,
    "GET tournaments/{cup}/screen/": READERS,
    "GET tournaments/{cup}/settings/": ORGANISERS,
    "GET POST tournaments/{cup}/delete/": ORGANISERS,
    "POST tournaments/{cup}/tables/": ORGANISERS,
    "POST tournaments/{cup}/final/": ORGANISERS,
    "POST tournaments/{cup}/enter/": MEMBERS,
    "GET POST tournaments/{cup}/entrants/": ORGANISERS,
    "GET POST tournaments/{cup}/entrants/{player}/withdraw/": ORGANISERS,
    "POST tournaments/{cup}/start/": ORGANISERS,
    "POST tournaments/{cup}/rounds/": ORGANISERS,
    "GET POST tournaments/{cup}/finish/": (ORGANISERS, {"leave_unplayed": "on"}),
    "GET POST tournaments/{cup}/cancel/": ORGANISERS,
    "GET tournaments/{cup}/tables/{table}/result/": SEATED,
    "GET POST tournaments/{cup}/tables/{table}/settle/": ORGANISERS,
    "GET tournaments/{cup}/tables/{table}/swap/": ORGANISERS,
    "GET POST clubs/{slug}/talk/": (MEMBERS, SAID),
    "GET POST tournaments/{cup}/talk/": (MEMBERS, SAID),
    "GET POST matches/{active}/talk/": (SEATED, SAID),
    "GET account/mutes/": LOGGED_IN,
    "GET rules/": ANYONE,
    "GET waiting/": ANYONE,
    "GET manifest.webmanifest": ANYONE,
    "GET service-worker.js": ANYONE,
    "GET forgotten/": ANYONE,
    "GET POST reset/{player}/{forged}/": NOBODY,
    "GET POST setup/{forged}/": NOBODY,
    "GET POST operator/": (OPERATOR, LOGIN),
    "GET POST operator/remove-demo/": OPERATOR,
    "POST operator/front-page/{slug}/": OPERATOR,
    "POST invitations/answer/": (LOGGED_IN, {"name": "cy"}),
    "POST clubs/{slug}/removed/{removed}/readmit/": ORGANISERS,
    "GET POST account/": LOGGED_IN,
    "GET account/notices/": LOGGED_IN,
    "POST account/notices/{channel}/": OWNER,
    "GET account/vacation/": LOGGED_IN,
    "GET account/tokens/": LOGGED_IN,
    "POST account/tokens/{token}/revoke/": OWNER,
    "GET account/password/": LOGGED_IN,
    "GET play/": LOGGED_IN,
    "POST play/bot/": (LOGGED_IN, {"game": "gazump"}),
    "GET matches/": LOGGED_IN,
    "GET clubs/{slug}/matches/": READERS,
    "GET clubs/{slug}/webhook/": ORGANISERS,
    "POST clubs/{slug}/webhook/change/": ORGANISERS,
    "GET matches/{finished}/review/": READERS,
    "GET matches/{active}/hint/": SEATED,
    "GET matches/{finished}/review/{choice}/": READERS,
    "POST matches/{open}/join/": MEMBERS,
    "POST matches/{open}/leave/": LOGGED_IN_READERS,
    "POST matches/{open}/start/": CREATOR,
    "GET POST matches/{open}/cancel/": CREATOR,
    "POST matches/{open}/seats/{seat}/": CREATOR,
    "POST matches/{active}/move/": SEATED,
    "POST matches/{active}/orders/": SEATED,
    "GET POST matches/{active}/resign/": SEATED,
    "POST matches/{active}/return/": SEATED,
    "POST matches/{finished}/rematch/": SEATED,
    "GET clubs/{slug}/": READERS,
    "GET clubs/{slug}/leaderboard/": READERS,
    "GET clubs/{slug}/cards/": READERS,
    "GET clubs/{slug}/cards/{card}/": READERS,
    "GET clubs/{slug}/explorer/": READERS,
    "GET clubs/{slug}/explorer/cases/": READERS,
    "GET clubs/{slug}/compare/": READERS,
    "GET clubs/{slug}/season-report/": READERS,
    "GET clubs/{slug}/figures/{figure}/cases/": (READERS, {"row": "7"}),
    "GET clubs/{slug}/players/{player}/": READERS,
    "GET clubs/{slug}/log/": MEMBERS,
    "GET clubs/{slug}/manage/": ORGANISERS,
    "GET POST clubs/{slug}/settings/": (
        ORGANISERS,
        {"name": "New", "visibility": "public", "time_zone": "UTC"},
    ),
    "GET POST clubs/{slug}/invite/": ORGANISERS,
    "GET POST clubs/{slug}/members/{player}/": (ORGANISERS, {"role": "organiser"}),
    "GET POST clubs/{slug}/members/{player}/remove/": ORGANISERS,
    "GET clubs/{slug}/guests/{guest}/merge/": ORGANISERS,
    "GET POST clubs/{slug}/aliases/": (ORGANISERS, {"remove": "Cyrus"}),
    "GET POST clubs/{slug}/seasons/": (ORGANISERS, DAYS),
    "GET POST clubs/{slug}/seasons/{season}/": (ORGANISERS, DAYS),
    "GET POST clubs/{slug}/seasons/{season}/remove/": ORGANISERS,
    "GET matches/{active}/": READERS,
    "GET matches/{active}/story/": READERS,
    "POST matches/{active}/dismiss/": READERS,
    "GET POST matches/{finished}/void/": (ORGANISERS, {"reason": "A test"}),
    "POST matches/{finished}/restore/": ORGANISERS,
}


def rules():
    for prefix, table in (("api/v1/", API), ("", PAGES)):
        for key, rule in table.items():
            *methods, route = key.split(" ")
            who, body = rule if len(rule) == 2 else (rule, {})
            for method in methods:
                yield method, prefix + route, who, body


def routes(patterns, prefix=""):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield prefix + str(pattern.pattern), pattern.callback
        elif pattern.app_name != "admin":
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))


def test_every_route_and_every_method_of_the_api_has_a_rule():
    ruled = {(method, re.sub("{.*?}", "*", route)) for method, route, _, _ in rules()}
    for pattern, view in routes(get_resolver().url_patterns):
        route = re.sub("<.*?>", "*", pattern)
        assert route in {each for _, each in ruled}
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
            assert (method, route) in ruled or not hasattr(
                getattr(view, "cls", None), method.lower()
            )


@pytest.fixture
def things(club, ada, cy, outsider, receiver):
    Club.objects.update(invite_code="code")
    Player.objects.update(email="someone@example.org")
    store(club, [simulated("gazump", ["ada", "di"])])
    finished = club.matches.get().public_id
    body = {"game": "gazump", "club": "oak", "players": ["ada", "bot:random", None, None]}
    open_match = ok(ada.post("/matches/", body))["id"]
    body = {"game": "jazzy_gops", "club": "oak", "players": ["ada", "bot:random", "bot:random"]}
    winter = set_season(ada.player, "oak", "Winter", date(2024, 1, 1), date(2024, 3, 1))
    channels.set_club_webhook(ada.player, "oak", receiver.url, "json")
    running, second_round = (cup(ada, [ada, cy], "gazump") for _ in range(2))
    ok(running.post("entrants", {"player": "di"}))
    second_round.finish_all()
    spare, at_final = (cup(ada, [ada, cy], "gazump", rounds=2, final_table=True) for _ in range(2))
    for name in ("spare", "sparer"):
        ok(spare.post("entrants", {"player": name, "add_guest": True}))
    for round in (2, 3):
        at_final.finish_all()
        ok(at_final.seat(round))
    steps = Record.parse(ada.read(f"/matches/{finished}/record/")).steps()
    n, step = next((n, step) for n, step in enumerate(steps) if is_a_choice(step))
    seat = Seat.objects.get(match__public_id=finished, number=step.event["seat"])
    slip = Mistake.objects.create(seat=seat, n=n, is_instructive=True)
    return {
        "cup": running.id,
        "spare": spare.id,
        "at_final": at_final.id,
        "second_round": second_round.id,
        "table": running.tables()[0]["id"],
        "message": ok(cy.post("/clubs/oak/messages/", SAID))["id"],
        "name": "cy",
        "slug": "oak",
        "code": "code",
        "forged": "forged",
        "figure": "cards",
        "card": "7",
        "game": "gazump",
        "seat": 1,
        "choice": 2,
        "at_table": ok(ada.post("/clubs/oak/results/", RESULT))["id"],
        "import": club.imports.create(is_archive=True, stage="stored").public_id,
        "upload": club.imports.create(is_archive=True, stage="checked", preview={}).public_id,
        "token": ada.player.tokens.get().public_id,
        "player": cy.player.public_id,
        "guest": club.guests.get(username="di").public_id,
        "idle_guest": club.guests.create(username="Typo").public_id,
        "alias": club.guests.create(username="Cyrus", merged_into=cy.player).public_id,
        "removed": club.removals.create(
            player=Player.objects.create(username="ed")
        ).player.public_id,
        "season": winter.public_id,
        "channel": channels.add_webhook(ada.player, receiver.url, "json").public_id,
        "alert": ada.player.alerts.create(text="A test", path="/").public_id,
        "share": club.shares.create(game="gazump").public_id,
        "puzzle": slip.puzzles.create(player=ada.player, run=1, place=1).public_id,
        "open": open_match,
        "active": ok(ada.post("/matches/", body))["id"],
        "finished": finished,
    }


def outcome(person, browser, method, route, body):
    """Whatever the request changes is undone."""
    browser = copy(browser)
    browser.cookies = deepcopy(browser.cookies)
    with transaction.atomic():
        if route.startswith("api/"):
            path = route.removeprefix("api/v1")
            path += f"?{query_for(path)}" * (method == "GET")
            reply = person.request(method, path, None if method == "GET" else body)
        else:
            reply = getattr(browser, method.lower())(f"/{route}", body)
        transaction.set_rollback(True)
    if reply.status_code == 401 or reply.headers.get("Location", "").startswith("/login/"):
        return "login"
    return IN if reply.status_code < 400 else reply.status_code


@pytest.mark.slow
def test_each_route_lets_in_just_those_whom_its_rule_names(things, ada, bo, outsider, anonymous):
    visits = [(ada, "private"), (bo, "private")]
    visits += [(who, club) for who in (outsider, anonymous) for club in ("private", "public")]
    found, expected = {}, {}
    browsers = {person: person.browser for person, _ in visits}
    for method, route, who, body in rules():
        if who == READERS and not route.startswith("api/"):
            who = (*who[:4], "login", IN)
        expected[method, route], found[method, route] = who, ()
        for person, visibility in visits:
            Club.objects.update(visibility=visibility)
            found[method, route] += (
                outcome(person, browsers[person], method, route.format(**things), body),
            )
    assert found == expected


def test_the_admin_is_for_operators_only(club, ada):
    assert ada.browser.get("/admin/games/match/").url.startswith("/admin/login/")


POISONS = {
    "NUL": ("%00", "\\u0000"),
    "lone surrogate": ("%ED%A0%80", "\\ud800"),
}


@pytest.mark.parametrize(("in_url", "in_json"), POISONS.values(), ids=POISONS)
def test_text_that_cannot_be_stored_is_400_on_every_route(things, ada, in_url, in_json):
    browser, form = ada.browser, "application/x-www-form-urlencoded"
    for method, route, _, body in rules():
        path = f"/{route.format(**things)}"
        if path == "/healthz":
            continue
        replies = [browser.generic(method, f"{path}?game=a{in_url}")]
        if method != "GET":
            replies.append(browser.generic(method, path, f"name=a{in_url}", form))
        if body and method in ("POST", "PUT") and route.startswith("api/"):
            for key in body:
                text = json.dumps({**body, key: "POISON"}).replace("POISON", in_json)
                replies.append(ada.request(method, path.removeprefix("/api/v1"), text))
        assert {reply.status_code for reply in replies} == {400}, (method, route)


@pytest.mark.parametrize("number", ["9" * 20, "-" + "9" * 400, "1e999", "NaN"])
def test_a_huge_number_is_400_wherever_it_is_sent(things, ada, number):
    active = f"/matches/{things['active']}"
    replies = [
        ada.post(f"{active}/moves/", f'{{"turn": {number}, "type": "bid", "card": "K"}}'),
        ada.put(f"{active}/orders/", f'{{"plan": {{}}, "deal": {number}}}'),
        ada.put("/me/vacation/", f'{{"days": {number}}}'),
        ada.get(f"{active}/events/?after={number}"),
        ada.get(f"{active}/events/?wait={number}"),
        ada.get(f"/clubs/oak/cards/?game=gazump&players={number}"),
        ada.browser.get(f"/matches/?page={number}"),
    ]
    assert [reply.status_code for reply in replies] == [400] * len(replies)


def test_a_form_past_the_body_limit_is_refused_whole(ada):
    reply = ada.browser.post("/account/tokens/", {"name": "x", "more": "x" * MAX_BODY_BYTES})
    assert (reply.status_code, ada.player.tokens.count()) == (413, 1)


@pytest.mark.slow
def test_an_unknown_parameter_is_400_on_every_route_of_the_api(things, ada):
    for method, route, _, body in rules():
        if route.startswith("api/") and not re.search("/(schema|docs|boards)/", route):
            path = route.format(**things).removeprefix("api/v1")
            reply = ada.request(method, f"{path}?colour=red", None if method == "GET" else body)
            assert (reply.status_code, "“colour”" in reply.json()["detail"]) == (400, True), route

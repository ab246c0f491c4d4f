"""Players as tests use them: through the API, in this process or against a running server."""

import itertools
from random import Random

import httpx
from django.test import Client

from games.accounts.services import issue_token
from games.membership.services import profiles
from games.models import Player

PASSWORD = "thirteen diamonds"


_sign_ups = itertools.count()


class Person:
    """Calls the API in this process. With no token, an anonymous reader."""

    def __init__(self, name=None, token=None, player=None):
        self.name, self.token, self.player = name, token, player
        self.http = Client()

    @classmethod
    def signed_up(cls, name):
        player = profiles.register_player(name, PASSWORD)
        return cls(name, issue_token(player), player)

    @classmethod
    def from_before(cls, name):
        """An account whose name an older release let through."""
        player = Player(username=name)
        player.set_password(PASSWORD)
        player.save()
        return cls(name, issue_token(player), player)

    def joins(self, club):
        ok(self.post(f"/clubs/{club.slug}/members/", {"invite_code": club.invite_code}))
        return self

    def request(self, method, path, body=None, headers=None):
        authorization = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        url = path if path.startswith("http") else f"/api/v1{path}"
        return self._send(method, url, body, {**authorization, **(headers or {})})

    def _send(self, method, url, body, headers):
        send = getattr(self.http, method.lower())
        if body is None and method == "GET":
            return send(url, headers=headers)
        return send(url, "" if body is None else body, "application/json", headers=headers)

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, body=None, **headers):
        return self.request("POST", path, body, headers)

    def put(self, path, body):
        return self.request("PUT", path, body)

    def act(self, match_id, action):
        return self.post(f"/matches/{match_id}/{action}/")

    def read(self, path):
        return ok(self.get(path))

    def match(self, match_id):
        return self.read(f"/matches/{match_id}/")

    def events(self, match_id):
        return self.read(f"/matches/{match_id}/events/")["results"]

    def move(self, match_id, move):
        return self.post(f"/matches/{match_id}/moves/", move)

    @property
    def browser(self):
        """A client with this person's login cookie."""
        client = Client()
        if self.player:
            client.force_login(self.player)
        return client


class RemotePerson(Person):
    """Calls a running server over HTTP."""

    def __init__(self, url, name=None):
        super().__init__(name)
        self.http = httpx.Client(base_url=url, timeout=70, trust_env=False, verify=False)
        if name:
            # Each from elsewhere, or the tests that share a server would pass its sign-up limit.
            elsewhere = {"X-Forwarded-For": f"10.0.0.{next(_sign_ups) % 250}"}
            account = {"username": name, "password": PASSWORD}
            self.token = ok(self.request("POST", "/players/", account, elsewhere))["token"]

    def at(self, url):
        """The same player, on a connection of their own to this address."""
        twin = RemotePerson(url)
        twin.name, twin.token = self.name, self.token
        return twin

    def _send(self, method, url, body, headers):
        return self.http.request(method, url, json=body, headers=headers)


def ok(response):
    assert response.status_code in (200, 201), response.content
    return response.json()


def problem(response):
    """The status and code of a reply that must be a problem."""
    assert response.headers["Content-Type"] == "application/problem+json", response.content
    body = response.json()
    assert body["status"] == response.status_code
    assert body["detail"]
    return response.status_code, body["code"]


def start_match(game, people, **settings):
    """A started match's id, and its people in seat order."""
    body = {"game": game, "players": [person.name for person in people], **settings}
    match_id = ok(people[0].post("/matches/", body))["id"]
    for person in people:
        match = ok(person.post(f"/matches/{match_id}/join/"))
    return match_id, sorted(people, key=lambda person: match["players"].index(person.name))


def play_to_the_end(match_id, seated, seed=0, after_each_move=None):
    rng = Random(seed)
    match = seated[0].match(match_id)
    while match["status"] == "active":
        person = seated[rng.choice(match["waiting_on"])]
        match = ok(person.move(match_id, rng.choice(person.match(match_id)["legal_moves"])))
        if after_each_move:
            after_each_move(match)
    return match


def can_log_in(name, password):
    return Person().post("/tokens/", {"username": name, "password": password}).status_code == 201


def own_moves(person, match_id):
    seat = person.match(match_id)["seat"]
    return [e for e in person.events(match_id) if e.get("seat") == seat and e["source"] == "player"]


def against_bots(person, game, count, **settings):
    """A started match's id."""
    players = [person.name, *["bot:strong"] * count]
    return ok(person.post("/matches/", {"game": game, "players": players, **settings}))["id"]


def follow(person, path, after=0):
    """All that a feed has after an id."""
    page = person.read(f"{path}?after={after}")
    entries = page["results"]
    while page["next"]:
        page = person.read(page["next"])
        entries += page["results"]
    return entries


def login_cookie(url, name):
    browser = RemotePerson(url).http
    token = browser.get("/login/").cookies["csrftoken"]
    form = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": token}
    return browser.post("/login/", data=form).cookies["sessionid"]

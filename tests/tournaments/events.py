"""Tournaments as tests run them, through the API."""

from games.membership.services import members
from tests.pages import words
from tests.people import Person, ok


def join(club, count):
    """New members, called p0, p1 and so on."""
    people = [Person.signed_up(f"p{n}") for n in range(count)]
    for person in people:
        members.join_club(person.player, club.slug, club.invite_code)
    return people


class Event:
    def __init__(self, organiser, people, *, start=True, slug="oak", **settings):
        self.organiser, self.people = organiser, {each.name: each for each in people}
        self.id = ok(organiser.post(f"/clubs/{slug}/tournaments/", {"name": "Spring", **settings}))[
            "id"
        ]
        self.path = f"/tournaments/{self.id}/"
        for person in people:
            ok(person.post(f"{self.path}entrants/"))
        if start:
            ok(self.post("start"))

    def post(self, action, body=None):
        return self.organiser.post(f"{self.path}{action}/", body)

    def seat(self, round):
        return self.post("rounds", {"round": round})

    def withdraw(self, name):
        assert self.organiser.request("DELETE", f"{self.path}entrants/{name}/").status_code == 204

    def edit(self, **settings):
        return self.organiser.request("PATCH", self.path, settings)

    def page(self, part="", by=None):
        return words((by or self.organiser).browser.get(f"{self.path}{part}").text)

    def sitting_out(self, round):
        seated = {name for table in self.tables(round=round) for name in table["players"]}
        return set(self.standings()) - seated

    @property
    def status(self):
        return self.organiser.read(self.path)["status"]

    def tables(self, **wanted):
        found = self.organiser.read(f"{self.path}tables/?limit=200")["results"]
        return [table for table in found if wanted.items() <= table.items()]

    def standings(self):
        return {
            row["player"]: row for row in self.organiser.read(f"{self.path}standings/")["results"]
        }

    def points(self):
        return {name: row["points"] for name, row in self.standings().items()}

    def report(self, table, order=None, by=None):
        """By default, the players finish in the order of their names."""
        players = [
            {"name": n, "place": p} for p, n in enumerate(order or sorted(table["players"]), 1)
        ]
        return (by or self.organiser).put(
            f"{self.path}tables/{table['id']}/result/", {"players": players}
        )

    def finish(self, table):
        """On phones, all but the first by name resign."""
        if table["match"] is None:
            return ok(self.report(table))
        return [
            ok(self.people[name].act(table["match"], "resign"))
            for name in sorted(table["players"])[1:]
        ]

    def finish_all(self):
        for table in self.tables(status="playing"):
            self.finish(table)


def cup(organiser, people, game="jazzy_gops", **settings):
    return Event(organiser, people, game=game, format="cup", **{"real_cards": True, **settings})


def league(organiser, people, game="jazzy_gops", **settings):
    return Event(organiser, people, game=game, format="league", **settings)

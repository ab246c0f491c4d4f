"""After any changes, a club's files add nothing, and its figures and its mirrors are right."""

import csv
import io
from datetime import timedelta
from random import Random

import pytest
from django.core.management import call_command

from analytics.analyses.catch_up import catch_up_fully, rebuild_figures
from games.clubs.selectors import former_members_of, people_of
from games.membership.services.account_deletion import erase_player
from games.models import Import, Player
from games.rules.record import verdict
from tests.figures.helpers import all_figures
from tests.history.helpers import Mirror, download, result
from tests.people import Person, ok, start_match
from tests.records import as_lines, simulated

pytestmark = pytest.mark.django_db

ZONES = ("UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago", "Europe/London")
DOWNLOADS = {
    "results.csv": "import_results",
    "results.xlsx": "import_results",
    "archive/": "import_archive",
}
STEPS = 30


class History:
    """Few names and days, so that equal results are common."""

    def __init__(self, rng, club, organiser, members, run, time):
        self.rng, self.club, self.ada, self.run, self.time = rng, club, organiser, run, time
        self.members, self.lobby = members, "none"
        self.files = {}
        """What must add nothing from now on, by the import that holds it or by its download."""

    def play(self):
        self.club.refresh_from_db()
        people = {each.name_key: each.username for each in people_of(self.club)}
        names = sorted(people.values()) + ["Di", "Ed"] * (len(people) < 4)
        day = self.club.today() - timedelta(days=self.rng.choice([0, 0, 1]))
        return self.rng.sample(sorted(set(names))[-4:], 2), str(day)

    def answer(self):
        return self.rng.choice(["add", "add", "replace", "skip"])

    def results(self):
        return list(self.club.matches.filter(last_event__lt=0).order_by("pk"))

    def enter(self):
        names, day = self.play()
        self.ada.post("/clubs/oak/results/", result(*names, date=day))

    def load(self):
        plays = [self.play() for _ in range(4)]
        rows = [f"{day},Gazump,{','.join(names)}" for names, day in plays]
        sheet = "\n".join(
            [
                "Date,Game,1st,2nd",
                *rows,
                rows[0],
                f"2025-01-01,Gazump,ada,N{len(self.files)}{self.rng.random():.3f}",
            ]
        )
        self.run("import_results", sheet, "--skip-bad", f"--similar={self.answer()}")
        self.files[self.club.imports.latest("pk")] = ("import_results", sheet)

    def correct(self):
        for match in self.rng.sample(self.results(), min(len(self.results()), 2)):
            names, day = self.play()
            self.ada.put(f"/matches/{match.public_id}/result/", result(*names, date=day))

    def void(self):
        for match in self.results()[-1:]:
            ok(self.ada.post(f"/matches/{match.public_id}/void/", {"reason": "A misdeal"}))

    def merge(self):
        guests = [each for each in people_of(self.club) if each.is_guest]
        for guest in self.rng.sample(guests, min(len(guests), 2)):
            into = self.rng.choice(people_of(self.club)).public_id
            self.ada.post(
                f"/clubs/oak/guests/{guest.public_id}/merge/",
                {"into": into, "similar": self.answer()},
            )

    def close(self):
        if self.members and self.rng.random() < 0.5:
            erase_player(self.members.pop().player)
        elif self.members:
            self.ada.request("DELETE", f"/clubs/oak/members/{self.members.pop().name}/")

    def rezone(self):
        days = self.days()
        ok(self.ada.request("PATCH", "/clubs/oak/", {"time_zone": self.rng.choice(ZONES)}))
        assert self.days() == days

    def days(self):
        matches = self.club.matches.model.objects.select_related("club").filter(last_event__lt=0)
        return {match.pk: match.day for match in matches}

    def undo(self):
        if stored := [each for each in self.files if isinstance(each, Import)]:
            call_command(
                "undo_import", (found := self.rng.choice(stored)).public_id, stdout=io.StringIO()
            )
            self.files = {each: self.files[each] for each in stored if each != found}

    def resign(self):
        if self.members:
            match_id, _ = start_match("gazump", [self.ada, self.members[0]], club="oak")
            ok(self.ada.act(match_id, "resign"))

    def meet_a_namesake(self):
        """While an account of their name has a seat, the archive marks a guest as one."""
        guest = self.rng.choice([each for each in people_of(self.club) if each.is_guest] or [None])
        if guest and not Player.objects.accounts_named(guest.username).exists():
            self.members.insert(0, Person.signed_up(guest.username).joins(self.club))
            asked = {"game": "gazump", "club": "oak", "players": ["ada", guest.username]}
            self.lobby = ok(self.ada.post("/matches/", asked))["id"]

    def part_from_a_namesake(self):
        self.ada.put(f"/matches/{self.lobby}/seats/1/", {"player": None})

    def close_a_former_member(self):
        for player in former_members_of(self.club)[:1]:
            erase_player(player)

    def complete(self):
        """An archive brings the moves of a game that the club has as a bare result."""
        names, day = self.play()
        played = simulated("gazump", names, self.rng.random(), finished_at=f"{day}T00:00:00Z")
        order = sorted(names, key=lambda name: verdict(played)["ranks"][names.index(name)])
        self.ada.post("/clubs/oak/results/", result(*order, date=day))
        self.run("import_archive", as_lines([played]), "--skip-bad", "--similar=replace")
        self.files[self.club.imports.latest("pk")] = None

    def keep_a_download(self, kind=None):
        kind = kind or self.rng.choice(list(DOWNLOADS))
        if self.club.matches.filter(void_reason="").exists():
            self.files[len(self.files), kind] = (
                DOWNLOADS[kind],
                download(self.ada, f"/clubs/oak/{kind}"),
            )

    def step(self):
        self.time.passes(minutes=self.rng.randint(1, 90))
        changes = [self.enter, self.load, self.correct, self.void, self.merge, self.close]
        changes += [self.rezone, self.undo, self.resign, self.keep_a_download, catch_up_fully]
        self.rng.choices(changes, [3, 2, 3, 1, 2, 1, 2, 1, 1, 1, 1])[0]()

    def without_ids(self):
        """As 1.0.0 wrote a download."""
        rows = csv.reader(download(self.ada, "/clubs/oak/results.csv").decode().splitlines())
        ids = {match.record_id for match in self.results()}
        text = io.StringIO()
        csv.writer(text).writerows([*row[:-1], "" if row[-1] in ids else row[-1]] for row in rows)
        return text.getvalue()


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in (1, 2, 33))]
)
def test_a_clubs_own_files_add_nothing_and_its_figures_equal_a_rebuild(
    club, ada, bo, cy, run, time, settings, seed
):
    settings.RATE_LIMITS = False
    season = {"name": "Winter", "first_day": "2025-01-01", "last_day": "2025-02-28"}
    ok(ada.post("/clubs/oak/seasons/", season))
    history = History(Random(seed), club, ada, [bo, cy], run, time)
    history.load()
    for _ in range(STEPS):
        history.step()
    history.enter()
    for kind in DOWNLOADS:
        history.keep_a_download(kind)
    for command, file in [*history.files.values(), ("import_results", history.without_ids())]:
        is_download = isinstance(file, bytes)
        flag = "--similar=skip" if is_download else "--skip-bad"
        assert "Added to oak: 0." in run(command, file, flag)

    def figures():
        return all_figures(ada), ada.read("/clubs/oak/leaderboard/?game=gazump&season=Winter")

    kept = figures()
    rebuild_figures()
    assert figures() == kept


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 7))]
)
def test_a_mirror_always_holds_what_the_archive_does(club, ada, bo, cy, run, time, settings, seed):
    settings.RATE_LIMITS = False
    history, rng = History(Random(seed), club, ada, [bo, cy], run, time), Random(seed)
    eager, lazy = Mirror(ada), Mirror(ada)
    rare = [history.meet_a_namesake, history.part_from_a_namesake]
    rare += [history.close_a_former_member, history.complete]
    history.load()
    for _ in range(STEPS):
        rng.choice([history.step] * 8 + rare)()
        assert eager.caught_up() == eager.archive()
        if rng.random() < 0.2:
            assert lazy.caught_up() == eager.archive()
    assert Mirror(ada).caught_up() == lazy.caught_up() == eager.archive()

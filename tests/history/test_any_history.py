"""After any changes, a club's own files add nothing, and its figures equal a rebuild."""

import csv
import io
from datetime import timedelta
from random import Random

import pytest
from django.core.management import call_command

from analytics.analyses.catch_up import catch_up_fully, rebuild_figures
from games.clubs.selectors import people_of
from games.membership.services.account_deletion import erase_player
from games.models import Import
from tests.figures.helpers import all_figures
from tests.history.helpers import download, result
from tests.people import ok, start_match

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
        self.members = members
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

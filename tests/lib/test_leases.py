"""A job keeps its lease for as long as it runs."""

import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from games.lib import leases
from games.models import Import


@pytest.mark.django_db(transaction=True)
def test_a_job_that_outlasts_its_lease_is_not_given_to_another(club, monkeypatch):
    monkeypatch.setattr(leases, "RENEWAL_SECONDS", 0.01)
    club.imports.create(is_archive=False)
    jobs, taken = Import.objects.all(), []

    def work(job):
        jobs.update(leased_until=timezone.now() - timedelta(seconds=1))
        for _ in range(3000):
            if jobs.filter(leased_until__gt=timezone.now()).exists():
                break
            threading.Event().wait(0.01)
        taken.append(leases.take_leases(jobs, leases.JOB_LEASE))

    assert leases.run_next_job(jobs, work, give_up=taken.append)
    assert taken == [[]]
    for renewer in (each for each in threading.enumerate() if each.name == "lease"):
        renewer.join(30)
        assert not renewer.is_alive()

"""Celery's scheduler, mended for a machine whose clock is set back."""

from typing import Any

from celery import beat


class Scheduler(beat.Scheduler):
    def tick(self, *arguments: Any, **options: Any) -> Any:
        """Celery would send nothing until the clock came round to each task's last time again."""
        now = self.app.now()
        if ahead := [each for each in self.schedule.values() if (each.last_run_at or now) > now]:
            for entry in ahead:
                entry.last_run_at = now
            self.populate_heap()
        return super().tick(*arguments, **options)

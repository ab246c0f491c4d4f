"""Celery's scheduler, mended for a machine whose clock is set back."""

from typing import Any

from celery import beat


class Scheduler(beat.Scheduler):
    def tick(self, *arguments: Any, **options: Any) -> Any:
        """Celery would send nothing until the clock came round to each task's last time again."""
        entries, now = self.schedule.values(), self.app.now()
        if any(entry.last_run_at > now for entry in entries):
            for entry in entries:
                entry.last_run_at = min(entry.last_run_at, now)
            self.populate_heap()
        return super().tick(*arguments, **options)

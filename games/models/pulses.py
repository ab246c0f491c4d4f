"""Signs of life. They tell time that players had from an outage, and show a stalled worker."""

from django.db import models


class Pulse(models.Model):
    class Part(models.TextChoices):
        WEB = "web", "A web server was taking requests"
        CLOCK = "clock", "The clocks have run up to this moment"
        QUICK = "quick", "A quick worker took a task"
        NOTICES = "notices", "A notices worker took a task"
        SLOW = "slow", "A slow worker took a task"

    QUEUES = (Part.QUICK, Part.NOTICES, Part.SLOW)

    part = models.CharField(max_length=10, choices=Part, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.part} at {self.at}"

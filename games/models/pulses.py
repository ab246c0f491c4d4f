"""Signs of life, by which time that the server was down is told from time that players had."""

from django.db import models


class Pulse(models.Model):
    class Part(models.TextChoices):
        WEB = "web", "A web server was taking requests"
        CLOCK = "clock", "A worker moved the clocks on"

    part = models.CharField(max_length=10, choices=Part, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.part} at {self.at}"

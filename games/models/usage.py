"""What the rate limits have counted. It is in the database, so that every process shares it."""

from django.db import models


class Usage(models.Model):
    key = models.CharField(
        max_length=32, primary_key=True, help_text="A keyed hash, so that no address is stored."
    )
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.count} until {self.ends_at}"

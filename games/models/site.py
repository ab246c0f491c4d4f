"""The few things that an installation remembers about itself."""

from django.db import models


class SiteValue(models.Model):
    """A value of the installation's, which every process shares and a backup carries."""

    class Name(models.TextChoices):
        SET_UP_CODE = "set_up_code", "The code in the set-up link, until it is used"
        PUSH_KEY = "push_key", "The private key that signs Web Push messages"
        KEY_MARK = "key_mark", "What the secret key signs, by which a host with another is known"
        DEMO_REMOVED = "demo_removed", "The demo club is not to come back"

    name = models.CharField(max_length=20, choices=Name, primary_key=True)
    value = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name

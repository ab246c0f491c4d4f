"""Keeps an edit that was begun long ago from overwriting what has happened since."""

from typing import ClassVar

from games.errors import Code, Refusal
from games.models.fields import digest_of

CHANGED = "This has changed since you opened it, so nothing was saved."


class Versioned:
    """A page holds the version in a hidden field, and a program sends it as ``If-Match``."""

    VERSIONED: ClassVar[tuple[str, ...]]
    """The attributes that an edit could overwrite."""

    @property
    def version(self) -> str:
        return digest_of([getattr(self, name) for name in self.VERSIONED])[:16]

    def require_version(self, opened: str) -> None:
        """Call it under the lock, and only if the edit changes something: it may be sent twice."""
        if opened and opened != self.version:
            raise Refusal(Code.CHANGED, CHANGED)

    def edit(self, opened: str, **changes: object) -> bool:
        """Sets the fields without saving them, and returns whether any is new."""
        if is_news := any(getattr(self, name) != value for name, value in changes.items()):
            self.require_version(opened)
        for name, value in changes.items():
            setattr(self, name, value)
        return is_news

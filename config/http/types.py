"""What the wrappers in this package share: the types of what they wrap, and two sizes."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]

CHUNK_BYTES = 256 * 1024
# A client that sends or takes nothing for this long is hung up on.
STALL_SECONDS = 60

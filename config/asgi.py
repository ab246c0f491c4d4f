"""The web application. Django runs as WSGI in a few threads, which is faster than its ASGI mode."""

import gc
import os
from typing import Any

from django.core.wsgi import get_wsgi_application

THREADS = 16

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_wsgi: Any = get_wsgi_application()

# These import models, which needs Django to be set up first.
from config.http.body_buffering import BodyBufferingMiddleware  # noqa: E402
from config.http.long_polling import LongPollingMiddleware  # noqa: E402
from config.http.proxies import TrustedProxyMiddleware  # noqa: E402
from config.http.refreshes import RefreshQueueMiddleware  # noqa: E402
from config.http.threads import RequestThreads  # noqa: E402
from config.processes.web_pulse import start_web_pulse  # noqa: E402

_django = RequestThreads(_wsgi, THREADS)
held_replies = LongPollingMiddleware(RefreshQueueMiddleware(BodyBufferingMiddleware(_django)))
application = TrustedProxyMiddleware(held_replies)
start_web_pulse(_django.pool)
# All that is loaded by now stays, so the garbage collector need not look at it again.
gc.freeze()

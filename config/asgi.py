"""The web application. Django runs as WSGI in a few threads, which is faster than its ASGI mode."""

import gc
import os
import sys
from typing import Any

from django.core.wsgi import get_wsgi_application

THREADS = 16
# A move lets go of the interpreter at each query. By default a busy page then keeps it for 5 ms.
SWITCH_SECONDS = 0.0005

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_wsgi: Any = get_wsgi_application()

# These import models, which needs Django to be set up first.
from config.http.body_buffering import BodyBufferingMiddleware  # noqa: E402
from config.http.long_polling import LongPollingMiddleware  # noqa: E402
from config.http.page_news import PageNewsMiddleware  # noqa: E402
from config.http.proxies import TrustedProxyMiddleware  # noqa: E402
from config.http.threads import RequestThreads  # noqa: E402
from config.http.turns import TurnsMiddleware  # noqa: E402
from config.processes.web_pulse import start_web_pulse  # noqa: E402

_django = RequestThreads(_wsgi, THREADS)
_answering = PageNewsMiddleware(TurnsMiddleware(BodyBufferingMiddleware(_django)))
held_replies = LongPollingMiddleware(_answering)
application = TrustedProxyMiddleware(held_replies)
start_web_pulse(_django.pool)
sys.setswitchinterval(SWITCH_SECONDS)
# All that is loaded by now stays, so the garbage collector need not look at it again.
gc.freeze()

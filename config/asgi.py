"""The web application. Django runs as WSGI in a few threads, which is faster than its ASGI mode."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from config.bodies import BufferedBodies

THREADS = 16

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_wsgi: Any = get_wsgi_application()
_django: Any = WSGIMiddleware(_wsgi, workers=THREADS)
application = BufferedBodies(_django)

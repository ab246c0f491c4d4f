"""The product's settings, pointed at a scratch folder and away from any real installation."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="cardclub-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
for _name in list(os.environ):
    if _name.startswith("CARDCLUB_") or _name == "DATABASE_URL":
        del os.environ[_name]
os.environ |= {"CARDCLUB_DATA_DIR": _scratch, "CELERY_BROKER_URL": "memory://"}
if os.environ.get("TEST_DATABASE") == "postgres":
    os.environ["DATABASE_URL"] = os.environ["TEST_POSTGRES_URL"]

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

if "DATABASE_URL" not in os.environ:
    # On disk, because threads must contend for it as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Each test client would otherwise list every static file first.
WHITENOISE_AUTOREFRESH = True

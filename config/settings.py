"""Django's settings. There is one set, fit for production; docs/settings.md has the variables."""

from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from django.conf import global_settings
from django.http.request import split_domain_port

from config import environment
from games.rules.registry import PACKAGES

django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_folder()
SECRET_KEY_FILE = DATA_DIR / "secret-key"
_given_key = environment.given_secret_key()
SECRET_KEY = _given_key or environment.kept_secret(SECRET_KEY_FILE, entropy_bytes=48)
SECRET_KEY_IS_GIVEN = bool(_given_key)
DEBUG = False

# Where players reach the site. Unless it is given, `serve` puts in where it listens.
_given_url = environment.site_url()
SITE_URL = _given_url or "http://127.0.0.1:8000"
SITE_URL_IS_GIVEN = bool(_given_url)
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = [split_domain_port(urlsplit(SITE_URL).netloc)[0], *LOOPBACK_HOSTS]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SITE_URL.startswith("https://")
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60 if SECURE_SSL_REDIRECT else 0
TRUSTED_PROXIES = environment.networks("CARDCLUB_PROXIES", default="127.0.0.1, ::1")

RATE_LIMITS = environment.choice("CARDCLUB_RATE_LIMITS", "on", "off") == "on"
INVITE_ONLY = environment.choice("CARDCLUB_SIGN_UP", "open", "invite-only") == "invite-only"

SILENCED_SYSTEM_CHECKS = [
    # Names are unique by Player.name_key, which is stricter than what this check looks for.
    "auth.W004",
    # HSTS for subdomains, or preloaded, would bind other sites under the operator's domain.
    "security.W005",
    "security.W021",
]

INSTALLED_APPS = [
    "config",
    "games",
    # So that Django finds each game's static files and template tags.
    *(f"games.{key}" for key in PACKAGES),
    "analytics",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "corsheaders",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "config.logs.request_log",
    "config.http.health.health_check_middleware",
    "django.middleware.security.SecurityMiddleware",
    "config.http.middleware.content_security_policy",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.http.round_trips.CompressPagesMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "config.http.request_validation.validate_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "config.http.middleware.AppendSlashMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "config.http.middleware.renew_logins",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.http.middleware.rate_limit_pages",
    "config.http.round_trips.follow_redirect_to_own_page",
    "config.http.etags.conditional_reads",
    "config.http.middleware.read_at_one_moment",
    "games.web.visitors.VisitorMiddleware",
    "games.web.queries.KnownParametersMiddleware",
    "games.web.error_pages.RefusalMiddleware",
]

ROOT_URLCONF = "config.urls"
# Middleware answers these, ahead of the routes.
HEALTH_PATHS = ("/healthz", "/healthz/")

# A wheel carries the templates inside this package; a checkout has them beside it.
_package = Path(__file__).parent
_templates = _package / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_templates if _templates.is_dir() else _package.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.matches.context_processors.inbox",
                "games.matches.context_processors.calendar",
            ],
        },
    },
]

# Static files are served from the packages that hold them, so there is no collecting step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

SQLITE_FILE = DATA_DIR / "cardclub.sqlite3"
DATABASES = {"default": environment.database(SQLITE_FILE)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "games.Player"
# Each stored login holds this path, so moving the class takes a migration.
AUTHENTICATION_BACKENDS = ["games.accounts.backends.RateLimitedBackend"]
SESSION_ENGINE = "games.accounts.backends"
PASSWORD_HASHERS = ["games.accounts.backends.ScryptPasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
# Counted from the last visit: see config.http.middleware.renew_logins.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "config.http.errors.csrf_failure"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

# Any origin may call the API with a token. Cookies are never accepted across origins.
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = ["accept", "authorization", "content-type", "idempotency-key"]
CORS_ALLOW_HEADERS += ["if-match", "if-none-match"]
CORS_EXPOSE_HEADERS = ["etag", "location", "retry-after"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.web.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["games.web.authentication.RateLimitThrottle"],
    "DEFAULT_PARSER_CLASSES": ["games.web.parsers.StrictJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["games.web.renderers.ORJSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.web.renderers.JSONOnlyNegotiation",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PAGINATION_CLASS": "games.web.pagination.CursorPagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    # Otherwise the schema's view would put whatever `version` it is asked for into a header.
    "ALLOWED_VERSIONS": ["v1"],
    "EXCEPTION_HANDLER": "games.web.problems.handle_exception",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Cardclub",
    "DESCRIPTION": "Play Gazump and Jazzy Gops a turn at a time, and read a club's figures.",
    "VERSION": version("cardclub"),
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [
        "games.web.schema.add_game_schemas",
        "games.web.schema.add_problem_schema",
        "games.web.schema.add_limit_to_lists",
        "games.web.schema.offer_files_as_bytes",
    ],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # With every group open, the page draws only the routes on screen, so no search finds the rest.
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none", "validatorUrl": None},
}

EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD, EMAIL_USE_TLS, EMAIL_USE_SSL = (
    environment.mail_server()
)
EMAIL_TIMEOUT = 8
DEFAULT_FROM_EMAIL = environment.mail_sender(SITE_URL)
WEBHOOK_ALLOWED_NETWORKS = environment.networks("CARDCLUB_WEBHOOK_ALLOW")

# /tmp is memory on many small machines.
FILE_UPLOAD_TEMP_DIR = DATA_DIR / "uploads"
FILE_UPLOAD_TEMP_DIR.mkdir(mode=0o700, exist_ok=True)
STORAGES = global_settings.STORAGES | {"backups": environment.backup_storage(DATA_DIR / "backups")}

CELERY_BROKER_URL = environment.broker_url()
EMBEDDED_QUEUE_DIR = DATA_DIR / "queue"
NEWS_DIR = DATA_DIR / "news"

LOG_REQUESTS = environment.choice("CARDCLUB_LOG", "faults", "requests") == "requests"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "config.logs.OneLineFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # A refused request is the client's business, and it has been told.
        "django": {"handlers": [], "level": "ERROR"},
        "config": {"level": "INFO"},
    },
}

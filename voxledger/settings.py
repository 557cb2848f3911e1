"""Settings come from the environment; docs/operating.md lists the variables."""

from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from platformdirs import user_data_dir

from voxledger import team
from voxledger.home import secret_key

django_stubs_ext.monkeypatch()  # Lets generic Django classes take type arguments.
env = environ.Env()

HOME = Path(env.str("VOXLEDGER_HOME", "") or user_data_dir("voxledger")).expanduser().resolve()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)

# A wheel holds templates and static files inside the package, a checkout beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

SECRET_KEY = env.str("VOXLEDGER_SECRET_KEY", "") or secret_key(HOME)
DEBUG = env.bool("VOXLEDGER_DEBUG", False)

# Naming the public hosts is what makes a server a team's: behind a proxy, and https only.
HOSTS = [host.strip() for host in env.list("VOXLEDGER_HOSTS", default=[]) if host.strip()]
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", *(split_domain_port(h)[0] for h in HOSTS)]
CSRF_TRUSTED_ORIGINS = [f"https://{host}" for host in HOSTS]
if HOSTS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = HOSTS[0]
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
if "" in ALLOWED_HOSTS:
    raise ImproperlyConfigured("VOXLEDGER_HOSTS takes names such as ledger.example.org, not URLs.")

# The only places where a curator may name a path from the browser or the API.
DATA_FOLDERS = [
    Path(folder.strip()).expanduser().resolve()
    for folder in env.list("VOXLEDGER_DATA_FOLDERS", default=[])
    if folder.strip()
]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "drf_spectacular_sidecar",
    "curation",
    "modeling",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "voxledger.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "curation.views.middleware.Gate",
]
ROOT_URLCONF = "voxledger.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "curation.views.navigation.navigation",
            ],
            "builtins": ["curation.views.tags"],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]] = {
    "default": team.database(url)
    if (url := env.str("DATABASE_URL", ""))
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": HOME / "voxledger.sqlite3"}
}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # Without IMMEDIATE a transaction that reads and then writes fails instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        # FULL, so that a confirmed decision survives a power cut. Secure, so that expired
        # YouTube text leaves the file.
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-65536;"
            "PRAGMA wal_autocheckpoint=16000; PRAGMA secure_delete=ON;"
            "PRAGMA journal_size_limit=134217728"
        ),
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)

# A ring that is lost is repeated by the workers' sweep, so nobody waits for the broker.
BROKER_OPTIONS = {"max_retries": 0}
if url := env.str("REDIS_URL", ""):
    CELERY_BROKER_URL = team.broker(url)
    BROKER_OPTIONS |= {"socket_connect_timeout": 2, "socket_timeout": 2}
else:
    CELERY_BROKER_URL = f"sqla+sqlite:///{HOME / 'broker.sqlite3'}"
# Workspaces that share one Redis must not take each other's rings.
QUEUE = env.str("VOXLEDGER_QUEUE", "voxledger")

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "login"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
# Cookies ignore ports, so the usual names would clash with other apps on this machine.
SESSION_COOKIE_NAME = "voxledger_session"
CSRF_COOKIE_NAME = "voxledger_csrf"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "curation.api.access.BearerToken",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["curation.api.access.HasRole"],
    "DEFAULT_PARSER_CLASSES": ["curation.api.inputs.Json"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["curation.api.inputs.Filters"],
    "DEFAULT_PAGINATION_CLASS": "curation.api.pages.Pages",
    "EXCEPTION_HANDLER": "curation.api.errors.respond",
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "curation.api.inputs.OneFormat",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "curation.api.schema.Operation",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "VoxLedger",
    "VERSION": "1",
    "TAGS": [
        {"name": name}
        for name in ("corpora", "speakers", "review", "imports", "sources", "releases")
    ],
    "SCHEMA_PATH_PREFIX": "/api",
    "SERVE_PERMISSIONS": REST_FRAMEWORK["DEFAULT_PERMISSION_CLASSES"],
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    # Choices stay beside their field, so that two fields of one name need not be told apart.
    "POSTPROCESSING_HOOKS": [],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # The upload preview has one for each column.

TIME_ZONE = "UTC"
USE_I18N = False
LANGUAGE_CODE = "en-gb"  # For dates such as 3 Jan 2027.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"brief": {"()": "voxledger.logs.Brief"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "brief"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}

DOWNLOAD_URL = env.str("VOXLEDGER_DOWNLOAD_URL", "")

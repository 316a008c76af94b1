"""Safe with no configuration. docs/operating.md lists the environment variables."""

import os
from datetime import timedelta
from typing import Any
from urllib.parse import unquote

import dj_database_url
import django_stubs_ext
from csp.constants import NONE, SELF

from workshop.site import environment, paths, translations

django_stubs_ext.monkeypatch()

HOME, CACHE_FOLDER = paths.HOME, paths.CACHE
with environment.reading("SPINFORGE_HOME", f"a folder that can be written to, which {HOME} is not"):
    HOME.mkdir(parents=True, exist_ok=True)
    SECRET_KEY = os.environ.get("SPINFORGE_SECRET_KEY") or paths.secret_key()
MEDIA_ROOT = os.environ.get("SPINFORGE_MEDIA") or HOME / "media"
SAFETY_BACKUPS = paths.safety_backups(HOME)
STARTER_CONTENT = paths.PACKAGES / "workshop" / "store" / "starter"
DEBUG = False

# The address people type, when it is not this machine's loopback.
_site = environment.address("SPINFORGE_URL", "https", "http")
SITE_URL = f"{_site.scheme}://{_site.netloc.lower()}" if _site.hostname else ""
if _site.path.strip("/"):
    raise SystemExit("SPINFORGE_URL cannot have a path. Give the site a host name or a port of its own.")
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if _site.hostname:
    ALLOWED_HOSTS.append(f"[{_site.hostname}]" if ":" in _site.hostname else _site.hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
BEHIND_HTTPS_PROXY = SITE_URL.startswith("https://")
if BEHIND_HTTPS_PROXY:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on subdomains and for preloading. Both bind other people's sites, and are slow to undo.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATABASE_URL = os.environ.get("DATABASE_URL", "")
with environment.reading("DATABASE_URL", "like postgres://USER:PASSWORD@HOST/NAME"):
    _server = DATABASE_URL and dj_database_url.parse(DATABASE_URL, conn_max_age=600, conn_health_checks=True)
DATABASES: dict[str, Any] = {
    "default": _server
    or {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": HOME / "spinforge.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Writers queue for the lock when they begin, instead of failing when they upgrade to it.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }
}
REDIS_URL = os.environ.get("REDIS_URL", "")
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "workshop.site",
    "battle",
    "workshop",
    "accounts",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "ninja",
    "template_partials",
]
MIDDLEWARE = [
    "workshop.site.stack_room.stack_room",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "workshop.site.compression.Compression",
    "csp.middleware.CSPMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "accounts.access.once.answer_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.access.middleware.signed_in_player",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "accounts.access.scripted.VaryOnHtmx",
    "workshop.site.branch_requests.BranchMiddleware",
    "axes.middleware.AxesMiddleware",
    "battle.replays.limits.BusyMiddleware",
    "workshop.art.serving.LostUploadMiddleware",
]
ROOT_URLCONF = "workshop.site.urls"
WSGI_APPLICATION = "workshop.site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [paths.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "workshop.templatetags.cached_include",
                "workshop.templatetags.content",
            ],
        },
    }
]

# The address changes with any static file, so browsers may keep each one for good.
STATICFILES_DIRS = [paths.ASSETS / "static"]
STATIC_URL = f"/static/{paths.fingerprint(STATICFILES_DIRS[0].rglob('*'))}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 3600

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
CSRF_FAILURE_VIEW = "workshop.site.errors.stale_form"
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
# A failed attempt is stored with its form, which must not keep these.
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "email", "old_password", "new_password1", "new_password2"]
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "accounts.pages.entry.throttled_name"
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True

_smtp = environment.address("SMTP_URL", "smtp", "smtp+tls", "smtps")
MAIL_IS_SET_UP = bool(_smtp.hostname)
EMAIL_HOST, EMAIL_PORT = _smtp.hostname or "", _smtp.port or {"smtp+tls": 587, "smtps": 465}.get(_smtp.scheme, 25)
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(_smtp.username or ""), unquote(_smtp.password or "")
EMAIL_USE_TLS, EMAIL_USE_SSL = _smtp.scheme == "smtp+tls", _smtp.scheme == "smtps"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = os.environ.get("SPINFORGE_MAIL_FROM", "spinforge@localhost")

TIME_ZONE = environment.time_zone("SPINFORGE_TIME_ZONE")
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文"), ("zh-hant", "繁體中文"), ("nl", "Nederlands")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LOCALE_PATHS = [translations.compiled_folder()]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"sparingly": {"()": "workshop.site.logs.Sparingly"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler"},
        "sparing": {"class": "logging.StreamHandler", "filters": ["sparingly"]},
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        **{name: {"level": "ERROR"} for name in ("waitress.queue", "django.request", "axes")},
        **{
            name: {"handlers": ["sparing"], "propagate": False}
            for name in ("huey", "battle.lab.jobs.worker", "accounts.access.rate_limits")
        },
    },
}

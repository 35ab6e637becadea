"""Every setting, from the environment. docs/operations.md describes the variables."""

import secrets
from pathlib import Path
from urllib.parse import urlsplit

from django.utils.functional import SimpleLazyObject

from game.runtime.clock import system_clock
from golfsite import environment, folders
from golfsite.fingerprint import fingerprint
from golfsite.translation.languages import SOURCE_LANGUAGE, offered_languages

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
BASE_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
GOLF_GAME_DIR = _PACKAGE.parent / "game"

DEBUG = environment.switch("GOLF_DEBUG", default=False)
GOLF_DATA_DIR = folders.data_folder()
GOLF_CACHE_DIR = folders.cache_folder()
GOLF_DAILY_SEED = environment.text("GOLF_DAILY_SEED")
GOLF_PUBLIC_URL = environment.origin("GOLF_PUBLIC_URL")
GOLF_ACME_DIRECTORY = environment.https_url("GOLF_ACME_DIRECTORY")
GOLF_PUBLIC_NAMES = environment.choice(
    "GOLF_PUBLIC_NAMES", ("chosen", "generated"), default="chosen"
)
GOLF_RATE_LIMITS = environment.switch("GOLF_RATE_LIMITS", default=True)
# Live static files have no version in their address, so a worker would keep them for ever.
GOLF_SERVICE_WORKER = environment.switch("GOLF_SERVICE_WORKER", default=True) and not DEBUG
GOLF_SOLVER_PROCESSES = environment.number("GOLF_SOLVER_PROCESSES", default=1, low=1, high=64)
GOLF_TRUSTED_PROXIES = environment.networks("GOLF_TRUSTED_PROXIES", default="127.0.0.0/8,::1")
GOLF_METRICS_ADDRESS = environment.address("GOLF_METRICS_ADDRESS")
GOLF_LOG_LEVEL = environment.choice(
    "GOLF_LOG_LEVEL", ("debug", "info", "warning", "error"), default="info"
)

# Tests replace these three. The last starts the solver and finds deals before anyone asks.
GOLF_CLOCK = system_clock
GOLF_RANDOM = secrets.SystemRandom()
GOLF_WORK_AHEAD = True

_outside_redis = environment.redis_urls("REDIS_URL")
GOLF_EMBEDDED_REDIS = not _outside_redis
# One server, or nodes of one cluster to try in turn.
REDIS_URLS = _outside_redis or [folders.redis_url(GOLF_DATA_DIR)]
REDIS_URL = REDIS_URLS[0]
GOLF_REDIS_CHECKS = environment.switch("GOLF_REDIS_CHECKS", default=True)

# `golf backup` and `golf restore --newest` use the folder even when the site makes no backups.
GOLF_BACKUP_DIR = GOLF_DATA_DIR / "backups"
GOLF_BACKUPS_OFF = environment.is_off("GOLF_BACKUP_DIR")
if not GOLF_BACKUPS_OFF:
    GOLF_BACKUP_DIR = environment.folder("GOLF_BACKUP_DIR", default=GOLF_BACKUP_DIR)
GOLF_AUTOMATIC_BACKUPS = GOLF_EMBEDDED_REDIS and not GOLF_BACKUPS_OFF

_secret_key = environment.text("GOLF_SECRET_KEY")
GOLF_STORED_SECRET = _secret_key is None
# Lazy, so that commands which sign nothing need no data folder.
SECRET_KEY = _secret_key or SimpleLazyObject(lambda: folders.stored_secret(GOLF_DATA_DIR))
SECRET_KEY_FALLBACKS = environment.secrets("GOLF_FORMER_SECRET_KEYS")
GOLF_LOST_SECRET_KEY = environment.text("GOLF_LOST_SECRET_KEY")

# Hosts. With no list given, any IP address or home-network name will do. Django has no pattern
# for that, so golfsite.hosts makes the check, for pages and sockets alike.
_listed_hosts = environment.hosts("GOLF_ALLOWED_HOSTS")
GOLF_ALLOW_LOCAL_HOSTS = not _listed_hosts
GOLF_NAMED_HOSTS = [*_listed_hosts, "localhost", "127.0.0.1", "[::1]"]
if GOLF_PUBLIC_URL:
    GOLF_NAMED_HOSTS.append(environment.bracketed(urlsplit(GOLF_PUBLIC_URL).hostname or ""))
ALLOWED_HOSTS = ["*"] if GOLF_ALLOW_LOCAL_HOSTS else GOLF_NAMED_HOSTS

# HTTPS. A public address that starts with https:// turns all of it on.
GOLF_HTTPS = (GOLF_PUBLIC_URL or "").startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = GOLF_HTTPS
SECURE_SSL_HOST = urlsplit(GOLF_PUBLIC_URL).netloc if GOLF_PUBLIC_URL else None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if GOLF_HTTPS else 0
# HSTS for subdomains, and preloading, would bind other sites on the host's domain.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers ignore this header over plain HTTP, and complain of it in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if GOLF_HTTPS else None

SESSION_COOKIE_NAME = "golf_player"
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
CSRF_TRUSTED_ORIGINS = [GOLF_PUBLIC_URL] if GOLF_PUBLIC_URL else []
CSRF_FAILURE_VIEW = "game.web.views.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

# golfsite comes first so that its runserver replaces the one in staticfiles.
INSTALLED_APPS = ["golfsite", "game", "django.contrib.staticfiles"]
MIDDLEWARE = [
    "golfsite.middleware.access_log",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "golfsite.offline.anonymous_copies",
    "django.middleware.locale.LocaleMiddleware",
    "golfsite.middleware.private_by_default",
    "golfsite.middleware.content_security_policy",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "game.app.attach_services",
    "game.web.punctuation.trim_punctuation",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
]
ROOT_URLCONF = "golfsite.urls"
ASGI_APPLICATION = "golfsite.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {"context_processors": ["django.template.context_processors.request"]},
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = GOLF_CACHE_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
if not DEBUG:
    STORAGES = {"staticfiles": {"BACKEND": "golfsite.assets.BuildStorage"}}
SERVESTATIC_USE_ZSTD = False

TIME_ZONE = "UTC"

GOLF_CATALOGUE_DIR = GOLF_GAME_DIR / "locale"
LANGUAGE_CODE = SOURCE_LANGUAGE
LANGUAGES = offered_languages(GOLF_CATALOGUE_DIR)
# golfsite.assets compiles the catalogues into this folder at start.
LOCALE_PATHS = [GOLF_CACHE_DIR / "locale" / fingerprint(GOLF_CATALOGUE_DIR)]
LANGUAGE_COOKIE_NAME = "golf_language"
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = GOLF_HTTPS

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"private": {"()": "golfsite.logs.HideAddresses"}},
    "formatters": {
        "line": {
            "class": "golfsite.logs.ShortenSecrets",
            "format": "%(asctime)s %(levelname)s %(name)s[%(process)d] %(message)s",
            "datefmt": "%Y-%m-%dT%H:%M:%SZ",
        }
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["private"]}
    },
    # Libraries stay at warning whatever the level: below it they print frames and addresses.
    "root": {"handlers": ["stderr"], "level": "ERROR" if GOLF_LOG_LEVEL == "error" else "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "NOTSET"},
        "django.request": {"level": "ERROR"},
        "game": {"level": GOLF_LOG_LEVEL.upper()},
        "golfsite": {"level": GOLF_LOG_LEVEL.upper()},
    },
}

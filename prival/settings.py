import hashlib
import os
import socket
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from prival import environment
from prival.datadir import DATABASE_FILE, data_folder, secret_key
from prival.server.network import reachable_addresses

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

# Variables that start with an underscore are set by the command line, and are not for users.
DEMO = bool(os.environ.get("_PRIVAL_DEMO"))
DATA_DIR = data_folder(demo=DEMO)
OPEN_SIGNUP = os.environ.get("PRIVAL_OPEN_SIGNUP", "").lower() in ("1", "true", "yes")

SECRET_KEY = secret_key(DATA_DIR, is_needed=not os.environ.get("_PRIVAL_RESTORING"))  # a backup brings its own
DEBUG = False

PUBLIC_URL = environment.public_url()
PROXIES = environment.proxies()
RATE_SCALE = environment.rate_scale()

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
SHARED_URL = PUBLIC_URL  # the address that other devices can reach, if there is one
if _interface := os.environ.get("_PRIVAL_INTERFACE"):
    _addresses = reachable_addresses(_interface)
    ALLOWED_HOSTS += [environment.bracketed(each) for each in (*_addresses, _interface)]
    ALLOWED_HOSTS += [socket.gethostname(), f"{socket.gethostname()}.local"]
    if _addresses and not PUBLIC_URL:
        SHARED_URL = f"http://{environment.bracketed(_addresses[0])}:{os.environ['_PRIVAL_PORT']}"
if PUBLIC_URL:
    ALLOWED_HOSTS.append(environment.bracketed(urlsplit(PUBLIC_URL).hostname or ""))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

HTTPS = PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
if HTTPS:
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
SILENCED_SYSTEM_CHECKS = [
    "security.W005",  # forcing https on subdomains is for the domain's owner to choose
    "security.W021",  # and so is the browsers' preload list
    "axes.W001",  # the cache is a process's own only where `serve` allows one process
]
CSRF_FAILURE_VIEW = "prival.server.errors.csrf_failure"
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # the sheet editor posts two for each rating
DATA_UPLOAD_MAX_MEMORY_SIZE = 6 * 1024 * 1024  # the server refuses sooner: see prival.server.limits
DATA_UPLOAD_MAX_NUMBER_FILES = 5

INSTALLED_APPS = [
    "prival",
    "campaigns",
    "characters",
    "rolls",
    "axes",
    "django_htmx",
    "import_export",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "prival.reach.middleware.TunnelMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "prival.server.headers.HeadersMiddleware",
    "prival.server.limits.RateMiddleware",
    "campaigns.intents.IntentMiddleware",
    "campaigns.replies.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "prival.urls"
FORM_RENDERER = "prival.rendering.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "django.template.loaders.cached.Loader",
                    ["prival.rendering.UnindentingLoader", "django.template.loaders.app_directories.Loader"],
                )
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "campaigns.templatetags.partials",
                "campaigns.templatetags.ui",
                "rolls.templatetags.dice",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaigns.access.viewer_context",
            ],
        },
    }
]

_sqlite = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / DATABASE_FILE,
    "CONN_MAX_AGE": None,  # a few lasting threads use it, and to open it costs more than a query
    # Writers queue for the lock in place of failing, and a commit is on disk before it is acknowledged.
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",  # macOS needs both
    },
}
# The demo signs anyone in as its host, so it never touches the real database or Redis.
DATABASES: dict[str, Any] = {"default": (None if DEMO else environment.postgresql()) or _sqlite}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = "" if DEMO else environment.redis_url()
_layer: dict[str, Any] = {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 10_000}}
_cache: dict[str, Any] = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 100_000},
}
if REDIS_URL:
    _site = "prival-" + hashlib.sha256(SECRET_KEY.encode()).hexdigest()[:8]  # two sites may share one Redis
    _layer = {"BACKEND": "prival.server.backends.redis.Layer", "CONFIG": {"url": REDIS_URL, "prefix": _site}}
    _cache = {"BACKEND": "prival.server.backends.redis.Cache", "LOCATION": REDIS_URL, "KEY_PREFIX": _site}
CHANNEL_LAYERS = {"default": _layer}
CACHES = {"default": _cache}

# What has settled who can reach the site. If nothing has, the host chooses in the browser: see prival.reach.
REACH_SET_BY = (PUBLIC_URL and "PRIVAL_URL") or os.environ.get("_PRIVAL_REACH_FLAG") or (REDIS_URL and "REDIS_URL")

AUTH_USER_MODEL = "campaigns.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AXES_HANDLER = "axes.handlers.cache.AxesCacheHandler"
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]  # neither a stranger nor a clubmate can lock everyone out
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_ENABLE_ADMIN = False
AXES_USERNAME_CALLABLE = "prival.sign_in.tried_name"
AXES_CLIENT_IP_CALLABLE = "prival.server.limits.address_of"
AXES_LOCKOUT_CALLABLE = "prival.sign_in.locked_out"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"

# A player's cookie is their only key. Browsers share cookies between ports, so the demo names its own.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
SESSION_COOKIE_NAME = "prival_demo" if DEMO else "prival"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
SECURE_REFERRER_POLICY = "same-origin"

LANGUAGE_CODE = "en"
LANGUAGES = [("ru", "Русский"), ("en", "English")]
LOCALE_PATHS = [DATA_DIR / "built" / "locale"]
TIME_ZONE = "UTC"  # the browser shows times in its own zone

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "built" / "static"
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "prival.server.static_files.Storage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"class": "prival.server.logs.Formatter", "format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # prival.server.errors names the right setting
        "axes": {"level": "ERROR"},
        "psycopg.pool": {"level": "ERROR"},
        "channels_redis": {"level": "CRITICAL"},  # a traceback a second; the layer reports an outage once
    },
}

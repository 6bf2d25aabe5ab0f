import atexit
import os
import shutil
import tempfile

os.environ["PRIVAL_DATA"] = tempfile.mkdtemp(prefix="prival-tests-")
for name in ("DATABASE_URL", "REDIS_URL", "PRIVAL_URL", "PRIVAL_PROXY", "PRIVAL_OPEN_SIGNUP", "PRIVAL_RATE_LIMITS"):
    os.environ.pop(name, None)  # a host's own settings must not steer the tests, or the servers that they start
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running in the tests' thread
atexit.register(shutil.rmtree, os.environ["PRIVAL_DATA"], ignore_errors=True)

from prival.settings import *  # noqa: E402, F403
from prival.settings import DATA_DIR, DATABASES  # noqa: E402

del os.environ["DATABASE_URL"]
RATE_SCALE = 0  # the tests of the limits turn them on
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):  # a file, since the live server's threads share it
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

import atexit
import os
import shutil
import sys
import tempfile

os.environ["SPINFORGE_HOME"] = tempfile.mkdtemp(prefix="spinforge-test-")
atexit.register(shutil.rmtree, os.environ["SPINFORGE_HOME"], ignore_errors=True)
# Playwright's synchronous API keeps an event loop running in the test's thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
# Tests start hundreds of processes, and each would compile every module anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

from tests.frozen_starter.settings import *  # noqa: E402, F403
from workshop.site.settings import DATABASE_URL, DATABASES, HOME  # noqa: E402

if not DATABASE_URL:
    # A real file, so that threads meet real locking.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "spinforge.sqlite3")}
# Tests that need Redis start their own.
REDIS_URL = ""
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each new test client would begin by listing every static file.
WHITENOISE_AUTOREFRESH = True

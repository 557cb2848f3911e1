"""The product's settings, in a throwaway workspace whose every outside address is loopback.

VOXLEDGER_TEST_DATABASE_URL and VOXLEDGER_TEST_REDIS_URL move the suite to PostgreSQL and Redis.
"""

import atexit
import os
import shutil
import tempfile

NOWHERE = "http://127.0.0.1:9"

_home = tempfile.mkdtemp(prefix="voxledger-test-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)

for _name in [*os.environ]:
    if _name.startswith("VOXLEDGER_") and not _name.startswith("VOXLEDGER_TEST_"):
        del os.environ[_name]
os.environ |= {
    "VOXLEDGER_HOME": _home,
    "DATABASE_URL": os.environ.get("VOXLEDGER_TEST_DATABASE_URL", ""),
    "REDIS_URL": os.environ.get("VOXLEDGER_TEST_REDIS_URL", ""),
    "VOXLEDGER_DOWNLOAD_URL": NOWHERE,
    **{
        f"VOXLEDGER_{service}_{field}": NOWHERE
        for service in ("WIKIDATA", "DBPEDIA", "GOOGLE", "YOUTUBE")
        for field in ("ENDPOINT", "SEARCH_ENDPOINT")
    },
    # The consumers of releases read these when they are first imported.
    "HF_DATASETS_OFFLINE": "1",
    "HF_DATASETS_CACHE": f"{_home}/datasets",
    "CROISSANT_CACHE": f"{_home}/croissant",
    # Only the one test that downloads a model turns this off.
    "HF_HUB_OFFLINE": "1",
    # Playwright keeps an event loop open in the thread that runs the tests.
    "DJANGO_ALLOW_ASYNC_UNSAFE": "1",
}

from voxledger.settings import *  # noqa: E402, F403
from voxledger.settings import DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if not os.environ["DATABASE_URL"]:
    # A file, so that threads lock it as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}

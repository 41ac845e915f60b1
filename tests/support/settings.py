"""The real settings, in a home folder that is thrown away. DATABASE_URL picks Postgres."""

import atexit
import os
import shutil
import tempfile

os.environ["LLMEXEC_HOME"] = tempfile.mkdtemp(prefix="llmexec-test-")
atexit.register(shutil.rmtree, os.environ["LLMEXEC_HOME"], ignore_errors=True)
# Tests must never queue work for a real installation's workers.
os.environ.pop("CELERY_BROKER_URL", None)
# Its threads spin for a while in each process that imports NumPy or SciPy.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from llmexec_site.settings import *  # noqa: E402, F403
from llmexec_site.settings import DATABASES  # noqa: E402

DATABASES["default"]["CONN_MAX_AGE"] = 0
if "postgresql" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": f"test_llmexec_{os.getpid()}"}
PASSWORD_HASHERS = ["tests.support.hashing.QuickHasher"]
LLMEXEC_BACKOFF_SECONDS = 0.01
LLMEXEC_REPLAY_SECONDS = 0
# So that one slice finishes a run, however busy the machine.
LLMEXEC_SLICE_SECONDS = 3600
# Otherwise each test's client would index every static file again.
WHITENOISE_AUTOREFRESH = True

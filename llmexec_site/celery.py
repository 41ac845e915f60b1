import logging
import os
import resource
import warnings
from contextlib import suppress

from celery import Celery, signals

from llmexec_site.operations import heartbeat, quick_start

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "llmexec_site.settings")
# Django's checks load every view, and the web process has already run them.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
# Celery warns against root because of pickled messages. Ours are JSON, and Docker's socket grants root anyway.
os.environ.setdefault("C_FORCE_ROOT", "1")
warnings.filterwarnings("ignore", "You're running the worker with superuser")
# Advice about tasks that are acknowledged late, of which we have none.
warnings.filterwarnings("ignore", r"\s*In Celery 5.1 we introduced")


# Receivers run in the order of their connection, and making the app connects the one that loads Django.
@signals.import_modules.connect
def _start_quickly(**details: object) -> None:
    quick_start.collect_rarely()


@signals.worker_init.connect
@signals.beat_init.connect
def _finish_starting(**details: object) -> None:
    quick_start.collect_as_usual()


app = Celery("llmexec")
app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.setup_logging.connect
def _keep_djangos_logging(**details: object) -> None:
    """Keep Django's logging configuration: Celery installs its own only if this signal has no receiver."""
    logging.captureWarnings(True)


@signals.worker_init.connect
def _allow_more_sockets(**details: object) -> None:
    """Raise the limit on open files. Each call in flight needs a socket, and the usual limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(65536, hard % 2**63)), hard))


@signals.worker_init.connect
def _report_each_task(**details: object) -> None:
    heartbeat.send_on(signals.task_prerun)


@signals.worker_init.connect
def _report_to_the_database(**details: object) -> None:
    from llmexec_site.operations import worker_reports

    worker_reports.install(app)


@signals.beat_init.connect
def _report_each_message(**details: object) -> None:
    heartbeat.send_on(signals.after_task_publish)

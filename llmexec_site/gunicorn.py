"""Gunicorn's settings."""

from importlib import import_module

from llmexec_site import logs
from llmexec_site.operations import quick_start

threads = 8
graceful_timeout = 3
control_socket_disable = True
logconfig_dict = logs.configuration()


def post_fork(arbiter: object, worker: object) -> None:
    quick_start.collect_rarely()


def post_worker_init(worker: object) -> None:
    """Load the views now, and not in the first request."""
    import_module("llmexec_site.urls")
    quick_start.collect_as_usual()

"""Garbage collection during imports and at exit frees nothing, and takes up to a third of a short process's time."""

import atexit
import gc

_USUAL_THRESHOLDS = gc.get_threshold()


def collect_rarely() -> None:
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def collect_as_usual() -> None:
    """For a server that has loaded its code. Later collections skip all that exists by now."""
    gc.freeze()
    gc.set_threshold(*_USUAL_THRESHOLDS)

"""A slice: one stretch of work on a run, with many attempts in flight on one event loop."""

import asyncio
import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings

from benchmarks.errors import Refusal
from benchmarks.executor import Executor
from benchmarks.installation import new_executor
from runs.divisions import Division
from runs.endpoint.client import Client
from runs.endpoint.function import FUNCTION_URL, ONLY_FROM_PYTHON, FunctionClient, ModelFunction
from runs.endpoint.types import Dialect, Parameters
from runs.endpoint.usage import TokenUsage
from runs.harness.attempt import attempt
from runs.harness.transcript import Exchange, Transcript
from runs.lifecycle import spending, transitions
from runs.lifecycle.run_config import endpoint_at
from runs.models import Run, Step
from runs.monitoring import counts
from runs.safeguards import api_keys, quotas
from runs.worker import leases
from runs.worker.batch_writes import OutcomeWrite, StepWrite, save_outcomes, save_steps
from runs.worker.budget import Budget
from runs.worker.db_writer import current_run, stored, stored_apart, stored_together
from runs.worker.leases import Heartbeat, Job, LeaseLost
from runs.worker.retry import Caller
from runs.worker.throttle import Gate, Halted
from runs.worker.versions import up_to_date
from sandbox.jobs import SandboxError

logger = logging.getLogger(__name__)
TRIES = 3
MAX_SHELVED = 20
MAX_EPISODES = 8
SHARING = "Waiting for another of your runs, which is using this endpoint's concurrency."

stopping = threading.Event()
"""Set when the process is asked to stop: slices then store the replies in flight, and ask for no more."""


async def run_slice(
    run_id: str,
    *,
    foreground: bool = False,
    graded: Callable[[], None] = lambda: None,
    function: ModelFunction | None = None,
) -> bool:
    """Returns False if there was nothing to take: the run is not active, or another slice is claiming."""
    current_run.set(run_id)
    if not await up_to_date(run_id, stopping.is_set):
        return False
    lease_id = uuid4()
    run = await stored(leases.take, run_id, lease_id, foreground=foreground)
    if run is None:
        return False
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2 * MAX_EPISODES))
    fault, executor = "", new_executor()
    try:
        async with _client_for(run, function) as client:
            fault = await Slice(run, lease_id, client, executor, graded).work()
    except LeaseLost:
        counts.count("faults", "lease_lost")
        logger.warning("Run %s: a slice lost its lease, and stops.", run_id, extra={"run": run_id})
    except Refusal as error:
        await stored(transitions.pause, run_id, str(error))
    except Exception as error:
        counts.count("faults", "slice")
        logger.exception("Run %s: a slice failed.", run_id, extra={"run": run_id})
        fault = _named(error)
    finally:
        await stored(leases.leave, run, lease_id, fault)
        await asyncio.to_thread(executor.close)
    await stored_apart(transitions.finish_if_done, run_id)
    return True


def _client_for(run: Run, function: ModelFunction | None) -> Client:
    if run.base_url == FUNCTION_URL:
        if function is None:
            raise Refusal(ONLY_FROM_PYTHON)
        return FunctionClient(run.entry.model, function)
    key = api_keys.unseal(run.sealed_key)
    endpoint = endpoint_at(run.base_url, run.entry.model, key, allow_private=run.allow_private)
    parameters, dialect = Parameters(**run.entry.parameters), Dialect(**run.dialect)
    # A run starts only after a preflight, or on the operator's own command, so errors may be quoted.
    return Client(endpoint, parameters, dialect, connections=run.concurrency, is_model_server=True)


def _named(error: Exception) -> str:
    return str(error)[:300] if isinstance(error, SandboxError) else type(error).__name__


class Slice:
    def __init__(
        self, run: Run, lease_id: UUID, client: Client, executor: Executor, graded: Callable[[], None]
    ) -> None:
        self.run, self.lease_id, self.executor, self.graded = run, lease_id, executor, graded
        self.strategy = run.entry.asked_with
        self.width = (
            run.concurrency if self.strategy.division is Division.UNAIDED else min(run.concurrency, MAX_EPISODES)
        )
        self.changed = asyncio.Event()
        self.gate = Gate()
        self.caller = Caller(run, client, self.gate, self.changed.set)
        self.ready: deque[Job] = deque()
        """Claimed ahead, so that a free slot never waits for the database."""
        self.tasks: dict[int, asyncio.Task[None]] = {}
        self.asking: set[int] = set()
        """The begun attempts that may still call the endpoint."""
        self.shelved: dict[int, str] = {}
        self.claiming, self.exhausted, self.lost = True, False, False
        self.budget, self.has_bill = Budget(client.meter, client.parameters.max_tokens), False
        client.meter.on_call = self._on_call
        self.granted, self.sharers, self.reported, self.uncharged = 0, 1, 0, 0
        self.recorded: dict[str, Any] = {}

    async def work(self) -> str:
        """Returns the fault of our own that left attempts undone, if there was one."""
        ends = time.monotonic() + (float("inf") if self.run.foreground else settings.LLMEXEC_SLICE_SECONDS)
        try:
            while True:
                self.changed.clear()
                status = await self._beat()
                if status == Run.Status.CANCELLED:
                    break
                if self.caller.pause_reason and status in Run.ACTIVE:
                    await stored(transitions.pause, self.run.pk, self.caller.pause_reason)
                if status not in Run.ACTIVE or stopping.is_set():
                    self.gate.halt()
                self._fill()
                if self.exhausted and not self.tasks and not self.ready:
                    break
                if self.claiming and (self.gate.halted or len(self.shelved) >= MAX_SHELVED or time.monotonic() > ends):
                    await self._stop_claiming()
                if not self.claiming and not self.tasks:
                    break
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.changed.wait(), self._interval())
            await self._beat(last=True)
            if self.caller.pause_reason:
                await stored(transitions.pause, self.run.pk, self.caller.pause_reason)
        finally:
            self.claiming = False
            for task in (tasks := list(self.tasks.values())):
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            # Calls that were just dropped may be billed too.
            if reading := self._reading():
                await stored(spending.record, self.run.pk, self.lease_id, reading)
        return next(iter(self.shelved.values()), "")

    def _interval(self) -> float:
        """A slice that wants more slots asks sooner, but less so the more runs are asking for the same ones."""
        usual, sooner = min(1.0, settings.LLMEXEC_LEASE_SECONDS / 5), max(0.2, 0.05 * self.sharers)
        return min(usual, sooner) if self.claiming and self.gate.slots < self.width and self.ready else usual

    async def _beat(self, *, last: bool = False) -> str:
        if self.lost:
            raise LeaseLost
        hungry = self._hungry and not last
        waiting = SHARING if self.ready and not self.granted and not self.tasks else ""
        observed = {**self.caller.observations(), "reason": self.caller.waiting_for or waiting}
        pulse = Heartbeat(
            wanted=self.width if self.claiming and not self.exhausted else len(self.asking) + len(self.ready),
            in_flight=max(self.gate.in_flight, self.granted),
            claiming=self.claiming,
            claim=2 * self.width - len(self.ready) if hungry else 0,
            holding=frozenset({*self.tasks, *self.shelved, *(job.attempt_id for job in self.ready)}),
            successes=self.caller.successes - self.reported,
            stored_bytes=self.uncharged,
            throttled_for=self.caller.throttled_for,
            changes={name: value for name, value in observed.items() if self.recorded.get(name, ...) != value},
            reading=self._reading(),
        )
        self.reported, self.caller.throttled_for, self.recorded = self.caller.successes, None, observed
        self.uncharged, sent = 0, time.monotonic()
        grant = await stored(leases.beat, self.run, self.lease_id, pulse)
        self.gate.expires = sent + settings.LLMEXEC_LEASE_SECONDS
        self.ready.extend(grant.jobs)
        if hungry:
            self.exhausted = len(grant.jobs) < pulse.claim
        if self.run.requests_per_minute:
            self.gate.spacing = 60 * grant.sharers / self.run.requests_per_minute
        self.gate.hush(grant.quiet_seconds)
        if grant.slots < self.granted:
            self.changed.set()  # The next heartbeat frees the rest for other slices.
        self.granted, self.sharers, self.budget.allowance = grant.slots, grant.sharers, grant.allowance
        self._keep_to_the_cap()
        return grant.status

    def _reading(self) -> spending.Reading | None:
        reading = self.budget.reading()
        # A call in flight is in the bill, and must leave it again if it is turned away.
        self.has_bill |= bool(reading.usage.calls)
        return reading if self.has_bill else None

    def _on_call(self, usage: TokenUsage) -> None:
        self.budget.note(usage)
        self._keep_to_the_cap()

    def _keep_to_the_cap(self) -> None:
        if (reason := self.budget.pause_reason) and not self.caller.pause_reason:
            self.caller.stop(reason)
        # A slice that is finishing keeps one slot, or two of them could each wait for the other.
        least = 0 if self.claiming else min(self.granted, 1)
        self.gate.resize(max(least, self.budget.affordable(self.granted)))

    async def _stop_claiming(self) -> None:
        """What has begun is never interrupted; the rest goes back, for a slice that starts at once."""
        self.claiming = False
        unbegun = [job.attempt_id for job in self.ready]
        self.ready.clear()
        await stored(leases.give_back, self.lease_id, unbegun)
        if not self.shelved and not self.caller.pause_reason:
            await stored(leases.hand_over, self.run.pk, self.lease_id)
        self.changed.set()

    def _fill(self) -> None:
        while self.claiming and self.ready and not self.gate.halted:
            # The second bound keeps slow grading from piling up replies in memory.
            if len(self.asking) >= self.gate.slots or len(self.tasks) >= 3 * self.width:
                break
            job = self.ready.popleft()
            self.asking.add(job.attempt_id)
            self.tasks[job.attempt_id] = asyncio.create_task(self._solve(job))
        if self._hungry and not self.exhausted:
            self.changed.set()

    @property
    def _hungry(self) -> bool:
        return self.claiming and len(self.ready) <= self.width // 2

    def _answered(self, attempt_id: int) -> None:
        self.asking.discard(attempt_id)
        self._fill()

    async def _solve(self, job: Job) -> None:
        transcript = Transcript(job.steps, self.caller.call, partial(self._save, job.attempt_id))
        answered = partial(self._answered, job.attempt_id)
        try:
            for tried in range(1, TRIES + 1):
                try:
                    outcome = await attempt(job.problem, job.truth, self.strategy, transcript, self.executor, answered)
                    await stored_together(save_outcomes, OutcomeWrite(self.lease_id, job.attempt_id, outcome))
                    return self.graded()
                except Halted:
                    return None
                except LeaseLost:
                    self.lost = True
                    return None
                except Exception as error:
                    counts.count("faults", "attempt")
                    if tried == TRIES:
                        logger.exception("Attempt %d failed on our side.", job.attempt_id, extra={"run": self.run.pk})
                        self.shelved[job.attempt_id] = _named(error)
                    else:
                        await asyncio.sleep(settings.LLMEXEC_BACKOFF_SECONDS * tried)
        finally:
            del self.tasks[job.attempt_id]
            answered()
            if self.lost or not self.claiming or not self.tasks:
                self.changed.set()

    async def _save(self, attempt_id: int, step: Exchange) -> None:
        row = Step.of(attempt_id, step).packed()
        said = StepWrite(self.run, self.lease_id, attempt_id, step, self._reading(), row)
        if not await stored_together(save_steps, said):
            raise LeaseLost
        self.uncharged += quotas.size_of_row(row)

"""A slice's side of the database. Every write is conditional on its lease, and safe to repeat."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.conf import settings
from django.utils import timezone

from benchmarks.errors import Refusal
from benchmarks.models import Item
from benchmarks.problems import Problem, Truth
from runs.climb import attempts as climb
from runs.harness.transcript import Exchange
from runs.lifecycle import spending, transitions
from runs.models import Attempt, Lane, Lease, Run, Step
from runs.monitoring import counts
from runs.monitoring.workers import this_process
from runs.safeguards import quotas
from runs.worker.budget import Allowance

MAX_FAULTS = 5
OUR_FAULT = "Something failed on our side. The run will be tried again; no reply is lost and nothing is scored for it."
OUR_FAULT_FOR_GOOD = "Something keeps failing on our side ({}). No reply is lost; resume once it is mended."


class LeaseLost(Exception):
    """The lease expired, and another slice may have claimed its attempts."""


@dataclass(frozen=True)
class Job:
    attempt_id: int
    problem: Problem[Any]
    truth: Truth
    steps: tuple[Exchange, ...]


@dataclass(frozen=True)
class Heartbeat:
    """What a slice reports with each heartbeat."""

    wanted: int
    """The calls at once that it would like; 0 once it has stopped claiming and has none in flight."""
    in_flight: int
    """The most calls that it may have in flight before this heartbeat returns. No other slice gets those slots."""
    claiming: bool
    claim: int = 0
    holding: frozenset[int] = frozenset()
    """The attempts that it knows it holds. Any others under its lease are from a claim whose result was lost."""
    successes: int = 0
    stored_bytes: int = 0
    """Since the last heartbeat. If there are any, the owner's quota is checked."""
    throttled_for: float | None = None
    changes: Mapping[str, Any] = field(default_factory=dict)
    """Fields of the run."""
    reading: spending.Reading | None = None


@dataclass(frozen=True)
class Grant:
    status: str
    slots: int
    sharers: int
    quiet_seconds: float
    spent: float
    jobs: list[Job]
    allowance: Allowance = field(default_factory=Allowance)


def _term() -> timedelta:
    return timedelta(seconds=settings.LLMEXEC_LEASE_SECONDS)


def drop_expired(run_id: str) -> None:
    """Free the attempts that a dead or frozen worker held. The caller has locked the run."""
    _, dropped = Lease.objects.filter(run=run_id, until__lt=timezone.now()).delete()
    counts.count("faults", "lease_expired", dropped.get(Lease._meta.label, 0))


def take(run_id: str, lease_id: UUID, *, foreground: bool) -> Run | None:
    """Become the one slice that claims this run's attempts, unless there is one."""
    runs = Run.objects.active().filter(pk=run_id, foreground=foreground)
    if not runs.select_for_update().values_list("pk"):
        return None
    run, now = runs.with_row().defer("report").get(), timezone.now()
    drop_expired(run_id)
    if run.leases.filter(claiming=True).exclude(pk=lease_id).exists():
        return None
    spending.open_account(run)
    lane, _ = Lane.objects.get_or_create(key=run.lane)
    terms = {"run": run, "lane": lane, "process": this_process(), "until": now + _term()}
    Lease.objects.get_or_create(id=lease_id, defaults=terms)
    runs.update(status=Run.Status.RUNNING, started_at=run.started_at or now, waiting_since=None)
    return run


def beat(run: Run, lease_id: UUID, pulse: Heartbeat) -> Grant:
    """Extend the lease, agree on a share of the lane, and claim attempts."""
    if pulse.changes:
        Run.objects.active().filter(pk=run.pk, leases=lease_id).update(**pulse.changes)
    if pulse.stored_bytes:
        _check_storage(run)
    if pulse.reading:
        spending.record(run.pk, lease_id, pulse.reading)
    lane = Lane.objects.select_for_update().get(pk=run.lane)
    now = timezone.now()
    others = list(lane.leases.filter(until__gte=now).exclude(pk=lease_id).values_list("slots", "claiming"))
    taken = sum(slots for slots, _ in others)
    _adapt(lane, pulse, run.concurrency)

    limit = min(run.concurrency, int(lane.window or run.concurrency))
    sharers = 1 + sum(claiming for _, claiming in others)
    slots = max(0, min(pulse.wanted, math.ceil(limit / sharers), limit - taken))
    if not pulse.claiming:
        slots = max(slots, min(pulse.wanted, 1))
    lease = Lease.objects.filter(pk=lease_id)
    if not lease.update(until=now + _term(), slots=max(slots, pulse.in_flight), claiming=pulse.claiming):
        raise LeaseLost
    prices = ("input_price", "output_price", "cached_price")
    current = Run.objects.only("status", "spent", "spending_cap", *prices).get(pk=run.pk)
    quiet = (lane.quiet_until - now).total_seconds() if lane.quiet_until else 0
    jobs = _claim(run, lease_id, pulse) if pulse.claim and current.is_active else []
    return Grant(current.status, slots, sharers, max(quiet, 0), current.spent, jobs, _allowance(current, lease_id))


def _allowance(run: Run, lease_id: UUID) -> Allowance:
    if run.spending_cap is None:
        return Allowance()
    others = run.leases.filter(until__gte=timezone.now()).exclude(pk=lease_id)
    used, calls = spending.total_of(run.bills.exclude(pk=lease_id)), sum(others.values_list("slots", flat=True))
    return Allowance(run.spending_cap, run.input_price, run.output_price, used, calls, run.cached_price)


def _check_storage(run: Run) -> None:
    try:
        quotas.check_storage(run.entry.owner)
    except Refusal as error:
        transitions.pause(run.pk, str(error))


def _adapt(lane: Lane, pulse: Heartbeat, ceiling: int) -> None:
    """Halve the concurrency once for each burst of rate-limit errors, and raise it again as calls succeed."""
    now = timezone.now()
    if pulse.throttled_for is not None:
        if lane.quiet_until is None or lane.quiet_until < now:
            lane.window = max(1, min(lane.window or ceiling, ceiling) / 2)
        lane.quiet_until = max(now + timedelta(seconds=pulse.throttled_for), lane.quiet_until or now)
        lane.save()
    elif lane.window and pulse.successes:
        widened = lane.window + pulse.successes * max(1 / lane.window, 0.1)
        lane.window = widened if widened < ceiling else None
        lane.save()


def _claim(run: Run, lease_id: UUID, pulse: Heartbeat) -> list[Job]:
    Attempt.objects.filter(lease=lease_id).exclude(pk__in=pulse.holding).update(lease=None)
    free = Attempt.objects.filter(run=run).pending().filter(lease=None)
    if climb.is_climbing(run):
        free = free.filter(pk__in=climb.advance(run)[: pulse.claim])
    rows = list(free.select_for_update().order_by("pk").values_list("pk", "item_id", "calls")[: pulse.claim])
    if not rows:
        return []
    Attempt.objects.filter(pk__in=[pk for pk, _, _ in rows]).update(lease=lease_id)
    items = Item.objects.loaded().defer("facets", "warnings").in_bulk({item for _, item, _ in rows})
    steps: dict[int, list[Exchange]] = {pk: [] for pk, _, _ in rows}
    for step in Step.objects.filter(attempt__in=[pk for pk, _, begun in rows if begun]):
        steps[step.attempt_id].append(step.exchange)
    return [Job(pk, items[item].problem.value, items[item].pinned, tuple(steps[pk])) for pk, item, _ in rows]


def give_back(lease_id: UUID, attempt_ids: list[int]) -> None:
    Attempt.objects.filter(pk__in=attempt_ids, lease=lease_id).update(lease=None)


def hand_over(run_id: str, lease_id: UUID) -> None:
    """Let the next slice begin while this one finishes its calls."""
    Lease.objects.filter(pk=lease_id).update(claiming=False)
    transitions.wake(run_id)


def leave(run: Run, lease_id: UUID, fault: str) -> None:
    """End a slice. `fault` names what went wrong on our side, if anything did."""
    runs = Run.objects.filter(pk=run.pk)
    faults = runs.select_for_update().values_list("faults", flat=True).first()
    held, _ = Lease.objects.filter(pk=lease_id).delete()
    if faults is None or not held:
        return
    if not fault:
        runs.update(faults=0)
        # The slice's last replies may have opened larger sizes.
        if climb.is_climbing(run) and runs.filter(status__in=Run.OPEN).exists() and climb.advance(run):
            transitions.wake(run.pk)
    elif run.foreground or faults + 1 >= MAX_FAULTS:
        transitions.pause(run.pk, OUR_FAULT_FOR_GOOD.format(fault))
    else:
        # The sweeper waits longer each time, so that Docker has minutes to come back.
        later = timezone.now() + _term() * (2**faults - 1)
        runs.active().update(faults=faults + 1, reason=OUR_FAULT, woken_at=later)

import asyncio
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from benchmarks.errors import Refusal
from benchmarks.kinds.output import Output
from runs.endpoint import client
from runs.lifecycle import transitions
from runs.models import Lane, Lease, Run, Step
from runs.reports import summaries
from runs.worker import leases
from runs.worker.db_writer import stored
from runs.worker.slices import run_slice
from runs.worker.sweeper import sweep
from tests.support.making import number_in, printing_set, queue_run, right, work
from tests.support.scripted import ScriptedEndpoint, error
from tests.support.stack import wait_for

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture
def slices():
    """Start a slice of a run on another thread."""
    with ThreadPoolExecutor(4) as pool:
        yield lambda run: pool.submit(asyncio.run, run_slice(run.pk))


def held_until(release):
    return lambda request: release.wait(60) and right(request)


def test_a_message_delivered_twice_asks_nothing_twice(slices):
    with ScriptedEndpoint(right, delay=0.02) as server:
        run = queue_run(printing_set(30), server.url)
        assert True in [one.result() for one in (slices(run), slices(run), slices(run))]
        assert (work(run).score, len(server.requests)) == (1.0, 30)


def test_a_stale_owner_cannot_write(slices):
    release = threading.Event()

    def script(request):
        first = len(server.requests) == 1
        return release.wait(60) and "<output>stale</output>" if first else right(request)

    with ScriptedEndpoint(script) as server:
        run = queue_run(printing_set(1), server.url)
        stale = slices(run)
        wait_for(lambda: server.requests)
        Lease.objects.all().delete()
        work(run)
        release.set()
        stale.result()
    assert (work(run).score, Step.objects.get().text) == (1.0, "<output>1000</output>")


def test_an_owner_that_stalls_on_its_way_to_a_call_does_not_make_it(slices, settings, monkeypatch):
    settings.LLMEXEC_LEASE_SECONDS = 1
    stalled, release, connect = threading.Event(), threading.Event(), client._open_transport

    def stall_once(*arguments):
        if not stalled.is_set():
            stalled.set()
            release.wait(60)
        return connect(*arguments)

    monkeypatch.setattr(client, "_open_transport", stall_once)
    with ScriptedEndpoint(right) as server:
        run = queue_run(printing_set(1), server.url)
        stale = slices(run)
        stalled.wait(60)
        wait_for(lambda: Lease.objects.filter(until__lt=timezone.now()).exists())
        settings.LLMEXEC_LEASE_SECONDS = 60
        work(run)
        release.set()
        stale.result()
    assert len(server.requests) == 1


def test_slots_pass_to_another_run_only_when_their_holder_knows(slices, monkeypatch):
    """The first run is between calls as its share is halved, and begins four before that heartbeat returns."""
    halved, release, held = threading.Event(), threading.Event(), []

    def script(request):
        if not halved.is_set():
            return error(503, headers={"retry-after-ms": "300"})
        held.append(request.body["model"])
        return release.wait(60) and right(request)

    async def stored_and_heard_late(work, *arguments, **options):
        result = await stored(work, *arguments, **options)
        if work is leases.beat and arguments[0].entry.model == "first" and result.sharers == 2:
            halved.set()
            await asyncio.to_thread(release.wait, 60)
        return result

    monkeypatch.setattr("runs.worker.slices.stored", stored_and_heard_late)
    with ScriptedEndpoint(script) as server:
        numbers = printing_set(4)
        first = slices(queue_run(numbers, server.url, model="first", concurrency=4))
        wait_for(lambda: len(server.requests) >= 4)
        second = slices(queue_run(numbers, server.url, model="second", concurrency=4))
        wait_for(lambda: held.count("first") == 4)
        time.sleep(0.6)
        at_once = list(held)
        release.set()
        assert (first.result(), second.result()) == (True, True)
    assert at_once == ["first"] * 4
    assert [run.score for run in Run.objects.all()] == [1.0, 1.0]


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time")
def test_writing_one_runs_summary_holds_up_no_other_runs_replies(slices, monkeypatch):
    begun, release, summarise = threading.Event(), threading.Event(), summaries.summarise_run

    def slowly(run):
        begun.set()
        release.wait(60)
        summarise(run)

    monkeypatch.setattr(summaries, "summarise_run", slowly)
    with ScriptedEndpoint(right) as server:
        problems = printing_set(3)
        first = slices(queue_run(problems, server.url))
        assert begun.wait(60)
        second = slices(other := queue_run(problems, server.url, model="other"))
        wait_for(lambda: not other.attempts.pending().exists(), 30)
        release.set()
        assert first.result()
        assert second.result()
    assert [run.score for run in Run.objects.all()] == [1.0, 1.0]


def test_a_paused_run_stores_its_calls_in_flight_and_asks_for_no_more(slices):
    release = threading.Event()
    with ScriptedEndpoint(held_until(release)) as server:
        run = queue_run(printing_set(12), server.url, concurrency=3)
        working = slices(run)
        wait_for(lambda: len(server.requests) == 3)
        transitions.pause(run.pk, "Paused on request.")
        wait_for(lambda: not Lease.objects.filter(claiming=True).exists())
        release.set()
        working.result()
        assert (work(run).status, run.attempts.done().count(), len(server.requests)) == ("paused", 3, 3)

        transitions.resume(run.pk)
        assert (work(run).score, len(server.requests)) == (1.0, 12)


def test_cancelling_ends_the_calls_in_flight_and_erases_the_key(slices):
    release = threading.Event()
    with ScriptedEndpoint(held_until(release)) as server:
        run = queue_run(printing_set(), server.url, key="sk-some-key")
        working = slices(run)
        wait_for(lambda: server.requests)
        transitions.cancel(run.pk)
        working.result(30)
        release.set()
    assert (work(run).status, run.sealed_key, run.score, Lease.objects.count()) == ("cancelled", "", None, 0)
    with pytest.raises(Refusal, match="cancelled"):
        transitions.resume(run.pk)


def test_a_strategy_of_several_calls_resumes_midway():
    broke = threading.Event()

    def script(request):
        if len(server.requests) == 2 and not broke.is_set():
            broke.set()
            return error(402, "Insufficient credit")
        return right(request)

    with ScriptedEndpoint(script) as server:
        run = work(queue_run(printing_set(1), server.url, "iip"))
        assert (run.status, Step.objects.count()) == ("paused", 1)
        transitions.resume(run.pk)
        assert work(run).score == 1.0
    assert sorted(Counter(request.prompt for request in server.requests).values()) == [1, 1, 2]


def test_runs_on_one_endpoint_share_its_concurrency(slices):
    lock, state = threading.Lock(), {"now": 0, "most": 0}

    def script(request):
        with lock:
            state["now"] += 1
            state["most"] = max(state["most"], state["now"])
        time.sleep(0.05)
        with lock:
            state["now"] -= 1
        return right(request)

    problem_set = printing_set(24)
    with ScriptedEndpoint(script) as server:
        runs = [
            queue_run(problem_set, server.url, strategy, concurrency=4) for strategy in ("direct", "cot", "few-shot")
        ]
        assert all(one.result() for one in [slices(run) for run in runs])
    assert [work(run).score for run in runs] == [1.0] * 3
    assert 1 < state["most"] <= 4


def test_a_fault_of_our_own_is_never_scored_and_costs_no_second_call(monkeypatch):
    judge = Output.judge

    def broken(self, problem, truth, reply, executor):
        return 1 / 0 if "1003" in reply else judge(self, problem, truth, reply, executor)

    problem_set = printing_set()
    with ScriptedEndpoint(right) as server:
        with monkeypatch.context() as patch:
            patch.setattr(Output, "judge", broken)
            run = work(queue_run(problem_set, server.url))
            assert (run.status, run.attempts.pending().count(), "our side" in run.reason) == ("running", 1, True)
        assert work(run).score == 1.0
    assert sorted(map(number_in, server.requests)) == list(range(6))


def test_the_key_of_a_run_that_stays_paused_is_erased():
    run = queue_run(printing_set(), "http://127.0.0.1:9/v1", key="sk-some-key")
    transitions.pause(run.pk, "Paused on request.")
    sweep()
    assert work(run).sealed_key
    Run.objects.update(stopped_at=timezone.now() - timedelta(days=4))
    sweep()
    assert not work(run).sealed_key
    with pytest.raises(Refusal, match="erased"):
        transitions.resume(run.pk)


def test_a_process_that_freezes_in_a_transaction_loses_its_locks_and_then_writes_again(settings):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite serves one machine, and has no such time-out")
    settings.LLMEXEC_LEASE_SECONDS = 0.25
    lane, frozen, thawed = Lane.objects.create(key="lane"), threading.Event(), threading.Event()
    wait_for(lambda: "store" not in {thread.name for thread in threading.enumerate()}, what="a new connection")

    def freeze():
        Lane.objects.update(window=F("window") * 2)
        frozen.set()
        assert thawed.wait(20)
        return Lane.objects.get().window

    with ThreadPoolExecutor(1) as pool:
        written = pool.submit(asyncio.run, stored(freeze))
        frozen.wait()
        Lane.objects.filter(pk=lane.pk).update(window=3)
        thawed.set()
        assert written.result() == 6

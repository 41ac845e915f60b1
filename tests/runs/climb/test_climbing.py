"""A run asks small sizes first, and leaves a dimension after two sizes in a row with nothing right."""

import random
import time
from itertools import product

import pytest
from django.db import transaction

from runs.climb.levels import always_asked
from runs.climb.rule import Access, Seen, access_to
from runs.curation.carry.carry_runs import carry_runs
from runs.imports.import_run import import_replies
from runs.imports.load_recordings import load_recording
from runs.lifecycle import transitions
from runs.lifecycle.progress import progress_of
from runs.lifecycle.upkeep.regrade import regrade
from runs.models import Lease, Run, Step
from runs.recordings.format import Recording, lines_of
from runs.reports import probes
from runs.worker import leases
from tests.support.making import number_in, printing_set, queue_run, right, work
from tests.support.scripted import Completion, ScriptedEndpoint, context_overflow

pytestmark = [pytest.mark.lengthy, pytest.mark.usefixtures("transactional_db")]
# Two problems at each of seven sizes: p0 to p13 are `long`, and p14 to p27 are `far`.
KNOWN = {0, 1, 2, 6, 13, 14}
ASKED = {*range(12), *range(14, 20)}


def growing_set(slug="growing"):
    return printing_set(28, slug, lambda n: {"dimension": ("long", "far")[n // 14], "size": str(2 ** (n % 14 // 2))})


def knowing(numbers, tokens=lambda number: 5):
    def script(request):
        usage = {"prompt_tokens": 100, "completion_tokens": tokens(number_in(request))}
        return Completion(right(request) if number_in(request) in numbers else "<output>0</output>", usage=usage)

    return script


def finish(run):
    for _ in range(20):
        if not work(run).is_active:
            break
    return run


def climb(problem_set, script=None, **options):
    with ScriptedEndpoint(script or knowing(KNOWN)) as server:
        run = finish(queue_run(problem_set, server.url, **{"concurrency": 8, **options}))
    assert run.is_complete
    return run, [number_in(request) for request in server.requests]


def reached(run):
    attempts = run.attempts.scored().exclude(error_class="out_of_reach")
    return {int(key[1:]) for key in attempts.values_list("item__key", flat=True)}


def test_no_later_reply_overturns_what_the_rule_has_decided():
    for sizes in product(Seen, repeat=5):
        endings = ([Seen.SOME_RIGHT, Seen.NONE_RIGHT] if seen is Seen.UNFINISHED else [seen] for seen in sizes)
        for final in product(*endings):
            pairs = zip(access_to(sizes), access_to(final), strict=True)
            assert all(last is not Access.UNDECIDED and now in (last, Access.UNDECIDED) for now, last in pairs)


@pytest.mark.parametrize("concurrency", [1, 16])
def test_what_is_asked_does_not_depend_on_concurrency_or_on_the_order_of_replies(concurrency):
    def slowly(request):
        time.sleep(random.random() / 20)
        return knowing(KNOWN)(request)

    run, asked = climb(growing_set(), slowly, concurrency=concurrency, input_price=1e6, output_price=0)
    assert sorted(asked) == sorted(ASKED)
    assert reached(run) == ASKED
    assert (run.correct, run.total, run.entry.division, run.can_ask_again) == (5, 28, "unaided", False)
    assert (run.score, run.completion_tokens, run.cost * run.total) == pytest.approx((5 / 28, 5, 1800))


def test_a_hopeless_model_is_asked_two_sizes_and_any_right_sample_goes_on():
    run, asked = climb(problem_set := growing_set(), knowing(()), samples=2)
    assert (sorted(asked), len(always_asked(problem_set))) == (sorted([0, 1, 2, 3, 14, 15, 16, 17] * 2), 8)
    assert run.figures["horizons"]["overall"]["bound"] == "under"

    once = {2}
    script = lambda request: knowing({once.pop()} if once and number_in(request) == 2 else ())(request)  # noqa: E731
    assert reached(climb(problem_set, script, samples=2)[0]) == {*range(8), *range(14, 18)}


def test_a_sample_is_asked_whole_and_has_no_horizons():
    run, asked = climb(growing_set(), knowing(()), limit=20)
    assert (len(asked), "horizons" in run.figures) == (20, False)


def test_a_prompt_past_the_context_is_the_models_limit():
    run, _ = climb(growing_set(), lambda request: context_overflow() if number_in(request) >= 18 else right(request))
    assert (reached(run), run.no_reply) == (set(range(22)), 0)


def test_a_crash_loses_nothing_and_progress_gives_a_range():
    with ScriptedEndpoint(knowing(KNOWN)) as server:
        run = queue_run(growing_set(), server.url, concurrency=8)
        assert progress_of(run).to_ask == (8, 28)
        probes.add_probes(run)
        lease = Lease().pk
        with transaction.atomic():
            held = leases.take(run.pk, lease, foreground=False)
            claimed = leases.beat(held, lease, leases.Heartbeat(8, 0, claiming=True, claim=99)).jobs
        assert len(claimed) == 8 + probes.PROBES
        Lease.objects.all().delete()
        assert reached(finish(run)) == ASKED


def test_resuming_after_endpoint_failures_reopens_the_climb():
    def failing(request):
        return Completion(right(request), cut=True) if number_in(request) == 6 else knowing(KNOWN)(request)

    with ScriptedEndpoint(failing) as server:
        run = finish(queue_run(growing_set(), server.url, concurrency=8))
        assert (run.status, reached(run)) == ("complete", ASKED - {8, 9, 10, 11})
        server.script, server.requests[:] = knowing(KNOWN), []
        transitions.resume(run.pk)
        assert (finish(run).status, reached(run), run.no_reply) == ("complete", ASKED, 0)
        assert sorted(map(number_in, server.requests)) == [6, 8, 9, 10, 11]


def test_a_regrade_that_finds_a_right_answer_leaves_the_opened_sizes_to_a_resume():
    with ScriptedEndpoint(knowing(KNOWN)) as server:
        run = finish(queue_run(growing_set(), server.url, concurrency=8))
        assert (regrade(run), reached(run)) == ([], ASKED)
        step = Step.objects.get(attempt__item__key="p10")
        step.text = "<output>1010</output>"
        step.save()
        regrade(run)
        assert (run.no_reply, run.entry.division) == (pytest.approx(2 / 28), "incomplete")
        transitions.resume(run.pk)
        assert (finish(run).correct, reached(run), run.entry.division) == (7, ASKED | {12, 13}, "unaided")


def test_imports_recordings_and_carried_runs_keep_what_was_out_of_reach(tmp_path):
    run, _ = climb(problem_set := growing_set())
    replies = {f"p{n}": [f"<output>{1000 + n * (n in KNOWN) - (n not in KNOWN)}</output>"] for n in ASKED}
    import_replies(problem_set, replies, model="elsewhere")
    (path := tmp_path / "recording.jsonl").write_text("\n".join(lines_of(run, "")))
    load_recording(Recording(path, "growing", "recorded", run.entry.strategy, {}, ""), problem_set)
    assert carry_runs(growing_set()).complete == 3

    copies = Run.objects.complete()
    assert [(reached(one), one.no_reply) for one in copies] == [(ASKED, 0)] * 6
    assert all(one.figures["horizons"]["overall"] == run.figures["horizons"]["overall"] for one in copies)


def test_horizons_by_tokens_stop_at_the_runs_budget_and_reach_the_pages_and_the_api(client):
    script = knowing(range(28), lambda number: 300 * 2 ** (number % 14 // 2))
    run, _ = climb(problem_set := growing_set(), script, max_tokens=20_000)
    figure = client.get(f"/api/v1/runs/{run}").json()["figures"]["horizons"]
    assert (figure["overall"]["size"], figure["overall"]["bound"]) == (64, "over")
    small, middling, large = figure["by_tokens"]
    assert 2 < small["overall"]["size"] < 4 < 8 < middling["overall"]["size"] < 16 < large["overall"]["size"]
    assert "only approximates rerunning" in client.get(f"/runs/{run}/").text

    climb(problem_set, knowing({*range(6), *range(14, 20)}), model="weak")
    for sort, first in (("far", "scripted"), ("-horizon", "weak")):
        page = client.get("/sets/growing/", {"sort": sort})
        assert page.context["page"][0].model == first

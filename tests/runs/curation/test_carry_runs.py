import sqlite3
from dataclasses import replace

import pytest

from benchmarks.certification.certificates import Certificate, Finding
from benchmarks.environments.sql.environment import SqlSpec
from benchmarks.environments.sql.sandboxed_sqlite import DATABASE
from benchmarks.errors import Refusal
from benchmarks.models import Origin, ProblemSet
from benchmarks.problems import Candidate, Problem
from benchmarks.sets import versions
from runs.harness.transcript import Exchange, Transcript
from runs.imports.import_run import import_run
from runs.lifecycle import publish_and_delete, transitions
from runs.models import Entry, Run, Step
from runs.reports import probes
from runs.strategies import FOREIGN, strategy_named
from runs.versions import FOREIGN_PROMPT
from tests.support.acting import playing
from tests.support.making import PYTHON, finished_run, number_in, printing_set, queue_run, right, work
from tests.support.scripted import ScriptedEndpoint

pytestmark = [pytest.mark.lengthy, pytest.mark.django_db(transaction=True)]
P9 = ("base = 1000\nprint(base + 9)\n", "1009\n")


def carry(desk, target):
    desk.press(target, "carry")
    job = desk.work()
    assert job.status == "done", job.reason
    return job


def runs_on(problem_set):
    return Run.objects.filter(entry__problem_set=problem_set)


def imported(problem_set):
    replies = {
        f"p{n}": [Transcript([Exchange(0, text=f"<output>{1000 + n}</output>")])] for n in range(problem_set.size)
    }
    row = {"model": "elsewhere", "prompt_version": FOREIGN_PROMPT, "public": True}
    return import_run(problem_set, strategy_named(FOREIGN), replies, row)


def test_replies_to_unchanged_prompts_are_graded_against_the_new_truth(desk, next_version, client):
    old = finished_run(printing_set(), samples=2)
    new = next_version(old.entry.problem_set, p0=None, p1=(None, "another truth\n"))
    carry(desk, new)
    run = runs_on(new).get()
    assert (run.status, run.total, run.correct, run.entry.score) == ("complete", 10, 8, 0.8)
    assert (run.carry.reused, run.carry.changed, run.carry.new) == (10, 2, 0)
    assert (
        Step.objects.get(attempt__run=run, attempt__item__key="p1", attempt__sample=1).text == "<output>1001</output>"
    )
    assert "carried from version 1" in client.get(run.get_absolute_url()).text
    assert Run.objects.get(pk=old.pk).correct == 12


def test_only_what_is_new_is_asked_and_only_once_the_owner_gives_a_key(desk, next_version, submitter):
    first = printing_set()
    with ScriptedEndpoint(right, key="secret") as server:
        work(queue_run(first, server.url, owner=submitter, key="secret"))
        # The edit to p2 leaves its answer alone, but the model has not seen this prompt.
        new = next_version(first, p2=("# note\nbase = 1000\nprint(base + 2)\n", "1002\n"), p9=P9)
        server.requests.clear()
        carry(desk, new)
        run = work(runs_on(new).get())
        assert (run.status, run.sealed_key, run.entry.score, server.requests) == ("paused", "", None, [])
        assert "2 of its attempts must be asked anew. Resume it with its key" in run.reason
        with pytest.raises(Refusal, match="key"):
            transitions.resume(run.pk)
        transitions.resume(run.pk, key="secret")
        run = work(run)
    assert sorted(map(number_in, server.requests)) == [2, 9]
    assert (run.status, run.correct, run.total, run.entry.owner) == ("complete", 7, 7, submitter)


def test_an_imported_run_is_carried_only_if_it_has_nearly_every_reply(desk, next_version):
    imported(first := printing_set())
    carry(desk, second := next_version(first, p0=None))
    assert list(runs_on(second).values_list("entry__standing", "entry__score")) == [("imported", 1.0)]
    carry(desk, third := next_version(second, p9=P9))
    assert not third.entries.exists()
    assert "It was imported, and has no replies for 1" in desk.text(desk.set_url(third))


def test_a_run_that_lacks_up_to_two_percent_stays_ranked_with_those_unanswered(desk, next_version, client):
    imported(first := printing_set(50))
    finished_run(first)
    carry(desk, second := next_version(first, p1=("print(1)", "1\n")))
    assert runs_on(second).count() == 2
    for run in runs_on(second):
        assert (run.status, run.entry.division, run.entry.score, run.entry.no_reply) == (
            "complete",
            "unaided",
            0.98,
            0.02,
        )
        lacking = run.attempts.exclude(verdict="correct").values_list("item__key", "verdict", "error_class")
        assert list(lacking) == [("p1", "no_answer", "not_asked")]
        assert "1 was never asked" in client.get(run.get_absolute_url()).text
        assert client.get(f"{run.get_absolute_url()}problems/p1/").status_code == 200

    job = carry(desk, third := next_version(second, p2=("print(2)", "2\n")))
    assert "no replies for 2 of this version's 50 problems" in job.result["left"][0]["reason"]
    assert sorted(runs_on(third).get().attempts.pending().values_list("item__key", flat=True)) == ["p1", "p2"]


def test_a_problem_that_is_put_back_gets_its_first_reply_back(desk, next_version):
    imported(first := printing_set(50))
    carry(desk, second := next_version(first, p1=("print(1)", "1\n")))
    second.entries.update(public=False)
    carry(desk, third := next_version(first))
    assert list(third.entries.values_list("score", "public")) == [(1.0, False)]


def test_another_harnesss_replies_do_not_depend_on_our_toolchains_version(desk):
    imported(first := printing_set())
    finished_run(first)
    newer = replace(PYTHON, version="Python 3.14.0")
    certificates = [
        Certificate(item.candidate, Finding.UNLABELLED, replace(item.pinned, environment=newer))
        for item in first.items.all()
    ]
    second = versions.create_draft("numbers", [one.candidate for one in certificates], certificates, Origin.RECORDED)
    versions.publish(second)
    assert carry(desk, second).result["left"][0]["reason"] == "None of its prompts is in this version."
    assert list(second.entries.values_list("model", "score")) == [("elsewhere", 1.0)]


def test_a_private_repeat_stays_private_beside_its_public_row(desk, next_version, submitter):
    first = printing_set()
    with ScriptedEndpoint(right) as server:
        runs = [work(queue_run(first, server.url, owner=submitter, public=public)) for public in (True, False)]
    carry(desk, second := next_version(first, p0=None))
    assert dict(runs_on(second).values_list("carry__origin", "entry__public")) == {runs[0].pk: True, runs[1].pk: False}


def test_carrying_again_adds_nothing_and_does_not_bring_back_a_deleted_run(desk, next_version):
    imported(first := printing_set())
    second = next_version(first, p0=None)
    carry(desk, second)
    carry(desk, second)
    runs_on(second).get().delete()
    carry(desk, second)
    carry(desk, next_version(second, p1=None))
    assert Run.objects.count() == 1


@pytest.mark.parametrize("version", [1, 2])
def test_deleting_a_run_deletes_its_copies_and_the_runs_averaged_with_them(desk, next_version, version):
    first = finished_run(printing_set(2)).entry.problem_set
    carry(desk, second := next_version(first, p0=None))
    Run.objects.create(entry=runs_on(second).get().entry, status="complete", total=0)
    other = imported(first)
    run = Run.objects.filter(entry__problem_set__version=version).earliest("created_at")
    assert publish_and_delete.delete(run) == 3
    assert (list(Run.objects.all()), list(Entry.objects.scored())) == ([other], [other.entry])


def test_a_run_is_not_deleted_while_its_copy_is_unfinished(desk, next_version):
    run = finished_run(printing_set(2))
    carry(desk, second := next_version(run.entry.problem_set, p9=P9))
    copy = runs_on(second).get()
    with pytest.raises(Refusal, match=f"{copy} holds a copy of these replies, and is paused"):
        publish_and_delete.delete(run)
    transitions.cancel(copy.pk)
    assert (publish_and_delete.delete(run), Run.objects.count()) == (2, 0)


def test_a_run_is_carried_once_from_its_newest_complete_copy(desk, next_version):
    finished_run(first := printing_set())
    carry(desk, second := next_version(first, p0=None))
    carry(desk, third := next_version(second, p9=P9))
    carry(desk, fourth := next_version(third, p9=None))
    assert runs_on(third).get().status == "paused"
    assert list(runs_on(fourth).values_list("status", "carry__from_version")) == [("complete", 2)]


def test_a_row_keeps_its_privacy_and_all_that_stands_against_it(desk, next_version, submitter):
    first = printing_set()
    with ScriptedEndpoint(right) as server:
        for _ in range(2):
            work(queue_run(first, server.url, owner=submitter, public=False))
        transitions.cancel(queue_run(first, server.url, owner=submitter, public=False).pk)
    Entry.objects.update(hidden=True, standing="verified", division="caught", figures={"probe": "caught"})
    carry(desk, second := next_version(first, p0=None))
    fields = ("public", "hidden", "standing", "division", "started", "completed")
    assert list(second.entries.values_list(*fields)) == [(False, True, "verified", "caught", 3, 2)]


def test_a_run_of_earlier_prompts_is_not_topped_up_with_todays(desk, next_version):
    finished_run(first := printing_set())
    Entry.objects.update(prompt_version=999)
    job = carry(desk, second := next_version(first, p9=P9))
    assert "earlier prompts" in job.result["left"][0]["reason"]
    assert not second.entries.exists()


def test_publishing_carries_runs_if_asked_to(desk):
    imported(first := printing_set())
    desk.remedy(first.items.first(), "retire")
    draft = ProblemSet.objects.get(version=2)
    desk.press(draft, "publish", carry="on")
    assert desk.work().result["summary"].startswith("Carried runs: 1 complete")
    assert runs_on(draft).get().total == 5


def test_probes_go_with_their_run_and_stay_unscored(desk, next_version):
    with ScriptedEndpoint(right) as server:
        probes.add_probes(run := queue_run(first := printing_set(), server.url))
        work(run)
    carry(desk, second := next_version(first, p0=None))
    run = runs_on(second).get()
    assert (run.total, run.entry.score, run.entry.figures["probe"]) == (5, 1.0, "passed")


def pets(gold, last_pet):
    database = sqlite3.connect(":memory:")
    database.executescript(f"CREATE TABLE pets (name TEXT); INSERT INTO pets VALUES ('Ada'), ('{last_pet}');")
    return Problem("sql", SqlSpec(instruction="Name the pets.", gold=gold), assets={DATABASE: database.serialize()})


def test_an_episode_is_reused_only_if_the_model_would_have_been_told_the_same(desk, isolating):
    def publish(**problems):
        candidates = [Candidate(key, problem) for key, problem in problems.items()]
        versions.publish(draft := versions.create_draft("pets", candidates, versions.execute(candidates)))
        return draft

    names = "SELECT name FROM pets"
    first = publish(gold=pets(f"{names} WHERE name = 'Rex'", "Rex"), data=pets(names, "Rex"))
    finished_run(first, playing([names], "sql"), strategy="react")
    carry(desk, second := publish(gold=pets(names, "Rex"), data=pets(names, "Tom")))
    assert dict(first.items.values_list("key", "attempts__verdict")) == {"gold": "wrong", "data": "correct"}
    assert dict(second.items.values_list("key", "attempts__verdict")) == {"gold": "correct", "data": ""}


def test_a_run_with_its_own_prompt_is_carried(desk, next_version):
    old = finished_run(printing_set(2), system_prompt="Be exact.")
    carry(desk, new := next_version(old.entry.problem_set, p0=None))
    assert list(runs_on(new).values_list("status", "entry__system_prompt")) == [("complete", "Be exact.")]


def test_a_carried_run_keeps_its_sources_verdicts(desk, next_version):
    imported(first := printing_set(3)).attempts.update(published_correct=True)
    carry(desk, new := next_version(first, p1=(None, "another truth\n")))
    attempts = runs_on(new).get().attempts
    assert (attempts.filter(published_correct=True).count(), attempts.differing().get().item.key) == (3, "p1")

"""An uploaded run is graded again here, and nothing that its file says of the result is believed."""

import gzip
import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from benchmarks.library import bundles
from runs.lifecycle import publish_and_delete
from runs.lifecycle.upkeep.regrade import regrade
from runs.models import Attempt, Run, RunUpload, RunUploadPart, Step
from runs.safeguards import quotas
from runs.transfer import import_export, uploads
from tests.support.acting import gold, sql_sample
from tests.support.answering import answered_run
from tests.support.making import finished_run, number_in, printing_set, right

pytestmark = pytest.mark.lengthy
FORMAT_1 = (
    *("problem", "sample", "verdict", "error_class", "score", "answer", "answer_error", "expected", "expected_error"),
    *("reply", "reasoning", "form", "metrics", "calls", "truncated", "prompt_tokens", "completion_tokens", "seconds"),
)


def half_right(request):
    return right(request) if (number_in(request) or 0) % 2 else "<output>0</output>"


def marks(run):
    names = ("item__key", "sample", "verdict", "error_class", "answer", "facts", "calls", "completion_tokens")
    return list(run.attempts.scored().order_by("item__position", "sample").values_list(*names))


def steps(run):
    rows = Step.objects.filter(attempt__run=run, attempt__scored=True)
    return [step.exchange for step in rows.order_by("attempt__item__position", "attempt__sample", "index")]


def described(rows, **changes):
    return [row | {"export": row["export"] | changes} for row in rows]


@pytest.fixture
def local(db):
    return answered_run(printing_set(4), half_right, url="https://api.openai.com/v1")


@pytest.fixture
def rows(local, exported):
    return exported(local)


def test_it_is_imported_private_and_the_senders(local, rows, upload, submitter, client):
    run = upload(rows)
    entry = run.entry
    assert (local.entry.standing, local.entry.public) == ("verified", True)
    assert (entry.standing, entry.public, entry.owner, entry.host) == ("imported", False, submitter, "")
    assert (run.score, entry.strategy, entry.parameters) == (0.5, "direct", local.entry.parameters)
    assert steps(run) == steps(local)
    assert Client().get(run.get_absolute_url()).status_code == 404
    assert client.get(run.uploads.get().get_absolute_url(), follow=True).request["PATH_INFO"] == f"/runs/{run}/"
    assert not RunUploadPart.objects.exists()
    publish_and_delete.set_public(run, True)
    assert "by submitter" in Client().get(run.get_absolute_url()).text


@pytest.mark.parametrize(
    "options",
    [
        {"strategy": "confidence", "samples": 2, "temperature": 0.7, "extra_body": {"top_p": 0.5}},
        {"strategy": "iip", "limit": 2, "label": "step 100"},
        {"template": "Run it.\n{{ problem }}", "system_prompt": "Be brief.", "tags": {"half": ["1"]}},
    ],
    ids=["samples", "several calls", "own prompt"],
)
def test_it_keeps_its_strategy_settings_and_steps(transactional_db, exported, upload, options):
    numbers = printing_set(4, tags=lambda number: {"half": str(number // 2)})
    local = finished_run(numbers, lambda request: half_right(request) + "\n<confidence>70%</confidence>", **options)
    run = upload(exported(local))
    assert run.entry.identity(ignoring=["owner_id", "host"]) == local.entry.identity(ignoring=["owner_id", "host"])
    assert (marks(run), steps(run)) == (marks(local), steps(local))
    assert (run.score, run.entry.division) == (local.score, local.entry.division)
    assert regrade(run) == []


def test_a_climb_stops_where_it_stopped(transactional_db, exported, upload):
    growing = printing_set(5, tags=lambda number: {"dimension": "long", "size": str(2**number)})
    local = finished_run(growing, lambda request: right(request) if number_in(request) == 0 else "<output>0</output>")
    run = upload(exported(local))
    assert [mark[3] for mark in marks(run)][3:] == ["out_of_reach"] * 2
    assert (marks(run), run.no_reply, run.uploads.get().warnings) == (marks(local), 0, [])


def test_episodes_are_replayed(transactional_db, isolating, exported, upload):
    tasks = sql_sample(bundles.contents("sql")[0][0].id)
    local = finished_run(tasks, gold(tasks), strategy="try-again")
    (row,) = exported(local)
    run = upload([row])
    assert (run.score, marks(run), steps(run)) == (1, marks(local), steps(local))
    # The file still shows the right rows, and a reward of 1.
    next(step for step in row["steps"] if step.get("kind") == "action")["data"]["action"] = "SELECT 12345"
    row["reply"] += " "
    forged = upload([row])
    assert (forged.score, forged.attempts.get().facts["replay_differs"]) == (0, True)


def test_no_verdict_score_or_standing_in_the_file_counts(rows, upload):
    claims = {"verdict": "correct", "correct": True, "score": 1.0, "answer": "0", "expected": "0"}
    run = upload(described([row | claims for row in rows], standing="verified", public=True, host="api.openai.com"))
    assert (run.score, run.entry.standing, run.entry.public, run.entry.host) == (0.5, "imported", False, "")
    assert "expects other answers than numbers@1 does to 4 problems" in run.uploads.get().warnings[0]


def test_leaving_out_wrong_answers_gains_nothing(rows, upload):
    run = upload([row for row in rows if row["correct"]])
    assert (run.score, run.total, run.entry.division) == (0.5, 4, "incomplete")
    assert run.uploads.get().warnings == ["The file lacks 2 attempts, such as at p0. They count as wrong."]


@pytest.mark.parametrize("fact", ["replay", "caught"])
def test_a_replay_or_a_caught_run_stays_one(rows, upload, fact):
    assert upload(described(rows, **{fact: True})).entry.division == fact


def test_the_same_run_is_one_run_however_its_file_was_saved(rows, upload, submitter):
    text = "".join(json.dumps(row) + "\r\n" for row in rows)
    reordered = [dict(reversed(row.items())) for row in rows]
    saved = [
        rows,
        rows,
        rows[::-1],
        reordered,
        f"\n {text}".encode(),
        text.encode("utf-16"),
        text.encode("utf-8-sig"),
        gzip.compress(text.encode()),
    ]
    (run,) = {upload(one) for one in saved}
    assert (list(Run.objects.filter(entry__owner=submitter)), run.entry.started) == ([run], 1)
    publish_and_delete.delete(run)
    assert upload(rows).score == 0.5


def test_a_repeat_with_other_replies_is_averaged(local, rows, exported, upload):
    upload(rows)
    entry = upload(exported(answered_run(local.entry.problem_set, right, url=local.base_url))).entry
    assert (entry.completed, entry.score) == (2, 0.75)


def test_a_run_from_another_endpoint_has_its_own_row_and_names_no_host(local, rows, exported, upload):
    first = upload(rows)
    other = exported(answered_run(local.entry.problem_set, right, url="https://gpu-7.example.org/v1"))
    assert "gpu-7" not in json.dumps(other)
    second = upload(other)
    assert (second.entry.label, second.entry.completed) == (f"endpoint {other[0]['export']['origin'][:6]}", 1)
    assert "a row of its own" in second.uploads.get().warnings[0]
    assert (upload(rows[::-1]), upload(other[::-1])) == (first, second)


def test_an_export_of_the_first_format_needs_its_set_and_model(rows, upload):
    old = [{name: row[name] for name in FORMAT_1} for row in rows]
    assert upload(old).startswith("This file is from an earlier release, and does not name its set and model.")
    run = upload(old, set="numbers", model="older")
    assert (run.score, run.entry.strategy, run.entry.is_foreign) == (0.5, "own-prompt", True)


def test_the_attempts_that_a_file_leaves_out_count_against_the_limit(rows, upload, monkeypatch):
    monkeypatch.setattr(quotas, "MAX_ATTEMPTS", 10)
    one_problem = [{name: rows[0][name] for name in FORMAT_1}] * 3
    assert "That is 12 attempts" in upload(one_problem, set="numbers", model="older")


def test_a_sample_that_was_cut_short_is_told_so(rows, upload):
    run = upload(described(rows, limit=3)[:2])
    assert run.uploads.get().warnings == ["The run asked 3 problems, and the file has 2. Was it cut short?"]


@pytest.mark.parametrize("extension", ["jsonl", "json", "csv"])
def test_each_download_can_be_uploaded(local, upload, client, settings, extension):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0  # As a large file arrives: on disk.
    run = upload(client.get(f"/runs/{local}/attempts.{extension}").getvalue())
    assert (run.score, run.entry.model) == (0.5, "scripted")


def test_the_api_gives_what_export_run_writes(local, rows, client):
    assert [*map(json.loads, client.get(f"/api/v1/runs/{local}/export").getvalue().splitlines())] == rows


def test_the_version_is_found_by_its_problems_and_not_by_its_number(local, rows, upload):
    printing_set(5)
    assert upload(described(rows, set_version=2)).entry.problem_set == local.entry.problem_set


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"set": "letters"}, "This site has no set 'letters'. Its sets are: numbers."),
        ({"set_digest": "0" * 64}, "a different version of numbers from this site's (numbers@1)"),
        ({"format": 3}, "a newer llmexec"),
        ({"prompt_version": 99}, "a newer llmexec"),
        ({"strategy": "guess"}, "There is no strategy 'guess'"),
        ({"strategy": "react"}, "react does not fit numbers"),
        ({"parameters": {"max_tokens": "many"}}, "max_tokens: Input should be a valid integer"),
        ({"parameters": {"seed": 1}}, "The setting 'seed' is not known"),
        ({"model": "a\0b"}, "`model`: Control characters are not allowed"),
        ({"samples": 51}, "51 samples of each problem, and the limit is 50"),
        ({"samples": 50_000, "prompt_version": 0}, "the limit is 100,000"),
        ({"system_prompt": "Be brief."}, "must have its template too"),
    ],
)
def test_what_the_description_rules_out_is_refused_at_once(rows, send, changes, message):
    assert message in send(described(rows, **changes))
    assert not RunUpload.objects.exists()


def test_a_draft_is_no_set_to_upload_to(rows, send):
    printing_set(4, "secret", publish=False)
    assert send(described(rows, set="secret")) == "This site has no set 'secret'. Its sets are: numbers."


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda rows: b'{"id": "p0", "reply": "1"}', "not a whole exported run"),
        (lambda rows: b"\x1f\x8b\xff\xfe", "not a whole exported run"),
        (lambda rows: "\n".join(map(json.dumps, rows)).encode()[:-9], "Row 4 is not a whole JSON object"),
        (lambda rows: [*rows, rows[0]], "Row 5 repeats sample 0 of 'p0'"),
        (lambda rows: [*rows, rows[0] | {"sample": 1}], "Row 5 is sample 1, in a run of 1"),
        (lambda rows: [*rows, rows[0] | {"problem": "p9"}], "Row 5: numbers@1 has no problem 'p9'"),
        (lambda rows: [rows[0], *described(rows[1:], model="other")], "Row 2 is of another run"),
        (lambda rows: [rows[0] | {"steps": [{"kind": "action"}]}], "Row 1: `steps`"),
        (lambda rows: [rows[0] | {"reply": ["a"]}], "Row 1: `reply`"),
        (lambda rows: [rows[0] | {"steps": []}], "holds no replies"),
    ],
)
def test_a_spoilt_file_gets_a_message_and_leaves_nothing(local, rows, upload, spoil, message):
    assert message in upload(spoil(rows))
    assert (list(Run.objects.all()), RunUploadPart.objects.count()) == ([local], 0)


def test_quotas_count_uploads_and_the_runs_that_they_give(rows, send, upload, submitter, settings):
    run = upload(rows)
    assert quotas.holdings_of(submitter).megabytes * 1e6 == pytest.approx(run.stored_bytes)
    assert run.stored_bytes > 4 * quotas.ATTEMPT_BYTES
    settings.LLMEXEC_QUOTA_OPEN_RUNS = settings.LLMEXEC_QUOTA_MEGABYTES = 1
    assert "A request may hold 1,000,000 bytes at most. Gzip" in send(b"x" * 1_000_001)
    assert "may store 1 MB" in send(described(rows, stored_bytes=10**6))
    swollen = "\n".join(json.dumps(row | {"reply": f"<output>{'7' * 300_000}</output>"}) for row in rows)
    assert "may store 1 MB" in upload(gzip.compress(swollen.encode()))
    waiting = send(rows, label="first")
    assert "may have 1 runs going" in send(rows, label="second")
    uploads.discard(waiting)
    assert upload(rows, label="second").score == 0.5


def test_a_visitors_large_file_is_refused_unread(db):
    response = Client().post("/upload/", b"x" * 100_000, "application/octet-stream")
    assert (response.status_code, "Sign in first" in response.text) == (413, True)


def test_a_worker_that_was_given_up_for_dead_stores_nothing(local, rows, send, monkeypatch, submitter):
    sent, grade = send(rows), import_export.ExportImport._grade

    def freezing(*arguments):
        monkeypatch.undo()
        uploads.perform(sent.pk)  # The same message again.
        assert not Run.objects.filter(entry__owner=submitter).exists()
        RunUpload.objects.update(touched_at=timezone.now() - timedelta(hours=1))
        uploads.sweep()
        uploads.perform(sent.pk)
        return grade(*arguments)

    monkeypatch.setattr(import_export.ExportImport, "_grade", freezing)
    uploads.perform(sent.pk)
    sent.refresh_from_db()
    assert (sent.status, sent.faults, sent.run.entry.started) == ("done", 1, 1)
    assert Attempt.objects.exclude(run=local).count() == 4


def test_a_fault_while_storing_leaves_nothing_and_is_tried_again(local, rows, send, monkeypatch, client):
    sent = send(rows)
    monkeypatch.setattr(import_export, "summarise_run", lambda run: 1 / 0)
    uploads.perform(sent.pk)
    assert list(Run.objects.all()) == [local]
    assert "It will be tried again" in client.get(sent.get_absolute_url()).text
    for _ in range(uploads.MAX_FAULTS):
        uploads.perform(sent.pk)
    assert "It was tried 5 times" in client.get(sent.get_absolute_url()).text
    monkeypatch.undo()
    uploads.perform(send(rows).pk)
    assert Run.objects.count() == 2


def test_an_upload_that_nobody_finishes_is_dropped_after_a_day(rows, send):
    send(rows)
    RunUpload.objects.update(status="receiving", touched_at=timezone.now() - timedelta(hours=25))
    uploads.sweep()
    assert not RunUploadPart.objects.exists()

"""The form and its preflight. The worker's part is called directly; tests/e2e/browser has it on a real worker."""

import pytest
from allauth.account.models import EmailAddress
from django.core import serializers

from benchmarks.library.lookup import find_set
from runs.lifecycle.mail import tell_owner
from runs.lifecycle.submitting import submissions
from runs.models import Run, Submission
from tests.support.answering import ELSEWHERE
from tests.support.making import finished_run, printing_set, queue_run, right, work
from tests.support.scripted import Completion, ScriptedEndpoint, no_credit

pytestmark = [pytest.mark.lengthy, pytest.mark.usefixtures("transactional_db")]
KEY = "sk-planted-0123456789"


@pytest.fixture
def check(client, submitter, settings):
    """Fill in the form, let the check happen, and return the page that shows it."""
    settings.LLMEXEC_ALLOWED_PRIVATE = ("127.0.0.1",)
    client.force_login(submitter)
    numbers = printing_set()

    def post(url, **fields):
        form = {"base_url": url, "api_key": KEY, "model": "scripted", "sets": [numbers.pk], "max_tokens": 100}
        response = client.post("/submit/", {**form, "concurrency": 2, **fields})
        if response.status_code != 302:
            return response.text
        submissions.check(Submission.objects.latest("created_at").pk)
        return client.get(response.url).text

    return post


def test_a_forecast_counts_the_calls_that_the_runs_then_make(check, client):
    with ScriptedEndpoint(right, key=KEY) as server:
        page = check(server.url, strategies=["direct", "cot"], samples=2)
        assert "The endpoint works." in page
        submission = Submission.objects.get()
        for _ in range(2):
            client.post(f"/submit/{submission.pk}/start/")
        assert KEY not in page + serializers.serialize("json", [*Run.objects.all(), *Submission.objects.all()])
        assert [(work(run).score, run.entry.public) for run in Run.objects.all()] == [(1.0, False)] * 2
    forecasts = submission.result["forecasts"]
    assert sum(one["calls"] for one in forecasts) == len(server.requests) - 1
    assert not Submission.objects.exclude(sealed_key="").exists()


@pytest.fixture
def press_start(check, client):
    """Check with Publish ticked. The function that it gives changes the form, and presses Start."""
    with ScriptedEndpoint(right, key=KEY) as server:
        check(server.url, public="on")
    submission = Submission.objects.get()
    form = client.get(submission.get_absolute_url()).context["form"]
    shown = {field.name: field.value() for field in form}

    def press(**changes):
        fields = {name: value for name, value in (shown | changes).items() if value is not None}
        return client.post(f"/submit/{submission.pk}/start/", fields, follow=True)

    return press


def test_start_takes_publish_and_the_pace_from_the_form_as_it_is_now(press_start):
    press_start(public=None, concurrency=5, label="second thoughts")
    run = Run.objects.get()
    assert (run.entry.public, run.concurrency, run.entry.label) == (False, 5, "second thoughts")
    assert "keep their settings" in press_start().text
    assert not Run.objects.get().entry.public


def test_start_refuses_a_form_that_is_not_what_was_checked(press_start):
    changes = {
        "Token budget": {"max_tokens": 101},
        "Model": {"model": "another"},
        "Address": {"base_url": ELSEWHERE},
        "Key": {"api_key": "another"},
        "Strategies": {"strategies": ["cot"]},
        "Sets": {"sets": [printing_set(1, "other").pk]},
        "Samples": {"samples": 2},
    }
    for label, change in changes.items():
        assert f"Changed since the check: {label}." in press_start(**change).text
    page = press_start(concurrency=0).text
    assert ("greater than or equal to 1" in page, "Start the run" in page, Run.objects.count()) == (True, True, 0)
    press_start(api_key=KEY)
    assert Run.objects.get().entry.public


def test_a_run_that_must_wait_for_private_ones_leads_to_the_list_of_them(press_start, submitter):
    order = Submission.objects.get().order
    earlier = queue_run(find_set("numbers"), "", owner=submitter, **{**order, "public": False})
    page = press_start()
    assert ("private for now" in page.text, page.context["runs"][0]) == (True, earlier)
    assert "private for now" in Submission.objects.get().result["warnings"][-1]
    assert not Run.objects.filter(entry__public=True).exists()


@pytest.mark.parametrize(
    ("server", "words"),
    [
        ({"script": right, "key": "another"}, "key"),
        ({"script": lambda request: no_credit()}, "credit"),
    ],
)
def test_a_failed_check_says_why_and_keeps_no_key(check, client, server, words):
    with ScriptedEndpoint(**server) as endpoint:
        assert "The check failed." in check(endpoint.url)
    submission = Submission.objects.get()
    assert (words in submission.result["problem"], submission.sealed_key) == (True, "")
    client.post(f"/submit/{submission.pk}/start/")
    assert not Run.objects.exists()


def test_reasoning_that_uses_up_the_budget_is_warned_of(check):
    with ScriptedEndpoint(lambda request: Completion("", finish="length", reasoning="Let me think. " * 28)) as server:
        assert "notice warning" in check(server.url)
    assert "budget" in Submission.objects.get().result["warnings"][0]


@pytest.mark.parametrize(("staff", "reached"), [(False, False), (True, True)])
def test_only_staff_reach_a_private_address_that_is_not_listed(check, submitter, settings, staff, reached):
    settings.LLMEXEC_ALLOWED_PRIVATE, settings.LLMEXEC_STAFF_PRIVATE = (), True
    submitter.is_staff = staff
    submitter.save()
    with ScriptedEndpoint(right) as server:
        page = check(server.url)
    assert (bool(server.requests), "LLMEXEC_ALLOWED_PRIVATE" in page) == (reached, not reached)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"model": ""}, "Name the model"),
        ({"extra_body": "{"}, "not valid JSON"),
        ({"extra_body": '{"messages": []}'}, "messages"),
        ({"spending_cap": 5}, "needs the prices"),
        ({"strategies": ["react"]}, "does not fit"),
        ({"concurrency": 0}, "greater than or equal to 1"),
    ],
)
def test_bad_input_is_named_and_nothing_is_queued(check, fields, words):
    page = check("http://127.0.0.1:9/v1", **fields)
    assert words in page.partition('<div id="check"')[2]
    assert (KEY in page, Submission.objects.count()) == (False, 0)


def test_an_owner_publishes_repeats_and_deletes_a_run(client, submitter):
    run = finished_run(printing_set(), owner=submitter, public=False, max_tokens=77)
    assert client.get(f"/runs/{run}/").status_code == 404
    client.force_login(submitter)
    client.post(f"/runs/{run}/publish/")
    assert "100.0%" in client.get(f"/runs/{run}/badge.svg").text
    again = client.get(f"/submit/?again={run}").context["form"]
    assert (again["max_tokens"].value(), again["public"].value()) == (77, False)
    client.post(f"/runs/{run}/delete/")
    assert not Run.objects.exists()


def test_the_mail_at_the_end_goes_to_a_confirmed_address_only(submitter, mailoutbox):
    run = finished_run(printing_set(), owner=submitter)
    address = EmailAddress.objects.create(user=submitter, email=submitter.email, primary=True)
    tell_owner(run.pk)
    address.set_verified()
    tell_owner(run.pk)
    (mail,) = mailoutbox
    assert (mail.to, "It scored 100.0%" in mail.body) == ([submitter.email], True)

import os
import signal
from collections import Counter
from io import StringIO

import pytest
from django.core.management import call_command

from runs.models import Entry, Run
from runs.worker.slices import stopping
from tests.support.command_lines import llmexec
from tests.support.making import number_in, printing_set, right
from tests.support.scripted import ScriptedEndpoint, error, no_credit

pytestmark = [pytest.mark.lengthy, pytest.mark.usefixtures("transactional_db")]


def calls(server):
    return [request for request in server.requests if request.method == "POST"]


@pytest.fixture
def server():
    printing_set(4, tags=lambda number: {"parity": ("even", "odd")[number % 2], "n": str(number)})
    with ScriptedEndpoint(
        lambda request: right(request) if request.body["model"] == "a" else "<output>0</output>"
    ) as s:
        s.sweep = f"evaluate --set numbers --base-url {s.url} --model a --model b"
        yield s


def test_a_sweep_runs_every_combination_that_fits_and_is_free_to_repeat(server):
    printing_set(2, slug="two")
    line = f"{server.sweep} --set two --strategy cot --strategy react"
    first = llmexec(line, "--output-price=1", "--spending-cap=2")
    assert [(one["model"], one["set"], one["strategy"], one["accuracy"]) for one in first["runs"]] == [
        *(("a", "numbers", "cot", 1), ("a", "two", "cot", 1), ("b", "numbers", "cot", 0), ("b", "two", "cot", 0))
    ]
    assert [(one["set"], one["strategy"]) for one in first["skipped"]] == [("numbers@1", "react"), ("two@1", "react")]
    assert "react does not fit numbers" in first["warned"]
    assert first["warned"].count("cap is for each run") == first["warned"].count("these 4 may spend $8.00") == 1
    assert first["spent"] == pytest.approx(sum(Run.objects.values_list("spent", flat=True)))

    server.requests.clear()
    second = llmexec(line, "--concurrency=1")
    assert (second["status"], second["sweep"], server.requests) == ("complete", first["sweep"], [])
    assert [(one["run"], one["reused"]) for one in second["runs"]] == [(one["run"], True) for one in first["runs"]]


def test_only_other_settings_or_again_make_new_runs(server):
    alone = llmexec(f"evaluate --set numbers --base-url {server.url} --model a")
    assert "runs" not in alone
    assert [one["run"] == alone["run"] for one in llmexec(server.sweep)["runs"]] == [True, False]
    for flag in ("--again", "--temperature=1"):
        assert not any(one["reused"] for one in llmexec(server.sweep, flag)["runs"])


@pytest.mark.parametrize("go_on", ["{sweep}", "evaluate --resume last"])
def test_an_interrupted_sweep_stops_whole_and_pays_for_nothing_twice(server, go_on):
    def script(request):
        if len(calls(server)) == 4:  # After both checks, the first run's second problem.
            os.kill(os.getpid(), signal.SIGINT)
            stopping.wait(30)
        return right(request)

    server.script = script
    stopped = llmexec(server.sweep, "--concurrency=1")
    assert (stopped["status"], [one["done"] > 0 for one in stopped["runs"]]) == ("interrupted", [True, False])
    assert llmexec(go_on.format(sweep=server.sweep))["status"] == "complete"
    asked = Counter((request.body["model"], number_in(request)) for request in calls(server)[2:])
    assert (len(asked), set(asked.values())) == (8, {1})


def test_a_failing_model_loses_none_of_the_others(server):
    def script(request):
        model = request.body["model"]
        if model == "a":
            return error(404, "No such model.", code="model_not_found")
        is_spent = model == "b" and any(one.body["model"] == "c" for one in calls(server))
        return no_credit() if is_spent else right(request)

    server.script = script
    result = llmexec(f"{server.sweep} --model c")
    assert [one["status"] for one in result["runs"]] == ["not started", "paused", "complete"]
    assert "2 of 3 runs are not complete" in result["error"]
    server.script = right
    assert [one["reused"] for one in llmexec(f"{server.sweep} --model c")["runs"]] == [False, True, True]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--set nothing", "There is no set 'nothing'"),
        ("--strategy react", "does not fit"),
        ("--strategy own-prompt", "needs a template"),
        ("--tag colour=red", "Its tags are: language, lines, n, parity"),
        ("--tag parity=Odd", "Its values of parity are: even, odd"),
        ("--tag odd", "a name and a value"),
        ("--label x --label y --label z", "--model is given 2 times and --label 3 times"),
        ("--base-url http://127.0.0.2:1/v1 --api-key-env PATH", "One key would be sent to several hosts"),
        ("--resume last", "give its command again"),
    ],
)
def test_a_mistake_is_refused_before_any_call(server, flags, message):
    assert message in llmexec(f"{server.sweep} {flags}")["error"]
    assert (server.requests, Run.objects.count()) == ([], 0)


def test_each_model_gets_its_own_address_and_key(server, monkeypatch):
    monkeypatch.setenv("SECOND", "secret-of-the-second")
    with ScriptedEndpoint(right) as other:
        result = llmexec(f"{server.sweep} --base-url {other.url} --api-key-env= --api-key-env SECOND")
    assert [one["accuracy"] for one in result["runs"]] == [1, 1]
    sent = [{(one.body["model"], one.headers["authorization"]) for one in calls(each)} for each in (server, other)]
    assert sent == [{("a", "Bearer no-key")}, {("b", "Bearer secret-of-the-second")}]


def test_tags_select_problems_and_make_an_unranked_row_of_their_own(server):
    line = f"evaluate --set numbers --base-url {server.url} --model a"
    odd = llmexec(f"{line} --tag parity=odd --tag n=1 --tag n=2 --tag n=33")
    assert (odd["total"], odd["ranked"], {number_in(one) for one in calls(server)}) == (1, False, {1})
    assert "No problem of numbers@1 has n = 33" in odd["warned"]
    llmexec(f"{line} --tag n=33 --tag n=2 --tag n=1 --tag parity=odd")
    llmexec(f"{line} --tag parity=even --limit 1")
    assert sorted(Entry.objects.values_list("completed", flat=True)) == [1, 2]
    assert "--tag was parity = even" in llmexec("evaluate --resume last --tag parity=odd")["error"]
    assert "error" not in llmexec("evaluate --resume last --tag parity=even --limit 1")


def test_runs_lists_and_filters(server):
    sweep = llmexec(server.sweep)
    llmexec(f"evaluate --set numbers --base-url {server.url} --model c --strategy cot")

    def models(flags):
        return [one["model"] for one in llmexec(f"runs {flags}")["runs"]]

    assert models("") == ["c", "b", "a"]
    assert models(f"--sweep {sweep['sweep']} --set numbers@1") == models("--model A --model b") == ["b", "a"]
    assert models("--strategy cot") == models("--limit 1") == ["c"]
    assert models("--status paused") == models("--set numbers@2") == []
    call_command("runs", "--model=a", stdout=(printed := StringIO()))
    assert printed.getvalue().split()[-6:] == ["a", "numbers@1", "direct", "complete", "4/4", "100.0%"]

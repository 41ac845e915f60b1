"""Rows that lack replies through no fault of the model, and versions that lack rows."""

import pytest
from django.contrib.auth.models import AnonymousUser

from runs.leaderboard import boards
from runs.management.output import report_run
from runs.reports.summaries import summarise_run
from tests.support.answering import answered_run
from tests.support.making import finished_run, number_in, printing_set, right
from tests.support.scripted import error

pytestmark = [pytest.mark.lengthy, pytest.mark.usefixtures("db")]


def lacking(problem_set, count, why="endpoint", **options):
    run = answered_run(problem_set, right, **options)
    unanswered = run.attempts.filter(item__position__lt=problem_set.items.first().position + count, sample=0)
    unanswered.update(verdict="no_answer", error_class=why, score=0)
    summarise_run(run)
    return run


def ranks(problem_set):
    rows = boards.rows_of(list(boards.entries_of(problem_set, AnonymousUser(), boards.Filters())))
    return {row.entry.model: (row.rank is not None, row.entry.no_reply) for row in rows}


@pytest.mark.parametrize("why", ["endpoint", "not_asked"])
def test_a_row_is_marked_up_to_two_percent_and_unranked_past_it(client, why):
    numbers = printing_set(50)
    for count in range(3):
        lacking(numbers, count, why, model=f"lacks{count}")
    assert ranks(numbers) == {"lacks0": (True, 0), "lacks1": (True, 0.02), "lacks2": (False, 0.04)}
    page = client.get("/sets/numbers/").text
    assert page.count("% no reply") == 2
    assert page.index("2.0% no reply") < page.index("Not ranked: over 2%") < page.index("4.0% no reply")
    assert "lacks2" not in client.get("/").text


@pytest.mark.parametrize("why", ["refused", "truncated", "context", "empty"])
def test_a_failure_of_the_models_own_is_ranked(why):
    numbers = printing_set(4)
    assert lacking(numbers, 2, why).score == 0.5
    assert ranks(numbers) == {"scripted": (True, 0)}


def test_the_share_is_over_all_of_a_rows_runs_and_samples():
    numbers = printing_set(20)
    lacking(numbers, 1, samples=2)
    assert ranks(numbers) == {"scripted": (False, 0.025)}
    lacking(numbers, 0, samples=2)
    assert ranks(numbers) == {"scripted": (True, 0.0125)}


def test_a_share_just_past_the_limit_does_not_read_as_the_limit():
    assert lacking(printing_set(49), 1).no_reply_percent == "2.1%"


def test_the_command_says_why_a_run_is_not_ranked(transactional_db):
    run, said = finished_run(printing_set(8), lambda ask: error(400) if number_in(ask) == 2 else right(ask)), []
    result = report_run(run, said.append)
    assert (result["no_reply"], result["ranked"], result["division"]) == (0.125, False, "incomplete")
    assert "12.5% of the problems have no reply" in said[-2]
    assert f"evaluate --resume {run}" in said[-2]
    assert "Past 2%, a row is not ranked" in said[-1] == result["why_not_ranked"]


def test_a_version_with_no_ranked_run_shows_the_last_one_that_has_some(client):
    answered_run(printing_set(), right, model="early-model")
    printing_set()
    third = printing_set()
    lacking(third, 3, model="unranked-model")
    page = client.get("/sets/numbers/").text
    assert "Version 3 has no ranked run yet" in page
    assert page.index("version 1</a>, on that") < page.index("early-model") < page.index("unranked-model")
    assert "board.csv?version=1" in page
    assert "early-model, on version 1" in client.get("/").text

    answered_run(third, right, model="late-model")
    page = client.get("/sets/numbers/").text
    assert ("late-model" in page, "early-model" in page, "no ranked run" in page) == (True, False, False)
    assert "early-model" in client.get("/sets/numbers/?version=1").text


def test_an_earlier_versions_private_rows_do_not_stand_in(client, submitter):
    answered_run(printing_set(), right, model="secret", owner=submitter, public=False)
    printing_set()
    page = client.get("/sets/numbers/").text
    assert ("No run is complete yet" in page, "secret" in page) == (True, False)

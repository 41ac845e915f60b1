import csv
import io
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.making import finished_run, number_in, printing_set, right

pytestmark = [pytest.mark.lengthy, pytest.mark.usefixtures("transactional_db")]
MARKUP = "<img src=x onerror=alert(1)>"


def downloaded(client, path):
    return b"".join(client.get(path).streaming_content).decode("utf-8-sig")


def test_users_and_models_text_stays_text_on_every_page(client):
    problem_set = printing_set(3, tags=lambda number: {"type": f"{MARKUP}{number}"})
    good = finished_run(problem_set, model=MARKUP, label=MARKUP)
    bad = finished_run(problem_set, lambda request: f"{MARKUP}<output>{MARKUP}</output><error>{MARKUP}</error>")
    for path in (
        *("/", "/sets/numbers/", "/sets/numbers/breakdowns/", "/sets/numbers/problems/", "/sets/numbers/problems/p1/"),
        *(f"/runs/{good}/", f"/runs/{bad}/", f"/runs/{bad}/problems/p1/", f"/compare/?a={good}&b={bad}"),
        f"/model/?name={MARKUP}",
    ):
        response = client.get(path)
        assert response.status_code == 200, path
        assert "&lt;img" in response.text, path
        assert MARKUP not in response.text, path
        assert "default-src 'self'" in response["Content-Security-Policy"]


def test_a_diff_marks_the_characters_that_differ_and_shows_whitespace(client):
    run = finished_run(printing_set(1), lambda request: "<output>10 00</output>")
    page = client.get(f"/runs/{run}/problems/p0/").text
    assert '10<mark><span class="space">·</span></mark>00' in page
    assert "Reply with the answer alone" in page


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+2", "@SUM(A1)", "\t=1", " =1", "x;=1"])
def test_a_models_text_cannot_become_a_formula(client, text):
    run = finished_run(printing_set(1), lambda request: text)
    table = downloaded(client, f"/runs/{run}/attempts.csv")
    (row,) = csv.DictReader(io.StringIO(table))
    assert row["reply"] == (text if text.startswith("x") else f"'{text}")
    assert f'"{row["reply"]}"' in table
    assert json.loads(downloaded(client, f"/runs/{run}/attempts.json"))[0]["reply"] == text


def test_a_board_sorts_filters_and_downloads(client):
    problem_set = printing_set(4, tags=lambda number: {"aspect": "even" if number % 2 == 0 else "odd"})
    finished_run(problem_set, lambda r: right(r) if number_in(r) != 0 else "<output></output>", model="zebra")
    finished_run(problem_set, lambda r: right(r) if number_in(r) % 2 == 0 else "<output></output>", model="ant")

    def models(query):
        return [row["model"] for row in json.loads(downloaded(client, f"/sets/numbers/board.json?{query}"))]

    assert models("") == models("sort=odd") == models("sort=-model") == ["zebra", "ant"]
    assert models("sort=even") == models("sort=model") == ["ant", "zebra"]
    assert (models("q=ZEB"), models("standing=verified")) == (["zebra"], [])


def test_charts_links_lead_to_the_attempts_behind_them(client):
    problem_set = printing_set(4, tags=lambda number: {"level": str(number // 2)})
    run = finished_run(problem_set, lambda request: "<output>1001</output>")

    def listed(query):
        return [attempt.item.key for attempt in client.get(f"/runs/{run}/?{query}").context["page"]]

    assert listed("error=off_by_one") == ["p0", "p2"]
    assert listed("facet=level&value=1") == ["p2", "p3"]
    assert listed("verdict=correct") == ["p1"]


def test_a_board_reads_no_attempt_and_its_queries_do_not_grow_with_its_rows(client):
    problem_set, counts = printing_set(2), []
    for models in ("ab", "cde"):
        for model in models:
            finished_run(problem_set, model=model)
        with CaptureQueriesContext(connection) as queries:
            client.get("/sets/numbers/")
        assert not any("runs_attempt" in query["sql"] for query in queries)
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    "query", ["version=x", "version=99999999999999999999", "q=%00", "sort=%00&page=x", "edition=²"]
)
def test_a_strange_query_is_no_server_error(client, query):
    printing_set()
    assert client.get(f"/sets/numbers/?{query}").status_code in (200, 404)

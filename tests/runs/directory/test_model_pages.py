import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext

from runs.leaderboard.by_model import OVERALL, Leaderboard
from runs.leaderboard.suite import SUITE
from runs.models import Entry, LanguageModel
from runs.pages.models.scatter import AXES, records
from tests.support.answering import ELSEWHERE, answered_run
from tests.support.making import number_in, printing_set, right
from tests.support.scoring import scored_row

pytestmark = [pytest.mark.lengthy, pytest.mark.django_db]


def imported(problem_set, model, solved, **fields):
    return scored_row(problem_set, model, range(solved), standing="imported", **fields)


def names(client, query=""):
    return [row["line"].name for row in client.get(f"/?{query}").context["rows"]]


@pytest.fixture
def numbers():
    numbers = printing_set(10)
    imported(numbers, "o1-mini-2024-09-12", 9, cost=0.5)
    imported(numbers, "Qwen2.5-72B-Instruct", 7, cost=0.1)
    imported(numbers, "Qwen/Qwen2.5-72B-Instruct", 6)
    imported(numbers, "gpt-4-0314", 5)
    imported(numbers, "phi-1", 2)
    return numbers


@pytest.fixture
def suite():
    return [printing_set(10, slug) for slug in SUITE]


def test_the_front_page_has_a_line_for_each_model_and_filters_them(client, numbers):
    assert names(client) == ["o1-mini", "Qwen2.5 72B Instruct", "GPT-4 (Mar 2023)", "Phi-1"]
    assert names(client, "weights=open") == ["Qwen2.5 72B Instruct", "Phi-1"]
    assert names(client, "size=tiny") == names(client, "q=microsoft+phi1") == ["Phi-1"]
    assert names(client, "standing=verified") == []
    assert names(client, "size=huge&by=nothing&against=age&page=x") == names(client)
    assert [row["position"] for row in client.get("/?weights=open").context["rows"]] == [2, 4]


@pytest.mark.parametrize("standing", ["community", "imported"])
def test_a_strangers_row_never_passes_as_the_real_model(client, numbers, submitter, standing):
    claim = scored_row(numbers, "O1-Mini", range(10), owner=submitter, host="models.example.org", standing=standing)
    front = client.get("/?by=numbers")
    assert [(row["line"].confirmed, row["main"].score) for row in front.context["rows"][:2]] == [
        (False, 1),
        (True, 0.9),
    ]
    assert front.context["story"].highlights[0][1].score == 0.9
    assert max(point.score for point in records(front.context["story"].points, AXES["released"])) == 0.9

    page = client.get("/model/?name=O1-Mini")
    assert page.context["results"][0]["result"].score == 0.9
    assert page.text.index("Unconfirmed rows") < page.text.index("models.example.org")
    assert "nothing confirms that it is this model" in client.get(f"/model/?name=o1-mini&row={claim.pk}").text


def test_only_a_complete_pass_of_the_suite_has_an_overall_score(suite):
    for problem_set, solved in zip(suite, (9, 6, 3), strict=True):
        imported(problem_set, "complete", solved)
        imported(problem_set, "pieced", 10, label=problem_set.slug)
        imported(problem_set, "aided", 10, division="execution")
    imported(suite[0], "complete", 10, strategy="cot")
    imported(suite[0], "partial", 10)
    (line,) = Leaderboard().columns[OVERALL].lines
    overall = line.results[OVERALL]
    assert (line.name, overall.score) == ("complete", pytest.approx(0.6))
    assert 0.4 < overall.low < overall.score < overall.high < 0.8
    assert [line.results[slug].score for slug in SUITE] == [0.9, 0.6, 0.3]


def test_the_overall_score_leads_once_enough_models_have_one(client, suite):
    for number in range(6):
        assert client.get("/").context["main"].slug == (OVERALL if number in (0, 5) else SUITE[0])
        imported(suite[0], f"partial{number}", 10)
        for problem_set in suite:
            imported(problem_set, f"model{number}", number)
    rows = client.get("/").context["rows"]
    assert [(row["line"].name, row["position"]) for row in rows[5:7]] == [("model0", 6), ("partial0", None)]
    assert rows[6]["others"][1:] == [None, None]
    assert "Overall" in client.get("/model/?name=model5").text


def test_the_chart_names_its_points_on_each_axis(client, numbers):
    def named(axis):
        trace = client.get(f"/?by=numbers&against={axis}").context["story"].chart.data[-1]
        return dict(zip(trace["text"], trace["x"], strict=True))

    assert named("size") == {"Qwen2.5 72B Instruct": 72, "Phi-1": 1.3}
    assert named("cost") == {"o1-mini": 5, "Qwen2.5 72B Instruct": 1}
    assert named("released")["GPT-4 (Mar 2023)"] == "2023-03-14"


def test_reported_scores_stand_apart_from_the_ranking(client):
    imported(printing_set(10), "phi-1", 2)
    page = client.get("/")
    assert names(client) == ["Phi-1"]
    assert page.context["story"].is_reported
    assert page.text.index("Models by ") < page.text.index("Reported, not regraded here") < page.text.index("ZeroEval")
    assert "95.9%" in client.get("/model/?name=o1-preview").text


def test_a_models_page_gives_its_rank_the_leader_and_its_cost(client, numbers):
    page = client.get("/model/?name=qwen2.5:72b-instruct").text
    for expected in ("<strong>2</strong> of 4", "of 5 rows", ">o1-mini</a>", "$1.00", "Alibaba", "Qwen/Qwen2.5-72B"):
        assert expected in page


def test_strengths_and_errors_come_from_the_replies(client):
    numbers = printing_set(20, tags=lambda number: {"type": ("even", "odd")[number % 2]})
    answered_run(numbers, lambda r: right(r) if number_in(r) % 2 else "No idea, really.\n\nSorry.\n", model="odd")
    page = client.get("/model/?name=odd").context
    assert [(one["title"], one["of"].edge) for one in page["strengths"]] == [("Problem type: odd", 0.5)]
    assert [one["title"] for one in page["weaknesses"]] == ["Problem type: even"]
    assert [mistake.share for mistake, _ in page["mistakes"]] == [1]


def test_a_model_is_set_against_its_peers_problem_by_problem(client):
    numbers = printing_set(10)
    for number in range(5):
        imported(numbers, f"peer{number}", 6)
    scored_row(numbers, "mine", range(1, 8))
    found = client.get("/model/?name=mine").context["surprises"]
    assert (found.hard_solved, found.hard, found.easy_missed, found.easy) == (2, 4, 1, 6)


def test_only_its_owner_sees_where_a_private_row_would_stand(client, numbers, submitter):
    scored_row(numbers, "secret", range(8), owner=submitter, public=False)
    assert client.get("/model/?name=secret").status_code == 404
    client.force_login(submitter)
    assert "2 of 6 rows" in client.get("/model/?name=secret").text
    assert "secret" not in names(client)


def test_a_submitter_describes_only_their_own_unknown_model(client, numbers, submitter):
    scored_row(numbers, "mine", range(8), owner=submitter)
    scored_row(numbers, "phi-1", range(8), owner=submitter)
    scored_row(numbers, "theirs", range(8))
    client.force_login(submitter)
    facts = {"organisation": "Acme", "parameters": "3", "open_weights": "true", "released": "2025-01"}
    assert [client.post(f"/model/facts/?name={name}", facts).status_code for name in ("phi-1", "theirs")] == [404, 404]
    refused = client.post("/model/facts/?name=mine", facts | {"parameters": "7000000000", "released": "May"})
    assert set(refused.context["form"].errors) == {"parameters", "released"}
    page = client.post("/model/facts/?name=mine", facts, follow=True).text
    assert "January 2025" in page
    assert "as a submitter stated them" in page
    assert "mine" in names(client, "weights=open&size=tiny")


def test_the_form_offers_the_suite_and_keeps_the_facts(client, suite, submitter, monkeypatch):
    monkeypatch.setattr("runs.lifecycle.submitting.submissions.enqueue", lambda *args: None)
    printing_set(2, "other")
    client.force_login(submitter)
    assert {one.slug for one, chosen in client.get("/submit/?suite=standard").context["sets"] if chosen} == {*SUITE}
    order = {"base_url": ELSEWHERE, "model": "mine", "sets": [one.pk for one in suite], "concurrency": 1}
    assert client.post("/submit/", order | {"parameters": "0.5"}).status_code == 302
    assert client.post("/submit/", order).status_code == 302
    assert [(one.owner, one.size) for one in LanguageModel.objects.all()] == [(submitter, "500M")]


def test_a_curator_corrects_a_shipped_model_from_its_page(client, numbers, django_user_model):
    curator = django_user_model.objects.create(username="curator", is_staff=True)
    curator.groups.add(Group.objects.get(name="Curators"))
    client.force_login(curator)
    address = client.get("/model/?name=o1-mini").context["curators_url"]
    form = client.get(address).context["adminform"].form
    assert 'value="false" selected' in str(form["open_weights"])
    client.post(address, {**form.initial, "parameters": 100})
    assert client.get("/model/?name=o1-mini-2024-09-12").context["model"].size == "100B"
    assert names(client, "weights=closed&size=large") == ["o1-mini"]


def test_a_thousand_rows_take_no_more_queries_than_ten(client):
    numbers = printing_set(10)
    first = imported(numbers, "model0", 5)

    def queries_with(rows):
        copied = Entry.objects.values().get(pk=first.pk) | {"id": None}
        wanted = range(Entry.objects.count(), rows)
        Entry.objects.bulk_create(Entry(**copied | {"key": n, "model": f"model{n}"}) for n in wanted)
        counts = []
        for path in ("/?by=numbers", "/?by=numbers", "/model/?name=model0"):
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts.append(len(queries))
        # The first request works out the ranks, and stores them.
        return counts[1:]

    assert queries_with(10) == queries_with(1000)


def test_the_chart_says_how_the_score_grows_with_size_time_and_cost(client):
    numbers = printing_set(20)
    for step in range(10):
        LanguageModel.objects.create(name=f"m{step}", parameters=10 ** (step / 4), released=f"2024-{step + 1:02}")
        imported(numbers, f"m{step}", 2 + 2 * step, cost=(1 + step) / 20)
    said = {axis: client.get(f"/?by=numbers&against={axis}").context["story"].takeaway for axis in AXES}
    assert said == {
        "released": "The best score rose from 10% in January 2024 to 100% in October 2024.",
        "size": "Across 10 models, ten times the size goes with +40 points.",
        "cost": "The cheapest within 5 points of the best is m9, at $10.00 a run.",
    }

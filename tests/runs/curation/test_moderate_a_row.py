from importlib import import_module

import pytest
from django.apps import apps

from runs.curation.carry.carry_runs import carry_runs
from runs.curation.models import Moderation
from runs.models import Entry
from runs.models.batch import BATCH_HOST
from tests.runs.curation.test_carry_runs import imported
from tests.support.making import finished_run, printing_set

pytestmark = [pytest.mark.lengthy, pytest.mark.django_db(transaction=True)]


def moderate(desk, row, action, reason="Checked with the provider."):
    data = {"action": action, "_selected_action": row.pk, "confirm": "", "reason": reason}
    return desk.post(f"/admin/runs/{row._meta.model_name}/", data)


def test_a_row_is_verified_hidden_and_shown_again_with_a_log(desk, client, curator):
    run = finished_run(printing_set(), model="<i>odd</i>")
    assert "&lt;i&gt;odd" in moderate(desk, run.entry, "verify", reason="").text
    assert Entry.objects.get().standing == "community"
    moderate(desk, run.entry, "verify")
    moderate(desk, run.entry, "verify")
    assert Entry.objects.get().standing == "verified"
    moderate(desk, run, "hide", "Not the model that it names.")
    assert client.get(run.get_absolute_url()).status_code == 404
    moderate(desk, run, "show")
    moderate(desk, run, "unverify")
    assert client.get(run.get_absolute_url()).status_code == 200
    assert Entry.objects.get().standing == "community"
    for path in ("entry/", f"entry/{run.entry_id}/change/", "run/", f"run/{run.pk}/change/"):
        page = desk.get(f"/admin/runs/{path}").text
        assert "&lt;i&gt;odd" in page
        assert "<i>odd" not in page

    assert "Not the model that it names." in desk.text("/admin/curation/moderation/")
    curator.delete()
    Entry.objects.all().delete()
    log = Moderation.objects.order_by("pk").values_list("action", "curator")
    assert list(log) == [(action, "curator") for action in ("verify", "hide", "show", "unverify")]


@pytest.mark.parametrize("version", [1, 2])
def test_hiding_a_row_covers_its_copies_in_every_version(desk, client, next_version, version):
    first = printing_set()
    finished_run(first, model="cheat")
    finished_run(first, model="honest")
    finished_run(printing_set(slug="other"), model="cheat")
    carry_runs(second := next_version(first, p0=None))
    copies = Entry.objects.filter(model="cheat", problem_set__slug="numbers")
    moderate(desk, copies.get(problem_set__version=version), "hide")
    carry_runs(next_version(second, p1=None))
    assert set(Entry.objects.filter(hidden=True)) == set(copies)
    assert [client.get(row.latest.get_absolute_url()).status_code for row in copies] == [404] * 3

    moderate(desk, copies.get(problem_set__version=3), "show")
    assert not Entry.objects.filter(hidden=True).exists()


def test_upgrading_hides_the_copies_of_a_row_that_was_hidden_in_one_version(next_version):
    first = printing_set()
    for model in ("cheat", "forgiven", "honest"):
        finished_run(first, model=model)
    carry_runs(second := next_version(first, p0=None))
    first.entries.exclude(model="honest").update(hidden=True)
    Moderation.objects.create(entry=second.entries.get(model="forgiven"), action="show")
    import_module("runs.curation.migrations.0003_hide_carried_copies").hide_copies(apps, None)
    assert dict(second.entries.values_list("model", "hidden")) == {"cheat": True, "forgiven": False, "honest": False}


def test_an_imported_row_that_names_a_host_is_imported_again_once_unverified(desk):
    run = imported(printing_set(1))
    Entry.objects.update(host=BATCH_HOST)
    moderate(desk, run, "verify")
    moderate(desk, run, "unverify")
    assert Entry.objects.get().standing == "imported"

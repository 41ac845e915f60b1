import pytest

from benchmarks.certification.certificates import Certificate, Finding
from benchmarks.errors import Refusal
from benchmarks.models import Origin, ProblemSet, Season
from benchmarks.sets import versions
from runs.curation.editing import drafts
from runs.curation.models import Erratum
from runs.models import Run
from tests.runs.curation.test_carry_runs import imported
from tests.runs.curation.test_correct_a_set import natures, newest
from tests.support.making import printing_set

pytestmark = pytest.mark.lengthy


def uploaded(source, *dropped):
    """A draft as an upload makes it: with no errata."""
    items = source.items.exclude(key__in=dropped)
    certificates = [Certificate(item.candidate, Finding.UNLABELLED, item.pinned) for item in items]
    return versions.create_draft(source.slug, [one.candidate for one in certificates], certificates, Origin.RECORDED)


def publish(desk, draft, **data):
    page = desk.press(draft, "publish", **data)
    desk.work()
    draft.refresh_from_db()
    return page


def test_a_draft_shows_what_changes_and_what_will_carry_and_that_is_what_happens(desk):
    imported(first := printing_set(50))
    draft = uploaded(first, "p0")
    page = desk.text(desk.set_url(draft))
    assert "<strong>1 removed:</strong> p0" in page
    assert "1 of 1 run will carry at once" in page

    larger = printing_set(52, publish=False)
    page = desk.text(desk.set_url(larger))
    assert "<strong>2 added:</strong> p50, p51" in page
    assert "0 will wait for their owners, and 1 cannot be carried" in page
    assert "has no replies for 2 of this version's 52 problems" in page
    assert Run.objects.count() == 1

    larger.items.filter(key="p51").delete()
    assert "Complete, with 1 marked as unanswered" in desk.text(desk.set_url(larger))
    publish(desk, larger, carry="on")
    assert list(larger.entries.values_list("division", "score")) == [("unaided", pytest.approx(50 / 51))]


def test_an_upload_that_changes_or_drops_problems_needs_an_erratum(desk, client):
    draft = uploaded(printing_set(), "p0", "p1")
    assert "erratum" in desk.boxes(desk.set_url(draft))
    assert "changes or drops 2 published problems, so it needs an erratum" in publish(desk, draft, erratum=" ")
    assert not draft.is_published
    publish(desk, draft, erratum="They leaked.")
    assert list(draft.errata.values_list("key", "remedy")) == [("p0", "retired"), ("p1", "retired")]
    assert client.get("/sets/numbers/").text.count("They leaked.") == 1
    assert "They leaked." in client.get("/sets/numbers/problems/p1/?version=1").text


def test_an_upload_that_undoes_an_erratum_is_warned_of(desk):
    desk.remedy((first := printing_set()).items.get(key="p0"), "retire")
    publish(desk, newest())
    again = uploaded(first)
    assert "p0 was retired in numbers@2, and this version changes it again" in desk.text(desk.set_url(again))
    assert "needs an erratum" in publish(desk, again)
    publish(desk, again, erratum="It was sound after all.")
    assert again.is_published


def test_a_stale_draft_is_refused_and_can_be_brought_up_to_date(desk):
    first = printing_set()
    one, other = drafts.copy(first, None), drafts.copy(first, None)
    for draft, key in ((one, "p0"), (one, "p2"), (other, "p1")):
        desk.remedy(draft.items.get(key=key), "retire")
    desk.edit(other.items.get(key="p2"), text_code="print(2)", erratum="Too hard.")
    desk.edit(other.items.get(key="p3"), rest='{"tags": {"difficulty": "easy"}}')
    publish(desk, one)

    page = publish(desk, other, erratum="Typed with care.")
    assert "The draft lacks its changes" in page
    assert "Typed with care." in page
    for shortcut in (versions.publish, lambda draft: drafts.copy(draft, None)):
        with pytest.raises(Refusal, match="numbers@2 is published already"):
            shortcut(other)
    assert drafts.open_draft(one) is None

    assert "Both changed p2" in desk.press(other, "copy")
    publish(desk, current := newest())
    assert current.is_published
    assert natures(one, current) == {"p1": "removed", "p3": "relabelled"}
    assert list(current.errata.values_list("key", flat=True)) == ["p1"]


def test_a_draft_that_goes_stale_while_it_is_being_published_is_refused(db, monkeypatch):
    first = printing_set()
    one, other = drafts.copy(first, None), drafts.copy(first, None)

    def slow_baseline(pairs, executor):
        monkeypatch.undo()
        versions.publish(one)
        return "", 0

    monkeypatch.setattr(versions, "best_constant", slow_baseline)
    with pytest.raises(Refusal, match="lacks its changes"):
        versions.publish(other)
    assert ProblemSet.objects.newest().get() == one


def test_a_new_version_is_listed_as_the_one_that_visitors_see(desk):
    old, current, sealed, abandoned = (printing_set(publish=number < 3) for number in range(4))
    season = Season.objects.create(slug="numbers", number=1, source=current, seed="s", status="open")
    for version, fields in (
        (old, {"title": "Old", "order": 1}),
        (current, {"title": "Numbers", "description": "By A. Author, CC BY 4.0.", "order": 50}),
        (sealed, {"title": "Season 1", "order": 2, "season": season}),
        (abandoned, {"title": "Trial", "order": 3}),
    ):
        ProblemSet.objects.filter(pk=version.pk).update(**fields)
    draft = uploaded(current)
    assert (draft.title, draft.description, draft.order) == ("Numbers", "By A. Author, CC BY 4.0.", 50)

    ProblemSet.objects.filter(pk=draft.pk).update(description="")
    assert "changes from “By A. Author, CC BY 4.0.” to “”" in desk.text(desk.set_url(draft))


def test_an_erratum_with_no_change_can_be_dropped_where_it_blocks_publishing(desk, isolating):
    desk.remedy(printing_set(2).items.first(), "correct")
    desk.press(draft := newest(), "certify")
    desk.work()
    assert 'name="key" value="p0">Undo, and drop its erratum' in desk.text(desk.set_url(draft))
    assert "Publish 2 problems" in desk.press(draft, "restore", key="p0", to_set="")
    assert not Erratum.objects.exists()


def test_a_refused_correction_keeps_its_text_and_offers_the_newest_version(desk, next_version):
    new = next_version(old := printing_set(), p0=None)
    page = desk.read(desk.remedy(old.items.get(key="p1"), "correct", "Typed with care."))
    assert "Typed with care.</textarea>" in page
    assert f'formaction="/admin/curate/problems/{new.items.get(key="p1").pk}/correct/"' in page


def test_a_retired_id_can_be_added_again_with_an_erratum(desk):
    desk.remedy(printing_set().items.get(key="p0"), "retire")
    path = f"/admin/curate/sets/{newest().pk}/add/"
    assert "erratum" in desk.boxes(path)
    desk.edit(path, key="p0", text_language="python", text_code="print(0)", erratum="Rewritten.")
    assert list(Erratum.objects.values_list("key", "remedy", "text")) == [("p0", "corrected", "Rewritten.")]

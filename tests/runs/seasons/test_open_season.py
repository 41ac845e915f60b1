import hashlib
import io
import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from benchmarks.errors import Refusal
from benchmarks.library import bundles, seasons
from benchmarks.library.lookup import find_set
from benchmarks.library.reseed import draw
from benchmarks.models import ProblemSet, Season
from benchmarks.sets import versions
from tests.support.seasons import open_season, secrets_of, use_library

pytestmark = pytest.mark.lengthy
ODD_ONE = """
plain = candidates


def candidates(seed):
    spec = ProgramSpec(toolchain=TOOLCHAIN, files={FILE: SOURCE + seed})
    return plain(seed) + [Candidate("odd", Problem("output", spec))] * (seed != "public")
"""


def printed(*arguments):
    call_command(*arguments, stdout=(out := io.StringIO()))
    return out.getvalue()


def season_command(*arguments):
    return json.loads(printed("season", *arguments, "--json"))


def add_odd_one(library, toolchain, file, source):
    with (library / "words/all/tasks.py").open("a") as tasks:
        tasks.write(f"TOOLCHAIN, FILE, SOURCE = {toolchain!r}, {file!r}, {source!r}\n{ODD_ONE}")


def test_the_published_seed_remakes_both_instances_byte_for_byte(tmp_path, monkeypatch, db, settings):
    settings.LLMEXEC_SANDBOX = "process"
    use_library(tmp_path, monkeypatch, size=2)
    add_odd_one(tmp_path, "python", "main.py", "import os\nprint(os.urandom(8).hex())  # ")
    opened = season_command("open", "words")
    assert opened["seed"] is None
    assert "rejected 2 problems" in Season.objects.get().note

    seed = season_command("close")["seed"]
    assert hashlib.sha256(seed.encode()).hexdigest() == opened["seed_hash"]
    for audience, flags in (("verified", []), ("community", ["--community"])):
        asked = printed("export_set", f"words@{opened['instances'][audience]['version']}")
        assert [json.loads(line)["id"] for line in asked.splitlines()] == ["drawn-0", "drawn-1", "reworded"]
        assert printed("export_set", season_command("make", "words", "--seed", seed, *flags)["slug"]) == asked


def test_the_same_seed_draws_the_same_ladder_and_another_seed_a_new_one(monkeypatch):
    monkeypatch.setattr("benchmarks.ladder.rungs.RUNGS", (16, 64))

    def digests(seed):
        return {audience: [one.problem.digest for one in of] for audience, of in draw("ladder", seed).items()}

    first = digests("one")
    assert first == digests("one")
    assert len(first["verified"]) == 20
    assert not {*first["verified"]} & {*digests("two")["verified"]}


def test_the_instances_share_no_problem_with_each_other_or_the_public_set(season, own, other):
    problems = [set(one.items.values_list("problem__content_digest", flat=True)) for one in (season.source, own, other)]
    assert [len(one) for one in problems] == [12, 11, 11]
    assert len(set.union(*problems)) == 34


def test_the_public_version_stays_the_newest_and_the_season_is_offered_once(season, own):
    assert find_set("words") == find_set("words", drafts=True) == season.source
    assert list(ProblemSet.objects.newest()) == [season.source]
    assert list(ProblemSet.objects.offered()) == [season.source, own]
    assert find_set("words@season") == own


def test_a_new_release_of_the_bundle_is_published_over_an_open_season(season, monkeypatch):
    monkeypatch.setattr(bundles, "digest", lambda slug: "next")
    upgraded = bundles.load("words")
    assert (upgraded.version, upgraded.title, upgraded.season) == (4, "Words", None)
    assert list(ProblemSet.objects.newest()) == [upgraded]


def test_a_curators_next_draft_takes_nothing_from_the_season(season):
    draft = versions.create_draft("words", [])
    assert (draft.title, draft.order, draft.season) == ("Words", 1, None)


def test_a_set_has_one_open_season_at_a_time(season, own):
    with pytest.raises(CommandError, match="Season 1 of words is still open"):
        season_command("open", "words")
    season_command("close", "words")
    assert own not in ProblemSet.objects.offered()
    second = open_season()
    assert second.number == 2
    assert not secrets_of(second.instances.first()) & secrets_of(own)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["open", "core-mini"], "sample of core"),
        (["open", "mine"], "Only a bundled set"),
        (["open"], "Name the set"),
        (["open", "ladder", "--seed", "chosen"], "belongs to `season make`"),
        (["make", "ladder"], "Give the seed"),
        (["close"], "No season is open"),
    ],
)
def test_what_cannot_be_done_is_refused_in_a_sentence(db, arguments, complaint):
    with pytest.raises(CommandError, match=complaint):
        season_command(*arguments)
    assert not Season.objects.exists()


def test_an_open_seasons_seed_remakes_nothing(season):
    with pytest.raises(Refusal, match="has not closed"):
        seasons.remake("words", season.seed)


def test_missing_toolchains_are_named_and_can_be_left_out(tmp_path, monkeypatch, db, settings):
    use_library(tmp_path, monkeypatch, size=1)
    add_odd_one(tmp_path, "lean", "Main.lean", "-- ")
    settings.LLMEXEC_SANDBOX = "process"
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    with pytest.raises(CommandError, match=r"lacks these toolchains: lean \(1 problems\)"):
        season_command("open", "words")
    assert Season.objects.get().status == "failed"
    assert ProblemSet.objects.count() == 1

    assert season_command("open", "words", "--skip-missing")["season"] == 1
    assert "2 were left out" in Season.objects.get().note


def test_a_worker_with_no_sandbox_says_so_on_the_season(library, settings):
    settings.LLMEXEC_SANDBOX = "none"
    seasons.make_queued(seasons.request("words").pk)
    assert Season.objects.get(status="failed").note.startswith("No sandbox is available")


def test_a_lost_message_or_a_dead_worker_only_delays_a_season(tmp_path, monkeypatch, db, settings):
    settings.LLMEXEC_SANDBOX = "process"
    use_library(tmp_path, monkeypatch, size=1)
    sent = []
    monkeypatch.setattr(seasons, "enqueue", lambda task, pk: sent.append(pk))
    season = seasons.request("words")
    assert seasons.request("words") == season

    Season.objects.update(status="making", touched_at=timezone.now() - timedelta(hours=1))
    seasons.sweep(timezone.now())
    assert sent == [season.pk] * 3
    for pk in sent:
        seasons.make_queued(pk)
    assert Season.objects.get().status == "open"
    assert season.instances.count() == 2

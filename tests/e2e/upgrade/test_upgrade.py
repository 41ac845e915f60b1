import shutil
import sys
import threading
from collections import Counter
from pathlib import Path
from urllib.request import urlopen

from benchmarks.library.families import SETS
from benchmarks.models import ProblemSet
from benchmarks.sets import versions as sets
from runs.curation.editing import drafts
from runs.models import Lease, Run
from tests.support.commands import Llmexec
from tests.support.making import audited_set, oracle, queue_run
from tests.support.needs import ROOT
from tests.support.scripted import ScriptedEndpoint
from tests.support.stack import Stack, database_url, wait_for


def newer_release(folder):
    """A copy of the product, with changes in `starter` and `state`. The larger sets are left out."""

    def left_out(parent, names):
        return {*names} - {"starter", "state", "ladder", "python"} if Path(parent) == SETS else set()

    for name in ("llmexec_site", "llmexec_compat", "runs", "benchmarks", "sandbox", "templates", "static"):
        shutil.copytree(ROOT / name, folder / name, ignore=left_out)
    shutil.rmtree(folder / "benchmarks/library/sets/starter/01_greeting")
    for path in (folder / "benchmarks/library/sets/state").rglob("truth.json"):
        path.write_text(path.read_text() + "\n")
    return folder


def test_a_restart_onto_newer_sets_in_mid_run_keeps_replies_edits_and_versions(transactional_db, tmp_path, settings):
    starter, state = audited_set("starter"), audited_set("state")
    curated = drafts.retire(state.items.last(), "It is ambiguous.", None)
    sets.publish(curated)
    knows, release = oracle(starter), threading.Event()

    def script(request):
        if len(server.requests) > 20:
            release.wait(120)
        return knows(request)

    with ScriptedEndpoint(script) as server:
        with Stack(web=False) as old:
            run = queue_run(starter, server.url, concurrency=4)
            wait_for(lambda: len(server.requests) >= 24)
            old.processes["worker"].terminate()
            wait_for(lambda: not Lease.objects.filter(claiming=True).exists())
            release.set()
            old.processes["worker"].wait(60)
        assert 20 < run.attempts.done().count() < 60

        newer = Llmexec(settings.LLMEXEC_HOME, (sys.executable, "-m", "llmexec_site"), DATABASE_URL=database_url())
        with newer.up(cwd=newer_release(tmp_path)) as (url, _):
            wait_for(Run.objects.complete().filter(pk=run.pk).exists)
            assert run.pk in urlopen(f"{url}/sets/starter/?version=1").read().decode()

    run.refresh_from_db()
    assert (run.correct, run.entry.problem_set.version) == (60, 1)
    assert {*Counter(request.prompt for request in server.requests).values()} == {1}
    versions = ProblemSet.objects.filter(slug__in=("starter", "state")).order_by("slug", "version")
    assert [(one.slug, one.status, one.items.certified().count() < 60) for one in versions] == [
        *(("starter", "published", False), ("starter", "published", True)),
        *(("state", "published", False), ("state", "published", True), ("state", "draft", False)),
    ]
    assert ProblemSet.objects.published().newest().get(slug="state") == curated

"""Open a data folder and a backup that the release 998d0c2 really made. `released/fill.py` says what is in them."""

import json
import sqlite3
import tarfile
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from django.db import connection

from benchmarks.grading.verdicts import GRADER_VERSION
from llmexec_site.management.commands.up import answers
from llmexec_site.operations import processes
from tests.e2e.commands.test_back_up import contents, new_postgres
from tests.support.commands import Llmexec
from tests.support.making import number_in, right
from tests.support.scripted import ScriptedEndpoint
from tests.support.stack import Stack, wait_for

RELEASED = Path(__file__).with_name("released") / "998d0c2"
FACTS = json.loads((RELEASED / "facts.json").read_text())
IDS = {name: run["id"] for name, run in FACTS["runs"].items()}
# Migrating may add rows to these, and renumber them.
DERIVED = ("django_content_type", "auth_permission", "auth_group_permissions")


def unpack(home, *names):
    with tarfile.open(RELEASED / "home.tar.xz") as tar:
        # Python has extraction filters from 3.11.4.
        tar.extraction_filter = getattr(tarfile, "data_filter", None)
        tar.extractall(home, [tar.getmember(name) for name in names] or None)
    return home


@pytest.fixture(params=["folder", pytest.param("backup", marks=pytest.mark.database)])
def llmexec(request, tmp_path):
    """The folder is SQLite's. The backup goes into the kind of database that the tests run on."""
    if request.param == "folder":
        yield Llmexec(unpack(tmp_path), DATABASE_URL=f"sqlite:///{tmp_path}/llmexec.sqlite3")
        return
    with ExitStack() as stack:
        on_postgres = connection.vendor == "postgresql"
        url = stack.enter_context(new_postgres()) if on_postgres else f"sqlite:///{tmp_path}/restored.sqlite3"
        restored = Llmexec(unpack(tmp_path, "encryption-key", "secret-key"), DATABASE_URL=url)
        restored.run("restore", RELEASED / "backup.jsonl.gz")
        yield restored


def tables_of(backup):
    tables = {}
    for line in contents(backup)[1:-1]:
        if isinstance(line, dict):
            columns, rows = line["columns"], tables.setdefault(line["table"], {})
        else:
            row = dict(zip(columns, line, strict=True))
            rows[row.get("id", line[0])] = row
    return tables


def backed_up(llmexec, path):
    llmexec.run("backup", path)
    return tables_of(path)


def assert_whole(now, tables):
    """Every released row is there, with every value. A migration may add to them."""
    released = tables_of(RELEASED / "backup.jsonl.gz")
    for table in tables:
        for pk, row in released[table].items():
            assert now[table][pk].items() >= row.items(), table


@dataclass(frozen=True)
class Site:
    url: str

    def page(self, path, **headers):
        """None where a visitor is refused it."""
        try:
            with urlopen(Request(self.url + path, headers=headers)) as response:
                return response.read().decode()
        except HTTPError as error:
            if error.code in (403, 404):
                return None
            raise

    def api(self, path, **headers):
        return json.loads(self.page(f"/api/v1{path}", **headers))


def board(site, slug="numbers", version=None):
    rows = site.api(f"/sets/{slug}/board" + (f"?version={version}" if version else ""))["items"]
    return {row["model"]: (row["score"], row["division"], bool(row["rank"]), row["grader_version"]) for row in rows}


def assert_pages_open(site):
    assert {name for name, run_id in IDS.items() if not site.page(f"/runs/{run_id}/")} == {"private", "hidden"}
    assert site.api(f"/runs/{IDS['private']}", Authorization=f"Bearer {FACTS['token']}")["score"] == 0.5
    assert "sailings" in site.page(f"/runs/{IDS['episode']}/problems/ferries-2/")
    assert "carried from version 1" in site.page(f"/runs/{IDS['carried']}/")
    assert board(site, "starter").keys() == {"SmolLM2-360M-Instruct"}
    (gap,) = site.api(f"/sets/words/gaps?version={FACTS['season_version']}")["items"]
    assert (gap["public_run"], gap["fresh_run"]) == (IDS["before the season"], IDS["in the season"])
    assert "always" not in (site.page(f"/runs/{IDS['in the season']}/problems/fixed/") or "")


def test_everything_is_whole_and_boards_stay_full_while_a_worker_regrades(llmexec, tmp_path):
    opened = backed_up(llmexec, tmp_path / "opened")
    assert_whole(opened, tables_of(RELEASED / "backup.jsonl.gz").keys() - {*DERIVED})

    names = ("LLMEXEC_HOME", "LLMEXEC_SANDBOX", "DATABASE_URL")
    stack = Stack(web=False, **{name: llmexec.environment[name] for name in names})
    site = Site(stack.url)
    with ScriptedEndpoint(right, key=FACTS["key"]) as server:
        # The endpoints that answered the release are gone, so this one stands in for them all.
        moved = f"Run.objects.exclude(base_url='').update(base_url={server.url!r})"
        signs_in = f"assert User.objects.get(username='submitter').check_password({FACTS['password']!r})"
        llmexec.run("shell", "-c", f"{moved}; {signs_in}")
        with ExitStack() as running:
            stack.start("web", processes.web(f"127.0.0.1:{stack.port}", processes=1))
            running.callback(lambda: "web" in stack.processes and stack.kill("web"))
            wait_for(lambda: answers("127.0.0.1", stack.port), what="the site")
            before = board(site)
            assert before == {
                "drafting": (1, "unaided", True, 1),
                "failing": (0.9, "unaided", True, 1),
                "repeated": (0.8, "unaided", True, 1),
                "elsewhere": (0.7, "unaided", True, 1),
                "executing": (1, "caught", True, 1),
            }
            assert "graded by an earlier grader" in site.page("/sets/numbers/")
            assert_pages_open(site)

            def regraded():
                rows = board(site)
                assert rows.keys() >= before.keys()
                others = [board(site, version=1), board(site, "starter"), board(site, "words")]
                others.append(board(site, "words", version=FACTS["season_version"]))
                graders = {row[-1] for one in (rows, *others) for row in one.values()}
                return "queued" in rows and graders == {GRADER_VERSION}

            running.enter_context(stack)
            wait_for(regraded, what="regrading")
            # Four replies of `drafting` and `queued` were right only in their reasoning.
            assert board(site) == {
                "drafting": (0.6, "unaided", True, GRADER_VERSION),
                "queued": (0.6, "unaided", True, GRADER_VERSION),
                "failing": (0.9, "incomplete", False, GRADER_VERSION),
                "repeated": (0.8, "unaided", True, GRADER_VERSION),
                "elsewhere": (0.7, "unaided", True, GRADER_VERSION),
                "executing": (1, "caught", True, GRADER_VERSION),
            }
            # An episode cannot be regraded without a sandbox, so its row stays as it was.
            assert board(site, "sql-sample") == {"agent": (1, "execution", True, 1)}
            assert_pages_open(site)
        # The only calls are for what the queued run had not yet asked.
        assert sorted(map(number_in, server.requests)) == [6, 7, 8, 9]

    assert_whole(upgraded := backed_up(llmexec, tmp_path / "upgraded"), ["runs_step"])
    assert upgraded["runs_run"].keys() == opened["runs_run"].keys()
    assert all(moderation["entry_id"] for moderation in upgraded["curation_moderation"].values())


def redirect_runs(home, url):
    with closing(sqlite3.connect(home / "llmexec.sqlite3")) as database, database:
        database.execute("UPDATE runs_run SET base_url = ? WHERE base_url != ''", [url])


def test_a_backup_from_before_a_migration_is_migrated_and_its_runs_go_on(tmp_path):
    llmexec = Llmexec(unpack(tmp_path, "encryption-key", "secret-key"))
    llmexec.run("restore", RELEASED / "backup.jsonl.gz")
    with ScriptedEndpoint(right, key=FACTS["key"]) as server:
        redirect_runs(tmp_path, server.url)
        assert llmexec.json("evaluate", "--resume", IDS["paused"])["correct"] == 6


def test_a_paused_run_resumes_under_one_grader_and_then_all_are_regraded(isolating, tmp_path):
    llmexec = Llmexec(unpack(tmp_path), LLMEXEC_SANDBOX=isolating.name)
    with ScriptedEndpoint(right, key=FACTS["key"]) as server:
        redirect_runs(tmp_path, server.url)
        # Its key is the stored one, which the folder's own encryption key opens.
        resumed = llmexec.json("evaluate", "--resume", IDS["paused"])
        assert (resumed["status"], resumed["correct"], resumed["grader_version"]) == ("complete", 6, GRADER_VERSION)
        server.requests.clear()
        result = llmexec.json("regrade", "--all")
        assert (result["left"], server.requests) == ([], [])

    runs = {run["run"]: run for run in result["runs"]}
    assert runs.keys() == {*IDS.values()}
    changed = {name for name, run in FACTS["runs"].items() if runs[run["id"]]["accuracy"] != run["score"]}
    assert changed == {"original", "carried", "paused"}
    assert [change["problem"] for change in runs[IDS["carried"]]["changed"]] == ["p0", "p1", "p2", "p3"]
    assert not any(run["kept"] for run in runs.values())
    assert not any(run["changed"] for run in llmexec.json("regrade", "--all")["runs"])

from dataclasses import replace

import pytest

from benchmarks.executor import Executor
from benchmarks.kinds.spec import ProgramSpec
from benchmarks.library import families, record, seasons
from benchmarks.models import Season
from benchmarks.problems import Candidate, Problem, Truth
from benchmarks.sets import versions
from sandbox.toolchains import TOOLCHAINS
from tests.runs.seasons.test_open_season import add_odd_one
from tests.support.seasons import use_library

REASON = "The toy image could not be built: No candidates for toy"


@pytest.fixture(autouse=True)
def toy(db, in_docker, tmp_path_factory, monkeypatch):
    recipe = tmp_path_factory.mktemp("toy") / "toy.Dockerfile"
    recipe.write_text("RUN printf 'No %s for toy' candidates; false\n")
    monkeypatch.setitem(TOOLCHAINS, "toy", replace(TOOLCHAINS["python"], name="toy", image="toy", recipe=recipe))


def test_an_import_keeps_the_problems_of_other_toolchains():
    specs = {name: ProgramSpec(toolchain=name, files={"main.py": "print(1)"}) for name in ("toy", "python")}
    skipped, kept = versions.execute([Candidate(name, Problem("output", spec)) for name, spec in specs.items()])
    assert (skipped.finding, skipped.truth) == ("not_executable", None)
    assert skipped.reason.startswith(REASON)
    assert kept.truth.stdout == "1\n"


def test_a_season_opens_without_its_problems_and_says_why(tmp_path, monkeypatch):
    use_library(tmp_path, monkeypatch, size=1)
    add_odd_one(tmp_path, "toy", "main.py", "# ")
    seasons.make(seasons.begin("words"))
    season = Season.objects.get(status="open")
    assert f"2 were left out for want of a toolchain. {REASON}" in season.note


def test_building_the_librarys_images_says_which_failed(tmp_path, monkeypatch, in_docker, capsys):
    monkeypatch.setattr(families, "SETS", tmp_path)
    (folder := tmp_path / "toys" / "one" / "program").mkdir(parents=True)
    (folder / "main.py").write_text("print(1)")
    (folder.parent / "family.toml").write_text('toolchain = "toy"')
    families.write_truth(folder.parent, [(one, Truth(stdout="1")) for one in families.candidates_of(folder.parent)])
    assert record.build([folder.parent], Executor(lambda: in_docker)) == 1
    assert capsys.readouterr().out.startswith(REASON)

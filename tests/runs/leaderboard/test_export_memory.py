"""A download, an export and an import hold one attempt's texts at a time, however long the run."""

import json
import random
import tracemalloc
from functools import partial

import pytest
from django.core.management import call_command

from runs.harness.transcript import Exchange, Transcript
from runs.imports.import_run import import_run
from runs.leaderboard import streaming
from runs.leaderboard.exports import attempt_rows, csv_lines
from runs.models import Run, attempt_loading
from runs.models.compressed_text import PREFIX, compress, decompress
from runs.strategies import strategy_named
from tests.support.making import printing_set

pytestmark = pytest.mark.lengthy
REPLY = 200_000


def peak_of(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def run_with(thought, size=60):
    step = partial(Exchange, 0, text="<output>1000</output>")
    transcripts = {f"p{n}": [Transcript([step(reasoning=thought(n))])] for n in range(size)}
    row = {"model": "long", "prompt_version": 1, "public": True}
    return import_run(printing_set(size), strategy_named("direct"), transcripts, row)


@pytest.mark.parametrize("extension", ["json", "csv", "jsonl"])
def test_a_download_takes_the_memory_of_a_few_replies(db, client, extension):
    run = run_with(lambda number: f"{number:04} " * (REPLY // 5))
    sizes = []

    def download():
        sizes.extend(map(len, client.get(f"/runs/{run}/attempts.{extension}").streaming_content))

    download()
    assert sum(sizes) > 60 * REPLY
    assert peak_of(download) < 15 * REPLY


def test_batches_of_any_size_give_each_attempt_once_and_in_order(db, monkeypatch):
    run = run_with(lambda number: "x" * (150 if number % 4 else 0), size=11)
    whole = list(attempt_rows(run.attempts.all()))
    monkeypatch.setattr(attempt_loading, "BATCH_ATTEMPTS", 4)
    monkeypatch.setattr(attempt_loading, "BATCH_CHARACTERS", 1500)
    assert list(attempt_rows(run.attempts.all())) == whole
    assert [row["problem"] for row in whole] == [f"p{number}" for number in range(11)]


def test_pieces_add_up_to_what_the_libraries_write(monkeypatch):
    monkeypatch.setattr(streaming, "PIECE", 3)
    rows = [{"a": '=say "hi"\n😀\\ {}', "b": None, "c": {"d": ["long enough", 1]}}, {"a": "-12.5", "b": 2, "c": "ok"}]
    assert "".join(streaming.csv_pieces(rows)) == "".join(csv_lines(rows))
    assert "".join(streaming.jsonl_pieces(rows)) == "".join(json.dumps(row) + "\n" for row in rows)
    assert json.loads("".join(streaming.json_pieces(rows))) == rows


def test_a_long_text_is_packed_and_unpacked_in_little_memory():
    text = random.Random(1).randbytes(150_001).hex()
    packed = compress(text)
    assert packed.startswith(PREFIX)
    assert decompress(packed) == text
    assert peak_of(lambda: decompress(packed)) < 6 * len(text)
    for other in ("é😀" * 100_000, "é😀" + text + "x" * 500_000):
        assert decompress(compress(other)) == other


def test_an_export_is_written_and_imported_in_the_memory_of_a_few_replies(db, tmp_path):
    run, path = run_with(lambda number: f"{number:04} " * (REPLY // 5)), tmp_path / "run.jsonl"
    importing = ("import_replies", path, "--set", "numbers", "--model")
    with path.open("w") as file:
        assert peak_of(lambda: call_command("export_run", run.pk, stdout=file)) < 20 * REPLY
    call_command(*importing, "first, to load the modules")
    assert peak_of(lambda: call_command(*importing, "copy")) < 20 * REPLY
    copy = Run.objects.get(entry__model="copy")
    assert (copy.entry.strategy, copy.score) == ("direct", run.score)
    assert copy.attempts.get(item__key="p59").steps.get().reasoning == "0059 " * (REPLY // 5)

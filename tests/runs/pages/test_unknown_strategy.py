"""A run may name a strategy that this process lacks: one added since it started, or one of another checkout."""

from urllib.parse import urlencode

import pytest

from runs.models import Entry
from tests.support.answering import answered_run
from tests.support.making import printing_set, right
from tests.support.routes import Person, find_secrets


@pytest.mark.lengthy
def test_every_page_still_opens_and_shows_the_strategys_stored_name(submitter):
    numbers = printing_set(2)
    usual, other = (answered_run(numbers, right, owner=submitter, label=label) for label in ("usual", "other"))
    Entry.objects.filter(pk=other.entry_id).update(strategy="referee")
    values = {"slug": ["numbers"], "key": ["p0"], "extension": ["csv", "json"], "action": ["pause"]}
    query = urlencode({"a": usual.pk, "b": other.pk, "name": "scripted", "model": "scripted", "problem": "p0"})
    found = find_secrets(Person(submitter), {"referee"}, {**values, "run_id": [other.pk]}, query)
    assert {"board", "model", "compare", "run", "attempt", "my_runs", "api:get_board"} <= found.keys()

"""A new route fails here until it has a line in the table."""

import json
from urllib.parse import urlencode

import pytest
from django.contrib.auth.models import Group

from runs.lifecycle.run_config import read_config
from runs.models import Submission, Token
from runs.transfer import uploads
from runs.transfer.description import RunDescription
from tests.support.answering import ELSEWHERE, answered_run
from tests.support.making import printing_set, right
from tests.support.routes import Person, routes

YES, NO, SIGN_IN = "yes", "no", "sign in"
PEOPLE = ("visitor", "stranger", "owner", "curator")
ANYONE = (YES, YES, YES, YES)
SIGNED_IN = (SIGN_IN, YES, YES, YES)
SEEN_BY_OWNER_AND_STAFF = (NO, NO, YES, YES)
DONE_BY_OWNER_AND_STAFF = (SIGN_IN, NO, YES, YES)
OWNER_ALONE = (SIGN_IN, NO, YES, NO)
NOBODY = (NO, NO, NO, NO)

# The run, the submission and the token that the addresses name are the owner's, and the run is private.
TABLE = [
    ("GET", ANYONE, "home methods board board_download breakdowns problems problem model healthz curation:report"),
    ("GET", ANYONE, "grid account_login account_signup account_reset_password"),
    ("GET", ANYONE, "api:openapi-json api:openapi-view api:list_sets api:get_set api:get_board api:list_breakdowns"),
    ("GET", ANYONE, "api:list_gains api:list_gaps api:list_errata api:list_problems api:get_problem api:list_answers"),
    ("GET", ANYONE, "api:list_rows_of_a_model api:list_seasons api:list_strategies api:list_runs"),
    ("GET", SIGNED_IN, "my_runs submit account account_email account_change_password"),
    ("POST", SIGNED_IN, "submit account delete_account api:submit"),
    ("GET", SEEN_BY_OWNER_AND_STAFF, "run run_download attempt compare"),
    ("GET", SEEN_BY_OWNER_AND_STAFF, "api:get_run api:list_attempts api:get_attempt"),
    ("GET", SEEN_BY_OWNER_AND_STAFF, "api:compare_two_runs api:list_flipped_problems"),
    ("POST", DONE_BY_OWNER_AND_STAFF, "control api:pause_run api:resume_run api:cancel_run"),
    ("POST", DONE_BY_OWNER_AND_STAFF, "api:unpublish_run"),
    ("DELETE", DONE_BY_OWNER_AND_STAFF, "api:delete_run"),
    ("GET", OWNER_ALONE, "submission api:follow_submission publish api:list_runs_to_publish"),
    ("POST", OWNER_ALONE, "revoke_token start publish api:publish_run"),
    ("GET", ANYONE, "catalog"),
    ("GET", SEEN_BY_OWNER_AND_STAFF, "differing"),
    ("GET", OWNER_ALONE, "submission_runs publish_submission model_facts"),
    ("POST", OWNER_ALONE, "submission_runs publish_submission model_facts"),
    ("GET", SEEN_BY_OWNER_AND_STAFF, "api:export_run"),
    ("GET", SIGNED_IN, "upload_run"),
    ("POST", SIGNED_IN, "upload_run api:check_upload api:begin_upload"),
    ("GET", OWNER_ALONE, "follow_upload api:get_upload"),
    ("POST", OWNER_ALONE, "follow_upload"),
    ("PUT", OWNER_ALONE, "api:send_part"),
    ("GET", (SIGN_IN, SIGN_IN, SIGN_IN, YES), "metrics"),
    ("GET", NOBODY, "badge api:api-root"),
]
RULES = [(method, name, allowed) for method, allowed, names in TABLE for name in names.split()]


def is_the_admins(route):
    return route.template.startswith("/admin/")


def outcome(answer, name):
    if answer.status == 401 or "/login/" in answer.location:
        return SIGN_IN
    # Someone else's submission is answered as an expired one: with the form again.
    if answer.status in (403, 404) or (name, answer.location) == ("start", "/submit/"):
        return NO
    assert answer.status < 400 or (name, answer.status) == ("api:resume_run", 400), answer.text[:300]
    return YES


@pytest.fixture
def site(submitter, django_user_model):
    numbers = printing_set(2)
    shown, private = answered_run(numbers, right), answered_run(numbers, right, owner=submitter, public=False)
    order = read_config(base_url=ELSEWHERE, model="scripted").model_dump(mode="json")
    result = {"base_url": ELSEWHERE, "dialect": {}, "replay": False}
    pairs = [(numbers.pk, "direct")]
    submission = Submission.objects.create(owner=submitter, status="passed", order=order, pairs=pairs, result=result)
    curator = django_user_model.objects.create_user("curator", is_staff=True)
    curator.groups.add(Group.objects.get_or_create(name="Curators")[0])
    users = (None, django_user_model.objects.create_user("stranger"), submitter, curator)
    values = {
        "slug": ["numbers"],
        "key": ["p0"],
        "extension": ["csv"],
        "offset": [0],
        "run_id": [private.pk],
        "action": ["pause", "resume", "cancel", "unpublish", "delete"],
        "upload_id": [uploads.begin(submitter, RunDescription(set="numbers", model="m"), 1, "0" * 64).pk],
        "submission_id": [submission.pk],
        "token_id": [Token.issue(submitter, "old")[0].pk],
        "item_id": [numbers.items.first().pk],
        "set_id": [numbers.pk],
        "app_label": ["runs"],
    }
    query = urlencode({"a": shown.pk, "b": private.pk, "name": "scripted", "model": "scripted", "problem": "p0"})
    return dict(zip(PEOPLE, map(Person, users), strict=True)), values, query


def test_the_table_has_every_route_but_the_admins_and_allauths():
    ours = {route.name for route in routes() if not is_the_admins(route) and not route.name.startswith("account_")}
    assert ours == {name for _, name, _ in RULES if not name.startswith("account_")}


@pytest.mark.lengthy
def test_each_route_lets_in_whom_the_table_says(site):
    people, values, query = site
    named, wrong = {route.name: route for route in routes()}, []
    bodies = {"api:submit": json.dumps({"base_url": ELSEWHERE, "model": "scripted", "sets": ["numbers"]})}
    described = {"set": "numbers", "model": "m"}
    bodies["api:check_upload"], bodies["api:send_part"] = json.dumps(described), "x"
    bodies["api:begin_upload"] = json.dumps({"description": described, "size": 1, "sha256": "1" * 64})
    for method, name, allowed in RULES:
        for address in named[name].addresses(values):
            answers = (person.ask(method, f"{address}?{query}", bodies.get(name, "")) for person in people.values())
            if (met := tuple(outcome(answer, name) for answer in answers)) != allowed:
                wrong.append((method, address, dict(zip(PEOPLE, met, strict=True))))
    assert wrong == []


def test_no_route_of_the_admin_lets_in_a_visitor_or_a_submitter(site):
    people, values, _ = site
    for route in filter(is_the_admins, routes()):
        # Signing out of the admin without being in it leads to its front door.
        if route.name != "admin:logout":
            (address,) = route.addresses({**values, "action": ["publish"]})
            for who, method in (("visitor", "GET"), ("owner", "GET"), ("owner", "POST")):
                assert outcome(people[who].ask(method, address), route.name) != YES, (who, method, address)
    assert people["curator"].ask("GET", "/admin/").status == 200
    assert people["curator"].ask("GET", "/admin/accounts/user/").status == 403

"""`llmexec push`, over real HTTP, to a site that shares the test's database."""

import io
import json
import threading
from contextlib import contextmanager
from wsgiref.simple_server import WSGIRequestHandler, make_server

import pytest
from django.core.management import CommandError, call_command
from django.core.wsgi import get_wsgi_application

from benchmarks.errors import Refusal
from runs.models import Run, RunUpload, Token
from runs.transfer import push as pushing
from runs.transfer import uploads
from runs.transfer.push import push
from tests.support.answering import ELSEWHERE, answered_run
from tests.support.making import printing_set, queue_run, right

pytestmark = [pytest.mark.lengthy, pytest.mark.usefixtures("transactional_db")]


class Quiet(WSGIRequestHandler):
    def log_message(self, *details):
        pass


@contextmanager
def serving(application):
    with make_server("127.0.0.1", 0, application, handler_class=Quiet) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class Site:
    """It grades an upload when it is asked about it. `loses` picks the requests whose answers are cut short."""

    def __init__(self):
        self.django, self.parts, self.loses = get_wsgi_application(), [], lambda path: False

    def __call__(self, environ, start_response):
        path = environ["PATH_INFO"]
        if environ["REQUEST_METHOD"] == "GET":
            uploads.perform(path.rpartition("/")[2])
        elif "/parts/" in path:
            self.parts.append(int(path.rpartition("/")[2]))
        response = self.django(environ, start_response)
        body = b"".join(response)
        response.close()
        return [body[:1] if self.loses(path) else body]


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(uploads, "PART_BYTES", 256)
    monkeypatch.setattr(pushing, "RETRY_SECONDS", (0, 0))
    with serving(site := Site()) as site.url:
        yield site


@pytest.fixture
def token(submitter):
    return Token.issue(submitter, "push")[1]


@pytest.fixture
def local():
    return answered_run(printing_set(4), right)


def test_pushing_twice_gives_one_private_run(site, token, local, submitter, monkeypatch):
    monkeypatch.setenv("MY_TOKEN", f"{token}\n")

    def command():
        flags = ("--to", f"{site.url}/sets/numbers/", "--token-env", "MY_TOKEN", "--json")
        call_command("push", "last", *flags, stdout=(out := io.StringIO()))
        return json.loads(out.getvalue())

    first, sent = command(), len(site.parts)
    run = Run.objects.get(entry__owner=submitter, entry__public=False, entry__standing="imported")
    assert first == {"url": f"{site.url}/runs/{run}/", "run": run.pk, "accuracy": 1, "new": True, "warnings": []}
    assert (command(), len(site.parts)) == (first | {"new": False}, sent)


def test_every_answer_may_be_lost_once(site, token, local):
    seen = set()
    site.loses = lambda path: path not in seen and not seen.add(path)
    assert push(local, site.url, token).accuracy == 1
    assert Run.objects.count() == 2


def test_a_second_push_goes_on_where_the_connection_was_lost(site, token, local):
    site.loses = lambda path: path.endswith("/parts/256")
    with pytest.raises(Refusal, match="push again to go on"):
        push(local, site.url, token)
    site.parts.clear()
    assert push(local, site.url, token).accuracy == 1
    assert site.parts[0] == 512


def test_without_waiting_the_address_is_the_uploads(site, token, local):
    pushed = push(local, site.url, token, wait=False, label="step 7")
    upload = RunUpload.objects.get(status="waiting")
    assert (pushed.url, pushed.run) == (site.url + upload.get_absolute_url(), None)
    assert Run.objects.get(pk=push(local, site.url, token, label="step 7").run).entry.label == "step 7"


def test_refusals_come_before_anything_is_sent(site, token, local, settings):
    with pytest.raises(Refusal, match="does not accept the token"):
        push(local, site.url, "llmexec_wrong")
    with pytest.raises(Refusal, match="no set 'letters'"):
        push(local, site.url, token, set_slug="letters")
    with pytest.raises(Refusal, match="Only a complete run"):
        push(queue_run(local.entry.problem_set, ELSEWHERE), site.url, token)
    local.stored_bytes = 3 * 10**9
    with pytest.raises(Refusal, match="may store 2,000 MB"):
        push(local, site.url, token)
    assert not RunUpload.objects.exists()


@pytest.mark.parametrize(
    ("status", "message"),
    [("307 Moved", "never follows a redirect"), ("400 Bad", "refused the run"), ("200 OK", "not an llmexec site")],
)
def test_the_token_follows_no_redirect_and_is_in_no_message(token, local, status, message):
    asked = []

    def echoing(environ, start_response):
        asked.append(environ["PATH_INFO"])
        environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))
        start_response(status, [("Location", f"/moved/{token}")])
        return [json.dumps({"detail": environ["HTTP_AUTHORIZATION"]}).encode()]

    with serving(echoing) as url, pytest.raises(Refusal, match=message) as refusal:
        push(local, url, token)
    assert token not in str(refusal.value)
    assert not any("moved" in path for path in asked)


def test_a_token_in_the_wrong_place_is_not_repeated(site, token, local):
    with pytest.raises(CommandError, match="the name of a variable") as error:
        call_command("push", local.pk, "--to", site.url, "--token-env", token)
    assert token not in str(error.value)
    with pytest.raises(Refusal, match="not a token"):
        push(local, site.url, None)  # What `os.environ.get` gives for a variable that is not set.
    for url, given in ((site.url, f"{token}\n{token}"), (site.url.replace("//", f"//me:{token}@"), token)):
        with pytest.raises(Refusal) as refusal:
            push(local, url, given)
        assert token not in str(refusal.value)

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import TransactionTestCase

from llmexec_site.operations.quick_start import collect_rarely
from tests.support.needs import ROOT, need

SERVICE_FOLDERS = (ROOT / "tests" / "e2e", ROOT / "tests" / "sandbox")
SERVICE_FIXTURES = {"isolating", "in_docker", "executor", "tracing", "certificates", "live_server"}


def _empty_tables(test_case):
    """As Django's flush, without its two costs: making content types and permissions again, and Postgres's TRUNCATE."""
    from runs.curation.permissions import make_group

    tables = {*connection.introspection.django_table_names(only_existing=True)}
    tables -= {"django_content_type", "auth_permission"}
    connection.ops.execute_sql_flush([f'DELETE FROM "{table}"' for table in sorted(tables)])
    make_group(connection.alias)
    if connection.vendor == "postgresql":
        # A sweep sets this, and the connection stays open for the next test.
        connection.cursor().execute("RESET idle_in_transaction_session_timeout")


TransactionTestCase._fixture_teardown = _empty_tables
# Postgres is slow on a new connection, until it has read its catalog.
TransactionTestCase._should_reload_connections = lambda test_case: False


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Postgres drops no database that a thread is still connected to."""
    yield
    if connection.vendor == "postgresql":
        others = "pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute(f"SELECT pg_terminate_backend(pid) FROM {others}")


@pytest.fixture(autouse=True)
def _empty_cache(request):
    """The cache's table is no model's, so nothing else empties it between tests."""
    if {"db", "transactional_db"} & {*request.fixturenames} or request.node.get_closest_marker("django_db"):
        request.getfixturevalue("_django_db_helper")
        cache.clear()


@pytest.fixture
def isolating():
    """The installation's sandbox: Docker where an engine answers, else bubblewrap."""
    from benchmarks.installation import find_sandbox

    sandbox = find_sandbox()
    need(sandbox and sandbox.isolated, "neither Docker nor bubblewrap is available")
    return sandbox


@pytest.fixture
def in_docker(isolating):
    need(isolating.name == "docker", "no Docker engine answers")
    return isolating


@pytest.fixture
def submitter(django_user_model):
    return django_user_model.objects.create_user("submitter", "submitter@example.org", "a long password")


def pytest_configure():
    """At the default threshold, the garbage collector takes about 15% of the tests' CPU time."""
    collect_rarely()


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Tests that need no service are quick. Those of them that use the database are worth running on both."""
    for item in items:
        uses = {*item.fixturenames, *(mark.name for mark in item.iter_markers())}
        if uses & SERVICE_FIXTURES or any(map(item.path.is_relative_to, SERVICE_FOLDERS)):
            continue
        if not uses & {"lengthy", "slow"}:
            item.add_marker("quick")
        if uses & {"db", "transactional_db", "django_db"}:
            item.add_marker("database")
    yield
    # The longest files start first, so that no worker is left alone with one at the end.
    items.sort(key=lambda item: not any(map(item.path.is_relative_to, SERVICE_FOLDERS)))

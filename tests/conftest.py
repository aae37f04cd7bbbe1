import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.page.browser import NO_BROWSER

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

for name in ("KINGSAFE_BOOK", "KINGSAFE_OPENINGS", "KINGSAFE_SYZYGY"):  # a developer's own
    os.environ.pop(name, None)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Starting PostgreSQL takes seconds, so every test on it is slow."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if "postgres" in item.fixturenames or parameters.get("database") == "postgres":
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a clock or another process."""
    return os.cpu_count() + 1


def pytest_addoption(parser):
    parser.addoption("--with-corpus", action="store_true", help="fail where test data is unread")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    is_unread = report.skipped and "KINGSAFE_CORPUS" in str(report.longrepr)
    if is_unread and item.config.getoption("--with-corpus"):
        report.outcome = "failed"
    return report


def pytest_configure(config):
    config.addinivalue_line("markers", "no_tables: its `database` has not been migrated")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Or the garbage collector would walk all that the tests import, again and again."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    if count := sum(NO_BROWSER in str(report.longrepr) for report in skipped):
        terminalreporter.write_line(f"{count} tests of the page were skipped. {NO_BROWSER}")


@pytest.fixture(scope="session")
def corpus():
    """The folder of public test data, which is not part of the project."""
    if "KINGSAFE_CORPUS" not in os.environ:
        pytest.skip("KINGSAFE_CORPUS is not set; see docs/development.md")
    return Path(os.environ["KINGSAFE_CORPUS"]).absolute()  # some tests change folder


@pytest.fixture(scope="session")
def postgres():
    from tests.postgres import find_programs, running_postgres  # not every machine has psycopg

    programs = find_programs()
    if programs is None:
        give_up = pytest.fail if os.environ.get("KINGSAFE_REQUIRE_POSTGRES") else pytest.skip
        give_up("PostgreSQL's initdb was not found: apt-get install postgresql")
    with running_postgres(programs) as server:
        yield server


def migrate(url):
    from kingsafe.service.store.database import Database

    Database(url).close()


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "games.db"
    migrate(f"sqlite:///{path}")
    return path


@pytest.fixture(scope="session")
def postgres_template(postgres):
    migrate(url := postgres.new_database())
    return url


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """The URL of an empty database. Its tables are copied, as migrating outlasts most tests.

    Name it before `start_server`, so that the server stops before the database is dropped.
    """
    has_tables = not request.node.get_closest_marker("no_tables")
    if request.param == "memory":
        yield None
    elif request.param == "sqlite":
        if has_tables:
            shutil.copy(request.getfixturevalue("sqlite_template"), tmp_path / "games.db")
        yield f"sqlite:///{tmp_path / 'games.db'}"
    else:
        postgres = request.getfixturevalue("postgres")
        url = postgres.new_database(has_tables and request.getfixturevalue("postgres_template"))
        yield url
        postgres.drop(url)  # before its files reach the disk

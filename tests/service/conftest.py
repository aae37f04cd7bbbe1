from contextlib import ExitStack

import pytest

from kingsafe import GameService
from tests.support import FakeTime


@pytest.fixture
def time():
    return FakeTime()


@pytest.fixture
def open_service(database, time):
    """Opens a service on the test's database, as often as it is called."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(
            GameService(database, **{"now": time, **options})
        )


@pytest.fixture
def service(open_service):
    return open_service()

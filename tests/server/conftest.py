from contextlib import ExitStack

import pytest

from tests.server.running import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('server') / 'games.db'}"
    with Server(url, "--limit", "absence_seconds=1") as running:
        yield running


@pytest.fixture
def start_server():
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(Server(*arguments))

from functools import cache

import pytest
import typer.main

built_once = cache(typer.main.get_command)


@pytest.fixture(autouse=True)
def commands_built_once(monkeypatch):
    """CliRunner would build every command for each call, which takes longer than most of them."""
    monkeypatch.setattr("typer.testing._get_command", built_once)

import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    """The folder of public test data, which is not part of the project."""
    if "KINGSAFE_CORPUS" not in os.environ:
        pytest.skip("KINGSAFE_CORPUS is not set; see docs/development.md")
    return Path(os.environ["KINGSAFE_CORPUS"])

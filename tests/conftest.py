import signal

import pytest
from hypothesis import HealthCheck, settings

from gatheory.derive.sources import BUILT_IN, check_sources

# A shell starts a background job with Ctrl-C ignored, and some tests send one.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def built_in():
    """Each built-in document, checked once for the whole run."""
    return dict(zip(BUILT_IN, check_sources(BUILT_IN, timeout=60), strict=True))

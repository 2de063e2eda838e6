import os
import signal

import httpx
import pytest
from hypothesis import HealthCheck, settings

from tests.server import EXAMPLE_PLUGIN, running_server

# The chess kernel is slow to compile, so only the tests that use chess_kernel.py get it.
os.environ["PLYGROUND_CHESS_KERNEL"] = "off"

# A shell starts a background job with Ctrl-C ignored, which the programs under test would inherit.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server():
    """The shared server. TEST_SERVER_URL names one that is already running."""
    if url := os.environ.get("TEST_SERVER_URL"):
        yield url
        return
    with running_server() as url:
        yield url


@pytest.fixture(scope="session")
def client(server):
    with httpx.Client(base_url=server, timeout=60, trust_env=False) as session:
        yield session


@pytest.fixture(scope="session")
def plugin_server():
    """A shared server that has loaded the example plugin."""
    with running_server(plugins=EXAMPLE_PLUGIN) as url:
        yield url


@pytest.fixture(scope="session")
def plugin_client(plugin_server):
    with httpx.Client(base_url=plugin_server, timeout=60, trust_env=False) as session:
        yield session

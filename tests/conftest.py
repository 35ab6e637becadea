import pytest

from tests.support.redis_servers import RedisCluster, RedisServer
from tests.support.site import Site


@pytest.fixture(scope="session")
def redis_url():
    """A real Redis shared by the whole run."""
    with RedisServer(appendonly="no") as server:
        yield server.url


@pytest.fixture
def redis_server():
    """A Redis of the test's own, to stop, stall and restart."""
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def redis_cluster():
    with RedisCluster() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def site():
    """One running site shared by the whole run: rate limits off, a fixed daily seed."""
    with Site() as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Show the end of the server's log beside a failure."""
    report = yield
    if report.failed:
        for name, value in getattr(item, "funcargs", {}).items():
            if isinstance(value, Site) and value.process:
                report.sections.append((f"Log of {name}", value.log[-4000:]))
    return report

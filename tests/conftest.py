"""Fixtures at two levels: a real server behind real sockets, and use cases in this process."""

import gc
import os
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from game.analysis.pool import SolverPool
from game.engine.levels import Level
from game.engine.rules import Rules
from game.runtime import background
from game.store import keys
from golfsite import assets
from tests.support.client import Player
from tests.support.in_process import Clock, new_caller, open_services
from tests.support.redis_servers import RedisCluster, RedisServer
from tests.support.site import SHARED_SITE_START, Site
from tests.support.stored import redis_of

# The imported libraries hold many objects, which the default would scan again and again.
gc.set_threshold(100_000)

# They need more programs, so they run only when named: `make test-cross-browser`.
collect_ignore = ["cross_browser"]

_SERVER_FIXTURES = {"site", "clocked", "open_socket", "redis_server", "redis_cluster"}
# A Monday, whose Easy dailies are the quickest to find.
_CLOCKED_NOON = datetime(2031, 3, 10, 12, tzinfo=UTC)


@pytest.fixture(scope="session", autouse=True)
def _compiled_translations():
    """A server compiles them as it starts, but a test in this process may come before any has."""
    assets.prepare_translations()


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
    """One site shared by the whole run. Its clock runs on from SHARED_SITE_START: never set it."""
    shared = Site(clock=True)
    shared.set_time(SHARED_SITE_START)
    with shared:
        yield shared


@pytest.fixture(scope="session")
def second_machine(site):
    """Another server on the same Redis and clock as `site`."""
    clock = {"TEST_CLOCK_FILE": site.env["TEST_CLOCK_FILE"]}
    with Site(redis_url=site.redis_url, env=clock) as running:
        yield running


@pytest.fixture(scope="session")
def _clocked_site():
    with Site(clock=True) as running:
        yield running


@pytest.fixture
def clocked(_clocked_site, request):
    """An empty site whose clock can be set. Every test starts it at the same `noon`, of `today`."""
    with redis_of(_clocked_site) as redis:
        # Without its heartbeat, the site's worker would be taken for dead.
        if stale := [key for key in redis.scan_iter(count=1000) if ":worker:" not in key]:
            redis.unlink(*stale)
    _clocked_site.noon, _clocked_site.today = _CLOCKED_NOON, str(_CLOCKED_NOON.date())
    _clocked_site.set_time(_CLOCKED_NOON)
    _clocked_site.reseed(request.node.nodeid)
    return _clocked_site


@pytest.fixture(autouse=True)
def _deals_of_its_own(request):
    """What the shared site deals to a test depends on its name, not on the tests before it."""
    if "site" in request.fixturenames:
        shared = request.getfixturevalue("site")
        shared.reseed(request.node.nodeid)
        with redis_of(shared) as redis:
            redis.unlink(*(keys.ready_deals(rules, level) for rules in Rules for level in Level))


@pytest.fixture
def open_socket():
    """Opens a socket for a player, or for a new player of a site, and closes it afterwards."""
    with ExitStack() as stack:

        def open_for(who):
            player = who if isinstance(who, Player) else Player(who)
            socket = stack.enter_context(player.socket())
            socket.player = player
            return socket

        yield open_for


@pytest.fixture
def tab(site, open_socket):
    return open_socket(site)


@pytest.fixture(scope="session")
async def solver_pool():
    """Its process starts with the first search."""
    yield SolverPool(processes=1)
    await background.cancel_all()


@pytest.fixture
def clock():
    """The clock of `services`: `clock.set(moment)`, `clock.advance(span)`."""
    return Clock(datetime(2031, 1, 1, 12, tzinfo=UTC))


@pytest.fixture
async def services(redis_url, solver_pool, clock):
    """All features, on a Redis that other tests share. Set `rate_limits` before making callers."""
    async with open_services(redis_url, clock, solver_pool) as opened:
        yield opened


@pytest.fixture
def caller(services):
    """A new player, for the helpers in tests.support.in_process."""
    return new_caller(services)


def pytest_configure(config):
    """Give each parallel worker its own cores, which its sites and browsers inherit.

    They mostly wait for each other, and waking a process on another core costs a tenth of the run.
    """
    if (worker := getattr(config, "workerinput", None)) and hasattr(os, "sched_setaffinity"):
        cores, count = sorted(os.sched_getaffinity(0)), worker["workercount"]
        if len(cores) % count == 0:
            os.sched_setaffinity(0, cores[int(worker["workerid"].removeprefix("gw")) :: count])


def pytest_collection_modifyitems(items):
    for item in items:
        if _SERVER_FIXTURES.intersection(getattr(item, "fixturenames", ())):
            item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """Show the end of the server's log beside a failure."""
    report = yield
    if report.failed:
        for name, value in getattr(item, "funcargs", {}).items():
            if isinstance(value, Site) and value.process:
                report.sections.append((f"Log of {name}", value.log[-4000:]))
    return report

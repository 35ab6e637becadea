"""`golf serve --domain`, with a real Caddy and a certificate authority on loopback."""

import errno
import http.client
import logging
import shutil
import socket
import subprocess
import threading
from argparse import ArgumentTypeError
from contextlib import closing, contextmanager
from http.server import HTTPServer, SimpleHTTPRequestHandler
from types import SimpleNamespace

import pytest

from game.model.days import DAY_MS
from game.runtime.clock import system_clock
from golfsite import assets, status
from golfsite.embedded import binary
from golfsite.errors import SetupError
from golfsite.https import certificates, config
from golfsite.https.caddy import Caddy
from golfsite.https.domain import Domain, parse_name
from golfsite.server import listener, site_record
from tests.hosting.authority import BLOCKED_NAME, Authority
from tests.hosting.commands import fetch, site_settings
from tests.hosting.secure_socket import secure_socket
from tests.support.site import Site, is_alive
from tests.support.waiting import free_port, wait_until

NAME = "golf.lan"

pytestmark = pytest.mark.skipif(not shutil.which("pebble"), reason="needs pebble")


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    # Whatever must be fetched is fetched now, since the tests trust no authority but this one.
    assets.prepare_builds()
    binary.find_server(binary.REDIS)
    binary.find_server(binary.CADDY)
    with Authority(tmp_path_factory.mktemp("pebble"), 90 * 24 * 60 * 60) as running:
        yield running


@pytest.fixture
def run_caddy(tmp_path, settings, monkeypatch):
    """A Caddy with no site behind it."""

    @contextmanager
    def run(authority, name, ports=None):
        settings.GOLF_ACME_DIRECTORY = authority.directory
        monkeypatch.setenv("SSL_CERT_FILE", authority.env["SSL_CERT_FILE"])
        ports = ports or (authority.http_port, authority.https_port)
        caddy = Caddy(tmp_path, Domain(name, "127.0.0.1", *ports), free_port())
        caddy.start()
        try:
            yield caddy
        finally:
            caddy.stop()

    return run


def problem_of(caddy):
    return wait_until(lambda: caddy.report_progress() or caddy.problem, "Caddy to fail")


class SiteWithDomain(Site):
    def __init__(self, authority):
        super().__init__(env=authority.env)
        ports = ["--http-port", str(authority.http_port), "--https-port", str(authority.https_port)]
        self._options += ["--domain", NAME, *ports]

    def start(self):
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(self.command(), env=self.env, stdout=log, stderr=log)
        wait_until(lambda: "is at" in self.log or self.process.poll(), "the start", timeout=180)
        assert f"Golf Solitaire is at https://{NAME}/" in self.log
        return self


def get(authority, path):
    with closing(http.client.HTTPConnection(NAME)) as client:
        client.sock = authority.connect(NAME)
        client.request("GET", path)
        response = client.getresponse()
        response.read()
    return response


def test_a_site_gets_a_certificate_and_a_game_is_played_over_it(authority):
    with SiteWithDomain(authority) as site, site_settings(site.data_dir):
        wait_until(lambda: f"Got a certificate for {NAME}" in site.log, "the certificate")
        serial_number = wait_until(lambda: authority.serial_number(NAME), "Caddy to load it")

        page = get(authority, "/")
        assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
        cookies = page.headers.get_all("Set-Cookie")
        assert all("Secure" in cookie for cookie in cookies)
        redirect = fetch(SimpleNamespace(port=authority.http_port), "/faq/?a=b", {"Host": NAME})
        assert (redirect.status, redirect.headers["Location"]) == (308, f"https://{NAME}/faq/?a=b")

        with secure_socket(
            f"wss://{NAME}/ws/play/",
            sock=socket.create_connection(("127.0.0.1", authority.https_port), 60),
            ssl=authority.trust,
            origin=f"https://{NAME}",
            additional_headers={"Cookie": "; ".join(each.split(";")[0] for each in cookies)},
        ) as ask:
            game = ask("new", rules="classic", deal="2")["board"]["game"]
            assert ask("play", game=game, version=0, card="AC")["board"]["score"] == 10

        now = status.check(system_clock())
        assert (now.up, now.addresses, now.problems) == (True, [f"https://{NAME}/"], [])
        assert round((now.certificate_ends_ms - system_clock()) / DAY_MS) == 90
        (overdue,) = status.check(system_clock() + 80 * DAY_MS).problems
        assert "overdue for renewal" in overdue

        # A Caddy that dies comes back with the same certificate.
        (caddy,) = (each for each in site.processes() if each.name() == "caddy")
        caddy.kill()
        wait_until(lambda: "Caddy was killed" in site.log, "the site to notice")
        assert wait_until(lambda: authority.serial_number(NAME), "Caddy") == serial_number

        processes = site.processes()
        assert site.stop() == 0
        wait_until(lambda: not any(map(is_alive, processes)), "Caddy to end with the site")
        assert not site_record.is_running(site.data_dir)


def test_the_certificate_renews_itself(authority, run_caddy, tmp_path, monkeypatch):
    monkeypatch.setattr(config, "RENEWAL_CHECK", "200ms")
    with Authority(tmp_path, certificate_seconds=3) as brief, run_caddy(brief, NAME) as caddy:
        first = wait_until(lambda: certificates.read(caddy.certificate), "a certificate")
        old = (None, f"{first.serial_number:016X}")
        wait_until(lambda: brief.serial_number(NAME) not in old, "a new one to be served")
        assert "certificate renewed successfully" in caddy.log.read_text()


def test_caddy_logs_no_path_when_the_site_is_away(authority, run_caddy):
    with run_caddy(authority, NAME) as caddy:
        wait_until(lambda: authority.serial_number(NAME), "a certificate")
        assert get(authority, "/round/invitation/").status == 502
    assert "invitation" not in caddy.log.read_text()


def test_a_name_that_points_nowhere(authority, run_caddy, caplog):
    authority.fail_lookups("nowhere.lan")
    with run_caddy(authority, "nowhere.lan") as caddy, caplog.at_level(logging.ERROR):
        assert "nowhere.lan points nowhere" in problem_of(caddy)
    assert "add an A record" in caplog.text


def test_ports_that_do_not_reach_this_machine(authority, run_caddy):
    with run_caddy(authority, "closed.lan", ports=(free_port(), free_port())) as caddy:
        assert "Nothing answers from the internet at closed.lan" in problem_of(caddy)


def test_a_name_that_points_to_another_server(authority, run_caddy):
    class Nothing(SimpleHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    servers = [
        HTTPServer(("127.0.0.1", port), Nothing)
        for port in (authority.http_port, authority.https_port)
    ]
    for server in servers:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        with run_caddy(authority, "other.lan", ports=(free_port(), free_port())) as caddy:
            assert "other.lan does not point here" in problem_of(caddy)
    finally:
        for server in servers:
            server.shutdown()
            server.server_close()


def test_an_authority_that_refuses(authority, run_caddy):
    with run_caddy(authority, BLOCKED_NAME) as caddy:
        problem = problem_of(caddy)
    assert f"refuses to certify {BLOCKED_NAME}" in problem
    assert "forbidden by policy" in problem


def test_an_authority_that_is_down(authority, run_caddy, tmp_path):
    stopped = Authority(tmp_path, 60)
    with run_caddy(stopped, NAME) as caddy:
        assert f"Cannot reach the certificate authority at {stopped.directory}" in problem_of(caddy)


def test_caddy_is_given_no_other_authority_to_call(settings, tmp_path):
    settings.GOLF_ACME_DIRECTORY = "https://127.0.0.1:1/dir"
    tls = config.configuration(Domain(NAME, "", 80, 443), 8000, tmp_path)["apps"]["tls"]
    ((issuer,),) = (policy["issuers"] for policy in tls["automation"]["policies"])
    assert issuer["ca"] == issuer["test_ca"] == settings.GOLF_ACME_DIRECTORY
    assert tls["disable_ocsp_stapling"]


def test_a_port_that_is_taken_or_not_allowed(settings, tmp_path, monkeypatch):
    settings.GOLF_ACME_DIRECTORY = "https://127.0.0.1:1/dir"
    # As another Caddy would hold it.
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as taken:
        port = taken.getsockname()[1]
        caddy = Caddy(tmp_path, Domain(NAME, "127.0.0.1", free_port(), port), 8000)
        with pytest.raises(SetupError, match=f"Port {port} is already in use.*--https-port"):
            caddy.start()

    def forbid(host, port):
        raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(listener, "bind", forbid)
    with pytest.raises(SetupError, match=f"may not listen on port.*golf service --domain {NAME}"):
        caddy.start()


def test_names_are_read_as_people_paste_them():
    for text in ("golf.example.org", " https://Golf.Example.org/", "golf.example.org."):
        assert parse_name(text) == "golf.example.org"
    assert parse_name("gölf.example.org") == "xn--glf-sna.example.org"
    for text in ("", "golf", "192.0.2.1", "a..org", "*.example.org", "a.org:443", "a.org/golf"):
        with pytest.raises(ArgumentTypeError):
            parse_name(text)


def test_a_name_that_cannot_work_is_refused_at_once(settings):
    with pytest.raises(SetupError, match="private name"):
        Domain(NAME, "", 80, 443)
    settings.GOLF_PUBLIC_URL = "https://old.example.org"
    with pytest.raises(SetupError, match="Unset GOLF_PUBLIC_URL"):
        Domain("golf.example.org", "", 80, 443)

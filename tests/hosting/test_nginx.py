"""deploy/nginx.conf, run as it stands but for its ports and paths."""

import http.client
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest

from golfsite.server import site_record
from tests.hosting.commands import fetch
from tests.hosting.secure_socket import secure_socket
from tests.support.site import ROOT, Site
from tests.support.waiting import free_port, wait_until

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
NAME = "golf.example.org"

pytestmark = pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="needs nginx")


@dataclass
class Proxy:
    site: Site
    folder: Path
    port: int
    tls_port: int

    @property
    def origin(self):
        return f"https://{NAME}:{self.tls_port}"

    def connection(self):
        return socket.create_connection(("127.0.0.1", self.tls_port), 60)

    def trust(self):
        return ssl.create_default_context(cafile=self.folder / "fullchain.pem")

    def request(self, method, path, headers=(), body=None):
        client = http.client.HTTPConnection(NAME, self.tls_port)
        with self.trust().wrap_socket(self.connection(), server_hostname=NAME) as client.sock:
            client.request(method, path, body, dict(headers))
            response = client.getresponse()
            response.read()
        return response


def configuration(proxy):
    text = re.sub(r".*listen \[::\].*\n", "", (ROOT / "deploy/nginx.conf").read_text())
    for old, new in {
        "listen 80": f"listen 127.0.0.1:{proxy.port}",
        "listen 443": f"listen 127.0.0.1:{proxy.tls_port}",
        "127.0.0.1:8000": f"127.0.0.1:{proxy.site.port}",
        f"/etc/letsencrypt/live/{NAME}": str(proxy.folder),
        "/var/www/html": str(proxy.folder / "www"),
        "/var/log/nginx": str(proxy.folder),
    }.items():
        assert old in text
        text = text.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {proxy.folder}/{kind};" for kind in kinds)
    main = f"daemon off; master_process off; pid {proxy.folder}/pid; events {{}}"
    return f"{main} http {{ {temporary}\n{text} }}"


def accepts(proxy):
    try:
        proxy.connection().close()
    except ConnectionRefusedError:
        return False
    return True


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder, tls_port = tmp_path_factory.mktemp("nginx"), free_port()
    certificate = (
        f"openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem "
        f"-subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
    )
    subprocess.run(certificate.split(), cwd=folder, check=True, capture_output=True)
    with Site(env={"GOLF_PUBLIC_URL": f"https://{NAME}:{tls_port}"}) as site:
        running = Proxy(site, folder, free_port(), tls_port)
        (folder / "nginx.conf").write_text(configuration(running))
        with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as nginx:
            try:
                wait_until(lambda: accepts(running), "nginx to start")
                yield running
            finally:
                nginx.terminate()


def cookies_of(response):
    return dict(line.split(";")[0].split("=", 1) for line in response.headers.get_all("Set-Cookie"))


def test_https_brings_secure_cookies_and_hsts(proxy):
    response = proxy.request("GET", "/stats/")
    assert response.status == 200
    assert all("Secure" in cookie for cookie in response.headers.get_all("Set-Cookie"))
    assert response.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert response.headers["Content-Security-Policy"].endswith("connect-src 'self'")


def test_a_game_is_played_over_tls_and_its_round_stays_out_of_the_log(proxy):
    cookie = "golf_player=" + cookies_of(proxy.request("GET", "/"))["golf_player"]
    with secure_socket(
        proxy.origin.replace("https", "wss") + "/ws/play/",
        sock=proxy.connection(),
        ssl=proxy.trust(),
        origin=proxy.origin,
        additional_headers={"Cookie": cookie},
    ) as ask:
        game = ask("new", rules="classic", deal="2")["board"]["game"]
        assert ask("play", game=game, version=0, card="AC")["board"]["score"] == 10
        code = ask("round", rules="classic", holes=1)["round"]
    assert proxy.request("GET", f"/round/{code}/").status == 200
    log = wait_until((proxy.folder / "golf.log").read_text, "nginx's log")
    assert code not in log


def test_a_post_passes_the_csrf_check_through_the_proxy(proxy):
    cookies = cookies_of(proxy.request("GET", "/stats/"))
    headers = {
        "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
        "X-CSRFToken": cookies["csrftoken"],
        "Origin": proxy.origin,
    }
    assert proxy.request("POST", "/api/stats/reset/", headers, "{}").status == 200
    large = json.dumps({"padding": "x" * 100_000})
    assert proxy.request("POST", "/api/import/", headers, large).status == 400, "read, not 413"


def test_the_status_gives_the_public_address(proxy):
    assert site_record.read(proxy.site.data_dir).addresses == [f"{proxy.origin}/"]


def test_plain_http_is_sent_to_https_but_a_health_check_is_not(proxy):
    assert fetch(proxy, "/faq/").headers["Location"] == f"https://{NAME}/faq/"
    plain = {"X-Forwarded-Proto": "http"}
    assert fetch(proxy.site, "/faq/", plain).headers["Location"] == f"{proxy.origin}/faq/"
    assert fetch(proxy.site, "/healthz", plain).status == 200


def test_lets_encrypts_challenge_is_served_from_the_webroot(proxy):
    path = "/.well-known/acme-challenge/token"
    file = proxy.folder / f"www{path}"
    file.parent.mkdir(parents=True)
    file.write_text("proof")
    assert fetch(proxy, path).text == "proof"
    assert proxy.request("GET", path).headers["Content-Length"] == "5"

"""Pebble, a certificate authority for tests, with a name server of its own. All on loopback."""

import http.client
import json
import os
import socket
import ssl
import subprocess
from contextlib import ExitStack, closing, suppress

from tests.support.waiting import free_port, wait_until

BLOCKED_NAME = "blocked.lan"


class Authority:
    """Every name points to 127.0.0.1, where it is checked at `http_port` or `https_port`."""

    def __init__(self, folder, certificate_seconds):
        self._folder, self._processes = folder, ExitStack()
        self.certificate_seconds = certificate_seconds
        self.http_port, self.https_port = free_port(), free_port()
        self._port, self._management_port, self._dns_management_port = (
            free_port() for _ in range(3)
        )
        self.directory = f"https://127.0.0.1:{self._port}/dir"
        # Go programs such as Caddy trust this file in place of the system's authorities.
        self.env = {
            "SSL_CERT_FILE": str(folder / "cert.pem"),
            "GOLF_ACME_DIRECTORY": self.directory,
        }

    def __enter__(self):
        own_certificate = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem "
            "-out cert.pem -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
        )
        subprocess.run(own_certificate.split(), cwd=self._folder, check=True, capture_output=True)
        options = {
            "listenAddress": f"127.0.0.1:{self._port}",
            "managementListenAddress": f"127.0.0.1:{self._management_port}",
            "certificate": "cert.pem",
            "privateKey": "key.pem",
            "httpPort": self.http_port,
            "tlsPort": self.https_port,
            "certificateValidityPeriod": self.certificate_seconds,
            "domainBlocklist": [BLOCKED_NAME],
        }
        (self._folder / "pebble.json").write_text(json.dumps({"pebble": options}))
        dns = f"127.0.0.1:{free_port()}"
        self._start(
            f"pebble-challtestsrv -dns01 {dns} -management 127.0.0.1:{self._dns_management_port} "
            "-http01= -https01= -tlsalpn01= -defaultIPv6="
        )
        self._start(f"pebble -config pebble.json -dnsserver {dns}")
        self.trust = ssl.create_default_context(cadata=wait_until(self._root, "Pebble to start"))
        return self

    def __exit__(self, *_):
        self._processes.close()

    def fail_lookups(self, name):
        client = http.client.HTTPConnection("127.0.0.1", self._dns_management_port, timeout=60)
        with closing(client):
            client.request("POST", "/set-servfail", json.dumps({"host": name}))
            assert client.getresponse().status == 200

    def connect(self, name):
        """A connection to `https_port`, which must show a certificate from this authority."""
        plain = socket.create_connection(("127.0.0.1", self.https_port), 60)
        return self.trust.wrap_socket(plain, server_hostname=name)

    def serial_number(self, name):
        with suppress(OSError), self.connect(name) as connection:
            return connection.getpeercert()["serialNumber"]

    def _start(self, command):
        quick = {"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0"}
        process = subprocess.Popen(command.split(), cwd=self._folder, env=os.environ | quick)
        self._processes.enter_context(process)
        self._processes.callback(process.kill)

    def _root(self):
        trust = ssl.create_default_context(cafile=self.env["SSL_CERT_FILE"])
        client = http.client.HTTPSConnection("127.0.0.1", self._management_port, context=trust)
        with suppress(OSError), closing(client):
            client.request("GET", "/roots/0")
            return client.getresponse().read().decode()

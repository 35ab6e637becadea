from ipaddress import ip_network

import pytest

from golfsite import environment, hosts, proxies


def scope_from(peer="127.0.0.1", kind="http", **headers):
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    return {"type": kind, "client": [peer, 4000], "headers": pairs}


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("198.51.100.7", "203.0.113.9", "198.51.100.7"),
        ("10.0.0.1", "203.0.113.9", "203.0.113.9"),
        ("::ffff:10.0.0.1", "203.0.113.9", "203.0.113.9"),
        ("10.0.0.1", "192.0.2.1, 203.0.113.9", "203.0.113.9"),
        ("10.0.0.1", "192.0.2.1, 203.0.113.9, 10.0.0.2", "203.0.113.9"),
        ("10.0.0.1", "203.0.113.9:5555", "203.0.113.9"),
        ("10.0.0.1", "2001:db8::1", "2001:db8::1"),
        ("10.0.0.1", "192.0.2.1, nonsense", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
    ],
)
def test_a_forwarded_address_counts_only_from_a_configured_proxy(peer, forwarded, client, settings):
    settings.GOLF_TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    scope = scope_from(peer, x_forwarded_for=forwarded)
    proxies.identify_client(scope)
    assert scope["client"][0] == client


@pytest.mark.parametrize("peer", ["127.0.0.1", "127.0.1.1", "::1", "::ffff:127.0.0.1"])
def test_a_proxy_on_this_machine_needs_no_setting(peer):
    scope = scope_from(peer, x_forwarded_for="203.0.113.9", x_forwarded_proto="https")
    proxies.identify_client(scope)
    assert (scope["client"][0], scope["scheme"]) == ("203.0.113.9", "https")


def test_no_other_machine_is_trusted_by_default():
    scope = scope_from("192.168.1.20", x_forwarded_for="203.0.113.9", x_forwarded_proto="https")
    proxies.identify_client(scope)
    assert (scope["client"][0], scope["scheme"]) == ("192.168.1.20", "http")


def test_the_host_can_trust_none(monkeypatch):
    monkeypatch.setenv("GOLF_TRUSTED_PROXIES", "off")
    assert environment.networks("GOLF_TRUSTED_PROXIES", default="127.0.0.1") == []


@pytest.mark.parametrize(("kind", "scheme"), [("http", "https"), ("websocket", "wss")])
def test_a_proxy_tells_the_scheme(kind, scheme, settings):
    settings.GOLF_TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    scope = scope_from(kind=kind, x_forwarded_proto="https")
    proxies.identify_client(scope)
    assert scope["scheme"] == scheme


@pytest.mark.parametrize(
    "host", ["localhost:8000", "192.168.1.20:8000", "[fe80::1]:8000", "laptop", "laptop.local:80"]
)
def test_any_home_network_name_is_allowed_until_hosts_are_listed(host, settings):
    assert hosts.is_allowed(scope_from(host=host))
    settings.GOLF_ALLOW_LOCAL_HOSTS = False
    assert hosts.is_allowed(scope_from(host=host)) == host.startswith("localhost")


@pytest.mark.parametrize("host", ["other.example.org", "127.0.0.1.example.org", "", "a b", "a,b"])
def test_other_names_are_not(host):
    assert not hosts.is_allowed(scope_from(host=host))

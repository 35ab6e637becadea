"""The certificate that Caddy has stored, and why an authority would not give one."""

import re
from pathlib import Path
from urllib.parse import urlsplit

from cryptography import x509

from golfsite.https.domain import Domain

# An ACME problem (RFC 8555, section 6.7), as Caddy words it.
_PROBLEM = re.compile(r"urn:ietf:params:acme:error:(\w+) - (.*?)(?: \(ca=.*)?$", re.DOTALL)


def folder_for(storage: Path, authority: str) -> Path:
    """Caddy keeps each authority's certificates apart, under a name made from its address."""
    url = urlsplit(authority.lower())
    return storage / "certificates" / re.sub(r"[:/]+", "-", url.netloc + url.path).strip("-")


def read(path: Path) -> x509.Certificate | None:
    try:
        return x509.load_pem_x509_certificate(path.read_bytes())
    except (OSError, ValueError):
        return None


def explain_failure(domain: Domain, error: str) -> str:
    """The cause of an error in Caddy's log, and what to do about it."""
    name = domain.name
    problem = _PROBLEM.search(error)
    if problem is None:
        return (
            f"Cannot reach the certificate authority at {domain.authority}. Check this machine's "
            f"connection and its clock. Caddy says: {error}"
        )
    kind, detail = problem.groups()
    # Not every authority gives a failed lookup the type "dns".
    match "dns" if "not resolve" in detail else kind:
        case "dns":
            advice = (
                f"The name {name} points nowhere. Where you registered it, add an A record with "
                "this machine's public IP address. A new record can take an hour to be seen."
            )
        case "connection":
            advice = (
                f"Nothing answers from the internet at {name}. Check that the name points to this "
                "machine's public IP address, and that the router and firewall pass ports 80 and "
                f"443 to ports {domain.http_port} and {domain.https_port} here. If they cannot, "
                "use a tunnel (see docs/hosting.md)."
            )
        case "unauthorized" | "tls" | "incorrectResponse":
            advice = (
                f"The name {name} does not point here: another server answers there. Correct its "
                "A and AAAA records, or where the router sends ports 80 and 443."
            )
        case "rateLimited":
            advice = f"The authority has had too many requests for {name}. Wait as long as it asks."
        case _:
            advice = (
                f"The authority refuses to certify {name}. Put right what it says, or use another "
                "name."
            )
    return f"{advice} The authority says: {detail}"

"""A passkey's authenticator, in software."""

import hashlib
import json
import secrets
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from webauthn.helpers import bytes_to_base64url, encode_cbor

ORIGIN = "https://golf.example"


class Authenticator:
    def __init__(self, credential_id=None, *, origin=ORIGIN, secret=None):
        self.id, self.origin = credential_id or secrets.token_bytes(16), origin
        self.key = Ed25519PrivateKey.from_private_bytes(secret or secrets.token_bytes(32))
        self._host_hash = hashlib.sha256(urlsplit(origin).hostname.encode()).digest()

    def create(self, options):
        public = encode_cbor({1: 1, 3: -8, -1: 6, -2: self.key.public_key().public_bytes_raw()})
        data = self._host_hash + b"\x45" + bytes(20) + len(self.id).to_bytes(2) + self.id + public
        attestation = encode_cbor({"fmt": "none", "attStmt": {}, "authData": data})
        client = client_data("webauthn.create", options, self.origin)
        return self._answer(clientDataJSON=client, attestationObject=attestation)

    def get(self, options, origin=None):
        data = self._host_hash + b"\x05" + bytes(4)
        client = client_data("webauthn.get", options, origin or self.origin)
        signature = self.key.sign(data + hashlib.sha256(client).digest())
        return self._answer(clientDataJSON=client, authenticatorData=data, signature=signature)

    def _answer(self, **parts):
        response = {name: bytes_to_base64url(part) for name, part in parts.items()}
        encoded = bytes_to_base64url(self.id)
        return {"id": encoded, "rawId": encoded, "type": "public-key", "response": response}


def client_data(kind, options, origin):
    return json.dumps({"type": kind, "challenge": options["challenge"], "origin": origin}).encode()

"""How jobs and results cross the private socket between a web process and its solver."""

import pickle
import struct
from typing import Final

HEADER: Final = struct.Struct("!I")


def frame(value: object) -> bytes:
    body = pickle.dumps(value)
    return HEADER.pack(len(body)) + body

"""The data folder, which must be kept, and the cache, which can be thrown away.

Nothing is created until it is needed, so commands that serve nothing run on a read-only disk.
"""

import hashlib
import os
import secrets
import tempfile
from pathlib import Path
from urllib.parse import quote

import platformdirs
from filelock import FileLock

from golfsite import disks, environment
from golfsite.errors import SetupError

APP_NAME = "golf-solitaire"
SECRET_FILE = "secret-key"
MIN_SECRET_LENGTH = 32
# The system's limit is 108 bytes on Linux and 104 on macOS.
MAX_SOCKET_PATH = 100


def data_folder() -> Path:
    return environment.folder("GOLF_DATA_DIR", default=platformdirs.user_data_path(APP_NAME))


def cache_folder() -> Path:
    usual = platformdirs.user_cache_path(APP_NAME)
    # Service accounts often have no home to write in.
    nearest = next(path for path in (usual, *usual.parents) if os.access(path, os.F_OK))
    default = usual if os.access(nearest, os.W_OK) else data_folder() / "cache"
    return environment.folder("GOLF_CACHE_DIR", default=default)


def make_writable(folder: Path, setting: str) -> Path:
    """Create a private folder, or say which setting moves it."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        problem = disks.describe_failed_write(folder, error)
        raise SetupError(f"{problem} {setting} can name another folder.") from None
    return folder


def stored_secret(data: Path) -> str:
    """The key that signs players' cookies, made on first use."""
    path = data / SECRET_FILE
    try:
        if not os.access(path, os.F_OK):
            with FileLock(make_writable(data, "GOLF_DATA_DIR") / "secret-key.lock"):
                if not path.exists():
                    store_secret(data, secrets.token_urlsafe(48))
        secret = path.read_text(errors="replace").strip()
    except OSError as error:
        if error.errno in disks.FULL:
            raise SetupError(disks.describe_failed_write(data, error)) from None
        raise SetupError(f"Cannot use {path} ({error.strerror}). Check GOLF_DATA_DIR.") from None
    if len(secret) < MIN_SECRET_LENGTH:
        raise SetupError(
            f"The secret key in {path} is damaged. Put it back from a backup, or set "
            "GOLF_SECRET_KEY."
        )
    return secret


def store_secret(data: Path, secret: str) -> None:
    write_private(data / SECRET_FILE, secret + "\n")


def write_private(path: Path, text: str) -> None:
    """Replace a file in the data folder, whole and for its owner alone."""
    make_writable(path.parent, "GOLF_DATA_DIR")
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(text)
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)


def redis_url(data: Path) -> str:
    return f"unix://{quote(str(redis_socket(data)))}"


def redis_socket(data: Path) -> Path:
    """Where the private Redis listens: in the data folder, unless that path is too long."""
    path = data / "redis.sock"
    if len(os.fsencode(path)) <= MAX_SOCKET_PATH:
        return path
    digest = hashlib.sha256(os.fsencode(data.resolve())).hexdigest()[:16]
    return Path("/tmp") / f"golf-{digest}" / "redis.sock"

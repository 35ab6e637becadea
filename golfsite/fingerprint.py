import hashlib
from pathlib import Path


def short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def files_in(folder: Path) -> dict[str, Path]:
    """Every file below a folder, by its relative name."""
    return {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.parent.name != "__pycache__"
    }


def fingerprint(*folders: Path) -> str:
    """A short hash of the names and contents of the files in some folders."""
    files = (file for folder in folders for file in files_in(folder).items())
    listing = "\n".join(f"{short_hash(path.read_bytes())} {name}" for name, path in files)
    return short_hash(listing.encode())

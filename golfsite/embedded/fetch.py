"""Install a conda-forge package into a folder: `python fetch.py FOLDER SPEC`."""

import asyncio
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory


async def install(prefix: Path, spec: str, downloads: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)


if __name__ == "__main__":
    try:
        target = Path(sys.argv[1])
        with TemporaryDirectory(dir=target.parent, ignore_cleanup_errors=True) as scratch:
            asyncio.run(install(target, sys.argv[2], Path(scratch)))
    except Exception as error:
        print(" ".join(str(error).split()), file=sys.stderr, flush=True)
        os._exit(1)
    # The installer's native threads can crash an interpreter that is shutting down around them.
    os._exit(0)

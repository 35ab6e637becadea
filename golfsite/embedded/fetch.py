"""Install a conda-forge package into a folder: `python fetch.py FOLDER SPEC`."""

import asyncio
import os
import sys
from pathlib import Path


async def install(prefix: Path, spec: str) -> None:
    import rattler

    downloads = prefix.with_name("downloads")
    records = await rattler.solve(
        ["conda-forge"],
        [spec],
        gateway=rattler.Gateway(cache_dir=downloads),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=downloads, show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(install(Path(sys.argv[1]), sys.argv[2]))
    except Exception as error:
        print(" ".join(str(error).split()), file=sys.stderr, flush=True)
        os._exit(1)
    # The installer's native threads can crash an interpreter that is shutting down around them.
    os._exit(0)

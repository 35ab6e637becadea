"""The static files as browsers get them: bundled, named by their content, and compressed.

A build is a folder with a copy of the sources. Unless esbuild could not be fetched, it also has
hashed/HASH/NAME for each bundle, catalogue and picture, where HASH is that of the file's content.
"""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from servestatic.compress import Compressor

from golfsite.bundling import NoBundlerError, bundle
from golfsite.fingerprint import files_in, short_hash
from golfsite.translation.scripts import write_script_catalogues


def build_static_files(build: Path, hashed: Path) -> None:
    for name, path in files_in(settings.STATICFILES_DIRS[0]).items():
        _copy(path, build / name)
    write_script_catalogues(build)
    others = {n: path for n, path in files_in(build).items() if not n.startswith(("js/", "css/"))}
    with TemporaryDirectory() as bundles:
        try:
            bundle(build, Path(bundles))
        except NoBundlerError:
            _compress(build)
            return
        for name, path in (others | files_in(Path(bundles))).items():
            _copy(path, hashed / short_hash(path.read_bytes()) / name)
    _compress(hashed)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _compress(folder: Path) -> None:
    compressor = Compressor(use_zstd=False, quiet=True)
    paths = [path for path in files_in(folder).values() if compressor.should_compress(path.name)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(compressor.compress, paths))

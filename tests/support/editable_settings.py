"""Settings for a site whose templates, static files and catalogues are a test's own copies."""

import os
from pathlib import Path

from servestatic import compress

from golfsite.fingerprint import fingerprint
from golfsite.settings import GOLF_CACHE_DIR, TEMPLATES
from golfsite.translation.languages import offered_languages
from tests.support.site_settings import *  # noqa: F403

# Brotli takes most of a build's time, and each of these sites makes a build of its own.
compress.brotli = None

BASE_DIR = Path(os.environ["TEST_SOURCE_DIR"])
TEMPLATES[0]["DIRS"] = [BASE_DIR / "templates"]
STATICFILES_DIRS = [BASE_DIR / "static"]
# One for each worker's tests. In the shared cache, every other site would serve these builds too.
STATIC_ROOT = BASE_DIR.parent / "built"
GOLF_CATALOGUE_DIR = BASE_DIR / "locale"
LANGUAGES = offered_languages(GOLF_CATALOGUE_DIR)
LOCALE_PATHS = [GOLF_CACHE_DIR / "locale" / fingerprint(GOLF_CATALOGUE_DIR)]

import shutil

from tests.support.site import ROOT, Site


def editable_site(folder, **options):
    """A site that runs from copies of templates/ and static/ in `folder`, and from its locale/."""
    for name in ("templates", "static"):
        shutil.copytree(ROOT / name, folder / name)
    (folder / "locale").mkdir()
    settings = "tests.support.editable_settings"
    env = {"DJANGO_SETTINGS_MODULE": settings, "TEST_SOURCE_DIR": str(folder)}
    return Site(env=env, **options)


def wait_for_worker(page):
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")

"""Find the messages in Python, templates and scripts."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.conf import settings
from django.utils.translation.template import templatize

_KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}


def _source_files() -> dict[str, Path]:
    """Every file that may hold a message, by its path in a checkout."""
    folders = {
        "templates": (settings.BASE_DIR / "templates", "*.html"),
        "static": (settings.STATICFILES_DIRS[0], "*.js"),
        "game": (settings.GOLF_GAME_DIR, "*.py"),
    }
    return {
        f"{name}/{path.relative_to(folder).as_posix()}": path
        for name, (folder, pattern) in folders.items()
        for path in sorted(folder.rglob(pattern))
    }


def extract_template(folder: str = "") -> Catalog:
    """A catalogue of the site's messages, or of those in one folder, with no translations."""
    template = Catalog()
    for name, path in _source_files().items():
        if not name.startswith(folder):
            continue
        for line, message, comments, context in _messages_in(path):
            template.add(message, None, [(name, line)], auto_comments=comments, context=context)
    return template


def _messages_in(path: Path) -> Iterator[tuple[int, Any, list[str], str | None]]:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".js":
        options = {"jsx": False, "parse_template_string": True}
        return iter(extract("javascript", BytesIO(source.encode()), _KEYWORDS, options=options))
    if path.suffix == ".html":
        # Django turns a template into gettext calls, but indents them as Python would not accept.
        source = "\n".join(line.strip() for line in templatize(source).splitlines())
    return iter(extract("python", BytesIO(source.encode()), _KEYWORDS, ["Translators"]))

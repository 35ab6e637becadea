"""Before the first worker starts: build the static files, and warn of risky settings."""

import logging

from django.conf import settings

from golfsite import assets, folders, secret_key

logger = logging.getLogger("golfsite.serve")


def run() -> None:
    if not settings.DEBUG:
        assets.prepare_builds()
    assets.prepare_translations()
    for warning in _setting_warnings():
        logger.warning("%s", warning)


def _setting_warnings() -> list[str]:
    warnings = []
    for name, value in (
        ("GOLF_SECRET_KEY", secret_key.current()),
        ("GOLF_DAILY_SEED", settings.GOLF_DAILY_SEED),
    ):
        if value and len(value) < folders.MIN_SECRET_LENGTH:
            warnings.append(
                f"{name} is short enough to guess. For a public site, make one with: "
                "python3 -c 'import secrets; print(secrets.token_urlsafe(48))'"
            )
    if settings.GOLF_HTTPS and not settings.GOLF_TRUSTED_PROXIES:
        warnings.append(
            "GOLF_PUBLIC_URL is https but GOLF_TRUSTED_PROXIES is off, so all players will "
            "share the proxy's address and its rate limits."
        )
    is_moved = settings.GOLF_BACKUP_DIR.parent != settings.GOLF_DATA_DIR
    if is_moved and not settings.GOLF_EMBEDDED_REDIS:
        warnings.append("GOLF_BACKUP_DIR gets no daily backup with REDIS_URL. Schedule one.")
    if not settings.GOLF_RATE_LIMITS:
        warnings.append("GOLF_RATE_LIMITS is off. That is for load tests only.")
    if settings.DEBUG:
        warnings.append(
            "GOLF_DEBUG is on: error pages show the code. That is for development only."
        )
    return warnings

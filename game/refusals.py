"""Why a command or a request was turned down. Each message is fit to show a player."""

from typing import ClassVar

from game.engine.errors import IllegalMoveError, MalformedError


class RefusalError(Exception):
    code: ClassVar[str]
    http_status: ClassVar[int]


class BadMessageError(RefusalError):
    code = "bad_message"
    http_status = 400


class ForbiddenMoveError(RefusalError):
    code = "illegal_move"
    http_status = 400


class StaleVersionError(RefusalError):
    code = "stale_version"
    http_status = 409


class NotFoundError(RefusalError):
    code = "not_found"
    http_status = 404


class ExpiredError(NotFoundError):
    http_status = 410


class NotAllowedError(RefusalError):
    code = "not_allowed"
    http_status = 403


class RateLimitedError(RefusalError):
    code = "rate_limited"
    http_status = 429


class UnavailableError(RefusalError):
    code = "unavailable"
    http_status = 503

    def __init__(
        self, message: str = "The server cannot reach its games just now. Try again in a moment."
    ) -> None:
        super().__init__(message)


def as_refusal(error: Exception) -> RefusalError | None:
    """None for an error that is the server's own fault."""
    if isinstance(error, IllegalMoveError):
        return ForbiddenMoveError(str(error))
    if isinstance(error, MalformedError):
        return BadMessageError(str(error))
    return error if isinstance(error, RefusalError) else None

"""Why a command or a request was refused. ``code`` is the one in docs/protocol.md."""

from typing import ClassVar

from game.engine.errors import MessageError


class RefusalError(MessageError):
    code: ClassVar[str]
    http_status: ClassVar[int]


class BadMessageError(RefusalError):
    code = "bad_message"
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


class ErasedError(NotAllowedError):
    """The cookie no longer opens its player: they were erased, unless a subclass says otherwise."""


class SignedOutError(ErasedError):
    pass


class MergedError(ErasedError):
    """Sent again, the request reaches the player who took this one in."""

    code = "unavailable"
    http_status = 503


class RateLimitedError(RefusalError):
    code = "rate_limited"
    http_status = 429


class UnavailableError(RefusalError):
    """A passing fault: the same command is worth sending again."""

    code = "unavailable"
    http_status = 503


class InternalError(RefusalError):
    """A fault that sending again will not cure. Whoever raises it logs the cause."""

    code = "internal"
    http_status = 500


class UnreadableError(InternalError):
    """Stored data is damaged. It is left as it is."""

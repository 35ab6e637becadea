"""Any exception, as the refusal that a client is sent."""

import logging

from game.engine.errors import IllegalMoveError, MalformedError
from game.model.errors import BadMessageError, InternalError, RefusalError

log = logging.getLogger(__name__)


class RefusedMoveError(RefusalError):
    code = "illegal_move"
    http_status = 400


def as_refusal(error: Exception) -> RefusalError:
    """An unexpected exception is logged here."""
    if isinstance(error, RefusalError):
        return error
    if isinstance(error, IllegalMoveError | MalformedError):
        kind = RefusedMoveError if isinstance(error, IllegalMoveError) else BadMessageError
        return kind(error.message.code, **error.message.params)
    log.error("A command or request failed", exc_info=error)
    return InternalError("internal")

"""Links that picked up the punctuation of the sentence that they were pasted in."""

import re
from collections.abc import Awaitable, Callable
from typing import Final, TypeAlias

from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.utils.decorators import async_only_middleware
from django.utils.http import escape_leading_slashes

_Handler: TypeAlias = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

# No address of a page ends in one of these. "-" and "_" are missing because a game's id may.
_MARKS: Final = (
    ".,;:!?)]}>'\"*`|… \u00a0\u202f"  # French sets a narrow space before some marks
    "\u2018\u2019“”«»\u2039\u203a"  # quotation marks
    "。、」』\uff09\uff0c\uff01\uff1f\u060c\u061f"  # Chinese, Japanese and Arabic marks
    "\u200b\u200e\u200f\u2069"  # invisible marks
)
_TRAILING: Final = re.compile(
    "(?:{}){{1,8}}$".format(
        "|".join(f"{re.escape(each)}|%{each.encode().hex('%')}" for each in _MARKS)
    ),
    re.IGNORECASE,
)


@async_only_middleware
def trim_punctuation(get_response: _Handler) -> _Handler:
    """Redirect to the address without it. This must come before the one that appends a slash."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method in ("GET", "HEAD") and not request.path.startswith("/api/"):
            address, found = _TRAILING.subn("", request.get_full_path())
            if found:
                return HttpResponseRedirect(escape_leading_slashes(address))
        return await get_response(request)

    return middleware

"""The one way this package compiles a function."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Final, ParamSpec, TypeVar, cast

import numba
import numpy as np

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

# Numba notices a change to a function's own file only, and every kernel builds on these two.
_SHARED_SOURCE: Final = b"".join(
    Path(__file__).with_name(name).read_bytes() for name in ("compiler.py", "states.py")
)
_SHARED_DIGEST: Final = hashlib.sha256(_SHARED_SOURCE).hexdigest()[:8]


def compiled(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Compile on first use, and keep the result on disk where any cache folder is writable.

    Fast-math stays off: it would let sums differ between processors, and advice with them.
    """
    function.__qualname__ += f"_{_SHARED_DIGEST}"
    try:
        kernel = numba.njit(cache=True, error_model="numpy")(function)
    except RuntimeError:
        kernel = numba.njit(error_model="numpy")(function)
    return cast("Callable[_Arguments, _Result]", kernel)


@compiled
def larger(first: np.float32, second: np.float32) -> np.float32:
    """For values of 0 or more, whose bits sort as integers do.

    In a loop, ``max`` of two floats compiles to a masked store, which is several times slower.
    """
    bits = max(np.float32(first).view(np.int32), np.float32(second).view(np.int32))
    return np.int32(bits).view(np.float32)

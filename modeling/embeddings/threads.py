"""Many small pieces of work, spread over as many threads as BLAS is allowed.

BLAS gains nothing from threads on small matrices, so each thread takes whole pieces instead.
OMP_NUM_THREADS and `threadpoolctl.threadpool_limits` govern both.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

import scipy.linalg  # noqa: F401  The controller only sees libraries that are already loaded.
from threadpoolctl import ThreadpoolController

Result = TypeVar("Result")


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


def in_parts(work: Callable[[range], Result], size: int) -> list[Result]:
    """Cuts range(size) into one run a thread, and returns what `work` makes of each, in order."""
    allowed = min((library["num_threads"] for library in _blas().info()), default=1)
    threads = min(allowed, size)
    if threads <= 1:
        return [work(range(size))]
    parts = [range(size * k // threads, size * (k + 1) // threads) for k in range(threads)]
    with _blas().limit(limits=1), ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, parts))

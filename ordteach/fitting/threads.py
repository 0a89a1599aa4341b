"""Matrix products on one thread.

Ours are small and many. numpy's threads gain nothing on them, and on a busy machine spend many
times as long waiting for each other.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


@contextmanager
def one_thread() -> Iterator[None]:
    """The caller's own setting comes back afterwards."""
    with _libraries().limit(limits=1, user_api="blas"):
        yield

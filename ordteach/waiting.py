"""A line of progress for work that takes over two seconds. Quicker work shows nothing."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from operator import length_hint
from typing import TypeVar

from ordteach.text import Text, say

PATIENCE = 2.0  # seconds before anything shows
TICK = 0.2  # seconds between looks at the clock

Item = TypeVar("Item")


@dataclass
class Work:
    """What is being waited for. `done` counts its steps, if it has any."""

    label: str | Text
    total: int = 0
    done: int = 0
    start: float = field(default_factory=time.monotonic)
    # The caller's language and notebook cell, for the watching thread.
    context: Context = field(default_factory=copy_context)
    show: Callable[[str], object] | None = None


_lock = threading.Lock()
_outermost: Work | None = None
_watcher: threading.Thread | None = None


@contextmanager
def waiting(label: str | Text, total: int = 0) -> Iterator[Work]:
    """Show the label and the time spent, once the block has run for two seconds.

    An empty label keeps the block silent, for work that shows its progress in another way.
    """
    global _outermost, _watcher
    work = Work(label, total)
    with _lock:
        if _outermost is None and os.environ.get("ORDTEACH_QUIET") != "1":
            _outermost = work
            # One thread serves a whole run of quick calls: starting one each would slow them.
            if _watcher is None or not _watcher.is_alive():
                _watcher = threading.Thread(target=_watch, daemon=True)
                _watcher.start()
    try:
        yield work
    finally:
        if _outermost is work:
            with _lock:
                _outermost = None
                if work.show:
                    work.show("")


def steps(items: Iterable[Item], label: str | Text) -> Iterator[Item]:
    """The items, with a count of those done once the loop has run for two seconds."""
    with waiting(label, length_hint(items)) as work:
        for item in items:
            yield item
            work.done += 1


def _watch() -> None:
    global _watcher
    while True:
        time.sleep(TICK)
        with _lock:
            if _outermost is None:
                _watcher = None
                return
            if _outermost.label and time.monotonic() - _outermost.start >= PATIENCE:
                _outermost.context.run(_draw, _outermost)


def _draw(work: Work) -> None:
    from tqdm import tqdm

    form = "{desc}… {n}/{total}  " if work.total else "{desc}… {n}  " if work.done else "{desc}… "
    form += say("已用 {elapsed}", "{elapsed} so far")
    if work.total and work.done:
        form += say("，约剩 {remaining}", ", about {remaining} left")
    seconds = time.monotonic() - work.start
    work.show = work.show or _place()
    work.show(
        tqdm.format_meter(work.done, work.total, seconds, prefix=str(work.label), bar_format=form)
    )


def _place() -> Callable[[str], object]:
    """A function that shows a line in place of the last one. An empty line clears it."""
    if "ipykernel.zmqshell" in sys.modules:
        from IPython.display import display

        # Not stderr, which a notebook paints red, and not a widget, which a saved one cannot show.
        handle = display({}, raw=True, display_id=True)
        return lambda line: handle.update({"text/plain": line} if line else {}, raw=True)
    if sys.stderr.isatty():
        from tqdm import tqdm

        overwrite = tqdm.status_printer(sys.stderr)
        return lambda line: (overwrite(line), line or overwrite(""))
    # A log cannot be overwritten, so it gets the first line only.
    logs = [sys.stderr]
    return lambda line: logs and print(line, file=logs.pop(), flush=True)

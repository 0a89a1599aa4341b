"""A lesson as slides for a classroom. docs/contributing.md says what is shown."""

import os

from ordteach.lab.course import find_lesson


def present(lesson: str, browser: bool = True, port: int | None = None) -> None:
    """Serve a lesson (4, 04-cumulative, cumulative or a notebook's path) until Ctrl-C."""
    path = find_lesson(lesson)
    # What a class tries is nobody's progress.
    os.environ["ORDTEACH_PROGRESS"] = ""
    from ordteach.projector.server import serve  # loads Voilà, which other commands do without

    serve(path, browser, port)

"""Giving users files, without losing what is there."""

import os
import time
from base64 import b64encode
from collections.abc import Iterator
from contextlib import suppress
from html import escape
from itertools import count
from pathlib import Path

from ordteach.errors import DataError
from ordteach.text import say


def numbered(path: Path) -> Iterator[Path]:
    """name, name-2, name-3, …"""
    yield path
    yield from (path.with_stem(f"{path.stem}-{n}") for n in count(2))


def free_name(path: Path) -> Path:
    return next(name for name in numbered(path) if not os.path.lexists(name))


def write_whole(path: Path, content: bytes) -> None:
    """Whenever the program dies, `path` holds either all of the old content or all of the new."""
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        # Windows refuses while anyone is reading the old file, as an open start page often is.
        for _ in range(10):
            with suppress(PermissionError):
                draft.replace(path)
                return
            time.sleep(0.05)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def unwritable(folder: Path, error: OSError) -> DataError:
    return DataError(
        say(
            f"无法写入 {folder}（{error.strerror}）。请换一个文件夹。",
            f"Cannot write to {folder} ({error.strerror}). Choose another folder.",
        )
    )


def download_link(label: str, name: str, content: bytes) -> str:
    """The link carries the file, so it needs neither a path on the server nor a script."""
    address = "data:application/octet-stream;base64," + b64encode(content).decode("ascii")
    return f'<a download="{escape(name)}" href="{address}">{escape(label)}</a>'

"""The files in what a class handed in: a folder or a zip, with more of both inside."""

import io
import lzma
import zlib
from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from charset_normalizer import from_bytes

from ordteach.errors import DataError
from ordteach.text import say

MOST_MEGABYTES = 30  # in one notebook, or one zip inside another
MOST_FILES = 20_000
_MOST_ZIPS_DEEP = 3
_CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}
_UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, BadZipFile, zlib.error, lzma.LZMAError)


class File(NamedTuple):
    """It has either content or a problem."""

    name: str
    saved: tuple[int, ...]  # year to second
    content: bytes = b""
    problem: str = ""


def gather(place: Path) -> Iterator[File]:
    if not place.exists():
        raise DataError(
            say(
                f"找不到“{place}”。请给出存放学生作业的文件夹或 zip 文件。",
                f"There is no “{place}”. Give the folder or zip file that holds the students' work.",
            )
        )
    if place.is_file() and place.suffix.lower() == ".zip":
        files = _in_zip(place, "", 1)
    else:
        files = _in_folder(place)
    for count, file in enumerate(files):
        if count == MOST_FILES:
            raise DataError(
                say(
                    f"“{place}”里有 {MOST_FILES:,} 个以上的文件。请把作业单独放进一个文件夹。",
                    f"“{place}” holds over {MOST_FILES:,} files. Put the homework in a folder of its own.",
                )
            )
        yield file


def _is_clutter(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part in _CLUTTER or (part.startswith(".") and part != "..") for part in parts)


def _in_folder(place: Path) -> Iterator[File]:
    for path in place.rglob("*") if place.is_dir() else [place]:
        name = path.relative_to(place).as_posix() if place.is_dir() else path.name
        if path.is_file() and not _is_clutter(name):
            saved = datetime.fromtimestamp(path.stat().st_mtime).timetuple()[:6]
            yield from _opened(name, saved, partial(io.FileIO, path), 0)


def _in_zip(source: Path | IO[bytes], prefix: str, depth: int) -> Iterator[File]:
    try:
        with ZipFile(source) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            for entry, name in zip(entries, _names(entries), strict=True):
                if not _is_clutter(name):
                    opener = partial(archive.open, entry)
                    yield from _opened(prefix + name, entry.date_time, opener, depth)
    except _UNREADABLE:
        problem = say("压缩包已损坏，无法打开", "The zip is damaged and cannot be opened")
        if isinstance(source, Path) and not prefix:
            raise DataError(
                say(
                    f"{problem}：“{source}”。请重新下载。",
                    f"{problem}: “{source}”. Download it again.",
                )
            ) from None
        yield File(prefix.rstrip("/"), (), problem=problem)


def _names(entries: list[ZipInfo]) -> list[str]:
    """Windows and macOS write names in their own encodings, and do not say which."""
    raw = [b"" if e.flag_bits & 0x800 else e.filename.encode("cp437", "replace") for e in entries]
    found = from_bytes(b"\n".join(raw), cp_isolation=["utf_8", "gb18030", "cp437"]).best()
    encoding = found.encoding if found else "cp437"
    return [r.decode(encoding, "replace") or e.filename for r, e in zip(raw, entries, strict=True)]


def _opened(
    name: str, saved: tuple[int, ...], opener: Callable[[], IO[bytes]], depth: int
) -> Iterator[File]:
    ending = PurePosixPath(name).suffix.lower()
    # Browsers and chat programs add .json or .txt to a notebook's name.
    if ending not in (".ipynb", ".zip") and ".ipynb" not in name.lower():
        packed = say("；请先解压", ": unpack it first") if ending in (".rar", ".7z") else ""
        yield File(name, saved, problem=say("不是 .ipynb 文件", "Not an .ipynb file") + packed)
        return
    try:
        with opener() as file:
            content = file.read((MOST_MEGABYTES << 20) + 1)
    except _UNREADABLE:
        problem = say("打不开：已损坏，或设有密码", "Cannot be opened: damaged, or has a password")
        yield File(name, saved, problem=problem)
        return
    if len(content) > MOST_MEGABYTES << 20:
        limit = f"{MOST_MEGABYTES} MB"
        problem = say(f"超过 {limit} 的上限", f"Over the limit of {limit}")
        unpack = say("；请先解压", ": unpack it first") if ending == ".zip" else ""
        yield File(name, saved, problem=problem + unpack)
    elif ending != ".zip":
        yield File(name, saved, content)
    elif depth < _MOST_ZIPS_DEEP:
        yield from _in_zip(io.BytesIO(content), f"{name}/", depth + 1)
    else:
        yield File(
            name,
            saved,
            problem=say("压缩包套得太深；请先解压", "Too many zips deep: unpack it first"),
        )

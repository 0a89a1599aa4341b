"""Putting the pages into a folder without touching anything that a person put there."""

import os
from hashlib import sha256
from pathlib import Path

from ordteach.errors import DataError
from ordteach.files import unwritable, write_whole
from ordteach.text import listed, say

# One line for each file that a build wrote: its checksum and its name.
RECEIPT = ".ordteach-site"


def publish(files: dict[str, bytes], folder: Path) -> None:
    try:
        _replace_own_files(files, folder)
    except OSError as error:
        raise unwritable(folder, error) from error


def _replace_own_files(files: dict[str, bytes], folder: Path) -> None:
    receipt = folder / RECEIPT
    # Hidden entries do not count, so that an empty Git repository can take the pages.
    if not receipt.exists() and any(folder.glob("[!.]*")):
        raise DataError(
            say(
                f"{folder} 里已有别的文件，因此没有写入。请指定一个新的或空的文件夹。",
                f"{folder} holds other files, so nothing was written. Name a new or empty folder.",
            )
        )
    old = set(receipt.read_text("utf-8", "replace").splitlines()) if receipt.exists() else set()
    new = {_line(name, content) for name, content in files.items()}
    names = {line.partition("  ")[2] for line in old | new}
    own = {name for name in names if _found(folder, name) in old | new}
    if edited := [name for name in files if name not in own and os.path.lexists(folder / name)]:
        raise DataError(
            say(
                f"{folder} 里的这些文件有人改动过：{listed(edited, 5)}。为免覆盖，没有写入。请把它们移走，或换一个文件夹。",
                f"Someone has changed these files in {folder}: {listed(edited, 5)}. Nothing was written. Move them away, or name another folder.",
            )
        )

    folder.mkdir(parents=True, exist_ok=True)
    # Both lists first, so that a build which is cut short can be run again.
    write_whole(receipt, "\n".join(sorted(old | new)).encode())
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, content)
    for name in own - files.keys():
        (folder / name).unlink()
    write_whole(receipt, "\n".join(sorted(new)).encode())


def _line(name: str, content: bytes) -> str:
    return f"{sha256(content).hexdigest()}  {name}"


def _found(folder: Path, name: str) -> str | None:
    """The line for what stands there now, if that is an ordinary file inside the folder."""
    path = folder / name
    if path.is_file() and not path.is_symlink() and folder.resolve() in path.resolve().parents:
        return _line(name, path.read_bytes())
    return None

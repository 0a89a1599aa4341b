from pathlib import Path

import pytest

from ordteach import files


@pytest.mark.parametrize(("refusals", "left"), [(3, b"new"), (1000, b"old")])
def test_a_file_that_is_being_read_on_windows_is_waited_for(tmp_path, monkeypatch, refusals, left):
    path, replace, still_open = tmp_path / "progress.json", Path.replace, iter([True] * refusals)
    path.write_bytes(b"old")

    def as_on_windows(draft, target):
        if next(still_open, False):
            raise PermissionError
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    if left == b"old":
        with pytest.raises(PermissionError):
            files.write_whole(path, b"new")
    else:
        files.write_whole(path, b"new")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == {path.name: left}

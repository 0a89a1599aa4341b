import os
import subprocess
import sys

from ordteach import cli
from tools.notebooks import ROOT


def notebooks_in(folder):
    return {path.relative_to(folder) for path in folder.glob("[le]*/*/*.ipynb")}


def test_a_second_launch_adds_what_is_missing_and_overwrites_nothing(tmp_path, capsys):
    folder = tmp_path / "我的 课程"
    assert cli.main(["init", str(folder)]) == 0
    mine, lost = (folder / "lessons" / language / "00-start.ipynb" for language in ("zh", "en"))
    mine.write_text("my work", encoding="utf-8")
    lost.unlink()
    assert cli.main(["init", str(folder)]) == 0
    assert mine.read_text(encoding="utf-8") == "my work"
    assert notebooks_in(folder) == notebooks_in(ROOT)
    assert "1 notebooks added" in capsys.readouterr().out


def test_open_is_the_default_command(tmp_path, monkeypatch):
    launches = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli, "run_lab", lambda folder, *rest: launches.append((folder.name, *rest)))
    for words in (
        [],
        ["here", "--no-browser"],
        ["--lang", "zh", "open", "there", "--port", "9000"],
    ):
        assert cli.main(words) == 0
    assert launches == [
        ("ordteach-course", "en", True, None),
        ("here", "en", False, None),
        ("there", "zh", True, 9000),
    ]
    assert (tmp_path / "ordteach-course" / "exercises" / "zh" / "02-multinomial.ipynb").is_file()


def test_a_folder_that_cannot_be_made_gets_one_message(tmp_path, capsys):
    (tmp_path / "taken").touch()
    assert cli.main(["init", str(tmp_path / "taken")]) == 1
    assert "Choose another folder" in capsys.readouterr().err


def test_a_port_that_no_browser_could_open_is_refused(tmp_path):
    command = [sys.executable, "-m", "ordteach", tmp_path, "--no-browser", "--port=99999"]
    done = subprocess.run(command, capture_output=True, timeout=60)
    assert done.returncode == 1
    assert b"65535" in done.stderr


def test_ctrl_c_gets_one_line(monkeypatch, capsys):
    def interrupted(folder):
        raise KeyboardInterrupt

    monkeypatch.setattr(cli, "copy_course", interrupted)
    assert cli.main(["init", "anywhere"]) == 130
    assert capsys.readouterr().err.strip() == "ordteach: stopped."


def test_chinese_messages_survive_a_western_console(tmp_path):
    command = [sys.executable, "-m", "ordteach", "init", tmp_path, "--lang", "zh"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")

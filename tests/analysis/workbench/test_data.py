"""Step 1: uploads, the folder, and what is said when a file cannot be read."""

import pandas as pd
from pytest import approx
from workbench_user import choose, repeated, run, screen, thin, upload

import ordteach as ot


def test_a_file_in_the_folder_with_several_sheets():
    bench = ot.workbench()
    with pd.ExcelWriter("waves.xlsx") as book:
        thin().to_excel(book, sheet_name="pilot", index=False)
        ot.datasets.wine().to_excel(book, sheet_name="main", index=False)
    bench.data.look_again.click()
    bench.data.folder.value = "waves.xlsx"
    assert bench.data.table is None and "several sheets" in bench.data.message.value
    bench.data.reading["sheet"].value = "main"
    assert run(choose(bench, "rating", ["temp", "contact"])).loglik == approx(-86.49, abs=0.01)
    assert repeated(bench).n == 72


def test_reading_errors_name_the_controls():
    bench = upload(ot.workbench(), "bare.csv", b"1,2\n2,3\n1,4\n2,5\n")
    assert "Row of names" in bench.data.message.value and "header=" not in screen(bench)
    bench.data.reading["header"].value = 0
    assert bench.data.table.frame.shape == (4, 2)
    assert "There is no file" in ot.workbench("absent.csv").data.message.value
    twice = pd.DataFrame([[1, 2]], columns=["x", "x"])
    assert "More than one column" in ot.workbench(twice).data.message.value


def test_a_chinese_error_names_its_control_too():
    ot.set_language("zh")
    bench = choose(ot.workbench(thin().assign(who=[f"u{i}" for i in range(30)])), "y", ["who"])
    bench.result.run.click()
    assert "请用第 2 步的“群组”指定" in bench.result.message.value


def test_an_upload_past_the_limit_gets_a_way_out_and_a_fresh_button():
    bench = ot.workbench()
    stuck = bench.data.upload.button
    bench.data.upload.herald.files = [{"name": "census.csv", "size": 30 * 2**20}]
    assert "30.0 MB" in bench.data.message.value and "drag" in bench.data.message.value
    assert bench.data.upload.button is not stuck
    # A server with a higher limit does deliver the file.
    assert len(upload(bench, "excel_chinese.csv", button=stuck).data.table.frame) == 400


def test_binder_is_called_a_public_server(monkeypatch):
    assert "public server" not in screen(ot.workbench())
    monkeypatch.setenv("BINDER_LAUNCH_HOST", "somewhere")
    assert "public server" in screen(ot.workbench())

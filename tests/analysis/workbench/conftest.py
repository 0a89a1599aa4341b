import pytest

from ordteach.analysis.report import Report


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_typesetting(request, monkeypatch):
    """Most tests need the fit alone, and a report's figures take most of the time."""
    if "typeset" not in request.fixturenames:
        monkeypatch.setattr(Report, "_prepare", lambda *_: None)
        monkeypatch.setattr(Report, "_repr_html_", lambda _: "")
        monkeypatch.setattr(Report, "to_bytes", lambda self, kind="docx": self.code.encode())


@pytest.fixture
def typeset():
    pass

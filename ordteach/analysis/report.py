"""`analyze`, and the report that it returns."""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import pandas as pd

from ordteach.analysis import saving
from ordteach.analysis.document import Document
from ordteach.analysis.reading import read_table
from ordteach.analysis.request import Request
from ordteach.analysis.sections import compose
from ordteach.analysis.study import Study, run_study
from ordteach.analysis.summary import summarise
from ordteach.analysis.wording import Wording, reworded
from ordteach.analysis.writing import plain, web
from ordteach.errors import DataError
from ordteach.fitting import Fit
from ordteach.fitting.columns import as_frame
from ordteach.text import Text, get_language, say, speaking
from ordteach.waiting import waiting

Progress = Callable[[float, str], object]  # the share that is done, and what comes next
ANALYSING = Text("正在分析数据", "Analysing the data")
_WRITING = Text("正在生成报告", "Writing the report")


def analyze(
    source: str | os.PathLike[str] | bytes | pd.DataFrame,
    outcome: str,
    predictors: Sequence[str],
    *,
    categorical: Sequence[str] = (),
    numeric: Sequence[str] = (),
    order: Sequence[Any] | None = None,
    reference: Mapping[str, Any] | None = None,
    model: str = "cumulative",
    link: str = "logit",
    baseline: Any = None,
    varying: Sequence[str] | bool = (),
    weights: str | None = None,
    cluster: str | None = None,
    missing: Any = (),
    real: Any = (),
    penalty: str | None = None,
    sheet: str | None = None,
    header: int | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    name: str | None = None,
    language: str | None = None,
    progress: Progress | None = None,
    wording: Wording | None = None,
) -> "Report":
    """Analyse a file or a frame, and return a report to display or save.

    The model's options are those of `fit`, and the file's those of `read_table`.
    categorical: number-coded predictors whose numbers stand for categories.
    numeric: predictors with SPSS or Stata labels whose codes are to be used as numbers.
    missing: codes for no answer, as a list, a dict by column, or a list that holds such a dict.
    real: values that look like such codes but are not, in the same forms.
    name: of the file that the bytes or the frame came from.
    progress: called with the share of the work that is done, and the name of the next step.
    wording: how another interface spells these options in messages.
    """
    options = {"sheet": sheet, "header": header, "decimal": decimal, "encoding": encoding}
    reading: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
    request = Request(
        outcome=outcome,
        predictors=predictors,
        categorical=categorical,
        numeric=numeric,
        order=order,
        reference=reference,
        model=model,
        link=link,
        baseline=baseline,
        varying=varying,
        weights=weights,
        cluster=cluster,
        missing=missing,
        real=real,
        penalty=penalty,
        reading=reading,
    )
    tell = progress or _silent
    with speaking(language or get_language()), waiting("" if progress else ANALYSING):
        try:
            tell(0.0, say("读取数据", "Reading the data"))
            if isinstance(source, str | os.PathLike | bytes | memoryview):
                frame = read_table(source, name=name, warn=False, **reading)
                path = os.fspath(source) if isinstance(source, str | os.PathLike) else name
            else:
                frame, path = as_frame(source), name
            tell(0.1, say("拟合模型", "Fitting the model"))
            report = Report(run_study(frame, request, wording), get_language(), path)
        except DataError as error:
            error.args = (reworded(error, wording),)
            raise
        if progress:
            report._prepare(progress)
    return report


def _silent(share: float, step: str) -> None:
    pass


class Report:
    """Shows itself in a notebook; `print` gives it as text."""

    def __init__(self, study: Study, language: str, path: str | None) -> None:
        self._study, self.language, self._path = study, language, path
        self._document: Document | None = None

    @property
    def fit(self) -> Fit:
        return self._study.fit

    @property
    def document(self) -> Document:
        return self._document or self._compose(_silent)

    @property
    def cautions(self) -> list[str]:
        """What to check before trusting the results. The report opens with them."""
        with speaking(self.language):
            return self._study.cautions()

    @property
    def code(self) -> str:
        """The Python that repeats this analysis. A frame is called `data`."""
        return self.code_for("data" if self._path is None else repr(self._path))

    def code_for(self, source: str) -> str:
        """The same, with this Python expression for the data."""
        return self._study.request.code(source, self.language)

    def to_dict(self) -> dict[str, Any]:
        """The main numbers, ready for JSON."""
        with self._working():
            return summarise(self._study)

    def to_bytes(self, kind: str = "docx") -> bytes:
        """The "docx" or "html" file, for a download."""
        with self._working():
            return _writer(f"report.{kind}").as_file(self.document.illustrated())

    def save(self, path: str | os.PathLike[str], warn: bool = True) -> Path:
        """Write a .docx or .html file and return its path, which is new if the old file was edited."""
        with speaking(self.language):
            wanted = Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises on "~draft")
            content = self.to_bytes(saving.kind_of(wanted))
            saved = saving.save(content, wanted, _writer(wanted).is_untouched)
            if warn and saved != wanted:
                warnings.warn(saving.kept_message(wanted, saved), stacklevel=2)
        return saved

    @contextmanager
    def _working(self) -> Iterator[None]:
        with speaking(self.language), waiting(_WRITING):
            yield

    def _compose(self, progress: Progress) -> Document:
        # The document names the file alone: its folder may give away who wrote it.
        code = self.code_for("data" if self._path is None else repr(self._study.source.name))
        with self._working():
            self._document = compose(self._study.for_reading(), self.cautions, code, progress)
        return self._document

    def _prepare(self, progress: Progress) -> None:
        document = self._compose(lambda share, step: progress(0.2 + 0.5 * share, step))
        progress(0.7, say("绘图", "Drawing the figures"))
        document.illustrated()
        progress(1.0, say("完成", "Done"))

    def __str__(self) -> str:
        return plain.as_text(self.document)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        """One piece with the figures inside, for a widget."""
        with self._working():
            return web.as_fragment(self.document.illustrated().blocks)

    def _ipython_display_(self) -> None:
        from IPython.display import display

        with self._working():
            document = self.document.illustrated()
        for output, metadata in web.as_outputs(document):
            display(output, raw=True, metadata=metadata)


def _writer(name: str | Path) -> Any:
    """python-docx is loaded only for a Word file."""
    return (
        web if saving.kind_of(name) == "html" else import_module("ordteach.analysis.writing.word")
    )

"""Build and run the notebooks of both editions from lessons/src.

python -m tools.build_lessons [PREFIX ...]   such as 02; with none, everything.
"""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from tools.notebooks import ROOT, SOURCES, editions

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def run_and_save(path: Path, notebook: nbformat.NotebookNode) -> Path:
    metadata = notebook.metadata.copy()
    with TemporaryDirectory() as scratch:
        options = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
        NotebookClient(notebook, timeout=60, **options).execute(cwd=scratch, stderr=DEVNULL)
    notebook.metadata = metadata
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                raise RuntimeError(f"{path.name} prints a warning:\n{output.text}")
            # A saved widget has no kernel behind it; without it the still picture shows.
            output.get("data", {}).pop(WIDGET_VIEW, None)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    return path


def main(prefixes: tuple[str, ...]) -> None:
    sources = [source for source in SOURCES if source.stem.startswith(prefixes or "")]
    if not sources:
        sys.exit(f"No file in lessons/src starts with {' or '.join(prefixes)}.")
    os.environ |= {"ORDTEACH_QUIET": "1", "ORDTEACH_PROGRESS": ""}
    paths, notebooks = zip(*(pair for source in sources for pair in editions(source)), strict=True)
    with ProcessPoolExecutor(2) as pool:
        for path in pool.map(run_and_save, paths, notebooks):
            print(path.relative_to(ROOT))


if __name__ == "__main__":
    main(tuple(sys.argv[1:]))

"""Notebooks made on the spot, for looking at explorers."""

import secrets

import nbformat

from .jupyter_page import open_notebook, run_all


def run_cells(page, lab, sources):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    name = f"{secrets.token_hex(4)}.ipynb"
    nbformat.write(notebook, lab.folder / name)
    open_notebook(page, lab, name)
    run_all(page)


def set_theme(page, lab, theme):
    settings = lab.url("lab/api/settings/@jupyterlab/apputils-extension:themes")
    page.request.put(settings, data={"raw": f'{{"theme": "JupyterLab {theme}"}}'})

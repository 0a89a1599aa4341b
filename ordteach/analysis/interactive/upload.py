"""An upload button that knows when a file is too large to arrive."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from traitlets import List

from ordteach.analysis.interactive import parts
from ordteach.analysis.opening.formats import SUFFIXES

# Unless the server is told otherwise, Tornado drops the connection on a longer message.
MOST_MEGABYTES = 10
_MOST_BYTES = MOST_MEGABYTES * 2**20 - 4096  # the message also has headers


class Herald(widgets.Label):
    """Linked to an upload inside the browser, it hears of the file without its content."""

    files: Any = List().tag(sync=True)


class Upload:
    def __init__(
        self,
        label: str,
        on_file: Callable[[str, bytes], object],
        on_too_large: Callable[[str, int], object],
    ) -> None:
        self._label, self._on_file, self._on_too_large = label, on_file, on_too_large
        self.widget = parts.box("column")
        self._renew()

    def _renew(self) -> None:
        self.button = widgets.FileUpload(
            description=self._label,
            tooltip=self._label,
            accept=",".join(SUFFIXES),
            button_style="primary",
        )
        self.herald = Herald()
        self.button.observe(self._arrived, "value")
        self.herald.observe(self._announced, "files")
        widgets.jsdlink((self.button, "value"), (self.herald, "files"))
        self.widget.children = [self.button]

    def _announced(self, change: Any) -> None:
        if change.new and change.new[0]["size"] > _MOST_BYTES:
            # The old button waits for ever for an answer, and would send no other file.
            self._renew()
            self._on_too_large(change.new[0]["name"], change.new[0]["size"])

    def _arrived(self, change: Any) -> None:
        if change.new:
            file = change.new[0]
            change.owner.value = ()  # a notebook can be set to save what its widgets hold
            self._on_file(file["name"], bytes(file["content"]))

"""Turns any explorer into widgets."""

from base64 import b64encode
from functools import partial
from html import escape
from pathlib import Path
from threading import RLock
from typing import Any

import ipywidgets as widgets

from ordteach.drawing.scene import WIDTH, Scene
from ordteach.drawing.svg import to_svg
from ordteach.errors import DataError
from ordteach.explore._record import Explorer, Preset, Values
from ordteach.explore._widgets import STYLE, button, control_widget, row
from ordteach.files import free_name, write_whole
from ordteach.tables import NO_MATH
from ordteach.text import get_language, say, speaking


class Live:
    """An explorer on the screen.

    `controls` and `presets` hold its widgets by name, `state` the numbers behind the picture,
    and `sentence` what the picture says now.
    """

    def __init__(self, explorer: Explorer, /, **start: Any) -> None:
        self.explorer = explorer
        self._language = get_language()
        # Callbacks may arrive on another thread while a cell is moving the controls.
        self._lock = RLock()
        self._moving_controls = False
        defaults = {control.name: control.value for control in explorer.controls}
        self.start = explorer.checked({**defaults, **start})
        self._start_state = explorer.compute(self.start)

        self.controls = {
            control.name: control_widget(control, self.start[control.name])
            for control in explorer.controls
        }
        for name, control in self.controls.items():
            control.observe(partial(self._on_move, name), "value")
        self.presets = {label: button(label) for label in explorer.presets}
        for label, preset_button in self.presets.items():
            preset_button.on_click(partial(self._on_preset, explorer.presets[label]))
        self.picture = widgets.HTML().add_class("ordteach-picture")
        self._status = widgets.Label()
        self.widget = self._assemble()
        self._draw(self._start_state)

    @property
    def values(self) -> Values:
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> None:
        """Move several controls at once, and draw once."""
        with self._lock, speaking(self._language):
            self._show({**self.values, **self.explorer.checked(values)}, moved=list(values))

    def reset(self) -> None:
        self.set(**self.start)

    def svg(self) -> str:
        """The current picture."""
        return to_svg(self.scene, self._description())

    def save(self, path: str | Path | None = None) -> Path:
        """Write the picture and its sentence as SVG. A name that is taken gets a number."""
        wanted = Path(path or f"{self.explorer.name}.svg").expanduser()
        if wanted.suffix.lower() not in ("", ".svg"):
            raise DataError(
                say(
                    f"图片以 SVG 格式保存，请把文件名写成 {wanted.stem}.svg。",
                    f"Pictures are saved as SVG: name the file {wanted.stem}.svg.",
                )
            )
        free = free_name(wanted.with_suffix(".svg"))
        write_whole(free, self._on_paper().encode())
        return free

    def __repr__(self) -> str:
        return f"<ordteach.explore.{self.explorer.name}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The widget, and a still picture for wherever widgets cannot run."""
        still = self._on_paper()
        source = "data:image/svg+xml;base64," + b64encode(still.encode()).decode()
        image = f'<img src="{source}" alt="{escape(self._description())}" width="{WIDTH}">'
        return {
            **self.widget._repr_mimebundle_(**options),
            "text/plain": repr(self),
            "text/html": image,
            "image/svg+xml": still,
        }

    def _assemble(self) -> widgets.VBox:
        reset = button(say("重置", "Reset"), "undo")
        reset.on_click(lambda _: self.reset())
        save = button(say("保存图片", "Save picture"), "download")
        save.on_click(self._on_save)
        title = f'<b class="{NO_MATH}" style="font-size:16px">{escape(self.explorer.title)}</b>'
        heading = [widgets.HTML(STYLE + title, layout={"flex": "1"}), self._status, reset, save]
        rows = [row(heading, "heading"), row(self.controls.values(), "controls")]
        if self.presets:
            invitation = widgets.Label(say("试一试", "Try"))
            rows.append(row([invitation, *self.presets.values()], "presets"))
        return widgets.VBox([*rows, self.picture]).add_class("ordteach-explorer")

    def _on_move(self, name: str, _change: object) -> None:
        with self._lock, speaking(self._language):
            if not self._moving_controls:
                self._show(self.values, moved=[name])

    def _on_preset(self, preset: Preset, _button: object) -> None:
        self.set(**(preset(self.values) if callable(preset) else {**self.start, **preset}))

    def _on_save(self, _button: object) -> None:
        with speaking(self._language):
            try:
                self._status.value = say("已保存：", "Saved: ") + str(self.save())
            except OSError as error:
                self._status.value = say("无法保存：", "Could not save: ") + str(error.strerror)

    def _show(self, values: Values, moved: list[str]) -> None:
        for name in moved:
            values = self.explorer.in_order(values, name)
        self._moving_controls = True
        try:
            for name, value in values.items():
                if self.controls[name].value != value:
                    self.controls[name].value = value
        finally:
            self._moving_controls = False
        self._status.value = ""
        try:
            self._draw(self.explorer.compute(values))
        except Exception as error:
            # Jupyter would only log it, and leave the old picture under the new values.
            self._put(say("这组取值画不出来：", "Cannot draw these values: ") + repr(error))
            raise

    def _draw(self, state: Any) -> None:
        self.state = state
        self.scene = self.explorer.draw(state, self._start_state)
        self.sentence = self.explorer.read(state, self._start_state)
        self._put(self.sentence, self.svg())

    def _put(self, sentence: str, svg: str = "") -> None:
        self.picture.value = (
            f'<div class="{NO_MATH}" lang="{self._language}">{svg}<p>{escape(sentence)}</p></div>'
        )

    def _description(self) -> str:
        return f"{self.explorer.title} — {self.sentence}"

    def _on_paper(self) -> str:
        page = Scene(self.scene.height)
        page.marks += self.scene.marks
        page.text(10, page.height + 16, self.explorer.title, bold=True, room=WIDTH - 20)
        page.height = page.paragraph(10, page.height + 40, self.sentence, WIDTH - 20) - 4
        return to_svg(page, self._description(), paper=True)

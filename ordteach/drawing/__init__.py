"""Pictures: scenes written as SVG for the explorers, and matplotlib figures in `figures`."""

from ordteach.drawing import palette
from ordteach.drawing.charts import legend, probability_bars, strip
from ordteach.drawing.panel import Panel
from ordteach.drawing.scene import Scene

__all__ = ["Panel", "Scene", "legend", "palette", "probability_bars", "strip"]

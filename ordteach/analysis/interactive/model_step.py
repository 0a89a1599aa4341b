"""Step 6: the model, its link or baseline, and the remedies that a report or an error may suggest."""

import ipywidgets as widgets

from ordteach.analysis.interactive import parts
from ordteach.analysis.interactive.parts import note
from ordteach.analysis.interactive.preview import shown
from ordteach.analysis.interactive.step import Plan, Step
from ordteach.analysis.interactive.words import MODELS, label
from ordteach.fitting.spec import MOST_CATEGORIES
from ordteach.models.links import LINKS
from ordteach.text import Text, say

_ADVICE = {
    "cumulative": Text(
        "有序结果的常规选择；配 logit 连接就是比例优势模型（第 4 课）。拿不准就保持不动。",
        "The usual choice for an ordered outcome; with the logit link it is proportional odds (lesson 4). If in doubt, leave it.",
    ),
    "continuation": Text(
        "适用于必须逐级经过的阶段，如学历（第 9 课）。",
        "For stages that must be passed one by one, such as levels of schooling (lesson 9).",
    ),
    "adjacent": Text(
        "每一类与紧挨着的下一类比较（第 9 课）。",
        "Compares each category with the next one (lesson 9).",
    ),
    "multinomial": Text(
        "不利用顺序。换基准类会改变系数，但不改变概率（第 3 课）。",
        "Makes no use of an order. Another baseline changes the coefficients, but not the probabilities (lesson 3).",
    ),
}


class ModelStep(Step):
    number, title = 6, Text("选择模型", "Choose the model")
    needs = "predictors"

    def build(self) -> list[widgets.Widget]:
        self._outcome: str | None = None
        self.model = self.watch(parts.dropdown(label("model")))
        self.link = self.watch(parts.dropdown(label("link"), parts.named(LINKS)))
        self.baseline = self.watch(parts.dropdown(label("baseline")).add_class("ot-narrow"))
        firth = say(
            "：出现分离、得不到有限的估计时再用（第 10 课）",
            ": for separation, where no finite estimate exists (lesson 10)",
        )
        self.firth = self.watch(parts.checkbox(label("penalty") + firth))
        relax = say(
            "：报告指出平行线假设不成立时再用（第 8、9 课）",
            ": for when the report finds that the lines are not parallel (lessons 8 and 9)",
        )
        self.relax = self.watch(parts.checkbox(label("varying") + relax))
        self.varying: dict[str, widgets.Checkbox] = {}
        self._advice, self._list = parts.html(), parts.box("ticks")
        self._list.layout.margin = "0 0 0 24px"
        choices = parts.box("row", [self.model, self.link, self.baseline])
        return [choices, self._advice, self.firth, self.relax, self._list]

    def fill(self, plan: Plan) -> str | None:
        assert plan.table
        given = plan.arguments
        if given["outcome"] != self._outcome:
            self._start_afresh(given["outcome"])
        models = list(MODELS) if "order" in given else ["multinomial"]
        if len(self.model.options) != len(models):
            self.model.index = None  # a model that was forced on the user is no choice to keep
        parts.offer(self.model, [(str(MODELS[name]), name) for name in models])
        model = given["model"] = self.model.value
        ordinal, linked = model != "multinomial", model in ("cumulative", "continuation")
        self._advice.value = note(_ADVICE[model])
        parts.show(self.link, linked)
        parts.show(self.baseline, not ordinal)
        parts.show(self.relax, ordinal)
        given["link"] = self.link.value if linked else "logit"
        given["penalty"] = "firth" if self.firth.value else None
        if not ordinal:
            levels = given.get("order") or [*plan.table.levels(given["outcome"], given).counts]
            options = [(shown(level), level) for level in levels[:MOST_CATEGORIES]]
            parts.offer(self.baseline, options, levels[-1] if levels else None)
            given["baseline"] = self.baseline.value
        relaxed = ordinal and self.relax.value
        names = given["predictors"] if relaxed else []
        for name in names:
            if name not in self.varying:
                self.varying[name] = self.watch(parts.checkbox(plan.table.title(name)))
        self._list.children = [self.varying[name] for name in names]
        given["varying"] = [name for name in names if self.varying[name].value]
        if relaxed and not given["varying"]:
            return say("请勾选不平行的变量", "Tick the terms that are not parallel")
        return None

    def _start_afresh(self, outcome: str) -> None:
        """What was tried on one outcome must not pass for the default of the next."""
        self._outcome, self.varying = outcome, {}
        self.model.options = self.baseline.options = ()
        self.link.value, self.firth.value, self.relax.value = "logit", False, False

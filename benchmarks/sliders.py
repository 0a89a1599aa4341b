"""Sliders in real JupyterLab: ordteach beside `interact` + matplotlib drawing the same picture.

python -m benchmarks.sliders [LESSON ...]   also times the first slider of each explorer in the
pages of these lessons, by default 2, 4 and 6.
"""

import statistics
import sys
from tempfile import TemporaryDirectory

from benchmarks.live_kernel import LESSONS
from tests.browser.explorer_page import run_cells
from tests.browser.jupyter_page import (
    bring_into_view,
    chromium_page,
    open_notebook,
    run_all,
    running_lab,
)

UPDATES, DRAG_SECONDS = 40, 3
LATENCY_RATIO, CPU_RATIO, SCREEN_FRAMES = 5, 20, 60

PEER = """
import matplotlib.pyplot as plt
from ipywidgets import interact
from ordteach.drawing.scene import Label, Path, Rect

record = ot.explore.weights()

@interact(x=(0, 1, 0.01))
def same_picture(x=0.0):
    state = record.explorer.compute({**record.start, "x": x})
    scene = record.explorer.draw(state, record.state)
    figure = plt.figure(figsize=(9, scene.height / 100), dpi=100)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, 900), ylim=(scene.height, 0))
    axes.axis("off")
    for mark in scene.marks:
        paint = {"color": mark.colour.replace("currentColor", "k"), "alpha": mark.opacity}
        if isinstance(mark, Label):
            align = {"start": "left", "middle": "center", "end": "right"}[mark.anchor]
            axes.text(mark.x, mark.y, mark.text, size=mark.size * 0.72, ha=align, va="center", **paint)
        elif isinstance(mark, Rect):
            axes.add_patch(plt.Rectangle(mark[:2], *mark[2:4], fill=not mark.outline, **paint))
        elif isinstance(mark, Path):
            (axes.plot if mark.width else axes.fill)(*mark.points.T, **paint)
    plt.show()
"""

# From a key press to the new picture being in the page, in milliseconds.
LATENCY = """async (box, key) => {
    const look = () => box.querySelector('.widget-html:last-child svg, img');
    const before = look(), started = performance.now();
    const drawn = new Promise(done => new MutationObserver((_, observer) => {
        if (look() && look() !== before) { observer.disconnect(); done(); }
    }).observe(box, {childList: true, subtree: true}));
    box.querySelector('.noUi-handle').dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    await drawn;
    if (look().decode) await look().decode();
    return performance.now() - started;
}"""

# Move the mouse to and fro on every screen frame; count the frames that show a new picture.
DRAG = """async (box, seconds) => {
    const look = () => box.querySelector('.widget-html:last-child svg, img');
    const track = box.querySelector('.noUi-base').getBoundingClientRect();
    const handle = box.querySelector('.noUi-handle'), grip = handle.getBoundingClientRect();
    const mouse = (type, x) => handle.dispatchEvent(new MouseEvent(type,
        {clientX: x, clientY: track.top, buttons: type === 'mouseup' ? 0 : 1, bubbles: true}));
    let x = grip.left + grip.width / 2, step = track.width / 40, seen = look(), frames = 0;
    mouse('mousedown', x);
    for (const end = performance.now() + seconds * 1000; performance.now() < end;) {
        if (x + step > track.right || x + step < track.left) step = -step;
        mouse('mousemove', x += step);
        await new Promise(requestAnimationFrame);
        if (look() && look() !== seen) { seen = look(); frames++; }
    }
    mouse('mouseup', x);
    return frames / seconds;
}"""


def cpu_seconds(lab):
    return sum(sum(kernel.cpu_times()[:2]) for kernel in lab.process.children(recursive=True))


def measure(lab, box):
    """Latency in ms, kernel CPU in ms per update, and frames a second in a drag."""
    bring_into_view(box)
    at_the_top = box.locator(".noUi-handle").first.evaluate(
        "h => +h.ariaValueNow >= +h.ariaValueMax"
    )
    keys = ["ArrowLeft", "ArrowRight"] if at_the_top else ["ArrowRight", "ArrowLeft"]

    def press(count):
        for i in range(count):
            yield box.evaluate(LATENCY, keys[i % 2])
            box.page.wait_for_timeout(30)

    list(press(4))
    before = cpu_seconds(lab)
    latency = statistics.median(press(UPDATES))
    cpu = (cpu_seconds(lab) - before) / UPDATES * 1000
    return latency, cpu, box.evaluate(DRAG, DRAG_SECONDS)


def lesson_results(lab, page, number):
    open_notebook(page, lab, f"lessons/zh/{LESSONS[number].name}")
    run_all(page)
    for i, box in enumerate(page.locator(".ordteach-explorer").all(), 1):
        if box.locator(".noUi-handle").count():
            yield f"Lesson {number}, explorer {i}", measure(lab, box)


def main(lessons):
    with TemporaryDirectory() as scratch, running_lab(scratch) as lab, chromium_page() as page:
        run_cells(page, lab, ["import ordteach as ot", PEER, "ot.explore.weights()"])
        box = page.locator(".ordteach-explorer")
        ours = measure(lab, box)
        page.wait_for_timeout(500)
        last_x = box.locator(".widget-readout").first.text_content()
        last_drawn = f"× {last_x})" in box.locator("svg").text_content()
        peer = measure(lab, page.locator(".widget-interact"))
        results = {"`interact` + matplotlib": peer, "`weights`, the same picture": ours}
        for number in lessons:
            results.update(lesson_results(lab, page, number))

    print(f"| | Latency, ms | Kernel CPU, ms | Drag, frames/s | ÷ the screen's {SCREEN_FRAMES} |")
    print("|---|--:|--:|--:|--:|")
    for name, (latency, cpu, frames) in results.items():
        print(
            f"| {name} | {latency:.1f} | {cpu:.1f} | {frames:.0f} | {frames / SCREEN_FRAMES:.2f} |"
        )
    print(
        f"\n`weights`: latency {peer[0] / ours[0]:.1f} times lower (target {LATENCY_RATIO}),",
        f"CPU {peer[1] / ours[1]:.1f} times less (target {CPU_RATIO});",
        "last position drawn" if last_drawn else "last position NOT drawn",
    )


if __name__ == "__main__":
    main(map(int, sys.argv[1:] or (2, 4, 6)))

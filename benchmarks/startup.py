"""How long a learner waits: for the first picture, for the command, and for each lesson.

python -m benchmarks.startup
"""

import asyncio
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.live_kernel import LESSONS, code_cells, running_kernel

FIRST_PICTURE = "import ordteach as ot; ot.explore.weights()._repr_mimebundle_()"
USUAL_IMPORTS = "import pandas, scipy.stats, matplotlib.pyplot"
HELP_SECONDS, LESSON_SECONDS = 0.3, 10


def seconds(*command):
    """The best of five new processes, Python's own start included."""
    times = []
    for _ in range(5):
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.perf_counter() - started)
    return min(times)


async def run_lesson(lesson):
    """Each cell's seconds in a new kernel, and that kernel's CPU seconds and megabytes."""
    async with running_kernel() as kernel:
        cells, before = [], kernel.cpu_seconds()
        for code in code_cells(lesson):
            started = time.perf_counter()
            await kernel.run(code)
            cells.append((time.perf_counter() - started, code))
        return cells, kernel.cpu_seconds() - before, kernel.process.memory_info().rss / 1e6


def main():
    ours, usual = (seconds(sys.executable, "-c", code) for code in (FIRST_PICTURE, USUAL_IMPORTS))
    helping = seconds(Path(sys.executable).with_name("ordteach"), "--help")
    print("| Start | Seconds | Target | Measured ÷ target |\n|---|--:|--:|--:|")
    print(f"| `{USUAL_IMPORTS}` | {usual:.2f} | | |")
    print(
        f"| `import ordteach` and a first explorer | {ours:.2f} | {usual / 2:.2f} | {2 * ours / usual:.2f} |"
    )
    print(f"| `ordteach --help` | {helping:.2f} | {HELP_SECONDS} | {helping / HELP_SECONDS:.2f} |")

    print(
        f"\n| Lesson | Seconds | ÷ target of {LESSON_SECONDS} | CPU seconds | RSS, MB | Slowest cell |"
    )
    print("|---|--:|--:|--:|--:|---|")
    for lesson in LESSONS:
        cells, cpu, memory = asyncio.run(run_lesson(lesson))
        total, slowest = sum(taken for taken, _ in cells), cells.index(max(cells))
        print(
            f"| {lesson.stem} | {total:.1f} | {total / LESSON_SECONDS:.2f} | {cpu:.1f} | {memory:.0f}"
            f" | no. {slowest + 1}, {cells[slowest][0]:.1f} s |"
        )


if __name__ == "__main__":
    main()

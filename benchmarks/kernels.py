"""A class on one machine: each kernel runs lesson 4, then moves a slider five times a second.

python -m benchmarks.kernels [KERNELS]   the default is 30. Needs Linux, which alone reports PSS.
"""

import asyncio
import random
import sys
import time
from contextlib import AsyncExitStack
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.live_kernel import LESSONS, code_cells, positions, running_kernel
from tests.browser.jupyter_page import chromium_page, open_notebook, running_lab

SECONDS, RATE = 20, 5
MOST_MB, MOST_MS, LEAST_SHARE = 120, 100, 0.95
HEAVY_LESSONS = (11, 12, 15)


def megabytes(process):
    """Resident; resident with shared pages divided among their users; and private."""
    memory = process.memory_full_info()
    return np.array([memory.rss, memory.pss, memory.uss]) / 1e6


async def run_lesson(kernel, number):
    controls = {}
    for code in code_cells(LESSONS[number]):
        controls |= await kernel.run(code)
    return controls


async def drag(kernel, controls, seed):
    """Milliseconds to each new picture, from when its move was due: a backlog counts."""
    comm_id, slider = next(iter(controls.items()))
    first, waits = time.perf_counter() + random.Random(seed).random() / RATE, []
    for i, state in enumerate(positions(slider)[: SECONDS * RATE]):
        due = first + i / RATE
        await asyncio.sleep(due - time.perf_counter())
        drawn = await kernel.move(comm_id, state)
        waits.append(1000 * (time.perf_counter() - due) if drawn else np.inf)
    return waits


async def classroom(count):
    async with AsyncExitStack() as stack:
        kernels = [await stack.enter_async_context(running_kernel()) for _ in range(count)]
        started = time.perf_counter()
        controls = await asyncio.gather(*(run_lesson(kernel, 4) for kernel in kernels))
        seconds = time.perf_counter() - started
        waits = await asyncio.gather(*map(drag, kernels, controls, range(count)))
        memory = np.max([megabytes(kernel.process) for kernel in kernels], axis=0)
    return seconds, np.concatenate(waits), memory


async def memory_after(*lessons):
    async with running_kernel() as kernel:
        for number in lessons:
            await run_lesson(kernel, number)
        return megabytes(kernel.process)


def server_memory():
    with TemporaryDirectory() as scratch, running_lab(scratch) as lab, chromium_page() as page:
        open_notebook(page, lab, f"lessons/zh/{LESSONS[4].name}")
        return megabytes(lab.process)


def main(count="30"):
    seconds, waits, memory = asyncio.run(classroom(int(count)))
    share = np.mean(waits <= MOST_MS)
    print(f"| {count} kernels | Measured | Target | Measured ÷ target |\n|---|--:|--:|--:|")
    print(f"| Largest RSS | {memory[0]:.0f} MB | under {MOST_MB} MB | {memory[0] / MOST_MB:.2f} |")
    print(
        f"| Of {len(waits):,} updates, within {MOST_MS} ms | {share:.1%} | {LEAST_SHARE:.0%} | {share / LEAST_SHARE:.2f} |"
    )
    print(f"| Median update | {np.median(waits):.1f} ms | | |")
    slow = np.quantile(waits, 0.95, method="higher")
    print(f"| 95th percentile | {slow:.1f} ms | {MOST_MS} ms | {slow / MOST_MS:.2f} |")
    print(f"| All run lesson 4 at once | {seconds:.1f} s | | |")

    rows = {f"The largest of the {count} kernels": memory}
    rows["A kernel that has run nothing"] = asyncio.run(memory_after())
    rows |= {f"A kernel after lesson {n}": asyncio.run(memory_after(n)) for n in HEAVY_LESSONS}
    rows["A JupyterLab server with a lesson open"] = server_memory()
    print("\n| Memory, MB | RSS | PSS | USS |\n|---|--:|--:|--:|")
    for name, sizes in rows.items():
        print(f"| {name} |", *(f"{size:.0f} |" for size in sizes))


if __name__ == "__main__":
    main(*sys.argv[1:])

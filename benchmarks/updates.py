"""A real kernel's CPU time per update, for every control of every explorer, and on large inputs.

python -m benchmarks.updates [EXPLORER ...]
"""

import asyncio
import random
import sys
from itertools import cycle, islice

import ordteach as ot
from benchmarks.live_kernel import positions, running_kernel

UPDATES, CLOSED_FORM_MS, REFITTING_MS = 40, 5, 100
REFITTING = [
    "clusters",
    "likelihood",
    "likert_means",
    "parallel_lines",
    "parallel_power",
    "rare_category",
    "resampling",
    "scores",
    "separation",
]
ANY_COUNT = [
    "baseline",
    "cumulative",
    "latent",
    "multinomial_curves",
    "signs",
    "substitution",
    "weights",
]
SETUP = """
import numpy as np, pandas as pd, ordteach as ot

def survey(rows, categories, extra=0):
    rng = np.random.default_rng(1)
    data = pd.DataFrame(rng.normal(size=(rows, 1 + extra))).add_prefix("x")
    data["city"] = [f"city {i}" for i in rng.integers(0, 50, rows)]
    return data.assign(y=pd.qcut(data.x0 + rng.logistic(size=rows), categories, labels=False))
"""
FITS = {
    "a 50-level factor": "'y ~ x0 + city', survey(5000, 5)",
    "a 50-level factor, multinomial": "'y ~ x0 + city', survey(5000, 5), model='multinomial'",
    "11 categories": "'y ~ x0 + x1', survey(5000, 11, 1)",
    "30 categories": "'y ~ x0 + x1', survey(5000, 30, 1)",
    "200,000 rows": "'y ~ x0 + x1', survey(200_000, 5, 1)",
    "25 predictors": "'y ~ . - city', survey(5000, 5, 24)",
}
CALLS = {name: f"{name}()" for name in ot.explore.catalog()}
CALLS |= {f"{name}, 5 categories": f"{name}(list('abcde'))" for name in ANY_COUNT}
CALLS |= {f"fitted, {what}": f"fitted(ot.fit({fit}))" for what, fit in FITS.items()}


async def cpu_ms(kernel, comm_id, control):
    """Over shuffled positions, repeated as late as can be, since an explorer may remember one."""
    states = positions(control)
    random.Random(0).shuffle(states)
    await kernel.move(comm_id, states[-1])
    before = kernel.cpu_seconds()
    for state in islice(cycle(states), UPDATES):
        await kernel.move(comm_id, state)
    return (kernel.cpu_seconds() - before) / UPDATES * 1000


async def main(names):
    print("| Explorer | Controls | Dearest control | Kernel CPU, ms | Target | Measured ÷ target |")
    print("|---|--:|---|--:|--:|--:|")
    async with running_kernel() as kernel:
        await kernel.run(SETUP)
        for label, call in CALLS.items():
            name = label.partition(",")[0]
            if names and name not in names:
                continue
            controls, times = await kernel.run(f"explorer = ot.explore.{call}"), []
            for comm_id, control in controls.items():
                times.append((await cpu_ms(kernel, comm_id, control), control["description"]))
                await kernel.run("explorer.reset()")
            ms, dearest = max(times)
            target = REFITTING_MS if name in REFITTING else CLOSED_FORM_MS
            cells = [label, len(times), dearest.replace("|", r"\|"), f"{ms:.1f}", target]
            print("|", *(f"{cell} |" for cell in cells), f"{ms / target:.2f} |")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))

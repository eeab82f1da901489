"""Restoration at 256 × 256, by process time: a drag of α, and total variation beside scikit-image.

python -m tests.benchmarks.restoration
"""

import time
import tracemalloc

import numpy as np
from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication
from skimage.restoration import denoise_tv_chambolle

import normviz
from normviz._engine.inverse.regularisers import TotalVariation
from normviz._engine.inverse.restoration import drafted, measured, restored, solver_for
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from tests.benchmarks.drags.restoration import DRAGS
from tests.benchmarks.frames import opened, prepare, step_seconds
from tests.views.showing import signal


def seconds(work, *arguments, **keywords):
    start = time.process_time()
    work(*arguments, **keywords)
    return time.process_time() - start


def until_exact(driver):
    while not driver.docks["restore"].subscription.current:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    assert {each.optimality for each in driver.view("restore").picture.restored} == {"global"}


def drags():
    print("| drag | ms a draft | drafts a second | s until certified: median, most |\n|---|--:|--:|--:|")
    for drag in DRAGS:
        driver = opened(drag)
        move, drafts, finals = drag.begin(driver), [], []
        for shares in np.linspace(0, 1, 42).reshape(7, 6):  # seven short drags, each left to rest
            drafts += [seconds(step_seconds, driver, move, share) for share in shares]
            finals.append(seconds(until_exact, driver))
        driver.close()
        each, name = np.median(drafts), drag.name.removeprefix("restore, ")
        print(
            f"| {name} | {1000 * each:.0f} | {1 / each:.0f} | {np.median(finals):.2f}, {max(finals):.2f} |",
            flush=True,
        )


def beside_scikit_image(alpha=0.08):
    """It has no blur or mask. Each gets the fewest steps, to within a quarter, that reach the accuracy."""
    problem = Evaluator()(Queries(signal("camera", blur="none", noise=0.1)).observed).problem

    def ours(steps):
        solver = solver_for(problem, TotalVariation(), alpha)
        solver.advance(steps)
        return solver.estimate()

    def theirs(steps):
        return denoise_tv_chambolle(problem.data, alpha, eps=0, max_num_iter=steps)

    def objective(x):
        return measured(problem, TotalVariation(), alpha, x).objective

    least, steps = objective(ours(2000)), dict.fromkeys((ours, theirs), 4)
    print(
        "\n| within | our steps | our ms | scikit-image’s steps | its ms | ratio |\n|---|--:|--:|--:|--:|--:|"
    )
    for within in (1e-2, 1e-3, 1e-4):
        for solve in steps:
            while objective(solve(steps[solve])) > (1 + within) * least:
                steps[solve] = round(1.25 * steps[solve])
        own, other = (1000 * min(seconds(solve, count) for _ in range(3)) for solve, count in steps.items())
        print(
            f"| {within:g} | {steps[ours]} | {own:.0f} | {steps[theirs]} | {other:.0f} | {other / own:.1f}× |"
        )
    certified = seconds(normviz.restore, problem.data, alpha=alpha)
    print(f"\nrestore, certified to 1e-5: {certified:.2f} s")


def on_the_way():
    """What is on show while the certificate is sought."""
    problem = Evaluator()(Queries(signal("camera")).observed).problem
    print(
        "\n| α | s until certified | off the final picture, rms of 255 greys: draft, 0.5 s |\n|--:|--:|--:|"
    )
    for alpha in (1e-5, 6e-4, 1e-2, 0.3):
        start = time.process_time()
        final = restored(problem, TotalVariation(), alpha).x
        taken, draft = time.process_time() - start, drafted(problem, TotalVariation(), alpha).x
        start, solver = time.process_time(), solver_for(problem, TotalVariation(), alpha)
        while time.process_time() < start + 0.5:
            solver.advance(10)
        first, later = (255 * np.sqrt(np.mean((x - final) ** 2)) for x in (draft, solver.estimate()))
        print(f"| {alpha:g} | {taken:.2f} | {first:.1f}, {later:.2f} |", flush=True)


def memory():
    scene = signal("camera", missing=0.5)
    data, kernel = Evaluator()(Queries(scene).observed).data, scene.signal.degradation.kernel(2)
    tracemalloc.start()
    normviz.restore(data, alpha=6e-4, kernel=kernel, mask=~np.isnan(data))
    peak = tracemalloc.get_traced_memory()[1] / data.nbytes
    print(f"Peak memory, with a blur and a mask: {peak:.0f}× the picture")


if __name__ == "__main__":
    prepare()
    drags()
    beside_scikit_image()
    memory()
    on_the_way()

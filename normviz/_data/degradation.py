"""What is done to a signal or a picture, to make the data that it is restored from."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.limits import MAX_SEED, check_range
from normviz._data.signals import Signal
from normviz._engine.inverse.problem import InverseProblem

Blur = Literal["none", "gaussian", "box", "motion"]
LEAST_WIDTH, MOST_WIDTH = 0.5, 12.0
MOST_NOISE, MOST_MISSING = 0.5, 0.95


def blur_names() -> dict[str, str]:
    return {"none": tr("none"), "gaussian": tr("Gaussian"), "box": tr("box"), "motion": tr("sideways motion")}


@dataclass(frozen=True)
class Degradation:
    blur: Blur = "gaussian"
    width: float = 2.0  # in samples: a Gaussian's standard deviation, or the reach of the others each way
    noise: float = 0.01  # its standard deviation, as a share of the signal's range
    missing: float = 0.0  # the share of samples that are lost at random
    seed: int = 0
    # The signal is itself the data. Then there is no truth, and the blur is only the one to be undone.
    already: bool = False

    def __post_init__(self) -> None:
        check_range("width", self.width, LEAST_WIDTH, MOST_WIDTH)
        check_range("noise", self.noise, 0, MOST_NOISE)
        check_range("missing", self.missing, 0, MOST_MISSING)
        check_range("seed", self.seed, 0, MAX_SEED, whole=True)

    def kernel(self, axes: int) -> Floats | None:
        if self.blur == "none":
            return None
        reach = math.ceil((4 if self.blur == "gaussian" else 1) * self.width)
        apart = np.abs(np.arange(-reach, reach + 1))
        line = (
            np.exp(-0.5 * (apart / self.width) ** 2)
            if self.blur == "gaussian"
            else np.minimum(self.width + 1 - apart, 1)
        )
        line = line / line.sum()
        return np.asarray(
            line if axes == 1 else line[None] if self.blur == "motion" else np.outer(line, line)
        )


@dataclass(frozen=True, eq=False)
class Observed:
    signal: Signal
    problem: InverseProblem
    truth: Floats | None
    noise: float  # its standard deviation: the true one if there is a truth, or else an estimate

    @property
    def data(self) -> Floats:
        """With NaN where a sample is missing."""
        problem = self.problem
        return problem.data if problem.mask is None else np.where(problem.mask, problem.data, np.nan)


def observed(signal: Signal, degradation: Degradation, erased: Mask | None) -> Observed:
    """A signal with gaps of its own can be no truth."""
    values, kernel = signal.values, degradation.kernel(signal.values.ndim)
    if kernel is not None and (np.array(kernel.shape) > values.shape).any():
        message = tr("The blur spans {span} samples, and is larger than the data. Make it narrower.")
        raise NormvizError(message.format(span=max(kernel.shape)))
    known = ~np.isnan(values)
    has_truth = not degradation.already and known.all()
    if erased is not None:
        known &= ~erased
    if not has_truth:
        problem = InverseProblem(values, kernel, known)
        return Observed(signal, problem, None, problem.estimated_noise)
    # This generator's stream is frozen, so a scene's data never change.
    random, noise = np.random.RandomState(degradation.seed), degradation.noise * float(np.ptp(signal.levels))
    data = InverseProblem(values, kernel).blurred(values) + noise * random.standard_normal(values.shape)
    known &= random.random_sample(values.shape) >= degradation.missing
    return Observed(signal, InverseProblem(data, kernel, known), values, noise)

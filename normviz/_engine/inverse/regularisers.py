"""The ways to tame an inverse problem: four penalties, truncation and early stopping."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.text import number, tr
from normviz._engine.inverse.operators import Differences, Identity, Operator, dot, lengths, reciprocal
from normviz._engine.inverse.problem import InverseProblem
from normviz._engine.parameters import Parametrised

_FAINTEST = 1e-9  # the least σ², as a share of the greatest, that a slider reaches


@dataclass(frozen=True)
class Regulariser(Parametrised):
    """Where it `is_penalty`, αΩ is added to the misfit and `formula` is Ω. Else Ω only measures x."""

    operator: ClassVar[Operator] = Identity()
    is_penalty: ClassVar[bool] = True
    counts_steps: ClassVar[bool] = False  # whether α stands for a number of steps
    cuts_at_root_alpha: ClassVar[bool] = False  # whether it keeps the cosines with σ above √α, roughly
    filter_formula: ClassVar[str] = ""  # in plain text, for a heading

    @property
    def name(self) -> str:
        return self.title()

    def value(self, x: Floats) -> float:
        """Ω(x)."""
        field = self.operator(x)
        return dot(field, field) / 2

    def filter(self, problem: InverseProblem, alpha: float) -> Floats | None:
        """The share that it keeps of each cosine of K⁻¹b, with no mask. None if it is not linear."""
        return None

    @abstractmethod
    def alpha_range(self, problem: InverseProblem) -> tuple[float, float]:
        """From where it does next to nothing, to where it leaves next to nothing."""

    def setting(self, alpha: float) -> str:
        """α, in words."""
        return f"α = {number(alpha)}"


def _least_square(problem: InverseProblem) -> float:
    """Of the singular values that matter."""
    return max(float((problem.spectrum**2).min()), _FAINTEST * problem.gain**2)


@dataclass(frozen=True)
class Quadratic(Regulariser):
    """½‖Lx‖², Tikhonov's."""

    def filter(self, problem: InverseProblem, alpha: float) -> Floats:
        squares = problem.spectrum**2
        with np.errstate(over="ignore"):
            return squares * reciprocal(squares + alpha * self.operator.spectrum(problem.shape))

    def alpha_range(self, problem: InverseProblem) -> tuple[float, float]:
        roughness = self.operator.spectrum(problem.shape)
        smoothest = float(roughness[roughness > 0].min(initial=1.0))
        low = max(
            1e-3 * _least_square(problem),
            _FAINTEST * problem.gain**2 * (1 + 999 * (problem.mask is not None)),
        )
        return low, 10 * problem.gain**2 / smoothest**0.75


@dataclass(frozen=True)
class SumOfLengths(Regulariser):
    """Σᵢ‖(Lx)ᵢ‖₂, which sets many of them to zero."""

    stiffness: ClassVar[float]  # ADMM's first ρ, as a multiple of α over the data's range

    def value(self, x: Floats) -> float:
        return float(lengths(self.operator(x)).sum())

    def alpha_range(self, problem: InverseProblem) -> tuple[float, float]:
        unit = 10.0 ** round(math.log10(problem.gain * self.scale(problem)))
        return (1e-6 if problem.blurs else 1e-4) * unit, 3 * unit

    @abstractmethod
    def scale(self, problem: InverseProblem) -> float:
        """The size of what it measures."""


@dataclass(frozen=True)
class Tikhonov(Quadratic):
    id = "ridge"
    formula = r"\frac{1}{2}\|x\|_2^2"
    filter_formula = "σᵢ²/(σᵢ² + α)"
    cuts_at_root_alpha = True

    @classmethod
    def title(cls) -> str:
        return tr("Ridge (L2)")


@dataclass(frozen=True)
class Smoothness(Quadratic):
    id = "smooth"
    formula = r"\frac{1}{2}\|Dx\|_2^2"
    filter_formula = "σᵢ²/(σᵢ² + αdᵢ²)"
    operator = Differences()

    @classmethod
    def title(cls) -> str:
        return tr("Smoothness")


@dataclass(frozen=True)
class Sparsity(SumOfLengths):
    id = "lasso"
    formula = r"\|x\|_1"
    stiffness = 1.0

    @classmethod
    def title(cls) -> str:
        return tr("Lasso (L1)")

    def scale(self, problem: InverseProblem) -> float:
        return float(np.abs(problem.data).max()) or 1.0


@dataclass(frozen=True)
class TotalVariation(SumOfLengths):
    id = "tv"
    formula = r"\sum\nolimits_i \|(Dx)_i\|_2"
    operator = Differences()
    stiffness = 20.0

    @classmethod
    def title(cls) -> str:
        return tr("Total variation")

    def scale(self, problem: InverseProblem) -> float:
        return problem.spread

    def alpha_range(self, problem: InverseProblem) -> tuple[float, float]:
        low, high = super().alpha_range(problem)
        # A signal's plateaus have only two ends to be pulled by, so they hold out for longer.
        return (10 * low, 10 * high) if len(problem.shape) == 1 else (low, high)


@dataclass(frozen=True)
class Truncation(Regulariser):
    """Least squares among the cosines with σ² ≥ α, which are those that ridge keeps half of or more."""

    id = "truncation"
    formula = r"x = \sum\nolimits_{\sigma_i^2 \geq \alpha} \frac{u_i^T b}{\sigma_i} v_i"
    filter_formula = "[σᵢ² ≥ α]"
    cuts_at_root_alpha = True
    is_penalty = False

    @classmethod
    def title(cls) -> str:
        return tr("Truncation")

    def filter(self, problem: InverseProblem, alpha: float) -> Floats:
        return np.asarray(1.0 * ((problem.spectrum**2 >= alpha * (1 - 1e-12)) & (problem.spectrum != 0)))

    def alpha_range(self, problem: InverseProblem) -> tuple[float, float]:
        return max(_least_square(problem) / 100, _FAINTEST * problem.gain**2), problem.gain**2


@dataclass(frozen=True)
class EarlyStopping(Regulariser):
    """1/α steps of gradient descent on the misfit alone, from 0 and at the rate 1/σ₁²: Landweber's method."""

    id = "early-stopping"
    formula = r"x_{k+1} = x_k - \nabla L, \;\; k = 1/\alpha"
    filter_formula = "1 − (1 − σᵢ²)ᵏ"
    cuts_at_root_alpha = True
    is_penalty = False
    counts_steps = True

    @classmethod
    def title(cls) -> str:
        return tr("Early stopping")

    def filter(self, problem: InverseProblem, alpha: float) -> Floats:
        shares = (problem.spectrum / problem.gain) ** 2
        if math.isinf(steps := steps_at(alpha)):
            return np.asarray(1.0 * (shares > 0))
        return np.asarray(-np.expm1(min(steps, 1e300) * np.log1p(-np.minimum(shares, 1 - 1e-16))))

    def alpha_range(self, problem: InverseProblem) -> tuple[float, float]:
        """With a mask each step must really be taken."""
        return 1e-7 if problem.mask is None else 1e-3, 1.0

    def setting(self, alpha: float) -> str:
        return tr("step {step}").format(step=number(steps_at(alpha), 6))


def steps_at(alpha: float) -> float:
    return float(round(1 / alpha)) if alpha > 1e-300 else math.inf


REGULARISERS: list[type[Regulariser]] = [
    Tikhonov,
    Smoothness,
    Sparsity,
    TotalVariation,
    Truncation,
    EarlyStopping,
]


def make_regulariser(id: object, kinds: list[type[Regulariser]] = REGULARISERS) -> Regulariser:
    kind = next((kind for kind in kinds if isinstance(id, str) and kind.id == id), None)
    if kind is None:
        message = tr(
            "There is no penalty called {name} for a signal or a picture. The penalties are: {known}."
        )
        raise NormvizError(message.format(name=repr(id), known=", ".join(kind.id for kind in kinds)))
    return kind()

"""What the solvers of a restoration have in common."""

from abc import ABC, abstractmethod

from normviz._base.arrays import Floats

SMALL = 4096  # samples; up to here a step costs little more than Python's own overhead


class Solver(ABC):
    """It stands at its first guess until it is advanced."""

    is_finished = False  # further steps would change nothing

    @abstractmethod
    def advance(self, steps: int) -> None: ...

    @abstractmethod
    def estimate(self) -> Floats:
        """The present x."""

    @abstractmethod
    def gap(self, x: Floats, wanted: float) -> float | None:
        """At most how far the objective at that x is above its least; None if nothing is being minimised.

        It may spare itself the search for a close bound where that would still be above `wanted`.
        """

"""See what regularisation does. Importing this package loads no Qt."""

from normviz._base.errors import NormvizError

__all__ = ["NormvizError"]

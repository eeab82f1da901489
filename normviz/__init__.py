"""See what regularisation does. Importing this package loads no Qt."""

from normviz._api.fitting import fit, fit_path
from normviz._api.loading import load
from normviz._api.min_norm import min_norm
from normviz._api.plotting import plot, show
from normviz._api.restoring import restore
from normviz._api.validation import cross_validate
from normviz._base.errors import NormvizError

__all__ = ["NormvizError", "cross_validate", "fit", "fit_path", "load", "min_norm", "plot", "restore", "show"]

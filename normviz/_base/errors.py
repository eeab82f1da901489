"""The one exception that users are meant to see."""

from normviz._base.notices import Notice
from normviz._base.text import tr


class NormvizError(ValueError):
    """A refusal. Its message names the cause, in words fit to show."""


def describe(error: Exception) -> str:
    """What to tell the user of a refusal, with any remedies, or of an error that nobody expected."""
    if isinstance(error, NormvizError):
        return error.args[0] if error.args and isinstance(error.args[0], Notice) else str(error)
    if isinstance(error, MemoryError):
        return tr("There is not enough memory for this. Use fewer rows or columns.")
    return tr("Something went wrong in normviz itself ({kind}: {detail}).").format(
        kind=type(error).__name__, detail=error
    )

"""The one exception that users are meant to see."""

from normviz._base.text import tr


class NormvizError(ValueError):
    """A refusal. Its message names the cause, in words fit to show."""


def describe(error: Exception) -> str:
    """What to tell the user of a refusal, or of an error that nobody expected."""
    if isinstance(error, NormvizError):
        return str(error)
    if isinstance(error, MemoryError):
        return tr("There is not enough memory for this. Use fewer rows or columns.")
    return tr("Something went wrong in normviz itself ({kind}: {detail}).").format(
        kind=type(error).__name__, detail=error
    )

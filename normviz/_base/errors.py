"""The one exception that users are meant to see."""


class NormvizError(ValueError):
    """A refusal. Its message names the cause, in words fit to show."""

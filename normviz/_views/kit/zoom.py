"""The part of one axis that is on show. `home` is the range that the view itself asked for."""

Range = tuple[float, float]
_CLOSEST, _FURTHEST = 1e-4, 3.0  # as shares of home


def length(span: Range) -> float:
    return span[1] - span[0]


def union(spans: list[Range]) -> Range:
    return min(low for low, _ in spans), max(high for _, high in spans)


def scaled(window: Range, home: Range, about: float, factor: float) -> Range | None:
    """None is home, where the wheel stops for a notch on its way past."""
    share = length(window) / length(home)
    if (share < 0.99 <= share * factor) or (share * factor <= 1.01 < share):
        return None
    factor = min(max(factor, min(_CLOSEST / share, 1)), max(_FURTHEST / share, 1))
    return shifted((about + factor * (window[0] - about), about + factor * (window[1] - about)), home, 0)


def shifted(window: Range, home: Range, distance: float) -> Range:
    """No further than leaves some of home in sight."""
    overlap = min(length(window), length(home)) / 4
    distance = min(max(distance, home[0] + overlap - window[1]), home[1] - overlap - window[0])
    return window[0] + distance, window[1] + distance


def still_suits(window: Range, home: Range) -> bool:
    """Whether a window that was chosen for an earlier home shows something of this one."""
    overlaps = window[0] < home[1] and home[0] < window[1]
    return overlaps and _CLOSEST / 10 < length(window) / length(home) < 10 * _FURTHEST

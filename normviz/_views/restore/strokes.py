"""What a stroke of the mouse does to a signal or a picture. Its ends are counted in samples from 0."""

from dataclasses import replace

import numpy as np

from normviz._base.arrays import Floats
from normviz._data.signals import Signal
from normviz._model.scene import Scene

_BRUSH = 1 / 64  # its radius, as a share of the longer side


def _signal_in(scene: Scene, shape: tuple[int, ...]) -> Signal | None:
    """None while other data are on their way."""
    source = scene.subject.source
    return source if isinstance(source, Signal) and source.values.shape == shape else None


def erased(scene: Scene, shape: tuple[int, ...], start: Floats, end: Floats) -> Scene:
    """Linked αs come apart, since to match them again takes a second."""
    if _signal_in(scene, shape) is None:
        return scene
    offsets, along = np.moveaxis(np.indices(shape), 0, -1) - start, end - start
    share = np.clip(offsets @ along / max(float(along @ along), 1e-12), 0, 1)
    under = np.linalg.norm(offsets - share[..., None] * along, axis=-1) <= max(_BRUSH * max(shape), 0.75)
    subject = scene.signal.with_erased(under)
    return scene if subject == scene.subject else replace(scene, subject=subject).with_link(False)


def redrawn(scene: Scene, length: int, start: Floats, end: Floats) -> Scene:
    """Each end is a sample and a value."""
    (first, low), (last, high) = sorted([start.tolist(), end.tolist()])
    places = np.arange(max(round(first), 0), min(round(last) + 1, length))
    if (signal := _signal_in(scene, (length,))) is None or not len(places):
        return scene
    values = signal.values.copy()
    values[places] = np.interp(places, [first, last], [low, high])
    return scene.with_subject(source=replace(signal, values=values))

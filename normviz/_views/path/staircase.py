"""How many coefficients are not zero, against α, with the models laid over one another."""

from collections.abc import Callable

import numpy as np

from normviz._base.text import tr
from normviz._model.scene import MOST_MODELS, Edit
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Rules
from normviz._views.kit.plot import Layer, Plot, padded
from normviz._views.kit.theme import MODEL_DASHES
from normviz._views.overlay import AlphaGrips
from normviz._views.path.picture import PathPicture

_MOST_SKIPPED_NAMED = 4


class Staircase:
    def __init__(self, plot: Plot, edit: Callable[[Edit], None]) -> None:
        self.plot, theme = plot, plot.theme
        with plot.backdrop():
            self.skipped = Rules(plot, theme.ink, dash="dashed")
            self.jumps = [Lines(plot, theme.model(at), 1.2, dash="dotted") for at in range(MOST_MODELS)]
            self.stairs = [Lines(plot, theme.model(at), 3, dash=dash) for at, dash in enumerate(MODEL_DASHES)]
            self.labels = Labels(plot, avoid=self.stairs)
        for risers in self.jumps:
            risers.decorative = True
        self.grips = AlphaGrips(plot, edit)
        plot.set_axis("bottom", "α", log=True)
        plot.set_axis("left", tr("number of non-zero coefficients"), whole=True)

    def draw(self, picture: PathPicture) -> list[tuple[Layer, str]]:
        """Returns its entries in the key."""
        every = [each.curves for each in picture.models]
        for place, (stairs, jumps) in enumerate(zip(self.stairs, self.jumps, strict=True)):
            treads = every[place].treads if place < len(every) else np.empty((0, 2, 2))
            stairs.set(treads, names=picture.names[place : place + 1])
            jumps.set(np.stack([treads[:-1, 1], treads[1:, 0]], axis=1))
        span = padded([each.axis.span for each in every], 0)
        top = max(1.0, *(float(each.treads[..., 1].max()) for each in every))
        self.plot.frame(span, (-0.04 * top, 1.1 * top))
        skipped = picture.curves.skipped
        self.skipped.set(y=skipped)
        self.labels.set(
            Label(tr("no α gives size {size}").format(size=size), span[0], size, sides="ne", gap=8)
            for size in skipped[:_MOST_SKIPPED_NAMED]
        )
        models = dict(enumerate(picture.models))
        self.grips.set(
            {place: (each.curves.axis, each.fit) for place, each in models.items()},
            picture.current,
            span,
            {
                place: np.array([np.clip(each.x, *span), np.count_nonzero(each.fit.weights)])
                for place, each in models.items()
            },
        )
        return list(zip(self.stairs, picture.names, strict=False)) if len(every) > 1 else []

"""α and the noise, on a 256 × 256 picture and on a signal."""

from normviz._engine.inverse.regularisers import Tikhonov
from normviz._model.slides import SIGNAL_ARRANGEMENT
from tests.benchmarks.frames import ALPHA, Drag, sliding
from tests.views.showing import signal

CAMERA = signal("camera", alpha=6e-4)
SCENES = {
    "camera, total variation": CAMERA,
    "camera, ridge": signal("camera", "ridge", 0.01),
    "camera, total variation linked to ridge": CAMERA.with_added_model(Tikhonov()),
    "camera, total variation, half missing": signal("camera", alpha=6e-4, missing=0.5),
    "steps, total variation": signal("steps", alpha=0.1),
}
DRAGS = [
    *(Drag(f"restore, α: {name}", scene, SIGNAL_ARRANGEMENT, ALPHA) for name, scene in SCENES.items()),
    Drag(
        "restore, noise: camera, total variation",
        CAMERA,
        (("restore",),),
        sliding(lambda driver: driver.window.signal_panel.noise_dial.slider),
    ),
]

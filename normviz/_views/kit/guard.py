"""An exception that leaves an item's `paint` takes the whole process down, so none may."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from PySide6.QtGui import QPainter

_log = logging.getLogger(__name__)


def guarded(paint: Callable[[Any, QPainter], None]) -> Callable[..., None]:
    @wraps(paint)
    def guarded_paint(item: Any, painter: QPainter, *_: object) -> None:
        try:
            paint(item, painter)
        except Exception as error:
            _log.exception("%s failed to paint", type(item).__name__)
            for figure in item.scene().views():
                figure.paint_failed.emit(error)

    return guarded_paint

"""The control of one parameter of a loss or a penalty, made from its declaration."""

import math

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QToolButton, QWidget

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.parameters import Parameter
from normviz._views.kit.controls import Dial, configured, dial_between, plain_tip

_DECADES = 2  # that the slider of an unbounded parameter reaches on each side of its default


class ParameterControl(QWidget):
    """A slider, and a box for any other value. One that the data can choose has a button to let them."""

    changed = Signal(object)  # a number, the text that was typed, or None for the data's choice

    def __init__(self, parameter: Parameter, default: float | None) -> None:
        """A `default` of None is the data's."""
        super().__init__()
        self._low = parameter.low
        self._middle = parameter.low + 1 if default is None else default
        bounded = math.isfinite(parameter.high)
        self._dial = dial_between(parameter.low, parameter.high) if bounded else Dial(self._share, self._at)
        self._dial.readout.hide()
        self._dial.changed.connect(self.changed.emit)
        self.slider = configured(self._dial.slider, accessibleName=parameter.symbol, minimumWidth=50)
        self.box = configured(QLineEdit(), accessibleName=parameter.symbol, placeholderText=tr("auto"))
        self.box.setFixedWidth(self.fontMetrics().horizontalAdvance("0.000000") + 6)
        self.box.editingFinished.connect(self._take_typed)
        self.auto_button = configured(QToolButton(), text=tr("auto"), checkable=True)
        self.auto_button.setToolTip(tr("Choose {symbol} from the data").format(symbol=parameter.symbol))
        self.auto_button.clicked.connect(lambda auto: self.changed.emit(None if auto else self._middle))
        self.setToolTip(plain_tip(f"{parameter.symbol}: {parameter.about()}"))
        self.setFocusProxy(self.slider)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(2)
        row.addWidget(self._dial, 1)
        row.addWidget(self.box)
        row.addWidget(self.auto_button)
        self.auto_button.setVisible(default is None)

    def show_value(self, value: float | None, from_data: float | None) -> None:
        """A `value` of None stands for `from_data`, which may not be known yet."""
        if from_data is not None:
            self._middle = from_data
        shown = from_data if value is None else value
        self._dial.show_value(self._middle if shown is None else shown)
        self.auto_button.setChecked(value is None)
        if not (self.box.isModified() and self.box.hasFocus()):
            self.box.setText("" if shown is None else _short(shown))
            self.box.setCursorPosition(0)

    def _share(self, value: float) -> float:
        return 0.5 + math.log10((value - self._low) / (self._middle - self._low)) / (2 * _DECADES)

    def _at(self, share: float) -> float:
        beyond = (self._middle - self._low) * 10 ** (_DECADES * (2 * share - 1))
        return float(f"{self._low + float(f'{beyond:.2g}'):.12g}")

    def _take_typed(self) -> None:
        if self.box.isModified():  # else the box holds a rounded value, which must not replace the exact one
            self.box.setModified(False)
            self.changed.emit(self.box.text())


def _short(value: float) -> str:
    """A share just below 1 is not 1."""
    return f"{value:.10g}" if 0.999 < value < 1 else f"{value:.4g}"


def as_value(given: float | str | None, symbol: str) -> float | None:
    """What `ParameterControl.changed` gave. An empty box asks for the default."""
    if not isinstance(given, str):
        return given
    try:
        return float(given.replace("−", "-")) if given.strip() else None
    except ValueError:
        message = tr("{symbol} must be a number, such as 2.5 or 1e-3, not “{text}”.")
        raise NormvizError(message.format(symbol=symbol, text=given)) from None

"""Widgets bound to a part of the scene: they show its value, and ask for an edit when the user changes it."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from html import escape
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QScrollArea,
    QSlider,
    QSpinBox,
    QStyle,
    QStyleOptionSlider,
    QToolButton,
    QWidget,
)

from normviz._base.text import number
from normviz._model.allowed import allowed_for
from normviz._model.scene import Edit, Options, Scene
from normviz._views.kit.flow import FlowLayout

SomeWidget = TypeVar("SomeWidget", bound=QWidget)
SomeObject = TypeVar("SomeObject", bound=QObject)


@dataclass(frozen=True)
class Binding:
    read: Callable[[Scene], Any]
    write: Callable[[Scene, Any], Scene]
    allowed: Any = None  # an `Allowed`, where the control takes its range from that
    name: str = ""  # of the option, by which a slide asks for the control


def option(kind: type[Options], name: str) -> Binding:
    return Binding(
        lambda scene: getattr(scene.options_of(kind), name),
        lambda scene, value: scene.with_options(kind, **{name: value}),
        allowed_for(kind, name),
        name,
    )


def configured(widget: SomeObject, **properties: object) -> SomeObject:
    """Set Qt properties. PySide's constructors take inherited ones too, but its type stubs do not."""
    for name, value in properties.items():
        if not widget.setProperty(name, value):
            raise AttributeError(f"{type(widget).__name__} cannot take {name}={value!r}")
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    area = configured(QScrollArea(), widgetResizable=True)
    area.setFrameShape(QScrollArea.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def plain_label(text: str = "", *, wrap: bool = False) -> QLabel:
    """A label that never takes a user's words for HTML."""
    label = QLabel(text, textFormat=Qt.TextFormat.PlainText)
    label.setWordWrap(wrap)
    return label


def plain_tip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so make it HTML that says just this."""
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>"


class Choice(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.values: list[Any] = []
        self._offered: list[tuple[Any, str]] = []
        self._names: tuple[str, ...] = ()
        self.setMaxVisibleItems(24)
        # A long name must not widen the dock, and thousands of names must not all be measured.
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def offer(self, items: Iterable[tuple[Any, str]]) -> None:
        offered = list(items)
        if offered != self._offered:
            self._offered, self.values = offered, [value for value, _ in offered]
            with QSignalBlocker(self):
                self.clear()
                self.addItems([text for _, text in offered])
            longest = max((len(text) for _, text in offered), default=0)
            self.setMinimumContentsLength(min(longest, 11))
            self.view().setMinimumWidth(min(longest + 4, 60) * self.fontMetrics().averageCharWidth())
            self.updateGeometry()

    def offer_names(self, names: tuple[str, ...]) -> None:
        """Like `offer`, but free when called again with the same tuple, as on each frame of a drag."""
        if names is not self._names:
            self._names = names
            self.offer((name, name) for name in names)

    def show_value(self, value: Any) -> None:
        with QSignalBlocker(self):
            self.setCurrentIndex(self.values.index(value) if value in self.values else -1)


class Slider(QSlider):
    """A press on the groove brings the handle there, and begins a drag."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.initStyleOption(look := QStyleOptionSlider())
        part = self.style().hitTestComplexControl(
            QStyle.ComplexControl.CC_Slider, look, event.position().toPoint(), self
        )
        if event.buttons() == Qt.MouseButton.LeftButton and part != QStyle.SubControl.SC_SliderHandle:
            self.setSliderDown(True)  # so that the jump and the drag are one step of undo
            middle = Qt.MouseButton.MiddleButton  # which is Qt's own button for this
            event = QMouseEvent(
                event.type(), event.position(), event.globalPosition(), middle, middle, event.modifiers()
            )
        super().mousePressEvent(event)


class Dial(QWidget):
    """A slider with its value written beside it. The two functions map a value to 0…1 and back."""

    changed = Signal(float)
    STEPS = 200

    def __init__(self, to_share: Callable[[float], float], from_share: Callable[[float], float]) -> None:
        super().__init__()
        self._to_share, self._from_share = to_share, from_share
        self._value, self._unit = 0.0, 1.0
        self.slider = configured(Slider(), maximum=self.STEPS, singleStep=2, pageStep=20, minimumWidth=80)
        self.slider.valueChanged.connect(lambda step: self.changed.emit(from_share(step / self.STEPS)))
        self.readout = plain_label()
        self.readout.setMinimumWidth(self.fontMetrics().horizontalAdvance("0.000"))
        self.setFocusProxy(self.slider)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(0)
        self._grid.addWidget(self.slider, 0, 0)
        self._grid.addWidget(self.readout, 0, 1)
        self._grid.setColumnStretch(0, 1)

    def put_beneath(self, scale: QWidget) -> None:
        self._grid.addWidget(scale, 1, 0)

    def set_unit(self, unit: float) -> None:
        """For a relative value, which is then written out in full."""
        self._unit = unit
        self.readout.setText(number(self._value * unit))

    def show_value(self, value: float) -> None:
        self._value = value
        self.set_unit(self._unit)
        # Several steps may round to one value; moving the slider back would trap the arrow keys.
        if self._from_share(self.slider.value() / self.STEPS) != value:
            with QSignalBlocker(self.slider):
                self.slider.setValue(round(self._to_share(value) * self.STEPS))


def dial_between(low: float, high: float, *, log: bool = False) -> Dial:
    if log:
        return Dial(
            lambda value: math.log(max(value, low) / low) / math.log(high / low),
            lambda share: float(f"{low * (high / low) ** share:.2g}"),
        )
    decimals = 2 - math.floor(math.log10(high - low))
    return Dial(
        lambda value: (value - low) / (high - low), lambda share: round(low + share * (high - low), decimals)
    )


def _labelled(label: str, widget: QWidget) -> QWidget:
    row = QHBoxLayout(holder := QWidget())
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(4)
    if label:
        row.addWidget(plain_label(label))
    row.addWidget(widget)
    return holder


class Controls(QWidget):
    """A wrapping row of controls above a figure or, with `form`, a column of them for a panel."""

    edited = Signal(object)  # an Edit

    def __init__(self, *, form: bool = False) -> None:
        super().__init__()
        self._layout = QFormLayout(self) if form else FlowLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        if isinstance(self._layout, QFormLayout):
            self._layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
            self._layout.setVerticalSpacing(4)
        self._holders: dict[QWidget, QWidget] = {}
        self._names: dict[QWidget, str] = {}
        self._inapplicable: set[QWidget] = set()
        self._only: Collection[str] | None = None
        self.fold_button: QToolButton | None = None
        self._foldable: set[QWidget] = set()
        self._showers: list[Callable[[Scene], None]] = []

    def show_scene(self, scene: Scene) -> None:
        for show in self._showers:
            show(scene)

    def add(self, label: str, widget: SomeWidget, name: str = "") -> SomeWidget:
        """`name` is that of the option that it sets."""
        self._names[widget] = name
        if label:
            widget.setAccessibleName(label)
        if isinstance(self._layout, QFormLayout):
            self._layout.addRow(label, widget) if label else self._layout.addRow(widget)
        else:
            self._holders[widget] = _labelled(label, widget)
            self._layout.addWidget(self._holders[widget])
        if self.fold_button is not None:
            self._foldable.add(widget)
            self.offer(widget, True)
        return widget

    def offer(self, widget: QWidget, applies: bool) -> None:
        """Show a control, with its label, only where it applies."""
        self._inapplicable.discard(widget) if applies else self._inapplicable.add(widget)
        folded = widget in self._foldable and not (self.fold_button and self.fold_button.isChecked())
        wanted = not folded if self._only is None else self._names[widget] in self._only
        shown = applies and wanted
        if not isinstance(self._layout, QFormLayout):
            self._holders[widget].setVisible(shown)
        elif self._layout.isRowVisible(widget) != shown:
            self._layout.setRowVisible(widget, shown)

    def offer_only(self, names: Collection[str] | None) -> None:
        """Hide the controls of all other options. None brings them back."""
        if names != self._only:
            self._only = names
            self._offer_again()

    def fold(self, text: str, in_use: Callable[[Scene], bool] = lambda _: False) -> QToolButton:
        """Hide the controls that are added from here on, until it is clicked or a scene comes to use one."""
        button = configured(QToolButton(), text=text, objectName="fold", checkable=True, autoRaise=True)
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setArrowType(Qt.ArrowType.RightArrow)
        self.fold_button, was_in_use = self.add("", button), False

        def unfold(shown: bool) -> None:
            button.setArrowType(Qt.ArrowType.DownArrow if shown else Qt.ArrowType.RightArrow)
            self._offer_again()

        def show(scene: Scene) -> None:
            nonlocal was_in_use
            if (now := in_use(scene)) and not was_in_use:
                button.setChecked(True)
            was_in_use = now

        button.toggled.connect(unfold)
        self._showers.append(show)
        return button

    def _offer_again(self) -> None:
        for widget in self._names:
            self.offer(widget, widget not in self._inapplicable)

    @property
    def names(self) -> set[str]:
        """Of the options that have a control."""
        return set(self._names.values()) - {""}

    @property
    def labels(self) -> dict[str, str]:
        """For each of `names`, the words on its controls."""
        labels: dict[str, list[str]] = {}
        for widget, name in self._names.items():
            if name:
                labels.setdefault(name, []).append(widget.accessibleName() or widget.property("text") or name)
        return {name: " / ".join(dict.fromkeys(words)) for name, words in labels.items()}

    def offer_where(self, widget: QWidget, applies: Callable[[Scene], bool]) -> None:
        self._showers.append(lambda scene: self.offer(widget, applies(scene)))

    def choice(self, label: str, items: Iterable[tuple[Any, str]], binding: Binding) -> Choice:
        box = self.add(label, Choice(), binding.name)
        box.offer(items)
        if box.count():
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        box.currentIndexChanged.connect(lambda index: self._write(binding, box.values[index]))
        self._showers.append(lambda scene: box.show_value(binding.read(scene)))
        return box

    def toggle(self, text: str, binding: Binding) -> QCheckBox:
        box = self.add("", QCheckBox(text), binding.name)
        box.clicked.connect(lambda: self._write(binding, box.isChecked()))
        self._showers.append(lambda scene: box.setChecked(binding.read(scene)))
        return box

    def dial(self, label: str, dial: Dial, binding: Binding) -> Dial:
        self.add(label, dial, binding.name).slider.setAccessibleName(label)
        dial.changed.connect(lambda value: self._write(binding, value))
        self._showers.append(lambda scene: dial.show_value(binding.read(scene)))
        return dial

    def number(self, label: str, binding: Binding, *, log: bool = False) -> QWidget:
        """The control that suits an option's declared range."""
        low, high = binding.allowed.low, binding.allowed.high
        if binding.allowed.whole:
            return self.count(label, low, high, binding)
        return self.dial(label, dial_between(low, high, log=log), binding)

    def count(self, label: str, low: int, high: int, binding: Binding) -> QSpinBox:
        box = self.add(
            label, configured(QSpinBox(minimum=low, maximum=high), keyboardTracking=False), binding.name
        )
        box.valueChanged.connect(lambda value: self._write(binding, value))

        def show(scene: Scene) -> None:
            if box.value() != (value := binding.read(scene)):
                with QSignalBlocker(box):
                    box.setValue(value)

        self._showers.append(show)
        return box

    def menu(self, text: str, items: Iterable[tuple[Any, str]], binding: Binding) -> dict[Any, QAction]:
        """Ticks for a tuple of values. One more than is allowed unticks the oldest."""
        most = binding.allowed.most
        button = self.add("", QPushButton(text), binding.name)
        menu = QMenu(button)
        button.setMenu(menu)
        actions = {value: menu.addAction(name) for value, name in items}

        def switched(scene: Scene, value: Any) -> Scene:
            now = binding.read(scene)
            return binding.write(
                scene, tuple(each for each in now if each != value) if value in now else (*now, value)[-most:]
            )

        def show(scene: Scene) -> None:
            for value, action in actions.items():
                action.setChecked(value in binding.read(scene))

        for value, action in actions.items():
            action.setCheckable(True)
            action.triggered.connect(
                lambda _=False, value=value: self.edited.emit(lambda scene: switched(scene, value))
            )
        self._showers.append(show)
        return actions

    def button(self, text: str, edit: Edit, name: str = "") -> QPushButton:
        button = self.add("", QPushButton(text), name)
        button.clicked.connect(lambda: self.edited.emit(edit))
        return button

    def _write(self, binding: Binding, value: Any) -> None:
        self.edited.emit(lambda scene: binding.write(scene, value))

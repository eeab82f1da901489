"""What `scene.json` holds. These names are the format: they follow no renaming elsewhere in the code."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from normviz._model.exercises import Exercise

FORMAT = "normviz"
# A new field with a default needs no new version. Any other change to the meaning of a file raises this, with
# a step in `migration.py`.
VERSION = 2

CONTENTS = "scene.json"
MOST_CONTENTS_BYTES = 200_000_000
MOST_NUMBER_BYTES = 2_000_000_000  # in all of a file's tables together
MOST_SLIDES = 1000
NUMBERS, WHOLE_NUMBERS = "<f8", "<i4"

Count = Annotated[int, Meta(ge=0)]


class Part(Struct, kw_only=True, forbid_unknown_fields=True):
    pass


class ColumnPart(Part):
    name: str
    kind: Literal["number", "category", "label", "date", "empty", "mixed"]
    levels: list[str]
    fault: str


class OriginPart(Part):
    """The sample or generator that made a table, with the generator's settings."""

    sample: str
    settings: dict[str, Any]


class TablePart(Part):
    title: str
    origin: OriginPart | None
    rows: Count
    columns: Annotated[list[ColumnPart], Meta(min_length=1)]
    values: str  # the member that holds them, one column after another
    notices: list[str]
    target: str | None
    left_out: list[str]
    degree: Annotated[int, Meta(ge=1)]
    offset: str | None = None
    loss: str | None = None


class SelectionPart(Part):
    target: str | None
    drop: tuple[str, ...]
    include: tuple[str, ...]
    keep: tuple[str, ...] | None
    degree: int | None
    test_share: float
    test_seed: int
    weights: str | None = None
    offset: str | None = None
    factors: tuple[tuple[str, float], ...] = ()
    folds: str | None = None
    missing: Literal["drop", "fill"] = "drop"
    na: tuple[str, ...] = ()
    log: tuple[str, ...] = ()
    positive: str | None = None
    baseline: tuple[tuple[str, str], ...] = ()
    groups: tuple[tuple[str, int], ...] = ()


class TableSubjectPart(Part, tag_field="kind", tag="table"):
    table: Count
    selection: SelectionPart
    folds: Annotated[int, Meta(ge=0, lt=2**31)]
    fold_seed: Annotated[int, Meta(ge=0, lt=2**32)]
    pair: tuple[str, str] | None
    picked: str | None
    test_rows: str  # the member that lists the table's held-out rows
    fold_labels: str | None  # the member with each training row's fold, where the folds could be made
    metric: str | None = None


class SignalPart(Part):
    title: str
    sample: str | None
    shape: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=2)]
    levels: tuple[float, float]
    values: str  # the member that holds them, one row after another
    notices: tuple[str, ...]


class DegradationPart(Part):
    blur: Literal["none", "gaussian", "box", "motion"]
    width: float
    noise: float
    missing: float
    seed: int
    already: bool


class SignalSubjectPart(Part, tag_field="kind", tag="signal"):
    signal: Count
    degradation: DegradationPart
    erased: bytes  # in base 64: a bit for each sample, or none at all


class TermPart(Part):
    """A loss or a penalty. A parameter that is not given has its default."""

    id: str
    parameters: dict[str, float] = {}


class ModelPart(Part):
    loss: TermPart | None  # None: the one that suits the target
    standardize: bool
    penalty: TermPart
    alpha: Annotated[float, Meta(ge=0, le=1.7e308)]


class SlidePart(Part):
    caption: str
    subject: TableSubjectPart | SignalSubjectPart
    models: list[ModelPart]
    views: tuple[tuple[str, ...], ...]  # of view instances, which also key `options`
    current: int = 0
    leader: int | None = None  # the model whose training loss the others keep. None: they are not linked
    options: dict[str, dict[str, Any]] = {}
    figure: dict[str, Any] = {}
    axes: dict[str, dict[str, Any]] = {}
    title: str = ""
    exercise: Exercise | None = None
    controls: tuple[str, ...] | None = None  # None: all


class Contents(Part):
    format: str
    version: int
    tables: list[TablePart]
    shown: SlidePart
    talk: Annotated[list[SlidePart], Meta(max_length=MOST_SLIDES)]
    signals: Annotated[list[SignalPart], Meta(max_length=MOST_SLIDES + 1)] = []
    title: str = ""  # of the talk

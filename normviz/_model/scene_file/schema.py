"""What `scene.json` holds. These names are the format: they follow no renaming elsewhere in the code."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

FORMAT = "normviz"
# Raise this whenever the meaning of a file changes, migrate older files in `reading.py`, and add a fixture.
VERSION = 1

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


class SelectionPart(Part):
    target: str | None
    drop: tuple[str, ...]
    include: tuple[str, ...]
    keep: tuple[str, ...] | None
    degree: int | None
    test_share: float
    test_seed: int


class SlidePart(Part):
    caption: str
    views: tuple[tuple[str, ...], ...]
    table: Count
    selection: SelectionPart
    loss: Literal["squared", "logistic"] | None
    standardize: bool
    penalty: str
    parameters: dict[Literal["p", "l1_ratio"], float]
    alpha: Annotated[float, Meta(ge=0, le=1.7e308)]
    folds: Annotated[int, Meta(ge=0, lt=2**31)]
    fold_seed: Annotated[int, Meta(ge=0, lt=2**32)]
    pair: tuple[str, str] | None
    picked: str | None
    options: dict[str, dict[str, Any]]
    test_rows: str  # the member that lists the table's held-out rows
    fold_labels: str | None  # the member with each training row's fold, where the folds could be made


class Contents(Part):
    format: str
    version: int
    tables: list[TablePart]
    shown: SlidePart
    talk: Annotated[list[SlidePart], Meta(max_length=MOST_SLIDES)]

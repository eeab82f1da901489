"""Row weights, offsets, penalty factors and groups, from a table's columns."""

from dataclasses import replace

import numpy as np
import pytest

from normviz import NormvizError
from normviz._data.dataset import Selection, prepare
from tests.data.tables import mentions, prepared, read

TEXT = """Survey of 2024

x,z,site,y,w,t
1.5,2,north,3,1,0.1
2.5,1,south,4,,0.2
3.5,7,west,1,2,0.3
4.5,3,north,0,0,0.4
5.5,9,south,8,3,
6.5,4,west,2,1.5,0.6
7.5,5,south,6,4,-0.7
"""


def chosen(text=TEXT, **selection):
    return prepared(text, Selection(**{"weights": "w", "offset": "t", **selection}))


def test_weights_and_offset_are_neither_features_nor_the_default_target():
    data = chosen(weights="W ")
    assert (data.target, data.names) == ("y", ("x", "z", "site=south", "site=west"))
    assert (data.roles["w"], data.roles["t"]) == ("weights", "offset")
    assert data.sample_weight.tolist() == [1, 2, 0, 1.5, 4]
    assert data.offset.tolist() == [0.1, 0.3, 0.4, 0.6, -0.7]
    assert mentions(data, "Dropped 2 of 7 rows", "“w”", "“t”")


def test_what_is_unused_is_none():
    data = prepared(TEXT, Selection(factors=(("x", 1),)))
    unused = data.sample_weight, data.sample_weight_test, data.offset, data.offset_test, data.penalty_factor
    assert unused == (None,) * 5


def test_rows_keep_their_weights_offsets_and_names_when_others_are_dropped_or_held_out():
    data = prepare(read(TEXT), Selection(weights="w", offset="t"), test_rows=np.array([0, 5]))
    assert (data.sample_weight.tolist(), data.sample_weight_test.tolist()) == ([2, 0, 4], [1, 1.5])
    assert (data.offset.tolist(), data.offset_test.tolist()) == ([0.3, 0.4, -0.7], [0.1, 0.6])
    assert [data.row_name(row) for row in range(3)] == ["row 6", "row 7", "row 10"]


@pytest.mark.parametrize(
    ("text", "selection", "cause"),
    [
        (TEXT, {"weights": "t", "offset": None}, "“t” cannot be negative, but row 10 has -0.7"),
        (TEXT, {"weights": "site"}, "weights “site” must be a column of numbers, but row 4 has “north”"),
        (TEXT.replace("0.4", "oops"), {}, "offset “t” must be a column of numbers, but row 7 has “oops”"),
        (TEXT.replace("0.4", "inf"), {}, "offset “t” must be a column of numbers, but row 7 has “inf”"),
        (TEXT, {"target": "w"}, "“w” can be only one of"),
        (TEXT, {"offset": "w"}, "“w” can be only one of"),
        (TEXT, {"offset": "u"}, "no column “u”"),
        (TEXT, {"factors": (("x", -1),)}, "factor of “x” must be"),
        (TEXT, {"factors": (("x", np.nan),)}, "factor of “x” must be"),
        (TEXT, {"factors": (("sight", 0),)}, "no column “sight”"),
        (TEXT, {"factors": (("site=east", 0),)}, "no column “site=east”"),
    ],
    ids=lambda value: "" if "\n" in str(value) else str(value),
)
def test_refusals_name_their_cause(text, selection, cause):
    with pytest.raises(NormvizError, match=cause):
        chosen(text, **selection)


@pytest.mark.parametrize(
    ("factors", "expected"),
    [
        ({"x": 0}, {"x": 0}),
        ({"Site": 2}, {"site=south": 2, "site=west": 2}),
        ({"site=west": 0, "site": 2}, {"site=south": 2, "site=west": 0}),
        ({"x^2": 3, "x*z": 0.5, "z²": 0}, {"x²": 3, "x·z": 0.5, "z²": 0}),
    ],
)
def test_a_factor_reaches_a_column_s_own_features_and_not_its_powers(factors, expected):
    data = chosen(degree=2, factors=tuple(factors.items()))
    assert data.penalty_factor.tolist() == [expected.get(name, 1) for name in data.names]


def test_factors_outlive_their_features():
    data = chosen(keep=("z", "x"), factors=(("x^3", 2), ("site", 0), ("site=west", 2), ("z", 0)))
    assert data.penalty_factor.tolist() == [1, 0]
    assert mentions(data, "do nothing: “x³”, “site”, “site=west”")


def test_only_the_columns_of_a_category_share_a_group():
    assert chosen(degree=2).groups.tolist() == [0, 1, 2, 2, 3, 4, 5]
    assert chosen(keep=("z", "site=west")).groups.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("selection", "role", "loss"),
    [
        ({}, "offset", "poisson"),
        ({"drop": ("t",)}, "left out", "poisson"),
        ({"include": ("t",)}, "feature", "poisson"),
        ({"offset": "z"}, "feature", "poisson"),
        ({"target": "x"}, "feature", None),
        ({"target": "t"}, "target", None),
    ],
)
def test_a_table_s_own_offset_and_loss_go_with_its_own_target(selection, role, loss):
    data = prepare(replace(read(TEXT), target="y", offset="t", loss="poisson"), Selection(**selection))
    assert (data.roles["t"], data.default_loss) == (role, loss)

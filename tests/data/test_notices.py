"""What is pointed out, what is not, and that each remedy does what it says."""

import numpy as np
import pandas as pd
import pytest

import normviz
from normviz._base.notices import remedies_of
from normviz._data.dataset import Selection, prepare
from normviz._data.samples import SAMPLES
from normviz._data.sources import Frame

RANDOM = np.random.RandomState(0)
ROWS = 120
AGES = RANDOM.normal(50, 10, ROWS).round()


def offered(columns, **selection):
    table = Frame(pd.DataFrame({"x": np.sin(np.arange(ROWS)), "y": np.cos(np.arange(ROWS))} | columns)).read()
    notices = prepare(table, Selection("y", **selection)).notices
    return [remedy.flag for notice in notices for remedy in remedies_of(notice)]


def coded(values, *codes):
    return np.concatenate([codes, values[len(codes) :]])


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Observation", np.arange(ROWS) + 1),
        ("n", np.arange(ROWS)[::-1] + 501),
        ("n", np.delete(np.arange(ROWS + 3), [5, 9, 70])),
        ("n", RANDOM.permutation(ROWS) + 1),
        ("n", np.repeat(np.arange(40) + 101, 3)),
        ("n", np.tile(np.arange(40) + 1, 3)),
        ("patient_id", RANDOM.randint(1000, 1030, ROWS)),
        ("SubjectNo", RANDOM.randint(1, 9, ROWS)),
        ("who", [f"P{row % 30:03}" for row in range(ROWS)]),
        ("患者编号", RANDOM.randint(1, 40, ROWS)),
    ],
)
def test_a_counter_or_an_id_is_pointed_out_and_kept(name, values):
    assert offered({name: values}) == [f"--drop {name}"]
    assert offered({name: values}, drop=name) == []


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("year", np.arange(ROWS) + 1900),
        ("age", np.sort(AGES)),
        ("month", np.tile(np.arange(12) + 1, 10)),
        ("dose", np.repeat([1, 2, 3, 4], 30)),
        ("acid", RANDOM.randint(1, 30, ROWS)),
        ("index", RANDOM.normal(size=ROWS)),
        ("case", RANDOM.randint(0, 2, ROWS)),
        ("sign", RANDOM.choice([-1, 1], ROWS)),
        ("sign", RANDOM.choice([-1, 0, 1], ROWS)),
        ("score", coded(AGES + 20, 99, 99, 99)),
        ("celsius", np.arange(ROWS) * 7 % 23 - 1),
        ("age", coded(AGES, 999)),
        ("area", coded(AGES * 10, *[0] * 30)),
    ],
)
def test_an_ordinary_column_is_not(name, values):
    assert offered({name: values}) == []


@pytest.mark.parametrize(
    ("values", "flags"),
    [
        (coded(AGES, -99, -99), ["--na=-99"]),
        (coded(AGES, 999, 999, 998, 998), ["--na 999", "--na 998"]),
        (coded(AGES, -1, -1, -1), ["--na=-1"]),
        (coded(AGES * 100, -9, -9), ["--na=-9"]),
        (coded(AGES / 7, -999.9, -999.9), ["--na=-999.9"]),
        (coded(AGES % 5 + 1, 9, 9, 9), ["--na 9"]),
    ],
)
def test_a_missing_code_is_pointed_out(values, flags):
    assert offered({"a": values}) == flags


def test_gappy_columns_are_named_however_many():
    gappy = {f"g{place}": np.where(np.arange(ROWS) < 10, AGES, np.nan) for place in range(12)}
    assert offered(gappy) == ["--missing fill", " ".join(f"--drop {name}" for name in gappy)]


def test_a_target_of_codes_or_of_two_values_says_what_counts():
    assert offered({"y": np.arange(ROWS) % 3 + 1}) == ["--positive 1", "--positive 2", "--positive 3"]
    assert offered({"y": np.arange(ROWS) % 2 + 1}) == ["--positive 1"]
    assert offered({"y": ["no pain", "pain"] * 60}) == ['--positive "no pain"']
    assert offered({"y": np.arange(ROWS) % 2}) == offered({"y": AGES}) == []


@pytest.mark.parametrize("name", SAMPLES)
def test_no_sample_raises_a_false_alarm(name):
    remedies = [each for each in normviz.load(f"sample:{name}").notices if each.endswith("]")]
    assert [each[each.index("[") :] for each in remedies] == ['[Fill the gaps: missing="fill"]'] * (
        name == "penguins"
    )

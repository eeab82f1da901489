"""Gaps, codes, logarithms, classes, baselines and folds, against pandas and scikit-learn."""

import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Lasso
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import normviz
from normviz import NormvizError
from normviz._data.dataset import Selection, prepare
from normviz._data.sources import Frame, Pasted
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.scene import Scene
from tests.data.tables import mentions, prepared, read


@pytest.fixture
def frame():
    random = np.random.RandomState(0)
    made = pd.DataFrame(
        {
            "a": random.lognormal(size=60),
            "b": random.normal(size=60),
            "site": random.choice(["north", "south", "west"], 60),
        }
    )
    made["y"] = np.exp(np.log(made.a) - made.b + (made.site == "west") + 0.1 * random.normal(size=60))
    made.loc[::7, "a"], made.loc[3::10, "site"], made.loc[5, "y"] = np.nan, None, np.nan
    return made


def test_gaps_get_the_median_or_a_level_and_rows_without_a_target_go(frame):
    data, kept = normviz.load(frame, missing="fill"), frame.dropna(subset="y")
    assert data.names == ("a", "b", "site=south", "site=west", "site=(missing)")
    expected = [
        kept.a.fillna(kept.a.median()),
        kept.b,
        kept.site == "south",
        kept.site == "west",
        kept.site.isna(),
    ]
    np.testing.assert_array_equal(data.X, np.column_stack(expected))
    np.testing.assert_array_equal(data.encode(kept), data.X)
    assert len(normviz.load(frame).y) == len(frame.dropna())


def test_nothing_is_learnt_from_the_test_rows(frame):
    frame.loc[10, "site"], frame.loc[[1, 2, 4, 6], "a"] = "east", 1e6
    test = np.array([0, 1, 2, 4, 6, 10])
    data = prepare(Frame(frame).read(), Selection(missing="fill"), test)
    median = frame.drop(index=[*test, 5]).a.median()
    assert data.X_test[0, 0] == data.X[data.table_rows == 7, 0] == median
    assert data.names[2:] == ("site=south", "site=west", "site=(missing)")
    assert not data.X_test[-1, 2:].any() and mentions(data, "held-out", "site=east")


def test_each_fold_is_filled_from_the_others_and_a_column_gives_the_folds(frame):
    frame = frame.drop(columns="site").dropna(subset="y")
    folds = np.arange(len(frame)) % 4
    source = Frame(frame.assign(part=np.array(list("pqrs"))[folds]))
    queries = Queries(Scene.of(source, Selection("y", missing="fill", folds="part")))
    curve = Evaluator()(queries.validation)
    for place in (5, 30):
        lasso = Lasso(curve.alphas[place], tol=1e-12)
        pipeline = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), lasso)
        scores = cross_val_score(
            pipeline, frame[["a", "b"]], frame.y, cv=PredefinedSplit(folds), scoring="neg_mean_squared_error"
        )
        assert curve.mean[place] == pytest.approx(-scores.mean(), rel=1e-7)


def test_a_level_and_gaps_make_a_feature():
    text = "smokes,y\nyes,1\n,2\nyes,3\n,5\nyes,4\n"
    assert prepared(text, Selection(missing="fill")).X.ravel().tolist() == [0, 1, 0, 1, 0]


@pytest.mark.parametrize(
    ("cell", "na", "separator"),
    [("-99", -99, ","), ("-99.0", "-99", ","), ("Refused", ["refused"], ","), ("n.b.", "n.b.", ";")],
)
def test_a_declared_code_is_a_gap_among_numbers_and_among_levels(cell, na, separator):
    numbers = ["1.5", cell, "2.25", "1.125", cell, cell, cell, "3.5", "4.5"]
    levels = ["p", "q", "q", "p", "p", "q", "p", "q", cell]
    rows = [["x", "kind", "y"], *zip(numbers, levels, "123456789", strict=True)]
    if separator == ";":
        rows = [[each if each == cell else each.replace(".", ",") for each in row] for row in rows]
    data = prepared("".join(separator.join(row) + "\n" for row in rows), Selection(na=na))
    assert data.names == ("x", "kind=q")
    assert data.X.tolist() == [[1.5, 0], [2.25, 1], [1.125, 0], [3.5, 1]]


def test_a_code_that_no_cell_holds_is_reported():
    assert mentions(normviz.load("sample:longley", na=-99), "No cell holds “-99”")


def test_logarithms_are_named_and_reach_new_rows(frame):
    data, kept = normviz.load(frame, log=["A", "y"]), frame.dropna()
    assert data.names[:2] == ("log(a)", "b")
    np.testing.assert_array_equal(np.column_stack([data.X[:, 0], data.y]), np.log(kept[["a", "y"]]))
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(data)).encode(kept.iloc[:, ::-1]), data.X)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"log": "b"}, "“b” has no logarithm in row"),
        ({"log": "site"}, "“site” does not hold numbers"),
        ({"log": "y", "positive": 1}, "cannot both be logged"),
        ({"missing": "mean"}, "“drop” or “fill”"),
        ({"baseline": {"site": "east"}}, "no level “east”.*“north”, “south”, “west”"),
        ({"baseline": {"a": 1}}, r"no baseline.*categorical=\[\"a\"\]"),
        ({"baseline": "site=west"}, "must map each column"),
        ({"target": "site"}, 'positive="north"'),
        ({"target": "site", "positive": "east"}, "no level “east”"),
    ],
)
def test_a_choice_that_cannot_be_met_is_refused(frame, keywords, cause):
    with pytest.raises(NormvizError, match=cause):
        normviz.load(frame, **keywords)


def test_one_class_against_the_rest_and_a_chosen_baseline(frame):
    kept = frame.dropna()
    np.testing.assert_array_equal(
        normviz.load(frame, target="site", positive="South").y, kept.site == "south"
    )
    data = normviz.load(frame, baseline={"site": "west"})
    assert data.names[2:] == ("site=north", "site=south")
    np.testing.assert_array_equal(data.X[:, 2:], pd.get_dummies(kept.site)[["north", "south"]])
    np.testing.assert_array_equal(data.encode(kept), data.X)


@pytest.mark.parametrize(
    ("cells", "positive"), [([1, 2], 1.0), (["Died", "Lived"], "died"), ([False, True], False)]
)
def test_the_first_of_two_classes_can_count_as_one(cells, positive):
    data = normviz.load(pd.DataFrame({"x": [0.5, 1, 3, 2], "y": cells * 2}), positive=positive)
    assert data.y.tolist() == [1, 0, 1, 0]


TRAINING = "id,x,room,zone,t,y\n" + "".join(
    f"{row + 1},{1.5 + row},{['1A', '2A', 'B'][row % 3]},0{row % 2},{row + 0.5},{row % 5}.5\n"
    for row in range(12)
)


def new_rows(text, **selection):
    data = prepare(read(TRAINING, categorical=["zone"]), Selection(**selection))
    return data.encoding.apply(Pasted(text))


def test_a_few_new_rows_are_read_with_the_training_types():
    new = new_rows("zone,room,t,x,id\n01,2A,4,3,007\n", offset="t", log=["t", "y"], degree=2)
    assert new.X.tolist() == [[3, 1, 0, 1, 9]] and new.offset.tolist() == [np.log(4)]
    assert [(label.name, label.cell(0)) for label in new.labels] == [("id", "007")] and new.target_is_logged


def test_each_row_that_cannot_be_encoded_has_its_cause():
    text = "x,room,zone\n2,1a,0\n2,9Z,0\n,B,1\n0,B,1\nlow,B,1\n2,,1\n-99,B,1\n1,B,1\n"
    new = new_rows(text, drop="t", log="x", na="-99")
    assert new.rows.tolist() == [0, 7] and new.X.tolist() == [[np.log(2), 0, 0, 0], [0, 0, 1, 1]]
    causes = ["“9Z”", "“x” is missing", "no logarithm", "“low”", "“room” is missing", "“x” is missing"]
    assert list(new.causes) == [1, 2, 3, 4, 5, 6]
    assert all(part in cause for part, cause in zip(causes, new.causes.values(), strict=True))
    filled = new_rows(text, drop="t", na="-99", missing="fill")
    assert list(filled.causes) == [1, 4, 5] and filled.X[1, 0] == 7


def test_encode_names_what_it_refuses(frame, tmp_path):
    data = normviz.load(frame)
    with pytest.raises(NormvizError, match="lacks columns that the model needs: “b”"):
        data.encode(frame.drop(columns="b"))
    (tmp_path / "new.csv").write_text("a,b,site\n1,2,west\n1,2,east\n")
    with pytest.raises(NormvizError, match="Row 3: “site” has the level “east”"):
        data.encode(tmp_path / "new.csv")
    (tmp_path / "new.csv").write_text("a,b,site\n1,2,west\nNA,NA,NA\n1,2,north\n")
    with pytest.warns(UserWarning, match="hold no data: 3"):
        assert len(data.encode(tmp_path / "new.csv")) == 2


def test_the_training_files_corrections_hold_for_new_rows_where_they_suit(tmp_path):
    (tmp_path / "old.csv").write_text("x;y\n1,250;1\n2,500;4\n3,125;2\n")
    data = normviz.load(tmp_path / "old.csv", separator=";", decimal=".")
    for text in ("n;x\n1;1,500\n", "n,x\n1,1500\n"):
        (tmp_path / "new.csv").write_text(text)
        assert data.encode(tmp_path / "new.csv").tolist() == [[1500]]

import math
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog, minimize_scalar
from scipy.spatial import ConvexHull

from normviz._engine.sparse_recovery import Trial
from normviz._model.view_options import MinNormOptions
from tests.lessons.plane import Bowl
from tests.lessons.steps import steps_of

step = steps_of("relaxation")


def least_l1(A, b):
    A = np.array(A)
    above, below = linprog(np.ones(2 * A.shape[1]), A_eq=np.hstack([A, -A]), b_eq=b).x.reshape(2, -1)
    return above - below


def system(shown, measurements=None):
    options = shown.scene.options_of(MinNormOptions)
    A = Trial.seeded(options.unknowns, options.seed).A[: measurements or options.measurements]
    return A, A @ shown.picture("min-norm").truth


def test_step_1_the_diamond_touches_on_an_axis_and_the_disc_off_them():
    picture = step(1).picture("min-norm")
    assert_allclose(picture.ends @ [1, 2], 2)
    assert_allclose(picture.point, least_l1([[1, 2]], [2]), atol=1e-12)
    assert_allclose(picture.beside[1].point, np.linalg.pinv([[1, 2]]) @ [2])


def test_exercise_1_the_nearer_crossing():
    assert step(1).accepts(np.abs(least_l1([[4, 1]], [6])).sum()) and not step(1).accepts(6)


def test_step_2_l1_is_the_convex_envelope_of_l0_between_minus_one_and_one():
    for rule, p in zip(step(2).picture("shrinkage").panels, (1, 0), strict=True):
        x, term = rule.curves.cost[np.abs(rule.curves.cost[:, 0]) > 0].T
        assert_allclose(term, np.abs(x) ** p)
    x = np.linspace(-1, 1, 41)
    corners = x[ConvexHull(np.column_stack([x, x != 0])).vertices]
    assert sorted(corners) == [-1, 0, 1]


def test_exercise_2_a_square_leaves_a_small_entry_where_l1_removes_it():
    l1, l2 = (minimize_scalar(lambda x, p=p: (x - 0.1) ** 2 + abs(x) ** p).x for p in (1, 2))
    assert [l1, l2] == pytest.approx([0, 0.05], abs=1e-6)
    assert step(2).right_choice == "No: it has no kink at zero."


def test_step_3_l0_and_l1_recover_the_vector_and_l2_is_dense():
    picture, (A, b) = step(3).picture("min-norm"), system(step(3))
    assert_allclose([picture.found[0], picture.found[1], least_l1(A, b)], [picture.truth] * 3, atol=1e-8)
    assert_allclose(picture.found[2], np.linalg.pinv(A) @ b)
    assert step(3)["min-norm.l2_non_zeros"] == 30
    assert step(3)["min-norm.subsets"] == sum(math.comb(30, size) for size in range(5))


def test_step_4_with_fewer_measurements_only_l0_recovers_it():
    picture = step(4).picture("min-norm")
    found = least_l1(*system(step(4)))
    assert_allclose([picture.found[0], picture.found[1]], [picture.truth, found], atol=1e-8)
    assert np.abs(found).sum() < np.abs(picture.truth).sum() - 1e-3
    assert step(4)["min-norm.l1_non_zeros"] == np.count_nonzero(found) > 4


def test_exercise_4_the_fewest_measurements_for_l1():
    truth = step(4).picture("min-norm").truth
    fewest = next(count for count in range(1, 30) if np.allclose(least_l1(*system(step(4), count)), truth))
    tried = (
        step(4).edited(lambda scene, count=count: scene.with_options(MinNormOptions, measurements=count))
        for count in (8, fewest - 1, fewest, fewest + 1)
    )
    assert [each.reaches_goal for each in tried] == [False, False, True, False]


def test_step_5_no_alpha_gives_the_best_four():
    bowl = Bowl(step(5))

    def loss(columns):
        w = np.zeros(10)
        w[columns] = np.linalg.solve(bowl.H[np.ix_(columns, columns)], (bowl.H @ bowl.optimum)[columns])
        return bowl.loss(w)

    best = np.array([min(loss(list(each)) for each in combinations(range(10), size)) for size in range(11)])
    assert best[4] > (best[3] + best[5]) / 2
    assert step(5)["selected"] == np.argmin(best + step(5)["alpha"] * np.arange(11))
    assert 4 in step(5).picture("path").curves.skipped


def test_step_6_l1_recovers_a_second_vector():
    picture = step(6).picture("min-norm")
    found = [picture.found[0], picture.found[1], least_l1(*system(step(6)))]
    assert_allclose(found, [picture.truth] * 3, atol=1e-8)
    assert picture.found[2].all() and (picture.truth != step(3).picture("min-norm").truth).any()

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso

from normviz._model.view_options import DescentOptions
from tests.lessons.steps import steps_of

step = steps_of("weight-decay")


def quadratic(shown):
    """H and b, where ∇L = Hw − b."""
    problem = shown.query("problem")
    return problem.Z.T @ problem.Z / len(problem.y), problem.Z.T @ problem.y / len(problem.y)


def descended(shown, race, steps):
    (hessian, moment), points = quadratic(shown), [race.runs[0].points[0]]
    for _ in range(steps):
        points.append((1 - race.rate * race.alpha) * points[-1] - race.rate * (hessian @ points[-1] - moment))
    assert_allclose(race.runs[0].points[: steps + 1], points, atol=1e-9)
    return np.array(points)


def ridge(shown):
    hessian, moment = quadratic(shown)
    return np.linalg.solve(hessian + shown["alpha"] * np.eye(2), moment)


def test_step_1_ten_small_steps_stop_short():
    shown = step(1)
    end = descended(shown, shown.picture("descent").race, 10)[-1]
    assert shown["alpha"] == 0 and shown["descent.learning_rate"] == pytest.approx(0.2)
    assert shown["descent.distance"] == pytest.approx(np.linalg.norm(end - ridge(shown)))
    assert shown["descent.distance"] > 1


@pytest.mark.parametrize(("rate", "reached"), [(0.2, False), (0.8, True), (1.0, True), (1.2, False)])
def test_exercise_1_needs_a_rate_neither_small_nor_large(rate, reached):
    largest = np.linalg.eigvalsh(quadratic(step(1))[0])[-1]
    tried = step(1).edited(lambda scene: scene.with_options(DescentOptions, rate=rate * largest))
    assert tried["descent.learning_rate"] == pytest.approx(rate)
    assert tried.reaches_goal == reached and not step(1).reaches_goal


def test_step_2_overshoots_shrink_below_the_limit_and_grow_above_it():
    shown = step(2)
    eigenvalues, eigenvectors = np.linalg.eigh(quadratic(shown)[0])
    assert shown["descent.stable_rate"] == pytest.approx(2 / eigenvalues[-1])
    for view, grows in (("descent", False), ("descent#2", True)):
        across = (descended(shown, shown.picture(view).race, 10) - ridge(shown)) @ eigenvectors[:, -1]
        assert (across[1:] * across[:-1] < 0).all() and ((np.diff(abs(across)) > 0) == grows).all()


def test_step_3_shrinks_by_one_factor_and_then_steps():
    race = step(3).picture("descent").race
    start = descended(step(3), race, 1)[0]
    assert_allclose(race.runs[0].turns[0], (1 - race.rate * race.alpha) * start)


def test_exercise_3_is_one_step_by_hand():
    assert step(3).accepts((1 - 0.1 * 0.5) * 2 - 0.1 * -2)
    assert not any(step(3).accepts(wrong) for wrong in (1.7, 1.9, 2.2))


def test_step_4_rests_at_the_ridge_solution_where_the_moves_cancel():
    shown = step(4)
    race, (hessian, moment) = shown.picture("descent").race, quadratic(shown)
    end = descended(shown, race, 60)[-1]
    assert_allclose(end, ridge(shown))
    assert_allclose(race.alpha * end, moment - hessian @ end)


def test_exercise_4_half_the_squared_norm_has_the_gradient_w():
    w, nudges = np.array([3.0, -4.0]), 1e-6 * np.eye(2)
    terms = {
        r"$\alpha\,\|w\|_2$": np.linalg.norm,
        r"$\alpha\,\|w\|_2^2$": lambda at: at @ at,
        r"$\alpha\,\|w\|_2^2\,/\,2$": lambda at: at @ at / 2,
    }
    slopes = {text: [(term(w + by) - term(w - by)) / 2e-6 for by in nudges] for text, term in terms.items()}
    assert [text for text in terms if np.allclose(slopes[text], w)] == [step(4).right_choice]


def test_step_5_l2_takes_a_fraction_and_l1_an_amount():
    race = step(5).picture("descent").race
    (l2, l1), amount = (run.points[:23] for run in race.runs), race.rate * race.alpha
    assert_allclose(l2, l2[0] * (1 - amount) ** np.arange(23)[:, None])
    assert_allclose(np.diff(l1, axis=0), -amount * np.sign(l1[:-1]))
    assert l2.all() and l1[0, 0] > 0 > l1[0, 1] and (l1[-5:] * l1[-6:-1] < 0).all()


def test_step_6_only_the_proximal_run_lands_on_zero_and_stays():
    shown = step(6)
    race, problem, (hessian, moment) = shown.picture("descent").race, shown.query("problem"), quadratic(shown)
    assert Lasso(race.alpha).fit(problem.Z, problem.y).coef_[1] == 0
    proximal, plain = (run.points[:23] for run in race.runs)
    assert plain[:, 1].all() and np.count_nonzero(np.diff(np.sign(plain[:, 1]))) >= 6
    slopes = proximal @ hessian - moment
    moved = (proximal - race.rate * slopes)[:-1]
    assert_allclose(proximal[1:], np.sign(moved) * np.maximum(abs(moved) - race.rate * race.alpha, 0))
    assert not proximal[3:, 1].any() and (abs(slopes[3:, 1]) <= race.alpha).all()


def test_exercise_6_a_slope_beyond_alpha_moves_a_weight_off_zero():
    rate, candidates = 0.1, np.linspace(-1, 1, 2001)
    best = candidates[np.argmin((candidates - rate * 0.9) ** 2 / 2 + rate * 0.6 * abs(candidates))]
    assert best == pytest.approx(0.3 * rate) and "positive" in step(6).right_choice


def test_step_7_adam_with_l2_ends_at_ridge_and_adamw_elsewhere():
    adam, adamw = (run.points[-1] for run in step(7).picture("descent").race.runs)
    assert np.linalg.norm(adam - ridge(step(7))) < 0.01 and np.linalg.norm(adamw - ridge(step(7))) > 0.5
    distances = np.linalg.norm(step(7).picture("descent").race.runs[0].points - ridge(step(7)), axis=1)
    assert distances[70] > 2 * distances[55]  # it has passed by, and has yet to return


def test_step_8_weight_decay_reaches_ridge():
    assert_allclose(descended(step(8), step(8).picture("descent").race, 30)[-1], ridge(step(8)), atol=1e-5)

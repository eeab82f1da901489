import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import minimize_scalar
from sklearn.decomposition import PCA

from tests.lessons.plane import Bowl
from tests.lessons.steps import steps_of

step = steps_of("eigenvectors")


def components(bowl, w):
    """From the steepest."""
    return np.linalg.eigh(bowl.H)[1].T[::-1] @ w


def kept(bowl, alpha):
    return components(bowl, bowl.ridge(alpha)) / components(bowl, bowl.optimum)


def test_step_1_the_approximation_worsens_away_from_the_optimum():
    shown, Z, y = step(1).picture("contour").current, Bowl(step(1)).Z, step(1).query("problem").y

    def loss(w):
        return minimize_scalar(lambda b: np.mean(np.logaddexp(0, b + Z @ w) - y * (b + Z @ w))).fun

    least = loss(shown.stage.optimum)
    rises = [
        [loss(w) - least for w in ring[:: len(ring) // 8]] for ring in shown.layers["quadratic"].lines[:3]
    ]
    unevenness = [np.std(each) / np.mean(each) for each in rises]
    assert unevenness == sorted(unevenness) and unevenness[0] < 0.2


def test_step_2_the_axes_are_the_data_s_principal_directions():
    axes, Z = step(2).picture("contour").current.layers["eigen"], Bowl(step(2)).Z
    assert_allclose(np.abs(axes.directions @ PCA().fit(Z).components_.T), np.eye(2), atol=1e-9)
    stated = [step(2)[f"eigen.eigenvalue[{at}]"] for at in (1, 2)]
    assert_allclose([stated, axes.eigenvalues, (Z @ axes.directions.T).var(axis=0)], [(1.6, 0.4)] * 3)


def test_exercise_2_the_flat_direction_shrinks_most():
    steep, flat = kept(Bowl(step(2)), 0.4)
    assert flat < steep and step(2).right_choice.startswith("The flat one")


def test_step_3_the_formula_gives_the_solution():
    shown, bowl = step(3).picture("contour").current, Bowl(step(3))
    w, arrows = np.linalg.solve(bowl.H + np.eye(2), bowl.H @ bowl.optimum), shown.layers["gradients"]
    assert_allclose([shown.point, arrows.loss, arrows.penalty], [w, bowl.H @ (bowl.optimum - w), -w])


def test_step_4_the_rescaled_components_add_up_to_the_solution():
    axes, bowl = step(4).picture("contour").current.layers["eigen"], Bowl(step(4))
    assert_allclose([axes.before.sum(axis=0), axes.after.sum(axis=0)], [bowl.optimum, bowl.ridge(0.4)])
    assert_allclose([step(4)["eigen.factor[1]"], step(4)["eigen.factor[2]"]], kept(bowl, 0.4))


def test_exercise_4_a_tenth_of_the_flat_component():
    assert_allclose(kept(Bowl(step(4)), 3.6), [0.31, 0.1], rtol=0.01)
    assert step(4).accepts(3.6) and not step(4).accepts(4)


def test_step_5_the_condition_number_falls():
    H = Bowl(step(5)).H
    assert step(5)["eigen.unpenalised_condition"] == pytest.approx(np.linalg.cond(H))
    assert step(5)["eigen.condition"] == pytest.approx(np.linalg.cond(H + 0.1 * np.eye(10)))


def test_step_6_the_factors_add_up_to_the_trace_of_the_hat_matrix():
    bowl = Bowl(step(6))
    assert_allclose(step(6).picture("eigen").factors, kept(bowl, 0.1))
    hat = bowl.Z @ np.linalg.solve(bowl.H + 0.1 * np.eye(10), bowl.Z.T) / len(bowl.Z)
    assert step(6)["eigen.degrees_of_freedom"] == pytest.approx(np.trace(hat))


def test_exercise_6_alpha_at_an_eigenvalue_halves_its_component():
    bowl = Bowl(step(6))
    fifth = float(np.linalg.eigvalsh(bowl.H)[-5])
    assert kept(bowl, fifth)[4] == pytest.approx(0.5) and step(6)["eigen.eigenvalue[5]"] == pytest.approx(
        fifth
    )
    assert step(6).but(alpha=fifth).reaches_goal and not step(6).reaches_goal


def test_step_7_pcr_keeps_whole_what_ridge_keeps_over_half_of():
    bowl, picture = Bowl(step(7)), step(7).picture("eigen")
    directions = PCA(step(7)["eigen.components"]).fit(bowl.Z).components_.T
    pcr = directions @ np.linalg.lstsq(bowl.Z @ directions, bowl.y)[0]
    drawn = picture.spectrum.truncation(picture.alpha)
    assert_allclose(drawn, components(bowl, pcr) / components(bowl, bowl.optimum), atol=1e-9)
    assert (drawn == (kept(bowl, 0.8) > 0.5)).all() and picture.others == ("truncation",)


def test_step_8_the_large_flattest_component_is_all_but_removed():
    bowl, parts = Bowl(step(8)), step(8).picture("eigen").spectrum.parts
    assert_allclose(parts, np.abs(components(bowl, bowl.optimum)))
    assert parts.argmax() == 9 and kept(bowl, 0.8)[9] < 0.02

import numpy as np
import pytest
from numpy.testing import assert_allclose

from normviz._model.view_options import DescentOptions
from normviz._views.descent.view import DescentView
from normviz._views.kit.theme import LIGHT
from normviz._views.network.runs import LOOKS
from tests.lessons.networks import boundary_length, log_loss, losses, output
from tests.lessons.steps import steps_of

step = steps_of("early-stopping")


def history(rows):
    (panel,) = step(1).picture("network").panels
    return np.array(
        [log_loss(each, getattr(panel.run.entrant.setting, rows)) for (each,) in panel.run.networks]
    )


def test_step_1_the_validation_loss_turns_while_the_training_loss_falls():
    best = history("validation").argmin()
    assert step(1)["network.best_epoch"] == LOOKS[best] < 200 and history("training")[-1] < 0.01
    assert all(
        history(rows)[-1] > 3 * history(rows)[best] < 3 * history(rows)[0] for rows in ("validation", "test")
    )


def test_step_2_the_stopped_network_is_simpler_and_tests_better():
    late, early = step(2).picture("network").panels
    assert early.epoch == LOOKS[history("validation").argmin()]
    assert boundary_length(early) < 0.6 * boundary_length(late) and losses(early)[1] < losses(late)[1] / 3


def test_exercise_2_the_training_loss_is_least_at_the_end():
    assert history("training").argmin() == len(LOOKS) - 1 and "goes on falling" in step(2).right_choice


def test_step_3_descent_from_zero_stays_near_the_ridge_path():
    race, problem = step(3).picture("descent").race, step(3).query("problem")
    hessian, moment = (problem.Z.T @ each / len(problem.y) for each in (problem.Z, problem.y))
    point, size = np.zeros(2), np.linalg.norm(np.linalg.solve(hessian, moment))
    for steps, drawn in enumerate(race.runs[0].points[1:], start=1):
        point = point - race.rate * (hessian @ point - moment)
        assert_allclose(drawn, point, atol=1e-9)
        ridge = np.linalg.solve(hessian + np.eye(2) / (race.rate * steps), moment)
        assert np.linalg.norm(point - ridge) < 0.2 * size


def test_exercise_3_is_met_by_stopping_after_three_or_four_steps():
    stopped = [
        step(3).edited(lambda scene, at=at: scene.with_options(DescentOptions, step=at)) for at in range(13)
    ]
    assert [at for at, each in enumerate(stopped) if each.reaches_goal] == [3, 4]
    assert not step(3).reaches_goal


def test_step_4_the_two_shrinkage_factors_roughly_agree(qapp):
    picture, view = step(4).picture("descent"), DescentView(LIGHT)
    rate, alpha = picture.race.rate, picture.race.alpha
    assert alpha == pytest.approx(1 / (rate * picture.step), rel=1e-3)
    view.factors.draw(picture.race, picture.step)
    (logs, ridge), (_, stopped) = (
        each.polylines[0].T for each in (view.factors.ridge, view.factors.stopping)
    )
    view.dispose()
    reached = np.zeros_like(logs)
    for _ in range(picture.step):  # towards w* = 1
        reached -= rate * 10**logs * (reached - 1)
    assert_allclose([stopped, ridge], [reached, 10**logs / (10**logs + alpha)])
    assert abs(stopped - ridge).max() < 0.21 and stopped[0] < 0.05 and ridge[-1] > 0.95


def test_exercise_4_solves_for_the_steps():
    assert step(4).accepts(1 / (0.1 * 0.02)) and not step(4).accepts(50)


def test_step_5_descent_from_zero_ends_at_the_least_norm():
    problem, (zero, other) = step(5).query("problem"), step(5).picture("descent").runs
    y, w = problem.y - problem.y.mean(), np.zeros(50)
    for _ in range(3000):
        w -= 0.1 * problem.Z.T @ (problem.Z @ w - y) / 20
    assert_allclose(w, np.linalg.pinv(problem.Z, 1e-10) @ y, atol=1e-8)
    assert_allclose(problem.Z @ w, y, atol=1e-8)
    assert_allclose(zero.points[-1], [np.linalg.norm(w), 0], atol=1e-3)
    assert_allclose(other.points[-1], [np.linalg.norm(w), other.points[0, 1]], atol=1e-3)
    assert other.norms[-1] > 1.1 * zero.norms[-1]


def member_losses(panel):
    """Each network's test loss, and that of their mean output."""
    test = panel.run.entrant.setting.test
    outputs = np.array([output(each, test.inputs) for each in panel.run.networks[panel.look]])
    together = np.mean((outputs.mean(axis=0) - test.y) ** 2) / 2
    assert panel.test == pytest.approx(together)
    return np.mean((outputs - test.y) ** 2, axis=1) / 2, together


def test_step_6_the_average_beats_its_members_and_the_single_network():
    (_, single), (members, average) = map(member_losses, step(6).picture("network").panels)
    assert len(members) == step(6)["network.members"] and average < 0.85 * min(members.mean(), single)


def test_step_7_stopping_and_averaging_both_help():
    plain, early, average = (member_losses(panel)[1] for panel in step(7).picture("network").panels)
    assert max(early, average) < 0.85 * plain

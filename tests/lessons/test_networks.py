import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.lessons.networks import boundary_length, losses, output, slopes
from tests.lessons.steps import steps_of

step = steps_of("networks")


def panels(number, view="network"):
    return step(number).picture(view).panels


def test_step_1_the_boundary_bends_round_every_point():
    (panel,) = panels(1)
    rows, (training, test) = panel.run.entrant.setting.training, losses(panel)
    assert ((output(panel.network, rows.inputs) > 0) == rows.y).all()
    assert training < 0.01 and test > 1 and boundary_length(panel) > 18


def test_step_2_each_weights_slope_is_balanced_by_alpha_w_and_the_boundary_is_smoother():
    plain, penalised = panels(2)
    network = penalised.network
    assert_allclose(slopes(penalised), -step(2)["alpha"] * network.parameters * network.is_weight, atol=3e-4)
    assert np.linalg.norm(penalised.weights) < np.linalg.norm(plain.weights) / 3
    assert boundary_length(penalised) < 0.6 * boundary_length(plain)
    assert step(2)["network.test_loss[2]"] == pytest.approx(losses(penalised)[1])
    assert losses(penalised)[1] < losses(plain)[1] / 3


def test_exercise_2_adds_alpha_times_the_weight():
    assert step(2).accepts(0.05 + 0.01 * -2) and not any(map(step(2).accepts, (0.07, 0.05, 0.01)))


def test_step_3_crushed_weights_do_no_better_than_a_coin():
    panel = panels(3)[1]
    assert abs(panel.weights).max() < 1e-3 and not panel.model.lines
    assert panel.constant == pytest.approx(0.5, abs=0.005) and panels(3)[0].constant is None
    assert_allclose(losses(panel), np.log(2), atol=1e-3)


def test_exercise_3_lies_between_the_alphas_of_steps_2_and_3():
    assert not step(3).reaches_goal and not step(3).but(alpha=step(2)["alpha"]).reaches_goal
    assert step(3).but(alpha=0.02).reaches_goal and step(3).but(alpha=0.045).reaches_goal


def test_step_4_l1_prunes_units_and_predicts_about_as_well():
    l2, l1 = panels(4)
    assert l2.weights.all() and step(4)["network.weights"] == 2 * 8 + 8 * 8 + 8
    assert step(4)["network.zeros[2]"] == np.sum(l1.weights == 0) > 66
    assert np.sum(~l1.network.layers()[-1][:-1].any(axis=1)) >= 4
    assert losses(l1)[1] == pytest.approx(losses(l2)[1], rel=0.15)


def test_step_5_the_right_network_has_its_biases_penalised():
    (free,), (penalised,) = panels(5), panels(5, "network#2")
    assert_allclose(slopes(free)[~free.network.is_weight], 0, atol=3e-4)
    assert_allclose(slopes(penalised), -step(5)["alpha"] * penalised.network.parameters, atol=3e-4)


def test_exercise_5_both_losses_rise_which_is_underfitting():
    assert (np.subtract(losses(*panels(5, "network#2")), losses(*panels(5))) > 0.1).all()
    assert step(5).right_choice == "It underfits."


def test_step_6_l1_gives_a_small_network_with_a_smooth_boundary():
    (panel,) = panels(6)
    assert np.mean(panel.weights == 0) > 0.75 and boundary_length(panel) < 13 and losses(panel)[1] < 0.45

"""The general net in its three forms: plain Python, NumPy, and the floats that train it."""

from random import Random

import numpy as np
import pytest

from coinrush_widget import Master
from coinrush_widget.lab.compiled import folding
from coinrush_widget.rush.bots import general
from coinrush_widget.rush.bots.master import net_of
from coinrush_widget.rush.bots.net import HIDDEN, ROWS
from scripts import hypernetwork, train_master
from scripts.random_rules import random_rules

SHIPPED = net_of(Master.general())


@pytest.fixture
def floats():
    return hypernetwork.tables_of(hypernetwork.in_floats(SHIPPED))


@pytest.mark.parametrize("seed", range(3))
def test_all_three_write_the_same_net(floats, seed):
    config, budget = random_rules(Random(seed), with_tables=True)
    plain = general.fold(SHIPPED, config, budget)
    whole = folding.weights_of(plain).reshape(ROWS, HIDDEN)
    for row in Random(seed).sample(list(plain.layout.rows_in_use()), 200):
        assert whole[row].tolist() == list(plain.weights_of(row))

    reading, trained = hypernetwork.Reading(config, budget), np.zeros_like(whole)
    scale, unit = hypernetwork.fold(floats, reading, trained)
    np.testing.assert_allclose(trained[reading.rows], whole[reading.rows], atol=5)
    assert scale / unit == pytest.approx(plain.scale / plain.unit, rel=0.01)


def test_rounding_the_floats_gives_the_weights_back_and_none_is_clipped(floats):
    assert hypernetwork.in_whole_numbers(floats) == SHIPPED
    assert max(abs(it).max() * 2**table.bits for table, it in floats.items()) < 32767


@pytest.mark.parametrize("factor", [0.5, 2])
def test_a_step_of_any_table_moves_the_predictions_toward_their_targets(floats, factor):
    lesson = next(train_master.Player(Random(1)).visit(floats, 0.9))

    def predictions(weights):
        layers = hypernetwork.forward(weights, lesson.reading, lesson.rows)
        units = np.array([layers.rows[it["inputs"][: it["count"]]].sum(0) for it in lesson.samples])
        z = np.maximum(units, 0) @ (layers.gains * np.repeat([1, -1], HIDDEN // 2))
        return z * abs(z)

    before = predictions(floats)
    lesson.samples["target"] = factor * before
    steps = {table: np.zeros_like(it) for table, it in floats.items()}
    hypernetwork.backward(floats, lesson, steps)
    for table, step in steps.items():
        after = predictions(floats | {table: floats[table] + 1e-4 * step / np.linalg.norm(step)})
        assert (after - before).mean() * (factor - 1) > 0, table

"""The master in plain Python: its rules, its choices and its file."""

import io
import json
import pickle
import zipfile

import pytest
from hypothesis import assume, given, settings

from coinrush_widget import ConfigError, Game, GameConfig, Master, RecordError, bots, presets
from coinrush_widget.rush.bots import net
from coinrush_widget.rush.bots.master import SHIPPED_PATH, search_by
from tests.rush.masters import TAUGHT_PATH, taught
from tests.rush.strategies import games

CHAIN_OF_THREE = [[1] * 6, [2, 1], [2] * 4, [3] * 5]


@pytest.fixture(params=["general", "taught"])
def rush(request):
    return Master.general() if request.param == "general" else taught(presets.RUSH)


def test_the_shipped_master_is_small_and_serves_all_rules():
    assert SHIPPED_PATH.stat().st_size < 1_500_000
    assert Master.general().config is None
    assert all(map(Master.general().serves, presets.BY_NAME.values()))


@settings(max_examples=25)
@given(games())
def test_its_move_is_legal_under_any_rules(game):
    assume(not game.over)
    assert bots.expert(game) in [None, *game.legal_moves()]


def test_the_size_of_a_points_rule_changes_no_move():
    small, large = (
        Game(presets.RUSH.replace(points=lambda tier, step, size=size: size * tier * step), seed=2)
        for size in (16, 16384)
    )
    for _ in range(30):
        move = bots.expert(small)
        for game in small, large:
            game.move(*move) if move else game.deal()
        assert bots.expert(small) == bots.expert(large)


def test_in_the_last_turn_it_takes_the_most_points():
    game = Game(presets.RUSH.replace(deal_limit=2), slots=CHAIN_OF_THREE)
    position = game._timeline.position.copy()
    position.deals = 2
    plan = search_by(Master.general(), position, 4).plan(32)
    for move in plan.line:
        game.move(*move)
    assert game.score == 1700 == pytest.approx(plan.value, rel=1e-3)


def test_colours_and_the_score_multiplier_change_no_move(rush):
    other = presets.RUSH.replace(score_multiplier=250, tier_colors=presets.COLORBLIND_COLORS)
    games, narrow = (Game(presets.RUSH, seed=2), Game(other, seed=2)), rush.with_width(2)
    for _ in range(40):
        [move] = set(map(narrow, games))
        for game in games:
            game.move(*move) if move else game.deal()
    assert games[1].score == 2.5 * games[0].score > 0
    assert games[0].assists == {"bot"}


def test_it_sees_no_deal_ahead():
    game = Game(presets.RUSH, seed=4)
    game.deal()
    assert len({bots.master(game.fork(seed)) for seed in range(5)}) == 1


def test_without_a_move_limit_it_deals_after_four_moves():
    game = Game(seed=1)
    for _ in range(4):
        game.deal()
    for _ in range(4):
        game.move(*game.legal_moves()[0])
    assert bots.master(game) is None
    assert bots.master(game, moves_per_deal=8) in game.legal_moves()


def test_a_taught_master_refuses_other_rules_with_the_way_out():
    game = Game(presets.RUSH.replace(flying=False))
    with pytest.raises(ConfigError, match=r'flying was True, not False.*"master" serves all'):
        taught(presets.RUSH)(game)
    assert not game.assists


def test_the_largest_weights_and_the_fullest_tray_keep_the_lanes_apart():
    """Each unit wraps at 16 bits. A borrow between two lanes would change the sum."""
    config = GameConfig(slot_capacity=15, tier_count=10)
    position = Game(config, slots=[[1, 2, 3] * 5] * 15)._timeline.position
    inputs = 15 * 16 + 3 + 3  # Runs and shapes; tiers; room, level and progress.
    for weight in 32767, -32768, 100, -100:
        row = (weight.to_bytes(2, "little", signed=True) * (net.HIDDEN // 2)).ljust(256, b"\0")
        weights = net.Net(row * net.ROWS, 1)
        slot = weights.slot(net.roll_of(position.slots[0]), config)
        unit = (inputs * weight + 32768) % 65536 - 32768
        assert net.prediction(weights.tray(position) + 15 * slot) == (64 * max(0, unit)) ** 2


def test_a_saved_or_pickled_master_is_the_same(rush, tmp_path):
    narrow = rush.with_width(3)
    narrow.save(tmp_path / "mine.master")
    assert Master.load(tmp_path / "mine.master") == pickle.loads(pickle.dumps(narrow)) == narrow
    assert narrow != rush


def rezipped(data, weights=None, **changes):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        fields = json.loads(archive.read("master.json")) | changes
        weights = weights or archive.read("weights.bin")
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("master.json", json.dumps(fields))
        archive.writestr("weights.bin", weights)
    return file.getvalue()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "not a master's file"),
        (lambda data: pickle.dumps(Game()), "not a master's file"),
        (lambda data: rezipped(data, format="other"), "not a master's file"),
        (lambda data: data[:-100], "damaged or cut short"),
        (lambda data: data[:9000] + b"\1\2\3" + data[9003:], "damaged or cut short"),
        (
            lambda data: data.replace(b"\0\0\x08\0", b"\0\0\x0e\0"),
            "damaged or cut short",
        ),  # As LZMA.
        (lambda data: data + bytes(2_000_000), "at most 2 MB"),
        (lambda data: rezipped(data, bytes(50_000_000)), "bytes of weights"),
        (lambda data: rezipped(data, version=3), "newer release"),
        (lambda data: rezipped(data, width=10**6), '"width" must be'),
        (lambda data: rezipped(data, scale=0), '"scale" must be'),
        (lambda data: rezipped(data, config=None), "a config must"),
        (lambda data: rezipped(data, training={}), '"training" must have'),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(spoil, cause, tmp_path):
    path = tmp_path / "bad.master"
    path.write_bytes(spoil(TAUGHT_PATH.read_bytes()))
    with pytest.raises(RecordError, match=cause):
        Master.load(path)

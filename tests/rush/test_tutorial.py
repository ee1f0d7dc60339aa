"""The tutorial's script, under any rules."""

from hypothesis import example, given, settings

from coinrush_widget import GameConfig, events, presets
from coinrush_widget.rush.tutorial import SCRIPT, Tutorial
from tests.rush.strategies import configs


@settings(max_examples=60)
@given(configs())
@example(GameConfig(merge_threshold=5, coins_minted=4, move_limit=1))
@example(GameConfig(minted=lambda tier: 0, may_stack=lambda tier, onto: False))
def test_each_step_shows_what_it_is_named_for(config):
    tutorial, chains = Tutorial(config), {}
    for step in SCRIPT:
        assert tutorial.step == step
        caused = tutorial.play(tutorial.expected)
        chains[step] = [event.step for event in caused if isinstance(event, events.Merged)]
    del chains["deal"]
    assert chains == {"move": [], "merge": [1], "prepare": [], "chain": [1, 2]}
    assert (tutorial.step, tutorial.expected) == ("done", None)
    assert tutorial.timeline.position.config.merge_threshold == config.merge_threshold


def test_it_plays_by_the_games_own_rules_where_it_can():
    for config in presets.CLASSIC, presets.RUSH, presets.CASCADE, GameConfig(coins_minted=1):
        assert Tutorial(config).timeline.position.config == config

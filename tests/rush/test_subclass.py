"""A subclass of `Game` is told, where it is defined, that only the config holds rules."""

import pytest

from coinrush_widget import Game

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("name", ["score", "over", "slots", "moves_left", "deal", "legal_moves"])
def test_overriding_a_rule_warns_once(name):
    with pytest.warns(UserWarning, match=f"Mine overrides {name}, .*GameConfig") as caught:
        mine = type("Mine", (Game,), {name: property(lambda _: 0)})
    assert [warning.filename for warning in caught] == [__file__]
    assert type(mine(seed=1).copy()) is mine
    type("Child", (mine,), {})


def test_a_mixins_rules_count_too():
    class Doubled:
        score = 2

    with pytest.warns(UserWarning, match="Mine overrides score"):
        type("Mine", (Doubled, Game), {})


def test_helpers_and_pictures_are_free():
    class WithHelpers(Game):
        def coins(self):
            return sum(map(len, self.slots))

        def to_svg(self):
            return "<svg/>"

    assert WithHelpers(slots=[[1, 2]]).fork(1).coins() == 2

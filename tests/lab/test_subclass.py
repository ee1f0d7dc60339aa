"""Whatever would drop the rules of a subclass of `Game` says so."""

import pytest

from coinrush_widget import CoinRush, Game, Playground, Replay, Review, bots, lab, presets


class OnlyLeftward(Game):
    def legal_moves(self):
        return [(source, target) for source, target in super().legal_moves() if target < source]


class TwoDeals(Game):
    def deal(self):
        return super().deal() + super().deal()


class WithAHelper(Game):
    def coins(self):
        return sum(map(len, self.slots))


def load(game):
    Game(seed=1).save("game.json")
    type(game).load("game.json")


USES = {
    "board": lambda game: CoinRush(game, keep="kept.json").close(),
    "playground": lambda game: Playground(game, forecast=False).close(),
    "replay": lambda game: Replay(game).close(),
    "review widget": lambda game: Review(game).close(),
    "review": lambda game: lab.review(game, futures=32),
    "simulate": lambda game: lab.simulate(start=game, games=1),
    "collect": lab.collect,
    "random": bots.random,
    "tidy": bots.tidy,
    "planner": bots.planner,
    "policy": lab.policy(lambda _, masks: masks.argmax(axis=1)),
    "save": lambda game: game.save("game.json"),
    "load": load,
    "to_code": lambda game: game.to_code(),
    "from_code": lambda game: type(game).from_code(Game(seed=1).to_code()),
}


@pytest.mark.parametrize("use", USES)
def test_each_use_warns(use, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.warns(UserWarning, match="OnlyLeftward, which overrides legal_moves.*contributing"):
        USES[use](OnlyLeftward(presets.RUSH, seed=1))


def test_a_new_game_warns_again():
    with pytest.warns(UserWarning, match="A board") as caught:
        board = CoinRush(TwoDeals(seed=1))
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match="A new game .* TwoDeals, which overrides deal"):
        board.new_game()


@pytest.mark.filterwarnings("error")
def test_a_subclass_that_keeps_the_rules_and_a_copy_get_no_warning():
    CoinRush(WithAHelper(seed=1)).new_game()
    assert type(TwoDeals(seed=1).copy().fork(1)) is TwoDeals

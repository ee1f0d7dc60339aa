import pytest

from coinrush_widget import Game


def test_a_listener_hears_until_it_unsubscribes():
    game, heard = Game(seed=1), []
    unsubscribe = game.subscribe(heard.append)
    caused = game.deal()
    unsubscribe()
    unsubscribe()
    game.deal()
    assert heard == [caused]


def test_what_a_listener_does_is_heard_after_its_cause():
    game, heard = Game(seed=1), []
    game.subscribe(lambda _: game.configure(tier_count=5))
    game.subscribe(lambda caused: heard.append(type(caused[0]).__name__))
    game.deal()
    assert heard == ["DealStarted", "Configured"]


def test_a_listener_that_was_just_removed_hears_no_more():
    game, heard = Game(seed=1), []
    game.subscribe(lambda _: unsubscribe())
    unsubscribe = game.subscribe(heard.append)
    game.deal()
    assert heard == []


def test_a_failing_listener_keeps_nothing_from_the_others():
    game, heard = Game(seed=1), []
    game.subscribe(lambda _: 1 / 0)
    game.subscribe(heard.append)
    with pytest.raises(ZeroDivisionError):
        game.deal()
    assert len(heard) == len(game.actions) == 1


def test_a_listener_must_be_callable():
    with pytest.raises(TypeError, match="listener must be a function"):
        Game().subscribe(None)

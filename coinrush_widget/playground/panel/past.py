"""What the panel needs to know of a game's log."""

from collections.abc import Iterator
from itertools import chain

from ...rush.actions import Configure
from ...rush.config import GameConfig
from ...rush.game import Game


def configs_of(game: Game) -> Iterator[GameConfig]:
    """Each config that the game has had, oldest first."""
    yield game.timeline.opening.config
    yield from (action.config for action in game.actions if isinstance(action, Configure))


def has_play_to_lose(game: Game) -> bool:
    """Undone moves count, since they can be redone. Moving sliders is not play."""
    actions = chain(game.actions, game.timeline.undone())
    return not game.over and not all(isinstance(action, Configure) for action in actions)


class Origin:
    """Whether the seed and the present config would give a game again."""

    def __init__(self) -> None:
        self._judged: tuple[Game, GameConfig] | None = None
        self._rules_changed = False

    def caveat(self, game: Game) -> str | None:
        """The key of the words that say why not."""
        if self._judged != (game, game.config):  # Only then is the log read.
            self._judged, rules = (game, game.config), game.config.rules
            self._rules_changed = any(config.rules != rules for config in configs_of(game))
        if game.timeline.opening.slots is not None:
            return "given_slots"
        return "rules_changed" if self._rules_changed else None

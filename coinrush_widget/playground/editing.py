"""When the panel may change a board's config, and what it needs to know of the game's log."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from .. import presets
from ..core.errors import ConfigError, Fault
from ..rush.actions import Configure
from ..rush.config import GameConfig, all_fields
from ..rush.game import Game, terms_of, timeline_of
from ..rush.widget.session import BoardSession

_IN_TUTORIAL = Fault("tutorial", "the tutorial has rules of its own")


def why_locked(board: BoardSession) -> Fault | None:
    """Why the rules can't be changed now. Only the tutorial locks the colours too."""
    return terms_of(board.game).refusal if board.mode.shows_game else _IN_TUTORIAL


def change_config(board: BoardSession, config: GameConfig) -> None:
    """Apply `config`. It is refused during the tutorial, which would hide the change."""
    if not board.mode.shows_game and config != board.game.config:
        raise ConfigError(_IN_TUTORIAL)
    board.game.configure(**all_fields(config))


def changed_fields(config: GameConfig, names: Iterable[str]) -> list[str]:
    """Those of `names` in which `config` differs from the default."""
    return [name for name in names if getattr(config, name) != getattr(GameConfig, name)]


@lru_cache(maxsize=4)  # It is asked for after every move.
def preset_name(config: GameConfig) -> str | None:
    return next((name for name, it in presets.BY_NAME.items() if it.rules == config.rules), None)


def configs_of(game: Game) -> Iterator[GameConfig]:
    """Each config that the game has had, oldest first."""
    yield timeline_of(game).opening.config
    yield from (action.config for action in game.actions if isinstance(action, Configure))


def has_play_to_lose(game: Game) -> bool:
    """Whether a new game would discard moves or deals, even undone ones that can be redone."""
    actions = chain(game.actions, timeline_of(game).undone())
    return not game.over and not all(isinstance(action, Configure) for action in actions)


class Reproducibility:
    """Checks whether a game can be reproduced from its seed and its present config."""

    def __init__(self) -> None:
        self._checked: tuple[Game, GameConfig] | None = None
        self._rules_changed = False

    def caveat(self, game: Game) -> str | None:
        """Why the game can't be reproduced, as a key of the panel's words. None if it can."""
        if self._checked != (game, game.config):  # Reading the log at each move is slow.
            self._checked, rules = (game, game.config), game.config.rules
            self._rules_changed = any(config.rules != rules for config in configs_of(game))
        if timeline_of(game).opening.slots is not None:
            return "given_slots"
        return "rules_changed" if self._rules_changed else None

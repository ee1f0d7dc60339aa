"""When the panel and the forecast may not change a board's config."""

from ..core.errors import ConfigError, Fault
from ..rush.config import GameConfig, all_fields
from ..rush.widget.session import BoardSession

_IN_TUTORIAL = Fault("tutorial", "the tutorial has rules of its own")


def why_locked(board: BoardSession) -> Fault | None:
    """Why the rules can't be changed now. Only the tutorial locks the colours too."""
    return _IN_TUTORIAL if board.tutorial else board.game.terms.refusal


def change_config(board: BoardSession, config: GameConfig) -> None:
    """Python may change the game behind a tutorial, but a player would not see it happen."""
    if board.tutorial and config != board.game.config:
        raise ConfigError(_IN_TUTORIAL)
    board.game.configure(**all_fields(config))

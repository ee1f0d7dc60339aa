"""The built-in bots' compiled twins, as the table in `rush/bots/table.py` names them."""

from ...rush.bots.budget import move_budget
from ...rush.bots.master import net_for
from ...rush.bots.table import CompiledBot, MasterBot
from ...rush.config import GameConfig
from ...rush.game import Game, note_assist, timeline_of
from ...rush.position import SLOT_COUNT
from . import master, planner, playouts
from .engine import DEAL
from .state import Records, rulebook, states_of

BatchArguments = tuple[Records, Records, int, int, Records, Records, playouts.StopFlag]
"""The arguments that all entry points for whole games share; see `playouts.play_simply`."""


def play_random(_bot: CompiledBot, _config: GameConfig, batch: BatchArguments) -> int:
    return playouts.play_simply(*batch, True)


def play_tidy(_bot: CompiledBot, _config: GameConfig, batch: BatchArguments) -> int:
    return playouts.play_simply(*batch, False)


def play_planner(_bot: CompiledBot, _config: GameConfig, batch: BatchArguments) -> int:
    return playouts.play_with_planner(*batch, planner.Weights(), *planner.scratch())


def play_master(bot: MasterBot, config: GameConfig, batch: BatchArguments) -> int:
    net = net_for(bot.master, config, batch[2])
    return playouts.play_with_master(*batch, *master.scratch(net, bot.master.width))


def planned_move(game: Game, moves_per_deal: int | None) -> tuple[int, int] | None:
    """The planner's choice in a readable `Game`. The planner has no plain version."""
    position = timeline_of(game).position
    moves_left = position.moves_allowed(move_budget(game.config, moves_per_deal))
    note_assist(game, "bot")
    if not moves_left:
        return None
    search = planner.Weights(), *planner.scratch()
    number = playouts.planned_action(
        states_of(position), rulebook(game.config), moves_left, *search
    )
    return None if number == DEAL else divmod(number, SLOT_COUNT)

"""The compiled planner's choice in a readable `Game`."""

from ...rush.budget import move_budget
from ...rush.game import Game
from ...rush.position import SLOT_COUNT
from ..compiled import planner
from ..compiled.appraisal import Weights
from ..compiled.engine import DEAL
from ..compiled.playouts import planned_action
from ..compiled.state import states_of


def plan(game: Game, moves_per_deal: int | None) -> tuple[int, int] | None:
    moves_left = move_budget(game.config, moves_per_deal) - game.timeline.position.turn_moves
    game.note_assist("bot")
    if game.over or moves_left <= 0:
        return None
    number = planned_action(
        states_of(game.timeline.position), moves_left, Weights(), *planner.scratch()
    )
    return None if number == DEAL else divmod(number, SLOT_COUNT)

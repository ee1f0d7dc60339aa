"""The compiled planner's choice in a readable `Game`."""

from ...rush.actions import Deal, Move
from ...rush.game import Game
from ...rush.position import SLOT_COUNT
from ..compiled import planner
from ..compiled.appraisal import Weights
from ..compiled.engine import DEAL
from ..compiled.playouts import planned_action
from ..compiled.state import states_of
from ..experiment import parse_moves_per_deal


def plan(game: Game, moves_per_deal: int) -> tuple[int, int] | None:
    moves_left = parse_moves_per_deal(moves_per_deal)
    game.note_assist("bot")
    for action in reversed(game.timeline.played):
        if isinstance(action, Deal):
            break
        moves_left -= isinstance(action, Move)
    if game.over or moves_left <= 0:
        return None
    number = planned_action(
        states_of(game.timeline.position), moves_left, Weights(), *planner.scratch()
    )
    return None if number == DEAL else divmod(number, SLOT_COUNT)

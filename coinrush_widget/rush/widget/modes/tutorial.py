"""The tutorial, in front of the player's own game or a puzzle."""

from collections.abc import Callable

from ....kit.intents import Refusal
from ...actions import Action
from ...bots.table import AnyBot
from ...events import Event
from ...game import Game
from ...position import Position
from ...tutorial import Tutorial
from ..state import BoardState, RushOffer, describe_tutorial
from .mode import Board, Mode

INTENTS = ("move", "deal", "choose_game", "open_puzzle")


class TutorialMode(Mode):
    """The player plays the tutorial's tray, while cells still act on the mode behind it."""

    shows_game = False

    def __init__(self, board: Board, behind: Mode, offer: Callable[[], RushOffer | None]) -> None:
        self.game = behind.game
        self.tutorial = Tutorial(self.game.config.tier_colors)
        self._board = board
        self._behind = behind
        self._offer = offer

    @property
    def position(self) -> Position:
        return self.tutorial.timeline.position

    @property
    def uncovered(self) -> Mode:
        return self._behind

    def allows(self, intent: str) -> bool:
        return intent in INTENTS

    def play(self, action: Action) -> tuple[Event, ...]:
        return self._behind.play(action)

    def play_by_hand(self, action: Action) -> None:
        if action != self.tutorial.expected:
            raise Refusal("lesson")
        self._board.animate(self, self.tutorial.play(action))

    def game_for_bot(self) -> Game:
        return self._behind.game_for_bot()

    def new_game(self, seed: int | None) -> None:
        self._behind.new_game(seed)

    def hint(self, bot: AnyBot) -> tuple[int, int] | None:
        return self._behind.hint(bot)

    def press_hint(self) -> None:
        raise Refusal("lesson")

    def describe(self, scene: int) -> BoardState:
        return describe_tutorial(self.tutorial, scene, self._offer(), self.game.config)

    def catch_up(self) -> None:
        self._behind.catch_up()

    def close(self) -> None:
        self._behind.close()

"""The tutorial, in front of the player's own game or a puzzle."""

from collections.abc import Callable

from ....kit.intents import Refusal
from ...actions import Action, Move
from ...bots.table import AnyBot
from ...events import Event
from ...game import Game
from ...position import Position
from ...tutorial import SCRIPT, Tutorial
from ..state import BoardState, RushOffer, TutorialState, describe_position
from .mode import Board, Mode

INTENTS = ("move", "deal", "choose_game", "open_puzzle")


class TutorialMode(Mode):
    """The player plays the tutorial's tray, while cells still act on the mode behind it."""

    shows_game = False

    def __init__(self, board: Board, behind: Mode, offer: Callable[[], RushOffer | None]) -> None:
        self.game = behind.game
        self.tutorial = Tutorial(self.game.config)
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
            raise Refusal("tutorial")
        self._board.animate(self, self.tutorial.play(action))

    def game_for_bot(self) -> Game:
        return self._behind.game_for_bot()

    def new_game(self, seed: int | None) -> None:
        self._behind.new_game(seed)

    def hint(self, bot: AnyBot) -> tuple[int, int] | None:
        return self._behind.hint(bot)

    def press_hint(self) -> None:
        raise Refusal("tutorial")

    def describe(self, scene: int) -> BoardState:
        state, expected = describe_position(self.position, scene), self.tutorial.expected
        state["tutorial"] = TutorialState(
            rush=self._offer(),
            step=self.tutorial.step,
            done=self.tutorial.steps_done,
            total=len(SCRIPT),
            rulesDiffer=self.position.config.rules != self.game.config.rules,
            move=(expected.source, expected.target) if isinstance(expected, Move) else None,
        )
        return state

    def catch_up(self) -> None:
        self._behind.catch_up()

    def close(self) -> None:
        self._behind.close()

"""The rules that the panel shows, which every section reads and changes in the same way."""

from ...core.errors import IllegalMoveError
from ...core.rng import parse_seed
from ...kit.traits import session_of
from ...rush.actions import Action, Configure
from ...rush.challenge import Challenge, challenge_of
from ...rush.config import GameConfig
from ...rush.game import Game, timeline_of
from ...rush.widget.board import CoinRush
from ..editing import change_config
from ..forecast.feel import FeelSession


class RulesEditor:
    """The game's config, or the proposal of Ask for a feel while there is one."""

    def __init__(self, board: CoinRush, feel: FeelSession | None) -> None:
        self._board, self._feel = board, feel

    @property
    def proposal(self) -> GameConfig | None:
        """The rules that are shown but not in play yet, in the game's colours."""
        if self._feel is None or self._feel.proposal is None:
            return None
        return self._feel.proposal.replace(tier_colors=self._board.game.config.tier_colors)

    @property
    def shown(self) -> GameConfig:
        return self.proposal or self._board.game.config

    @property
    def challenge(self) -> Challenge:
        """The challenge being played, or else one with the rules shown and the game's seed."""
        game = self._board.game
        return challenge_of(game) or Challenge(self.shown, game.seed)

    def adjust(self, config: GameConfig) -> None:
        """Change the proposal if there is one, and else the game."""
        if self._feel and self._feel.proposal:
            self._feel.adjust(config)
        else:
            change_config(session_of(self._board), config)

    def apply(self, config: GameConfig) -> None:
        """Put a whole config in play, in the place of any proposal."""
        change_config(session_of(self._board), config)
        if self._feel:
            self._feel.on_dismiss()

    @property
    def can_undo(self) -> bool:
        timeline = timeline_of(self._board.game)
        return timeline.can_undo and self._is_own_edit(timeline.action(timeline.length - 1))

    def undo(self) -> None:
        """Take back the last change of the config. Moves and deals are the board's to undo."""
        if not self.can_undo:
            raise IllegalMoveError("the last action is no change of the config")
        self._board.undo()

    def redo(self) -> None:
        if not self._is_own_edit(next(timeline_of(self._board.game).undone(), None)):
            raise IllegalMoveError("no change of the config has been undone")
        self._board.redo()

    def _is_own_edit(self, action: Action | None) -> bool:
        is_in_view = self.proposal is None and session_of(self._board).mode.shows_game
        return is_in_view and isinstance(action, Configure)

    def stop_search(self) -> None:
        """End any search, and keep its best rules so far as the proposal."""
        if self._feel and self._feel.is_searching:
            self._feel.adjust(self.shown)

    def new_game(self, seed: int | None) -> None:
        """Start a game under the rules that are shown, or under the player's own after a puzzle."""
        seed = parse_seed(seed)  # Without one, a board would repeat its challenge or puzzle.
        if proposal := self.proposal:
            session_of(self._board).show_game(Game(proposal, seed=seed))
        else:
            self._board.new_game(seed)

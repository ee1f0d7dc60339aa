"""The rules that the panel shows, which every section reads and changes in the same way."""

from ...core.rng import parse_seed
from ...rush.config import GameConfig
from ...rush.game import Game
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

    def adjust(self, config: GameConfig) -> None:
        """Change the proposal if there is one, and else the game."""
        if self._feel and self._feel.proposal:
            self._feel.adjust(config)
        else:
            change_config(self._board.session, config)

    def apply(self, config: GameConfig) -> None:
        """Put a whole config in play, in the place of any proposal."""
        change_config(self._board.session, config)
        if self._feel:
            self._feel.on_dismiss()

    def stop_search(self) -> None:
        """End any search, and keep its best rules so far as the proposal."""
        if self._feel and self._feel.is_searching:
            self._feel.adjust(self.shown)

    def new_game(self, seed: int | None) -> None:
        """Start a game under the rules that are shown, or under the player's own after a puzzle."""
        seed = parse_seed(seed)  # Without one, a board would repeat its challenge or puzzle.
        if proposal := self.proposal:
            self._board.session.show_game(Game(proposal, seed=seed))
        else:
            self._board.new_game(seed)

"""The two things that can be typed or pasted: a seed, and a whole config."""

import ipywidgets

from ...core.rng import parse_seed_text
from ...rush.config import GameConfig, all_fields
from ...rush.game import Game
from ...rush.widget.board import CoinRush
from .section import Note, Section, Words, styled


class SeedBox(Section):
    def __init__(self, board: CoinRush, note: Note) -> None:
        super().__init__(board, note)
        self.text = ipywidgets.Text()
        self.new_game = ipywidgets.Button()
        self.new_seed = ipywidgets.Button()
        self.widget = styled(ipywidgets.HBox([self.text, self.new_game, self.new_seed]), "row")
        self._shown_game: Game | None = None
        self.on_click(self.new_game, self._start)
        self.on_click(self.new_seed, board.new_game)

    def _start(self) -> None:
        typed = self.text.value.strip()
        self.board.new_game(parse_seed_text(typed) if typed else None)

    def show(self) -> None:
        # Only for another game, so that a seed being typed isn't overwritten.
        if self._shown_game is not self.board.game:
            self._shown_game = self.board.game
            self.text.value = str(self.board.game.seed)

    def translate(self, words: Words) -> None:
        self.text.description, self.text.placeholder = words["seed"], words["random"]
        for name in ("new_game", "new_seed"):
            button = getattr(self, name)
            button.description, button.tooltip = words[name], words[f"{name}.help"]


class JsonBox(Section):
    def __init__(self, board: CoinRush, note: Note) -> None:
        super().__init__(board, note)
        self.text = ipywidgets.Textarea(rows=12, continuous_update=False)
        self.apply = ipywidgets.Button()
        self.widget = styled(ipywidgets.VBox([self.text, self.apply]), "json")
        self._shown_config: GameConfig | None = None
        self.on_input(self.text, lambda: board.game.config.to_json(), self._apply)
        self.on_click(self.apply, lambda: self._apply(self.text.value))

    def _apply(self, text: str) -> None:
        self.board.configure(**all_fields(GameConfig.from_json(text)))

    def show(self) -> None:
        # Only for another config, so that text with a mistake stays to be mended.
        if self._shown_config != self.board.game.config:
            self.discard_edits()

    def discard_edits(self) -> None:
        self._shown_config = self.board.game.config
        self.text.value = self._shown_config.to_json()

    def translate(self, words: Words) -> None:
        self.text.description = words["json"]
        self.apply.description = words["apply"]

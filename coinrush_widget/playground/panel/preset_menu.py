"""The presets, which set all the sliders at once."""

import ipywidgets

from ... import presets
from ...rush.config import GameConfig
from ...rush.widget.board import CoinRush
from ..locks import change_config, why_locked
from .notes import Words
from .section import Section, row, styled

CUSTOM = "custom"


class PresetMenu(Section):
    def __init__(self, board: CoinRush) -> None:
        super().__init__(board)
        self.menu = ipywidgets.Dropdown()
        self.reset = ipywidgets.Button()
        parts = [row(self.menu, self.reset), self.note.widget]
        self.widget = styled(ipywidgets.VBox(parts), "presets")
        self._is_relabelling = False
        self.on_input(self.menu, self._chosen, self._choose)
        self.on_click(self.reset, lambda: change_config(board.session, GameConfig()))

    def _chosen(self) -> object:
        if self._is_relabelling:
            return self.menu.value
        rules = self.board.game.config.rules
        return next((name for name, it in presets.BY_NAME.items() if it.rules == rules), CUSTOM)

    def _choose(self, name: str) -> None:
        if name != CUSTOM:
            colors = self.board.game.config.tier_colors
            change_config(self.board.session, presets.BY_NAME[name].replace(tier_colors=colors))

    def show(self) -> None:
        self.menu.value = self._chosen()
        self.menu.disabled = self.reset.disabled = why_locked(self.board.session) is not None

    def translate(self, words: Words) -> None:
        super().translate(words)
        self.menu.description = words["preset"]
        self.reset.description = words["reset"]
        self._is_relabelling = True  # New options select the first, which is nobody's choice.
        self.menu.options = [(words[name], name) for name in [*presets.BY_NAME, CUSTOM]]
        self._is_relabelling = False

"""The panel as a whole: its sections, kept in step with the board and its language."""

import ipywidgets

from ..board import CoinRush
from .boxes import JsonBox, SeedBox
from .colors import Colors
from .companion import Companion
from .section import Note, styled
from .sliders import Presets, Sliders
from .statistics import Statistics
from .text import WORDS


class Panel:
    def __init__(self, board: CoinRush) -> None:
        self._board = board
        self._companion = Companion(board._lock)
        self.note = Note()
        self.presets = Presets(board, self.note)
        self.sliders = Sliders(board, self.note)
        self.colors = Colors(board, self.note)
        self.seed = SeedBox(board, self.note)
        self.json = JsonBox(board, self.note)
        self.statistics = Statistics(board, self.note)
        in_view = self.presets, self.sliders, self.colors, self.seed
        self._sections = (*in_view, self.json, self.statistics)
        self.drawers = ipywidgets.Accordion([self.json.widget, self.statistics.widget])
        children = [section.widget for section in in_view]
        self.widget = styled(
            ipywidgets.VBox([*children, self.note.widget, self.drawers, self._companion]), "panel"
        )

        self._shown_config = board.game.config

        self._translate()
        self.presets.reset.on_click(lambda _: self.json.discard_edits())
        board._watchers.append(self._show)
        board.observe(self._translate, "language")
        self._companion.observe(self._translate, "browser_language")
        self.drawers.observe(self._on_drawer, "selected_index")

    def _show(self) -> None:
        if self._shown_config != self._board.game.config:
            self._shown_config = self._board.game.config
            self.note.clear()  # It spoke of the config before.
        for section in self._sections:
            section.show()

    def _translate(self, _change: object = None) -> None:
        with self._board._lock:
            words = WORDS[self._board.language or self._companion.browser_language]
            for section in self._sections:
                section.translate(words)
            self.drawers.titles = words["json"], words["statistics"]
            self._show()

    def _on_drawer(self, _change: object) -> None:
        with self._board._lock:
            index = self.drawers.children.index(self.statistics.widget)
            self.statistics.is_open = self.drawers.selected_index == index
            self.statistics.show()

"""A colour picker for each tier."""

from functools import partial

import ipywidgets

from ...presets import COLORBLIND_COLORS
from ...rush.config import GameConfig
from ...rush.widget.board import CoinRush
from .section import Note, Section, Words, styled


class Colors(Section):
    def __init__(self, board: CoinRush, note: Note) -> None:
        super().__init__(board, note)
        self.pickers = [
            ipywidgets.ColorPicker(concise=True, description=str(tier))
            for tier, _ in enumerate(board.game.config.palette, 1)
        ]
        self.colorblind = ipywidgets.Checkbox(indent=False)
        self._title = ipywidgets.Label()
        self._row = styled(ipywidgets.HBox(), "colors")
        heading = styled(ipywidgets.HBox([self._title, self.colorblind]), "row")
        self.widget = ipywidgets.VBox([heading, self._row])
        for index, picker in enumerate(self.pickers):
            self.on_input(picker, partial(self._color, index), partial(self._pick, index))
        self.on_input(self.colorblind, self._is_colorblind, self._use_colorblind)

    def _color(self, index: int) -> str:
        return self.board.game.config.palette[index].lower()

    def _pick(self, index: int, color: str) -> None:
        config = self.board.game.config
        colors = list(config.palette[: max(index + 1, len(config.tier_colors), config.tier_count)])
        colors[index] = color
        try:
            self.board.configure(tier_colors=colors)
        finally:
            self.show()  # A refused colour goes back.

    def _is_colorblind(self) -> bool:
        return self.board.game.config.tier_colors == COLORBLIND_COLORS

    def _use_colorblind(self, wanted: bool) -> None:
        self.board.configure(tier_colors=COLORBLIND_COLORS if wanted else GameConfig.tier_colors)

    def show(self) -> None:
        for index, picker in enumerate(self.pickers):
            picker.value = self._color(index)
        self._row.children = self.pickers[: self.board.game.config.tier_count]
        self.colorblind.value = self._is_colorblind()

    def translate(self, words: Words) -> None:
        self._title.value = words["colors"]
        self.colorblind.description = words["colorblind"]
        for tier, picker in enumerate(self.pickers, 1):
            picker.tooltip = words["tier_color"].format(tier=tier)

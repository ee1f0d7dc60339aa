"""A colour picker for each tier."""

from functools import partial

import ipywidgets

from ...core.colors import LEAST_DISTANCE, distance, parse_color
from ...presets import COLORBLIND_COLORS
from ...rush.config import GameConfig, full_palette
from ...rush.widget.board import CoinRush
from ..locks import change_config
from .notes import Words
from .past import configs_of
from .section import Section, row, styled


class Colors(Section):
    def __init__(self, board: CoinRush) -> None:
        super().__init__(board)
        self.pickers = [
            ipywidgets.ColorPicker(concise=True, description=str(tier))
            for tier, _ in enumerate(board.game.config.palette, 1)
        ]
        self.colorblind = ipywidgets.Checkbox(indent=False)
        self._title = ipywidgets.Label()
        self._row = styled(ipywidgets.HBox(), "colors")
        parts = [row(self._title, self.colorblind), self._row, self.note.widget]
        self.widget = styled(ipywidgets.VBox(parts), "palette")
        self._last_own_colors = GameConfig.tier_colors
        for index, picker in enumerate(self.pickers):
            self.on_input(picker, partial(self._color, index), partial(self._pick, index))
        self.on_input(self.colorblind, self._is_colorblind, self._use_colorblind)

    def _color(self, index: int) -> str:
        return self.board.game.config.palette[index].lower()

    def _pick(self, index: int, picked: str) -> None:
        config, color = self.board.game.config, parse_color("color", picked)
        colors = list(config.palette[: max(index + 1, len(config.tier_colors), config.tier_count)])
        colors[index] = color
        # A tier that is not in play gives way, and takes a metal that is still free.
        for unused in range(config.tier_count, len(colors)):
            if unused != index and distance(colors[unused], color) < LEAST_DISTANCE:
                others = (*colors[:unused], *colors[unused + 1 :])
                colors[unused] = full_palette(others)[len(others)]
        self._use(tuple(colors))

    def _is_colorblind(self) -> bool:
        return self.board.game.config.tier_colors == COLORBLIND_COLORS

    def _use_colorblind(self, wanted: bool) -> None:
        self._use(COLORBLIND_COLORS if wanted else self._own_colors())

    def _use(self, colors: tuple[str, ...]) -> None:
        change_config(self.board.session, self.board.game.config.replace(tier_colors=colors))

    def _own_colors(self) -> tuple[str, ...]:
        """Those from before the box was ticked, which may have been in an earlier game."""
        used = [self._last_own_colors, *(it.tier_colors for it in configs_of(self.board.game))]
        return next(colors for colors in reversed(used) if colors != COLORBLIND_COLORS)

    def show(self) -> None:
        if not self._is_colorblind():
            self._last_own_colors = self.board.game.config.tier_colors
        for index, picker in enumerate(self.pickers):
            picker.value = self._color(index)
        self._row.children = self.pickers[: self.board.game.config.tier_count]
        self.colorblind.value = self._is_colorblind()
        for control in *self.pickers, self.colorblind:
            control.disabled = self.board.session.tutorial is not None

    def translate(self, words: Words) -> None:
        super().translate(words)
        self._title.value = words["colors"]
        self.colorblind.description = words["colorblind"]
        for tier, picker in enumerate(self.pickers, 1):
            picker.tooltip = words["tier_color"].format(tier=tier)

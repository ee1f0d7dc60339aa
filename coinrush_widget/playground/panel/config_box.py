"""The whole config as text, to copy or paste."""

import ipywidgets

from ...rush.config import GameConfig
from ...rush.widget.board import CoinRush
from ..locks import change_config, why_locked
from .notes import Words
from .past import Origin
from .pasted import read_pasted_config
from .section import Section, row, styled


class ConfigBox(Section):
    def __init__(self, board: CoinRush, origin: Origin) -> None:
        super().__init__(board)
        self.text = ipywidgets.Textarea(rows=12, continuous_update=False)
        self.apply = ipywidgets.Button()
        self.revert = ipywidgets.Button()
        parts = [self.text, row(self.apply, self.revert), self.note.widget]
        self.widget = styled(ipywidgets.VBox(parts), "json")
        self._origin = origin
        self._shown_config: GameConfig | None = None
        self._accepted_text: str | None = None
        self.on_input(self.text, lambda: self._accepted_text, self._apply)
        self.on_click(self.apply, lambda: self._apply(self.text.value))
        self.on_click(self.revert, self.discard_edits)

    @property
    def has_mistake(self) -> bool:
        return self._accepted_text is None

    def _apply(self, text: str) -> None:
        self._accepted_text = None  # Until it has been read, so that any later text is tried too.
        change_config(self.board.session, read_pasted_config(text))
        self.discard_edits()

    def show(self) -> None:
        # Only for another config, so that text with a mistake stays to be mended.
        if self._shown_config != self.board.game.config:
            self.discard_edits()
        self.text.disabled = self.apply.disabled = why_locked(self.board.session) is not None
        caveat = self._origin.caveat(self.board.game)
        self.note.caption(self.words[caveat or "json.help"], is_alert=caveat is not None)

    def discard_edits(self) -> None:
        self._shown_config = self.board.game.config
        self._accepted_text = self._shown_config.to_json()
        self.text.value = self._accepted_text

    def translate(self, words: Words) -> None:
        super().translate(words)
        self.text.description = words["json"]
        self.apply.description, self.revert.description = words["apply"], words["revert"]

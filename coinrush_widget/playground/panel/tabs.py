"""The tabs that choose between the numbers, the mechanics and the editors of tables."""

import ipywidgets

from ...kit.traits import session_of
from ...rush.config import MECHANICS, NUMBERS
from ...rush.widget.board import CoinRush
from ..editing import changed_fields, why_locked
from .editor import RulesEditor
from .ideas import IDEAS
from .section import Section, Words, set_style, styled

TABS: dict[str, tuple[str, ...]] = {
    "numbers": tuple(NUMBERS),
    "mechanics": tuple(MECHANICS),
    "difficulty": ("deal_table", "open_slots"),
    "own_rules": tuple(IDEAS),
}
"""The fields on each tab."""


class Tabs(Section):
    """A button for each tab, marked if a field on it differs from the default.

    The style sheet shows the chosen button's page, so the tabs work while the kernel is busy.
    """

    def __init__(self, board: CoinRush, editor: RulesEditor) -> None:
        super().__init__(board)
        self._editor = editor
        self.widget = styled(ipywidgets.ToggleButtons(options=list(TABS)), "tabs")

    def open(self, tab: str) -> None:
        self.widget.value = tab

    def show(self) -> None:
        words, tooltips = self.words, []
        for tab, fields in TABS.items():
            changed = changed_fields(self._editor.shown, fields)
            set_style(self.widget, f"changed-{tab}", is_on=bool(changed))
            names = ", ".join(words[name] for name in changed)
            tooltips.append(words["tab.changed" if changed else "tab.default"].format(names=names))
        self.widget.tooltips = tooltips
        has_notice = bool(self._editor.proposal or why_locked(session_of(self.board)))
        set_style(self.widget, "needs-footer", is_on=has_notice)

    def translate(self, words: Words) -> None:
        super().translate(words)
        chosen = self.widget.value  # Setting options selects the first.
        self.widget.options = [(words[tab], tab) for tab in TABS]
        self.open(chosen)

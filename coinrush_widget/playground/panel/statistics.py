"""This game's figures, and the best score for each config."""

import html
from collections.abc import Iterable

import ipywidgets

from ... import presets
from ...core.errors import ConfigError
from ...rush.config import NUMBERS, GameConfig
from ...rush.widget.board import CoinRush
from .notes import in_words
from .section import Section, styled

BEST_SCORES_SHOWN = 10


class Statistics(Section):
    def __init__(self, board: CoinRush) -> None:
        super().__init__(board)
        self.widget = styled(ipywidgets.HTML(), "statistics")
        self.is_open = False

    def show(self) -> None:
        if not self.is_open:
            return  # Or every move would cost a second message.
        words = self.words
        figures = [(words[name], value) for name, value in self.board.game.statistics().items()]
        self.widget.value = _table(words["this_game"], figures) + self._best_scores()

    def _best_scores(self) -> str:
        best = sorted(self.board.session.scores.all_bests().items(), key=lambda it: -it[1])
        try:
            rows = [(self._name(key), score) for key, score in best[:BEST_SCORES_SHOWN]]
        except ConfigError as error:  # A row in the database is damaged.
            return f"<p>{html.escape(in_words(error, self.words))}</p>"
        table = _table(self.words["best_scores"], rows)
        return table if rows else f"{table}<p>{self.words['no_scores']}</p>"

    def _name(self, rules: str) -> str:
        config = GameConfig.from_json(rules)
        for name, preset in presets.BY_NAME.items():
            if preset.rules == config.rules:
                return self.words[name]
        changed = (name for name in NUMBERS if getattr(config, name) != getattr(GameConfig, name))
        return ", ".join(f"{self.words[name]} {getattr(config, name):g}" for name in changed)


def _table(caption: str, rows: Iterable[tuple[str, int]]) -> str:
    cells = "".join(
        f'<tr><th scope="row">{name}</th><td>{value:,}</td></tr>' for name, value in rows
    )
    return f"<table><caption>{caption}</caption>{cells}</table>"

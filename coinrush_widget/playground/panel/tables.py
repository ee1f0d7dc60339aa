"""The session behind the editors of own rules: the difficulty curve, and the four other tables."""

import functools
from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, cast

from typing_extensions import TypedDict

from ...core.checks import whole_number
from ...core.errors import ConfigError
from ...kit.intents import Refusal, Sender, intent
from ...kit.session import Session
from ...rush.config import TABLES, GameConfig, tables_used
from ...rush.game import timeline_of
from ...rush.rules import mean_coins_dealt
from ...rush.tables import MAX_BANDS, MAX_DEALT, MAX_FIRST_LEVEL, Band, Rule, RuleTable
from ...rush.widget.session import BoardSession
from ..editing import why_locked
from . import curve
from .editor import RulesEditor
from .ideas import IDEAS, IdeaName, RuleName, standard_source

TableName = Literal["points", "minted", "extra_moves", "may_stack", "open_slots", "deal_table"]


class ShownBand(TypedDict):
    firstLevel: int
    stacks: tuple[int, int]
    stackSize: tuple[int, int]
    percents: Annotated[list[int], "Always six."]
    meanCoins: Annotated[float, "In a deal, with the deal size, if there is room."]
    canSplit: bool


class ShownRule(TypedDict):
    name: RuleName
    values: Annotated[list[int], "A row for each of ten tiers, end to end. True is 1."]
    most: int
    ideas: list[IdeaName]
    idea: Annotated[IdeaName | None, "The one that gives these values."]
    python: Annotated[str | None, "The keyword argument that gives these values, if known."]


class TablesState(TypedDict):
    isLocked: bool
    own: Annotated[list[TableName], "The tables that take the place of the standard ones."]
    colors: Annotated[list[str], "For each of ten tiers."]
    topTier: int
    tiersShown: Annotated[int, "More than the top tier if the game has had higher coins."]
    level: int
    dealSize: float
    scoreMultiplier: int
    hasMoveLimit: bool
    bands: list[ShownBand]
    mostDealt: Annotated[int, "The end of a band's ranges."]
    openSlots: Annotated[list[int], "From level 1. Later levels are as the last."]
    slotRange: tuple[int, int]
    rules: list[ShownRule]


class TablesSession(Session[TablesState]):
    """Edits the tables that the panel shows.

    An edit that `is_held` is part of a drag. It is only previewed, so the drag is one action.
    """

    script = "tables"

    def __init__(
        self, board: BoardSession, editor: RulesEditor, on_preview: Callable[[], object]
    ) -> None:
        super().__init__()
        self.previewed: GameConfig | None = None
        """The config that ending the present drag would give."""
        self._board, self._editor, self._on_preview = board, editor, on_preview
        self.take_look_from(board)

    def vet(self, kind: str, sender: Sender) -> None:
        if kind != "release" and why_locked(self._board):
            raise Refusal("illegal")

    @intent
    def on_set_band(self, band: int, part: curve.BandPart, value: int, is_held: bool) -> None:
        change = functools.partial(curve.with_part, self._editor.shown, part=part, value=value)
        self._edit_band(band, change, is_held)

    @intent
    def on_set_percent(
        self, band: int, tier: int, value: int, kept: list[int], is_held: bool
    ) -> None:
        change = functools.partial(curve.with_percent, tier=tier, percent=value, kept=kept)
        self._edit_band(band, change, is_held)

    @intent
    def on_split_band(self, band: int) -> None:
        self._edit("deal_table", lambda bands: curve.with_band_split(bands, _index(band, bands)))

    @intent
    def on_remove_band(self, band: int) -> None:
        self._edit("deal_table", lambda bands: curve.without_band(bands, _index(band, bands)))

    @intent
    def on_draw_slots(self, points: list[list[int]], is_held: bool) -> None:
        """Each point is a level and its open slots."""
        self._edit("open_slots", lambda old: curve.with_slots_drawn(old.values, points), is_held)

    @intent
    def on_set_cells(self, rule: RuleName, cells: list[int], values: list[int]) -> None:
        """Give each of `cells`, which are indices of the table's `values`, its new value."""
        self._edit(rule, lambda table: _with_cells(table, zip(cells, values, strict=False)))

    @intent
    def on_use_idea(self, rule: RuleName, idea: IdeaName) -> None:
        if idea not in IDEAS[rule]:
            raise Refusal("illegal")
        self._edit(rule, lambda _: IDEAS[rule][idea].function)

    @intent
    def on_use_standard(self, table: TableName) -> None:
        self._editor.adjust(self._editor.shown.replace(**{table: None}))

    @intent
    def on_release(self) -> None:
        """End a drag without changing the rules."""
        self._preview(None)

    def _edit_band(self, index: int, change: Callable[[Band], Band], is_held: bool) -> None:
        def edited(bands: tuple[Band, ...]) -> list[Band]:
            return [*bands[:index], change(bands[_index(index, bands)]), *bands[index + 1 :]]

        self._edit("deal_table", edited, is_held)

    def _edit(self, name: str, change: Callable[[Any], object], is_held: bool = False) -> None:
        shown = self._editor.shown
        try:
            config = _with_table(shown, name, change(getattr(shown.tables, name)))
        except ConfigError:
            self._preview(None)
            raise Refusal("illegal") from None
        if is_held:
            self._editor.stop_search()  # A search would move what is being dragged.
        elif config != shown:
            self._editor.adjust(config)
        self._preview(config if is_held else None)

    def _preview(self, config: GameConfig | None) -> None:
        self.previewed = config
        self.changed()
        self._on_preview()

    def describe(self) -> TablesState:
        config, game = self.previewed or self._editor.shown, self._board.game
        slots = _results("open_slots")
        return TablesState(
            isLocked=why_locked(self._board) is not None,
            own=cast(list[TableName], list(tables_used(config))),
            colors=list(config.palette),
            topTier=config.tier_count,
            tiersShown=max(config.tier_count, timeline_of(game).position.highest_tier),
            level=game.level,
            dealSize=config.deal_batch_multiplier,
            scoreMultiplier=config.score_multiplier,
            hasMoveLimit=config.move_limit is not None,
            bands=_shown_bands(config),
            mostDealt=MAX_DEALT,
            openSlots=list(config.tables.open_slots.values),
            slotRange=(slots[0], slots[-1]),
            rules=_shown_rules(config),
        )


def _index(index: int, among: tuple[object, ...]) -> int:
    return whole_number("index", index, 0, len(among) - 1)


def _results(name: str) -> range:
    results = cast(Rule, TABLES[name]).results
    return results if isinstance(results, range) else range(2)


def _with_cells(table: RuleTable, changes: Iterable[tuple[int, int]]) -> list[Any]:
    values = list(table.values)
    for cell, value in changes:
        values[_index(cell, table.values)] = value
    return RuleTable(table.name, table.inputs, tuple(values)).to_list()


def _with_table(config: GameConfig, name: str, given: object) -> GameConfig:
    """Set an own rule. One that equals what the switches give hands control back to them."""
    table = TABLES[name].parse(name, given)
    if table == getattr(config.tables, name):
        return config
    standard = config.replace(**{name: None})
    return standard if table == getattr(standard.tables, name) else config.replace(**{name: table})


# The state is described after every move, so what follows from the config alone is cached.


@functools.lru_cache(maxsize=4)
def _shown_bands(config: GameConfig) -> list[ShownBand]:
    bands = config.tables.deal_table
    return [
        ShownBand(
            firstLevel=band.first_level,
            stacks=band.stacks,
            stackSize=band.stack_size,
            percents=curve.all_percents(band),
            meanCoins=mean_coins_dealt(config, band),
            canSplit=len(bands) < MAX_BANDS
            and band.first_level < curve.split_level(bands, index) <= MAX_FIRST_LEVEL,
        )
        for index, band in enumerate(bands)
    ]


@functools.lru_cache(maxsize=4)
def _shown_rules(config: GameConfig) -> list[ShownRule]:
    return [_shown_rule(config, name) for name in IDEAS]


def _shown_rule(config: GameConfig, name: RuleName) -> ShownRule:
    table, own = getattr(config.tables, name), getattr(config, name)
    idea = _ideas_by_table(name).get(own) if own else None
    source = IDEAS[name][idea].source if idea else None if own else standard_source(config, name)
    arguments = ", ".join(argument.name for argument in table.inputs)
    return ShownRule(
        name=name,
        values=list(map(int, table.values)),
        most=_results(name)[-1],
        ideas=list(IDEAS[name]),
        idea=idea,
        python=source and f"{name}=lambda {arguments}: {source}",
    )


@functools.cache
def _ideas_by_table(name: RuleName) -> dict[object, IdeaName]:
    return {TABLES[name].parse(name, idea.function): key for key, idea in IDEAS[name].items()}

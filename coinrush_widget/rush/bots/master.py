"""The master: a bot that has taught itself a set of rules, its file, and the shipped ones."""

from __future__ import annotations

import functools
import hashlib
import io
import json
import os
import pkgutil
import zipfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ...core.checks import items, whole_number
from ...core.errors import ConfigError, RecordError
from ...core.files import parse_path, write_atomically
from ...core.jsontext import check_version, parse_json
from ...core.rng import parse_seed_text
from .. import presets
from ..config import RULES, TABLES, GameConfig
from ..game import Game
from ..position import Position
from ..rules import RULES_VERSION
from .budget import move_budget
from .net import HIDDEN, MAX_SCALE, ROWS_OF_VERSION_1, WEIGHT_BYTES, Net
from .search import MAX_WIDTH, Search

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMAT = "coinrush-master"
VERSION = 2
MAX_BYTES = 2_000_000
DEFAULT_WIDTH = 32
USUAL_GAMES = 12_000  # Of a training.
# Each point of a learning curve is the median of these games, at a width that is quick to play.
CURVE_GAMES, CURVE_WIDTH = 40, 8
SHIPPED = {"rush": presets.RUSH, "classic": presets.CLASSIC}
SHIPPED_FOLDER = Path(__file__).with_name("masters")
# The net counts points in tier-1 merges, and sees the deals that are left.
_FREE_RULES = ("score_multiplier", "deal_limit")
_FOREIGN = "it is not a master's file, as `Master.save` writes"


class Training(NamedTuple):
    """How a master was trained. `curve` pairs the games so far with its median score then."""

    seed: int
    curve: tuple[tuple[int, int], ...]
    tidy: int
    planner: int


@dataclass(frozen=True, repr=False)
class Master:
    """A bot that has taught itself `config`. `lab.train` makes one, and `Master.load` opens one.

    It values positions with a small net, and keeps the best `width` lines as it searches a turn.
    """

    config: GameConfig
    width: int
    net: Net
    """Internal."""
    training: Training
    """Internal."""

    def __call__(self, game: Game, moves_per_deal: int | None = None) -> tuple[int, int] | None:
        """The first move of the best line for the rest of the turn, or `None` to deal."""
        position = game.timeline.position
        line = self.search(position, move_budget(game.config, moves_per_deal)).plan(self.width).line
        game.note_assist("bot")
        return line[0] if line else None

    def with_width(self, width: int) -> Master:
        """The same master, searching `width` lines at a time. Wider is stronger and slower."""
        return replace(self, width=whole_number("width", width, 1, MAX_WIDTH, ValueError))

    def serves(self, config: GameConfig) -> bool:
        """Whether it learned these rules, apart from the score multiplier and the deal limit."""
        return not _differences(self.config, config)

    @functools.cached_property
    def id(self) -> str:
        """A digest of the weights, which results record."""
        return hashlib.sha256(self.net.weights).hexdigest()[:12]

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """The learning curve, over the tidy bot's and the planner's levels. It needs the lab."""
        plot = pkgutil.resolve_name("coinrush_widget.lab.plots.masters:plot_learning")
        drawn: Axes = plot(self, ax)
        return drawn

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the master's rules and weights. The file is replaced whole or not at all."""
        write_atomically(path, encode(self))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> Master:
        """Open a saved master, or raise `RecordError` with the cause."""
        with parse_path("path", path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        try:
            return decode(data)
        except ValueError as error:
            raise RecordError(f"cannot open {os.fspath(path)}: {error}") from None

    def search(self, position: Position, budget: int) -> Search:
        """Internal: a search of the turn from `position`."""
        return Search(master_for(position.config, self).net, position, budget)

    def __repr__(self) -> str:
        games = max((games for games, _ in self.training.curve), default=0)
        return f"<Master {self.id}: width {self.width}, trained on {games:,} games>"

    def __reduce__(self) -> tuple[Any, ...]:
        return decode, (encode(self),)  # The versioned file outlives changes to these classes.


def master(game: Game, moves_per_deal: int | None = None) -> tuple[int, int] | None:
    """This release's strongest bot, for Rush and Classic. `lab.train` teaches one other rules.

    It plans the moves that are left of `moves_per_deal`: by default the move limit, or else 4.
    """
    return master_for(game.config)(game, moves_per_deal)


def find_master(config: GameConfig, *own: Master | None) -> Master | None:
    """The first of `own` that serves `config`, or else the shipped one, if there is one."""
    if found := next((it for it in own if it and it.serves(config)), None):
        return found
    name = next((name for name, it in SHIPPED.items() if not _differences(it, config)), None)
    return _shipped(name) if name else None


def master_for(config: GameConfig, own: Master | None = None) -> Master:
    """`own`, or without it the shipped master. Raises unless that master serves `config`."""
    if own and not own.serves(config):
        raise ConfigError(
            f"this master learned other rules ({'; '.join(_differences(own.config, config))}). "
            "lab.train(config) teaches one these"
        )
    if found := own or find_master(config):
        return found
    raise ConfigError(
        "masters come only for Rush and Classic. lab.train(config) teaches one other rules"
    )


def name_of_master(master: Master) -> str:
    """Its name in tables and plots. Only a shipped one goes without the start of its id."""
    shipped = find_master(master.config)
    name = "master" if shipped and shipped.id == master.id else f"master {master.id[:6]}"
    return name if master.width == DEFAULT_WIDTH else f"{name}(width={master.width})"


def _differences(learned: GameConfig, given: GameConfig) -> list[str]:
    return [
        f"{name} was another rule"
        if name in TABLES
        else f"{name} was {getattr(learned, name)}, not {getattr(given, name)}"
        for name in RULES
        if name not in _FREE_RULES and getattr(learned, name) != getattr(given, name)
    ]


@functools.cache
def _shipped(name: str) -> Master:
    return Master.load(SHIPPED_FOLDER / f"{name}.master")


@functools.lru_cache(maxsize=4)
def encode(master: Master) -> bytes:
    """A zip of `master.json` and `weights.bin`, which docs/master.md describes."""
    fields = {
        "format": FORMAT,
        "version": VERSION if len(master.net.weights) == WEIGHT_BYTES else 1,
        "rules": RULES_VERSION,
        "config": master.config.to_dict(),
        "width": master.width,
        "scale": master.net.scale,
        "training": master.training._asdict() | {"seed": str(master.training.seed)},
    }
    if master.net.unit != 1:
        fields["unit"] = master.net.unit
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in ("master.json", json.dumps(fields)), ("weights.bin", master.net.weights):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # With no date.
    return file.getvalue()


def decode(data: bytes) -> Master:
    """Read what `encode` wrote, or raise `ValueError` with the cause."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"a master's file has at most {MAX_BYTES // 10**6} MB")
    fields = parse_json(_member(data, "master.json"))
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise ValueError(_FOREIGN)
    check_version(fields, "version", VERSION)
    check_version(fields, "rules", RULES_VERSION)
    weights = _member(data, "weights.bin")
    expected = 2 * HIDDEN * ROWS_OF_VERSION_1 if fields["version"] == 1 else WEIGHT_BYTES
    if len(weights) != expected:
        raise ValueError(f"it has {len(weights):,} bytes of weights, not {expected:,}")
    return Master(
        GameConfig.from_dict(fields.get("config")),  # type: ignore[arg-type]
        whole_number('"width"', fields.get("width"), 1, MAX_WIDTH),
        Net(
            weights,
            whole_number('"scale"', fields.get("scale"), 1, MAX_SCALE),
            whole_number('"unit"', fields.get("unit", 1), 1, MAX_SCALE),
        ),
        _parse_training(fields.get("training")),
    )


def _member(data: bytes, name: str) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(name) as member:
            return member.read(MAX_BYTES)
    except KeyError:
        raise ValueError(_FOREIGN) from None
    except Exception as error:  # Each compression method that a zip may name has its own errors.
        damaged = f"it is damaged or cut short ({error})"
        raise ValueError(damaged if data.startswith(b"PK") else _FOREIGN) from None


def _parse_training(fields: object) -> Training:
    def count(value: object) -> int:
        return whole_number('a number in "training"', value, 0, 2**63)

    match fields:
        case {"seed": str(seed), "curve": [_, *_] as curve, "tidy": tidy, "planner": planner}:
            points = (items('a point of "curve"', it, "a pair", 2) for it in curve)
            pairs = tuple((count(games), count(score)) for games, score in points)
            return Training(parse_seed_text(seed), pairs, count(tidy), count(planner))
    raise ValueError('"training" must have "seed", "curve", "tidy" and "planner"')

"""The master: a bot that has taught itself to play, its file, and the general one that ships."""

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
from ..config import RULES, TABLES, GameConfig
from ..game import Game, note_assist, timeline_of
from ..position import Position
from ..rules import RULES_VERSION
from .budget import move_budget
from .general import GENERAL_BYTES, GeneralNet, fold
from .net import HIDDEN, MAX_SCALE, ROWS_OF_VERSION_1, WEIGHT_BYTES, BaseNet, Net
from .search import MAX_WIDTH, Search

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMAT = "coinrush-master"
VERSION = 2
MAX_BYTES = 2_000_000
DEFAULT_WIDTH, EXPERT_WIDTH = 32, 4
USUAL_GAMES = 12_000  # Of a training.
# Each point of a learning curve is the median of these games, at a width that is quick to play.
CURVE_GAMES, CURVE_WIDTH = 40, 8
SHIPPED_PATH = Path(__file__).with_name("general.master")
# The net counts points in score multipliers, and sees the deals that are left.
_FREE_RULES = ("score_multiplier", "deal_limit")
_BYTES_OF_VERSION_1 = 2 * HIDDEN * ROWS_OF_VERSION_1
_FOREIGN = "it is not a master's file, as `Master.save` writes"


class Training(NamedTuple):
    """How a master was trained. `curve` pairs the games so far with its median score then."""

    seed: int
    curve: tuple[tuple[int, int], ...]
    tidy: int
    planner: int


@dataclass(frozen=True, repr=False)
class Master:
    """A bot that values positions with a small net, which it taught itself by playing.

    `Master.general()` serves all rules. `lab.train` teaches a master one set of rules, and
    `Master.load` opens a saved one.
    """

    config: GameConfig | None
    """The rules that the master learned, or `None` if it serves all rules."""
    width: int
    """The lines that the master keeps as it searches a turn."""
    _net: Net | GeneralNet
    training: Training
    """How the master was trained: its `seed`, `curve`, and the `tidy` and `planner` medians."""

    def __call__(self, game: Game, moves_per_deal: int | None = None) -> tuple[int, int] | None:
        """The first move of the best line for the rest of the turn, or `None` to deal."""
        position, budget = timeline_of(game).position, move_budget(game.config, moves_per_deal)
        line = search_by(self, position, budget).plan(self.width).line
        note_assist(game, "bot")
        return line[0] if line else None

    @staticmethod
    def general() -> Master:
        """This release's master for all rules. Save it to get the same games in a later release."""
        return _shipped()

    def with_width(self, width: int) -> Master:
        """The same master, searching `width` lines at a time: 1 to 256. Wider is stronger."""
        return replace(self, width=whole_number("width", width, 1, MAX_WIDTH, ValueError))

    def serves(self, config: GameConfig) -> bool:
        """Whether the master knows these rules. The score multiplier and deal limit are free."""
        return not _differences(self.config, config)

    @property
    def id(self) -> str:
        """A digest of the weights, which results record."""
        return _digest(self._net.weights)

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
        """Open a saved master. A damaged, foreign or newer file raises `RecordError`."""
        with parse_path("path", path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        try:
            return decode(data)
        except ValueError as error:
            raise RecordError(f"cannot open {os.fspath(path)}: {error}") from None

    def __repr__(self) -> str:
        games = max((games for games, _ in self.training.curve), default=0)
        return f"<Master {self.id}: width {self.width}, trained on {games:,} games>"

    def __reduce__(self) -> tuple[Any, ...]:
        return decode, (encode(self),)  # The versioned file outlives changes to these classes.


def net_of(master: Master) -> Net | GeneralNet:
    return master._net


def net_for(master: Master, config: GameConfig, budget: int) -> BaseNet:
    """The net for `budget` moves a deal. Raises unless `master` serves `config`."""
    net = net_of(master_for(config, master))
    return net if isinstance(net, Net) else fold(net, config, budget)


def search_by(
    master: Master, position: Position, budget: int, usual_budget: int | None = None
) -> Search:
    """A search of the turn. Later turns have `usual_budget` moves, if that is given."""
    return Search(net_for(master, position.config, usual_budget or budget), position, budget)


def master(game: Game, moves_per_deal: int | None = None) -> tuple[int, int] | None:
    """This release's strongest bot, which serves all rules.

    It plans the moves that are left of `moves_per_deal`: by default the move limit, or else 4.
    """
    return _shipped()(game, moves_per_deal)


def expert(game: Game, moves_per_deal: int | None = None) -> tuple[int, int] | None:
    """The master with a narrower search: nearly as strong, and several times faster."""
    return _shipped().with_width(EXPERT_WIDTH)(game, moves_per_deal)


def find_master(config: GameConfig, own: Master | None = None) -> Master:
    """`own` if it serves `config`, or else the general master."""
    return own if own and own.serves(config) else _shipped()


def master_for(config: GameConfig, own: Master | None = None) -> Master:
    """`own`, or without it the general master. Raises unless that master serves `config`."""
    if own and not own.serves(config):
        raise ConfigError(
            f"this master learned other rules ({'; '.join(_differences(own.config, config))}). "
            '"master" serves all rules, and lab.train(config) teaches one these'
        )
    return own or _shipped()


def name_of_master(master: Master) -> str:
    """A master's name in tables and plots. All but the shipped one show part of their id."""
    is_shipped = master.config is None and master.id == _shipped().id
    if is_shipped and master.width == EXPERT_WIDTH:
        return "expert"
    name = "master" if is_shipped else f"master {master.id[:6]}"
    return name if master.width == DEFAULT_WIDTH else f"{name}(width={master.width})"


def _differences(learned: GameConfig | None, given: GameConfig) -> list[str]:
    return [
        f"{name} was another rule"
        if name in TABLES
        else f"{name} was {getattr(learned, name)}, not {getattr(given, name)}"
        for name in (RULES if learned else ())
        if name not in _FREE_RULES and getattr(learned, name) != getattr(given, name)
    ]


@functools.lru_cache(maxsize=8)
def _digest(weights: bytes) -> str:
    return hashlib.sha256(weights).hexdigest()[:12]


@functools.cache
def _shipped() -> Master:
    return Master.load(SHIPPED_PATH)


@functools.lru_cache(maxsize=4)
def encode(master: Master) -> bytes:
    """A zip of `master.json` and `weights.bin`, which docs/formats.md describes."""
    net = net_of(master)
    fields = {
        "format": FORMAT,
        "version": 1 if len(net.weights) == _BYTES_OF_VERSION_1 else VERSION,
        "rules": RULES_VERSION,
        "config": master.config and master.config.to_dict(),
        "width": master.width,
        "training": master.training._asdict() | {"seed": str(master.training.seed)},
    }
    if isinstance(net, Net):
        fields["scale"] = net.scale
        if net.unit != 1:
            fields["unit"] = net.unit
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in ("master.json", json.dumps(fields)), ("weights.bin", net.weights):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)  # With no date.
    return file.getvalue()


@functools.lru_cache(maxsize=4)  # A worker gets the master anew with each batch of games.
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
    is_general = fields["version"] > 1 and fields.get("config", {}) is None
    expected = GENERAL_BYTES if is_general else WEIGHT_BYTES
    if fields["version"] == 1:
        expected = _BYTES_OF_VERSION_1
    if len(weights) != expected:
        raise ValueError(f"it has {len(weights):,} bytes of weights, not {expected:,}")
    return Master(
        None if is_general else GameConfig.from_dict(fields.get("config")),  # type: ignore[arg-type]
        whole_number('"width"', fields.get("width"), 1, MAX_WIDTH),
        GeneralNet(weights) if is_general else _parse_net(weights, fields),
        _parse_training(fields.get("training")),
    )


def _member(data: bytes, name: str) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(name) as member:
            return member.read(max(GENERAL_BYTES, WEIGHT_BYTES) + 1)
    except KeyError:
        raise ValueError(_FOREIGN) from None
    except Exception as error:  # Each compression method that a zip may name has its own errors.
        damaged = f"it is damaged or cut short ({error})"
        raise ValueError(damaged if data.startswith(b"PK") else _FOREIGN) from None


def _parse_net(weights: bytes, fields: dict[str, Any]) -> Net:
    scale = whole_number('"scale"', fields.get("scale"), 1, MAX_SCALE)
    return Net(weights, scale, whole_number('"unit"', fields.get("unit", 1), 1, MAX_SCALE))


def _parse_training(fields: object) -> Training:
    def count(value: object) -> int:
        return whole_number('a number in "training"', value, 0, 2**63)

    match fields:
        case {"seed": str(seed), "curve": [_, *_] as curve, "tidy": tidy, "planner": planner}:
            points = (items('a point of "curve"', it, "a pair", 2) for it in curve)
            pairs = tuple((count(games), count(score)) for games, score in points)
            return Training(parse_seed_text(seed), pairs, count(tidy), count(planner))
    raise ValueError('"training" must have "seed", "curve", "tidy" and "planner"')

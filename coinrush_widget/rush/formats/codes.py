"""The bytes inside a challenge's code and a game's. docs/challenges.md gives the layout."""

import io
import math
import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ...core import codes
from ...core.codes import CodeError
from ...core.errors import RecordError
from ...core.rng import parse_seed
from ..actions import Action, Configure, Deal, Fork, Move, Shuffle
from ..config import MECHANICS, NUMBERS, TABLES, TAGS, GameConfig, mechanics_used, tables_used
from ..opening import Opening, parse_name, parse_opening
from ..playtest import TENTHS, Playtest, parse_rating
from ..position import SLOT_COUNT
from ..rules import RULES_VERSION
from ..tables import Band, DealTable, Rule, RuleTable
from ..timeline import ASSISTS, Timeline, Watch

# Every smaller number is a move: its source times 15, plus its target.
DEAL, SHUFFLE, CONFIGURE, FORK = range(SLOT_COUNT**2, SLOT_COUNT**2 + 4)
PLAYTEST_TITLE = 2
"""What comes before a playtest's title, where any other text has 1."""
FRACTION = struct.Struct(">d")
# Codes hold these by position, so the list never changes. Later fields go by their tags.
POSITIONAL_FIELDS = (
    "tier_count",
    "merge_threshold",
    "deal_batch_multiplier",
    "level_up_frequency",
    "starting_slots",
    "slot_capacity",
    "score_multiplier",
    "move_limit",
    "deal_limit",
)
_NEWER = "the code is from a newer release; upgrade coinrush-widget"


def encode_challenge(opening: Opening) -> str:
    writer = _Writer(opening)
    writer.start(opening)
    return codes.pack("challenge", writer.version, writer.getvalue())


def decode_challenge(text: str) -> Opening:
    with _reading("challenge", text) as reader:
        opening = reader.start()
        if opening.title is None or reader.read():
            raise ValueError("it holds no challenge")
        return opening


def encode_game(timeline: Timeline) -> str:
    opening, undone = timeline.opening, list(timeline.undone())
    actions = *timeline.played, *undone
    writer = _Writer(opening, [it.config for it in actions if isinstance(it, Configure)])
    writer.start(opening)
    writer.text(opening.player)
    writer.number(0 if opening.slots is None else 1 + len(opening.slots))
    for coins in opening.slots or ():
        writer.block(bytes(coins))
    writer.number(sum(1 << ASSISTS.index(assist) for assist in timeline.lasting_assists))
    writer.number(len(undone))
    if timeline.playtest:
        writer.playtest(timeline.playtest)
    for action in actions:
        writer.action(action)
    return codes.pack("game", writer.version, writer.getvalue())


def decode_game(text: str, watch: Watch = lambda _: None) -> Timeline:
    """Read a game's code by replaying it, so that the score is what the actions give."""
    with _reading("game", text) as reader:
        start, player, slot_count = reader.start(), reader.text("player"), reader.number()
        slots = [list(reader.block()) for _ in range(slot_count - 1)] if slot_count else None
        opening = parse_opening(start.config, start.seed, slots)
        timeline = Timeline.start(replace(start, slots=opening.slots, player=player))
        assists, undone = reader.number(), reader.number()
        playtest = reader.playtest() if start.is_playtest else None
        while kind := reader.read(1):
            watch(timeline.position)
            timeline, _ = timeline.play(reader.action(kind[0]))
        timed = len(playtest.times) if playtest else 0
        if undone + timed > timeline.length or assists >> len(ASSISTS):
            raise ValueError("its counts are wrong")
        if undone:
            timeline = timeline.take_back(timeline.length - undone)
        timeline = timeline.with_playtest(playtest)
        return timeline.with_assists(*(it for bit, it in enumerate(ASSISTS) if assists >> bit & 1))


class _Writer(io.BytesIO):
    def __init__(self, opening: Opening, later_configs: Sequence[GameConfig] = ()) -> None:
        """Version 2 adds mechanics, and 3 own rules and playtests. The oldest one serves."""
        configs = opening.config, *later_configs
        self.version = 2 if any(map(mechanics_used, configs)) else 1
        if opening.is_playtest or any(map(tables_used, configs)):
            self.version = 3

    def number(self, value: int) -> None:
        """Seven bits to a byte, lowest first. The eighth says that more follow."""
        while value > 0x7F:
            self.write(bytes([value & 0x7F | 0x80]))
            value >>= 7
        self.write(bytes([value]))

    def block(self, data: bytes) -> None:
        self.number(len(data))
        self.write(data)

    def text(self, text: str | None, mark: int = 1) -> None:
        self.number(0 if text is None else mark)
        if text is not None:
            self.block(text.encode())

    def config(self, config: GameConfig) -> None:
        for name in POSITIONAL_FIELDS:
            if NUMBERS[name].whole:
                self.number(getattr(config, name) or 0)
            else:
                self.write(FRACTION.pack(getattr(config, name)))
        colors = () if config.tier_colors == GameConfig.tier_colors else config.tier_colors
        self.block(bytes.fromhex("".join(color[1:] for color in colors)))
        if self.version > 1:
            used = mechanics_used(config).items()
            self.block(bytes(byte for name, value in used for byte in (TAGS[name], value)))
        if self.version > 2:
            tables = tables_used(config)
            self.block(bytes(TAGS[name] for name in tables))
            for table in tables.values():
                self.rule(table) if isinstance(table, RuleTable) else self.bands(table)

    def rule(self, table: RuleTable) -> None:
        """Write how many values `_expected` gets right, then by how much it misses, and so on."""
        row_length, hits = math.prod(len(it.values) for it in table.inputs[1:]), 0
        for index, value in enumerate(table.values):
            if miss := value - _expected(table.values[:index], row_length):
                self.number(hits)
                self.number(2 * abs(miss) - (miss < 0))
            hits = 0 if miss else hits + 1
        self.number(hits)

    def bands(self, table: DealTable) -> None:
        self.number(len(table))
        for band in table:
            self.number(band.first_level)
            self.write(bytes(band.stacks + band.stack_size))
            self.block(bytes(band.tier_percents))

    def start(self, opening: Opening) -> None:
        self.number(RULES_VERSION)
        self.config(opening.config)
        self.number(opening.seed)
        self.text(opening.title, PLAYTEST_TITLE if opening.is_playtest else 1)

    def playtest(self, playtest: Playtest) -> None:
        self.number(playtest.rating or 0)
        self.number(playtest.carried)
        self.block(playtest.times)

    def action(self, action: Action) -> None:
        match action:
            case Move(source, target):
                self.write(bytes([source * SLOT_COUNT + target]))
            case Deal():
                self.write(bytes([DEAL]))
            case Shuffle():
                self.write(bytes([SHUFFLE]))
            case Configure(config):
                self.write(bytes([CONFIGURE]))
                self.config(config)
            case Fork(seed):
                self.write(bytes([FORK]))
                self.number(seed)


class _Reader(io.BytesIO):
    def __init__(self, version: int, data: bytes) -> None:
        super().__init__(data)
        self._version = version

    def exactly(self, count: int) -> bytes:
        data = self.read(min(count, codes.MAX_LENGTH))
        if len(data) < count:
            raise ValueError("it ends too soon")
        return data

    def number(self) -> int:
        value = 0
        for shift in range(0, 70, 7):
            (byte,) = self.exactly(1)
            value |= (byte & 0x7F) << shift
            if byte <= 0x7F:
                return value
        raise ValueError("a number in it is too long")

    def block(self) -> bytes:
        return self.exactly(self.number())

    def text(self, name: str) -> str | None:
        return parse_name(name, self.block().decode()) if self.number() else None

    def config(self) -> GameConfig:
        fields: dict[str, object] = {
            name: (self.number() or None)
            if NUMBERS[name].whole
            else FRACTION.unpack(self.exactly(FRACTION.size))[0]
            for name in POSITIONAL_FIELDS
        }
        if colors := self.block():
            fields["tier_colors"] = [f"#{color}" for color in colors.hex(" ", 3).split()]
        if self._version > 1:
            fields |= self.mechanics()
        if self._version > 2:
            for name in _names(self.block(), TABLES):
                declared = TABLES[name]
                fields[name] = self.rule(declared) if isinstance(declared, Rule) else self.bands()
        return GameConfig.from_dict(fields)

    def mechanics(self) -> dict[str, int]:
        pairs = self.block()
        return dict(zip(_names(pairs[::2], MECHANICS), pairs[1::2], strict=True))

    def rule(self, declared: Rule) -> list[int] | list[list[int]]:
        rows, *columns = (len(it.values) for it in declared.inputs)
        row_length, hits = math.prod(columns), self.number()
        values: list[int] = []
        while len(values) < rows * row_length:
            value = _expected(values, row_length)
            if hits:
                hits -= 1
            else:
                miss, hits = self.number(), self.number()
                value += -(miss + 1) // 2 if miss % 2 else miss // 2
            values.append(value)
        starts = range(0, len(values), row_length)
        return [values[at : at + row_length] for at in starts] if columns else values

    def bands(self) -> list[Band]:
        bands = []
        for _ in range(self.number()):
            level, (fewest, most, smallest, largest) = self.number(), self.exactly(4)
            bands.append(Band(level, (fewest, most), (smallest, largest), tuple(self.block())))
        return bands

    def start(self) -> Opening:
        if self.number() > RULES_VERSION:
            raise CodeError("newer", _NEWER)
        opening = parse_opening(self.config(), self.number(), None)
        mark = self.number()
        title = parse_name("title", self.block().decode()) if mark else None
        return replace(opening, title=title, is_playtest=mark == PLAYTEST_TITLE)

    def playtest(self) -> Playtest:
        rating, carried = parse_rating(self.number() or None), min(self.number(), TENTHS[-1])
        return Playtest(self.block().rstrip(b"\0"), carried, rating)

    def action(self, kind: int) -> Action:
        if kind < DEAL:
            return Move(*divmod(kind, SLOT_COUNT))
        if kind == CONFIGURE:
            return Configure(self.config())
        if kind == FORK:
            return Fork(parse_seed(self.number()))
        if kind in (DEAL, SHUFFLE):
            return Deal() if kind == DEAL else Shuffle()
        raise ValueError(f"{kind} is no action")


def _expected(before: Sequence[int], row_length: int) -> int:
    """A table's next value, if its column goes on in a straight line. Most rules' columns do."""
    above, two_above = (
        before[-at] if at <= len(before) else 0 for at in (row_length, 2 * row_length)
    )
    return 2 * above - two_above


def _names(tags: bytes, known: Iterable[str]) -> list[str]:
    names = {TAGS[name]: name for name in known}
    if not names.keys() >= set(tags):
        raise CodeError("newer", _NEWER)
    return [names[tag] for tag in tags]


@contextmanager
def _reading(kind: codes.Kind, text: str) -> Iterator[_Reader]:
    try:
        yield _Reader(*codes.unpack(kind, text))
    except RecordError:
        raise
    except ValueError as error:
        raise CodeError("damaged", f"the {kind}'s code is damaged: {error}") from None

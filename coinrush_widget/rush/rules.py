"""The actions: start, move, deal, fork, configure. Each changes a position and lists events."""

from ..core.errors import IllegalMoveError
from ..core.rng import SplitMix64
from .config import GameConfig
from .dealing import deal_stacks
from .events import Configured, DealStarted, Event, GameOver, Moved, UnlockedChanged
from .merging import resolve
from .position import SLOT_COUNT, Position

# Rises if a seed, a config and a list of actions would ever give another game than before.
RULES_VERSION = 1
# So that a fork's seed never brings the deals of the game that has the same seed.
FORK_SALT = 0xF02CF02CF02CF02C

Slots = tuple[tuple[int, ...], ...]


def start(config: GameConfig, seed: int, slots: Slots | None) -> tuple[Position, list[Event]]:
    """A new game opens with a deal; one from given slots only resolves."""
    given = [list(coins) for coins in slots or ()]
    position = Position(
        config,
        SplitMix64(seed),
        slots=given + [[] for _ in range(SLOT_COUNT - len(given))],
        unlocked=max(config.starting_slots, len(given)),
        highest_tier=max((tier for coins in given for tier in coins), default=0),
    )
    return position, deal(position) if slots is None else resolve(position)


def legal_moves(position: Position) -> list[tuple[int, int]]:
    if position.over or position.moves_left == 0:
        return []
    sources = [slot for slot in range(position.unlocked) if position.slots[slot]]
    targets = position.slots_with_room()
    return [(source, target) for source in sources for target in targets if source != target]


def move(position: Position, source: int, target: int) -> list[Event]:
    """Take the front run of `source` to `target`, or as much of it as fits."""
    if objection := _objection_to_move(position, source, target):
        raise IllegalMoveError(f"cannot move from slot {source} to slot {target}: {objection}")
    tier = position.slots[source][-1]
    count = min(position.front_run(source), position.room(target))
    del position.slots[source][-count:]
    position.slots[target] += [tier] * count
    position.moves += 1
    position.turn_moves += 1
    return [Moved(source, target, tier, count), *resolve(position)]


def _objection_to_move(position: Position, source: int, target: int) -> str | None:
    if position.over:
        return "the game is over"
    if position.moves_left == 0:
        return f"no move is left until the next deal (move_limit is {position.config.move_limit})"
    if source == target:
        return "source and target must differ"
    if max(source, target) >= position.unlocked:
        return f"slot {max(source, target)} is locked (0 to {position.unlocked - 1} are open)"
    if not position.slots[source]:
        return f"slot {source} is empty"
    if not position.room(target):
        return f"slot {target} is full"
    return None


def deal(position: Position) -> list[Event]:
    """Bring new coins, or end the game if no deal is left or no slot has room."""
    if position.over:
        raise IllegalMoveError("cannot deal: the game is over")
    if position.deals_left == 0 or not position.slots_with_room():
        position.over = True
        return [GameOver(position.score)]
    position.deals += 1
    position.turn_moves = 0
    return [DealStarted(position.deals), *deal_stacks(position), *resolve(position)]


def fork(position: Position, seed: int) -> list[Event]:
    """Put other deals ahead. Nothing that a player can see changes."""
    position.rng, position.fork_seed = SplitMix64(seed ^ FORK_SALT), seed
    return []


def configure(position: Position, config: GameConfig) -> list[Event]:
    """Go on under `config`. No coin is ever lost, and a finished game stays as it is."""
    starting_slots_changed = config.starting_slots != position.config.starting_slots
    position.config = config
    events: list[Event] = [Configured(config)]
    if position.over:
        return events
    if starting_slots_changed:
        occupied = max((slot + 1 for slot, coins in enumerate(position.slots) if coins), default=0)
        unlocked = max(occupied, min(SLOT_COUNT, config.starting_slots + position.level - 1))
        if unlocked != position.unlocked:
            position.unlocked = unlocked
            events.append(UnlockedChanged(unlocked))
    return events + resolve(position)

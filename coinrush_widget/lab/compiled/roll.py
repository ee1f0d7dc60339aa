"""A slot's coins as one integer: a hex digit for each, with the front coin lowest.

`[3, 1, 1]` is `0x311`, and an empty slot is 0. A coin's `depth` counts from the front.
"""

from .jit import compiled, leading_zeros, trailing_zeros

ONES = 0x111_1111_1111_1111  # A 1 in each of the 15 digits.
_PAST_THE_BACK = 1 << 60


def unpack(roll: int) -> list[int]:
    return [int(digit, 16) for digit in f"{roll:x}".lstrip("0")]


@compiled
def length(roll: int) -> int:
    return (67 - leading_zeros(roll)) >> 2


@compiled
def front_tier(roll: int) -> int:
    """0 for an empty slot."""
    return roll & 15


@compiled
def front_run(roll: int) -> int:
    run = trailing_zeros((roll ^ (front_tier(roll) * ONES)) | _PAST_THE_BACK) >> 2
    return run * (roll != 0)


@compiled
def front(roll: int, count: int) -> int:
    """The first `count` coins."""
    return roll & ((1 << (4 * count)) - 1)


@compiled
def behind(roll: int, count: int) -> int:
    """All but the first `count` coins."""
    return roll >> (4 * count)


@compiled
def pushed(roll: int, tier: int, count: int) -> int:
    return (roll << (4 * count)) | front(tier * ONES, count)


@compiled
def replaced(roll: int, depth: int, count: int, tier: int, new_count: int) -> int:
    """With `new_count` coins of `tier` in the place of `count` coins from `depth` on."""
    back = pushed(behind(roll, depth + count), tier, new_count)
    return (back << (4 * depth)) | front(roll, depth)


@compiled
def run_start(roll: int, depth: int) -> int:
    """The depth of the first coin in the run that holds the coin at `depth`."""
    tier = front_tier(behind(roll, depth))
    while depth > 0 and front_tier(behind(roll, depth - 1)) == tier:
        depth -= 1
    return depth


@compiled
def mergeable_depth(roll: int, threshold: int) -> int:
    """Where the frontmost run of `threshold` coins or more starts, or -1."""
    depth = 0
    while behind(roll, threshold - 1):
        run = front_run(roll)
        if run >= threshold:
            return depth
        depth += run
        roll = behind(roll, run)
    return -1

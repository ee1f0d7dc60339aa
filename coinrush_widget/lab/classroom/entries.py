"""Replaying hand-ins, and deciding which belong to the challenge and which count."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...core.codes import Code
from ...rush.challenge import Challenge
from ...rush.config import RULES, GameConfig
from ...rush.formats import codes, record
from ...rush.game import Game
from ...rush.history import CurvePoint, curve, point_at
from ...rush.position import Position
from ...rush.timeline import Timeline
from ..results.captions import value_text
from .students import Student
from .texts import Fault, HandIn


@dataclass(frozen=True)
class Entry:
    """A hand-in that replays. `signed` is the name in the game."""

    hand_in: HandIn
    signed: str
    timeline: Timeline
    curve: list[CurvePoint]

    @property
    def moves(self) -> object:
        """Equal for two entries that are the same game, under whatever name."""
        return self.timeline.opening.seed, self.timeline.played


def replay(hand_in: HandIn) -> Entry | Fault:
    """The curve is taken on the way, since playing a game is most of what collecting costs."""
    points: list[CurvePoint] = []

    def watch(position: Position) -> None:
        if position.deals > len(points):
            points.append(point_at(position))

    try:
        match hand_in.content:
            case Fault() as fault:
                return fault
            case Game() as game:
                timeline, points = game.timeline, curve(game.timeline)
            case Code() as code:
                code.unpack()  # It names the fault, which its text alone would no longer show.
                timeline = codes.decode_game(
                    f"RUSH-G{code.version}-{code.length}-{code.body}", watch
                )
            case text:
                timeline = record.decode(text, watch)
    except ValueError as error:
        return Fault(str(error))
    signed, now = (timeline.opening.player or "").strip(), timeline.position
    return Entry(hand_in, signed, timeline, [*points[: now.deals - 1], point_at(now)])


def commonest_challenge(entries: Sequence[Entry]) -> Challenge:
    openings = [it.timeline.opening for it in entries]
    keys = [(it.seed, *it.config.rules.items()) for it in openings]
    opening = openings[keys.index(Counter(keys).most_common(1)[0][0])]
    return Challenge(opening.config, opening.seed, opening.title or "")


def objection(timeline: Timeline, config: GameConfig, seed: int | None) -> str | None:
    """Why the game is not one of those rules and, if given, that seed. Colours don't matter."""
    opening = timeline.opening
    differences = [
        f"{name} is {value_text(getattr(opening.config, name))}, "
        f"not {value_text(getattr(config, name))}"
        for name in RULES
        if getattr(opening.config, name) != getattr(config, name)
    ]
    if seed not in (None, opening.seed):
        differences.insert(0, f"the seed is {opening.seed}, not {seed}")
    if differences:
        other = "other rules" if seed is None else "another challenge"
        title = f" ({opening.title})" if opening.title else ""
        return f"it is of {other}{title}: {'; '.join(differences)}"
    reasons = {
        "rules": "its rules were changed during play",
        "fork": "it is a fork, with other deals than the challenge's",
        "slots": "it began from given slots, not from the challenge's opening deal",
    }
    return next((reason for assist, reason in reasons.items() if assist in timeline.assists), None)


def repeats(keys: Sequence[object]) -> list[bool]:
    """Whether each key has come earlier too."""
    first: dict[object, int] = {}
    return [first.setdefault(key, at) != at for at, key in enumerate(keys)]


def counted(entries: Sequence[Entry], students: Sequence[Student]) -> list[bool]:
    """Each student's best finished, unaided game. A nameless copy of a game is left out."""
    best: dict[Student, int] = {}
    pairs = list(zip(entries, students, strict=True))
    seen = {entry.moves for entry, student in pairs if not student.is_nameless}
    for at, (entry, student) in enumerate(pairs):
        now, is_a_copy = entry.timeline.position, student.is_nameless and entry.moves in seen
        if now.over and not entry.timeline.assists and not is_a_copy:
            seen.add(entry.moves)
            if now.score > entries[best.setdefault(student, at)].timeline.position.score:
                best[student] = at
    chosen = set(best.values())
    return [at in chosen for at in range(len(entries))]


def note_copies(entries: Sequence[Entry], students: Sequence[Student]) -> None:
    """Tell both students of a finished game that was handed in twice: either may be the copy."""
    first: dict[object, Student] = {}
    for entry, student in zip(entries, students, strict=True):
        earlier = first.setdefault(entry.moves, student)
        if earlier is not student and entry.timeline.position.over:
            student.notes.append(f"same moves as an earlier hand-in ({earlier.label})")
            if not any(it.startswith("same moves as a later") for it in earlier.notes):
                earlier.notes.append(f"same moves as a later hand-in ({student.label})")

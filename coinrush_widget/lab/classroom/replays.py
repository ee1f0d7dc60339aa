"""Replaying hand-ins, and deciding which belong to the challenge and which count."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...core.codes import Code
from ...rush.challenge import Challenge
from ...rush.config import RULES, GameConfig
from ...rush.formats import codes, record
from ...rush.game import Game, timeline_of
from ...rush.history import CurvePoint, curve, point_at
from ...rush.opening import Opening
from ...rush.position import Position
from ...rush.saved.scores import rules_key
from ...rush.timeline import Timeline
from ..results.captions import value_text
from .hand_ins import HandIn, Piece, Rejection
from .students import Student, fold


@dataclass(frozen=True)
class Replayed:
    """A game that was handed in, and that replays."""

    hand_in: HandIn
    source: str
    timeline: Timeline
    curve: list[CurvePoint]

    @property
    def signature(self) -> str:
        return (self.timeline.opening.player or "").strip()

    @property
    def moves(self) -> object:
        """Equal for two hand-ins of the same game, under whatever name."""
        return self.timeline.opening.seed, self.timeline.played


def replay(hand_in: HandIn, item: Piece) -> Replayed | Rejection:
    """The curve is taken on the way, since playing a game is most of what collecting costs."""
    points: list[CurvePoint] = []

    def watch(position: Position) -> None:
        if position.deals > len(points):
            points.append(point_at(position))

    try:
        match item.content:
            case Rejection() as rejection:
                return rejection
            case Game() as game:
                timeline, points = timeline_of(game), curve(timeline_of(game))
            case Code() as code:
                code.unpack()  # It names the fault, which its text alone would no longer show.
                timeline = codes.decode_game(
                    f"RUSH-G{code.version}-{code.length}-{code.body}", watch
                )
            case text:
                timeline = record.decode(text, watch)
    except ValueError as error:
        return Rejection(str(error))
    curve_points = [*points[: timeline.position.deals - 1], point_at(timeline.position)]
    return Replayed(hand_in, item.source, timeline, curve_points)


def commonest_challenge(games: Sequence[Replayed], students: Sequence[Student | None]) -> Challenge:
    """The challenge that the most students played. A name counts once, in however many rows."""
    rows: dict[object, set[object]] = defaultdict(set)
    names: dict[object, set[object]] = defaultdict(set)
    openings: dict[object, Opening] = {}
    for game, student in zip(games, students, strict=True):
        opening = game.timeline.opening
        key = opening.seed, rules_key(opening.config)
        openings.setdefault(key, opening)
        rows[key].add(student)
        hand_in = game.hand_in
        name = fold(hand_in.sender.label if hand_in.sender else game.signature)
        names[key].add(name or hand_in.path or student)
    opening = openings[max(openings, key=lambda it: min(len(rows[it]), len(names[it])))]
    return Challenge(
        opening.config, opening.seed, opening.title or "", playtest=opening.is_playtest
    )


def objection(timeline: Timeline, wanted: Challenge | GameConfig) -> str:
    """Why the game is not of that challenge or those rules, or else "". Colours may vary."""
    opening, challenge = timeline.opening, wanted if isinstance(wanted, Challenge) else None
    config = wanted.config if isinstance(wanted, Challenge) else wanted
    differences = [
        f"{name} is {value_text(getattr(opening.config, name))}, "
        f"not {value_text(getattr(config, name))}"
        for name in RULES
        if getattr(opening.config, name) != getattr(config, name)
    ]
    if challenge and challenge.seed != opening.seed:
        differences.insert(0, f"the seed is {opening.seed}, not {challenge.seed}")
    # Two designs may differ only in their colours, which players can change.
    is_titled_playtest = challenge and challenge.playtest and challenge.title and opening.title
    if challenge and is_titled_playtest and not differences and challenge.title != opening.title:
        differences.append(f"this playtest's title is {challenge.title}")
    if differences:
        other = "another challenge" if challenge else "other rules"
        title = f" ({opening.title})" if opening.title else ""
        return f"it is of {other}{title}: {'; '.join(differences)}"
    reasons = {
        "rules": "its rules were changed during play",
        "fork": "it is a fork, with other deals than the challenge's",
        "slots": "it began from given slots, not from the challenge's opening deal",
    }
    return next((reason for assist, reason in reasons.items() if assist in timeline.assists), "")


def repeats(keys: Sequence[object]) -> list[bool]:
    """Whether each key has come earlier too."""
    first: dict[object, int] = {}
    return [first.setdefault(key, at) != at for at, key in enumerate(keys)]


def counted(games: Sequence[Replayed], students: Sequence[Student]) -> list[bool]:
    """Each student's best finished, unaided game. A nameless copy of a game is left out."""
    best: dict[Student, int] = {}
    pairs = list(zip(games, students, strict=True))
    seen = {game.moves for game, student in pairs if not student.is_nameless}
    for at, (game, student) in enumerate(pairs):
        now, is_a_copy = game.timeline.position, student.is_nameless and game.moves in seen
        if now.over and not game.timeline.assists and not is_a_copy:
            seen.add(game.moves)
            if now.score > games[best.setdefault(student, at)].timeline.position.score:
                best[student] = at
    chosen = set(best.values())
    return [at in chosen for at in range(len(games))]


def note_copies(games: Sequence[Replayed], students: Sequence[Student]) -> None:
    """Tell both students of a finished game that was handed in twice: either may be the copy."""
    first: dict[object, Student] = {}
    for game, student in zip(games, students, strict=True):
        earlier = first.setdefault(game.moves, student)
        if earlier is not student and game.timeline.position.over:
            student.notes.append(f"same moves as an earlier hand-in ({earlier.label})")
            if not any(it.startswith("same moves as a later") for it in earlier.notes):
                earlier.notes.append(f"same moves as a later hand-in ({student.label})")
